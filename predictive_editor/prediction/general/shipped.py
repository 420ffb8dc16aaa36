"""Opens the tables and lists that ship with the package. tools/tables builds them."""

import gzip
from pathlib import Path
from typing import Any

from predictive_editor.bundled import RESOURCES
from predictive_editor.errors import UserError
from predictive_editor.storage.arrays import Arrays, DamagedFile, load_arrays

Table = tuple[Arrays, dict[str, Any]]

TABLE_VERSION = 4  # raise it when the code or the pinned sources would give other tables
SHIPPED = RESOURCES / "tables" / str(TABLE_VERSION)
DETECTOR, ENGLISH_TERMS = "languages", "english-terms"  # the tables that are not a language's
SHIPPED_TABLES = (DETECTOR, "en", "de", "es", ENGLISH_TERMS)


class MissingTable(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is missing or damaged. Install the editor again")


def shipped_list(name: str) -> list[str]:
    """The lines of a list that ships with the package. A language that lacks the list has none."""
    if not SHIPPED.is_dir():
        raise MissingTable(SHIPPED)
    path = SHIPPED / f"{name}.txt.gz"
    return gzip.decompress(path.read_bytes()).decode().splitlines() if path.exists() else []


def is_shipped(name: str) -> bool:
    return name in SHIPPED_TABLES or (SHIPPED / f"{name}.arrays").exists()


def shipped_table(name: str) -> Table:
    path = SHIPPED / f"{name}.arrays"
    try:
        return load_arrays(path, verify=True)
    except (OSError, DamagedFile) as error:
        raise MissingTable(path) from error
