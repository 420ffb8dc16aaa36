"""Gathers the licences of all that a bundle holds."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from tools.installers.bundle import Bundle, files_in
from tools.installers.programs import BuildError

INDEX = "README.txt"
_COMMON = Path("/usr/share/common-licenses")
_UNICODE = Path(__file__).parents[1] / "tables" / "licences" / "Unicode.txt"
_LICENCE_PATH = re.compile(r"licen[cs]e|copying|notice|/sboms/", re.IGNORECASE)
_LGPL_3 = [_COMMON / "LGPL-3", _COMMON / "GPL-3"]  # the first is a supplement to the second
# The texts that a package lacks, for itself or for a library in it
_LACKING = {
    "pyside6_essentials": [*_LGPL_3, _UNICODE],
    "shiboken6": _LGPL_3,
    "prismatoid": [_COMMON / "LGPL-2.1", *_LGPL_3],
    "selectolax": [_COMMON / "Apache-2.0"],  # Lexbor's
    "tokenizers": [_COMMON / "Apache-2.0"],
    "flatbuffers": [_COMMON / "Apache-2.0"],
}
_PUBLIC_DOMAIN = "blessing"  # SQLite's
_PREFACE = """\
Predictive Editor holds the parts that are listed below. Each has a folder here with its licence texts.
The editor's own folder also has the licences and credits of its word tables.

Qt, PySide6 and Shiboken are used under the GNU Lesser General Public License, version 3. They are
unchanged shared libraries, which you may replace. Their source is at https://download.qt.io/official_releases/,
and the third-party code in Qt is credited at https://doc.qt.io/qt-6/licenses-used-in-qt.html.

"""


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    licence: str
    texts: dict[str, Path]  # by the name that each gets in the part's folder


def conda_parts(records: Path, root: Path) -> Iterator[Part]:
    """The conda packages of which a file is left in `root`. `records` is their `conda-meta` folder."""
    left = {path.name for path in files_in(root) if "site-packages" not in path.parts}
    for path in sorted(records.glob("*.json")):
        record = json.loads(path.read_bytes())
        # By name, since the libraries of Windows have been moved.
        if any(Path(file).name in left for file in record["files"] if "site-packages" not in file):
            folder = Path(record["extracted_package_dir"], "info", "licenses")
            texts = {str(text.relative_to(folder)): text for text in files_in(folder)}
            yield Part(record["name"], record["version"], record["license"], texts)


def wheel_part(wheel: Distribution) -> Part:
    texts = {
        re.sub(r"^[^/]+\.dist-info/(licenses/)?", "", str(file)): path
        for file in wheel.files or ()
        if _LICENCE_PATH.search(str(file))
        and (path := Path(file.locate())).is_file()
        and path.suffix not in (".py", ".pyc")
    }
    texts |= {text.name: text for text in _LACKING.get(wheel.name.lower().replace("-", "_"), ())}
    fields = wheel.metadata.json
    stated = str(fields.get("license_expression") or fields.get("license") or "")
    return Part(wheel.name, wheel.version, "" if "\n" in stated else stated, texts)


def parts_of(bundle: Bundle, records: Path) -> list[Part]:
    return [*conda_parts(records, bundle.root), *map(wheel_part, distributions(path=[str(bundle.packages)]))]


def write_licences(parts: list[Part], folder: Path) -> None:
    if bare := [part.name for part in parts if not part.texts and part.licence != _PUBLIC_DOMAIN]:
        raise BuildError(f"no licence text was found for {', '.join(bare)}")
    for part in parts:
        for name, text in part.texts.items():
            (target := folder / part.name / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, target)
    lines = [f"{part.name} {part.version}: {part.licence or 'see its folder'}\n" for part in parts]
    (folder / INDEX).write_text(_PREFACE + "".join(sorted(lines, key=str.lower)), "utf-8")
