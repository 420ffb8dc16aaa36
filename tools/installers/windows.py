"""The installer for Windows, which NSIS packs."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from tools.installers import licences
from tools.installers.binaries import remove_unneeded
from tools.installers.bundle import (
    PYTHON,
    Bundle,
    Workshop,
    downloadable_dictionaries,
    fetch_python,
    files_in,
    refuse_traces,
)
from tools.installers.programs import run
from tools.installers.pruning import keep_only, prune_packages, prune_python, remove

PROGRAMS = ("makensis",)
MOST_MEGABYTES = 150

_TEMPLATES = Path(__file__).with_name("nsis")
_QT = "PySide6-Essentials==6.9.3"  # the newest that runs under Wine, where the installer is tried
_DISTLIB = f"lib/python{PYTHON}/site-packages/pip/_vendor/distlib"


def gather(workshop: Workshop, wheel: Path) -> Bundle:
    tree = workshop.folder / "tree"
    root = tree / "python"
    bundle = Bundle(root, root / "Lib")
    qt = bundle.packages / "PySide6"

    fetch_python(root, "--platform", "win-64", "--relocate-prefix", "/python")
    records = (root / "conda-meta").rename(workshop.folder / "conda-meta")
    for library in root.glob("Library/bin/*.dll"):  # conda finds them by PATH
        library.replace(root / library.name)
    keep_only(root, ["DLLs", "Lib", "*.dll", "*.exe"])
    remove(root, ["api-ms-win-*"])  # part of Windows 10
    prune_python(bundle, root / "DLLs")

    workshop.install(bundle, wheel, "x86_64-pc-windows-msvc", _QT)
    prune_packages(bundle, qt)
    # One C++ runtime serves all, and conda's is the newest.
    for package in ("PySide6", "shiboken6"):
        remove(bundle.packages / package, [each.name for each in root.glob("*140*.dll")])
    # No binary names ucrtbase.dll, but under Wine numpy needs it.
    spare = [each.name for each in root.glob("*.dll") if each.name not in ("ucrtbase.dll", "python3.dll")]
    remove_unneeded(root, [*spare, f"{qt.relative_to(root)}/*.dll"])
    bundle.isolate(root / f"python{PYTHON.replace('.', '')}._pth", root / "DLLs")
    workshop.compile(bundle)

    distlib = workshop.tools / _DISTLIB
    (tree / "command").mkdir()
    (tree / "command" / "predictive-editor.exe").write_bytes(launcher((distlib / "t64.exe").read_bytes()))
    (root / "user_path.py").write_bytes((_TEMPLATES / "user_path.py").read_bytes())
    launcher_part = licences.Part("distlib", "launcher", "PSF-2.0", {"LICENSE.txt": distlib / "LICENSE.txt"})
    licences.write_licences([*licences.parts_of(bundle, records), launcher_part], tree / "licences")
    refuse_traces(tree, [workshop.folder, wheel])
    return bundle


def pack(workshop: Workshop, bundle: Bundle, is_quick: bool) -> Path:
    tree, version = bundle.root.parent, bundle.editor.version
    installer = workshop.folder / f"predictive-editor-{version}-setup.exe"
    files = [file.relative_to(tree) for file in files_in(tree)]
    lists = workshop.folder / "files.nsh"
    lists.write_text("\n".join(file_macros(files)), "utf-8")
    definitions = {
        "VERSION": version,
        "TREE": tree,
        "FILE_MACROS": lists,
        "INSTALLER": installer,
        "KIBIBYTES": sum((tree / file).stat().st_size for file in files) // 1024,
        "LONGEST_PATH": max(len(str(file)) for file in files),
        **({"QUICK": 1} if is_quick else {}),
    }
    options = [f"-D{name}={value}" for name, value in definitions.items()]
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *options, _TEMPLATES / "installer.nsi")
    return installer


def launcher(stub: bytes) -> bytes:
    """The command, in the form that pip gives one: distlib's stub, a line that names Python, and a zip."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as scripts:
        scripts.writestr(zipfile.ZipInfo("__main__.py"), "import predictive_editor.__main__\n")
    return stub + b"#!<launcher_dir>\\..\\python\\python.exe -I\n" + archive.getvalue()


def file_macros(files: list[Path]) -> Iterator[str]:
    """The lines of the NSIS macros that name each file, so that no other is overwritten or deleted."""
    yield "!macro JumpIfAnyFileExists label"
    yield from (f"IfFileExists {_installed(file)} ${{label}}" for file in files)
    yield "!macroend"

    yield "!macro WriteFiles"
    folder = None
    for file in sorted(files, key=lambda file: (file.suffix, file)):  # like files compress better together
        if file.parent != folder:
            folder = file.parent
            yield f"SetOutPath {_installed(folder)}"
        yield f'File "${{TREE}}/{file.as_posix()}"'
    yield "!macroend"

    yield "!macro DeleteDictionaries folder"
    yield from (f'Delete "${{folder}}\\{name}"' for name in downloadable_dictionaries())
    yield "!macroend"

    yield "!macro DeleteFiles"
    yield from (f"Delete {_installed(file)}" for file in files)
    folders = {folder for file in files for folder in file.parents[:-1]}
    yield from (f"RMDir {_installed(folder)}" for folder in sorted(folders, reverse=True))  # if it is empty
    yield "!macroend"


def _installed(path: Path) -> str:
    return '"$INSTDIR\\{}"'.format(str(PureWindowsPath(path)).replace("$", "$$"))
