"""Which shared libraries a program needs, on Linux or on Windows."""

import re
import shutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tools.installers.programs import run

_BINARY_NAME = re.compile(r"\.(so(\.[\d.]+)?|dll|pyd|exe)$", re.IGNORECASE)


@dataclass(frozen=True)
class Needs:
    libraries: frozenset[str]  # file names, in small letters
    glibc: tuple[int, ...] = ()  # the newest version whose symbols it uses


def parse_needs(headers: str) -> Needs:
    """From what `objdump -p` prints."""
    names = re.findall(r"^\s*(?:NEEDED|DLL Name:)\s+(\S+)", headers, re.MULTILINE)
    versions = [tuple(map(int, each.split("."))) for each in re.findall(r"\bGLIBC_(\d[\d.]*)", headers)]
    return Needs(frozenset(map(str.lower, names)), max(versions, default=()))


@cache
def needs(binary: Path) -> Needs:
    return parse_needs(run("objdump", "-p", binary))


def binaries_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if _BINARY_NAME.search(path.name) and path.is_file())


def needed_by(
    users: Iterable[Path], libraries: Mapping[str, Path], read: Callable[[Path], Needs] = needs
) -> set[Path]:
    """Those of the libraries that the users need, directly or through one another."""
    found: set[Path] = set()
    waiting = list(users)
    while waiting:
        new = {libraries[name] for name in read(waiting.pop()).libraries if name in libraries} - found
        found |= new
        waiting += new
    return found


def needed_from_outside(binaries: set[Path]) -> set[str]:
    """The libraries that these need, and that are not among them."""
    needed = {name for binary in binaries for name in needs(binary).libraries}
    return needed - {binary.name.lower() for binary in binaries}


def remove_unneeded(root: Path, patterns: Iterable[str], programs: Iterable[Path] = ()) -> None:
    """Of the libraries that match, keeps those that the programs and the folder's other binaries need."""
    candidates = {path for pattern in patterns for path in root.glob(pattern)}
    users = [*programs, *(path for path in binaries_in(root) if path not in candidates)]
    kept = needed_by(users, {path.name.lower(): path for path in candidates})
    for link in filter(Path.is_symlink, kept):  # its target goes
        target = link.resolve()
        link.unlink()
        shutil.copy(target, link)
    for path in candidates - kept:
        path.unlink()
