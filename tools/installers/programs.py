"""Runs the outside programs that a build needs."""

import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

_APT_PACKAGES = {"dpkg-deb": "dpkg", "makensis": "nsis", "objdump": "binutils", "strip": "binutils"}


class BuildError(Exception):
    """The build cannot go on, for the reason given."""


def require(programs: Iterable[str]) -> None:
    missing = [
        f"{name} (apt install {_APT_PACKAGES[name]})" if name in _APT_PACKAGES else name
        for name in programs
        if not shutil.which(name)
    ]
    if missing:
        raise BuildError(f"the build needs {', '.join(missing)}")


def run(*command: str | Path) -> str:
    """The program's output. If it fails, the error holds what it said."""
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        raise BuildError(f"{Path(command[0]).name} failed:\n{result.stdout}{result.stderr}".rstrip())
    return result.stdout
