"""The folder that holds everything we keep about the user."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from predictive_editor.editing.saving import erase_backups
from predictive_editor.errors import UserError
from predictive_editor.storage.records import parse_record, write_record
from predictive_editor.system import data_folder, delete

HOME_VARIABLE = "PREDICTIVE_EDITOR_HOME"
CACHE, TOKENS, BACKUPS, CHOICES_LOCK = "cache", "tokens", "backups", "library.lock"
QUICK, LAST_SENT = "quick", "sent.txt"
_MARKER = "profile.json"
# By name, since the user may have chosen a folder that holds other things too.
_OWN_RECORDS = ("library", "catalogue", "unfinished", "settings", "session", "savings", "snippets")
_OWN_ENDINGS = ("json", "jsonl", "spare.json", "spare.jsonl", "damaged")
_OWN_FILES = (
    *(f"{stem}.{ending}" for stem in _OWN_RECORDS for ending in _OWN_ENDINGS),
    *(f".{stem}.*.partial" for stem in _OWN_RECORDS),
    *(f"{TOKENS}/{name}" for name in ("*.pack", ".*.partial")),
    *(f"{CACHE}/{name}" for name in ("model-*.arrays", ".*.partial")),
    *(f"{QUICK}/{name}" for name in (LAST_SENT, ".*.partial")),
)


def profile_location() -> Path:
    """Where the profile is or would be. Touches nothing."""
    chosen = os.environ.get(HOME_VARIABLE) or data_folder()
    return Path(os.path.realpath(os.path.expanduser(chosen)))


def stamp(folder: Path) -> object:
    """A value that differs once the model, the user's choices or their snippets have. It reads no file."""
    stamps = []
    for name in ("catalogue.jsonl", "library.json", "snippets.json"):
        with suppress(OSError):
            status = (folder / name).stat()
            stamps.append((name, status.st_ino, status.st_mtime_ns, status.st_size))
    return stamps


def profile_folder(location: Path | None = None) -> Path:
    """The profile, created if need be, readable by its owner alone, and in a format that we know."""
    folder = location or profile_location()
    is_marked = _check_format(folder)
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if folder.stat().st_mode & 0o077:
            with suppress(OSError):  # some file systems have no modes
                folder.chmod(0o700)
        if not is_marked:
            with suppress(OSError):  # a full disk must not stop the launch; each file has its format too
                write_record(folder / _MARKER, {}, "format")
    except FileExistsError as error:
        raise UserError(f"cannot keep the profile in {folder}: it is not a folder") from error
    except OSError as error:
        raise UserError(f"cannot keep the profile in {folder}: {error.strerror}") from error
    return folder


def erase(folder: Path) -> None:
    """Deletes all but the format's marker, the empty locks, and text that is not yet safe in its file."""
    for pattern in _OWN_FILES:
        for path in folder.glob(pattern):
            delete(path)
    erase_backups(folder / BACKUPS)
    for name in (CACHE, TOKENS):
        with suppress(OSError):
            (folder / name).rmdir()


@contextmanager
def naming_disk_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise UserError(f"cannot update the profile in {folder}: {cause}; nothing was lost") from error


def _check_format(folder: Path) -> bool:
    """Whether the folder has a sound marker. Raises if that names a later format."""
    try:
        parse_record((folder / _MARKER).read_bytes(), folder)
    except (OSError, ValueError):
        return False
    return True
