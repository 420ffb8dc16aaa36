"""Finds the files that ship with the product, or with a package that it depends on."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds them inside the package, a checkout beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
SAMPLE = RESOURCES / "sample"
# The pages link to one another, so a wheel holds them as the checkout lays them out.
MANUAL = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parent
GUIDE = MANUAL / "docs" / "guide.md"
# The installers add this file. Their Python has no pip, and they make the menu entry themselves.
INSTALLER_MARK = RESOURCES / "from-installer"
IS_FROM_INSTALLER = INSTALLER_MARK.exists()


@cache
def package_folder(package: str) -> Path:
    """Where another package keeps its data, without paying for its import."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).parent
