"""The folder that both installers hold: conda-forge's Python, with the editor and its dependencies."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path, PurePosixPath

from predictive_editor.bundled import INSTALLER_MARK
from predictive_editor.dictionaries.catalogue import catalogue
from tools.installers.programs import BuildError, run

PYTHON = "3.11"
_CLONE = Path(__file__).parents[2]


@dataclass(frozen=True)
class Bundle:
    root: Path  # Python's prefix
    standard_library: Path

    @property
    def packages(self) -> Path:
        return self.standard_library / "site-packages"

    @property
    def resources(self) -> Path:
        return self.packages / "predictive_editor" / "resources"

    @property
    def editor(self) -> Distribution:
        [found] = distributions(name="predictive-editor", path=[str(self.packages)])
        return found

    def isolate(self, path_file: Path, extensions: Path) -> None:
        """A `._pth` file keeps the user's own Python packages and variables out, in the workers too."""
        folders = (self.standard_library, extensions, self.packages)
        path_file.write_text("".join(f"{os.path.relpath(each, path_file.parent)}\n" for each in folders))


@dataclass(frozen=True)
class Workshop:
    """A scratch folder with the build's own tools: uv, and a Python that writes the bundle's bytecode."""

    folder: Path

    @property
    def tools(self) -> Path:
        return self.folder / "tools"

    @property
    def _python(self) -> Path:
        return self.tools / "bin" / "python"

    def equip(self) -> None:
        fetch_python(self.tools, "pip")
        run(self._python, "-I", "-m", "pip", "install", "--ignore-installed", "uv")

    def build_wheel(self) -> Path:
        self._uv("build", "--wheel", "--out-dir", self.folder / "wheel", _CLONE)
        return next((self.folder / "wheel").glob("*.whl"))

    def install(self, bundle: Bundle, wheel: Path, platform: str, *pins: str) -> None:
        """uv, unlike pip, judges each dependency's markers for another system."""
        options = f"--python-platform {platform} --only-binary :all: --link-mode copy"
        self._uv("pip", "install", "--target", bundle.packages, *options.split(), wheel, *pins)
        (bundle.resources / INSTALLER_MARK.name).touch()

    def compile(self, bundle: Bundle) -> None:
        """With all its bytecode made, the installed Python writes no file that would be left behind."""
        options = "-I -m compileall -q -f -j0 --invalidation-mode unchecked-hash -s"
        run(self._python, *options.split(), bundle.root, bundle.standard_library)

    def _uv(self, *arguments: str | Path) -> None:
        run(self.tools / "bin" / "uv", *arguments, "--python", self._python)


def fetch_python(prefix: Path, *arguments: str) -> None:
    options = "create --yes --quiet --always-copy --no-pyc --override-channels --channel conda-forge"
    run("micromamba", *options.split(), "--prefix", prefix, f"python={PYTHON}", *arguments)


def downloadable_dictionaries() -> list[str]:
    """The names of the files that an uninstaller removes. Any others beside them are the user's own."""
    return sorted({PurePosixPath(path).name for each in catalogue().values() for path in each.files})


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def refuse_traces(folder: Path, private: Iterable[Path]) -> None:
    """Raises if a file in the folder names one of these paths of the build machine."""
    traces = [os.fsencode(path) for path in private]
    for file in files_in(folder):
        content = file.read_bytes()
        if trace := next((trace for trace in traces if trace in content), None):
            raise BuildError(f"{file.relative_to(folder)} names the build's own {os.fsdecode(trace)}")
