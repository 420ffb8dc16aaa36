"""Whether one of our own windows has the focus. It has suggestions, so the input method leaves it alone."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

_HANDOVER_SECONDS = 0.1  # for another of our windows to let go


def note_focus(has_focus: bool) -> None:
    """A window says this as it gains and loses the focus. The system lets go for one that crashes."""
    if lock := _lock():
        with suppress(OSError):
            if not has_focus:
                lock.release()
            elif not lock.is_locked:
                lock.acquire(_HANDOVER_SECONDS)


def has_focus() -> bool:
    """For another process than the window's. It never waits."""
    if lock := _lock():
        try:
            lock.acquire(0)
        except OSError as error:
            return isinstance(error, Timeout)
        lock.release()
    return False


@cache
def _lock() -> BaseFileLock | None:
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return FileLock(Path(folder, "predictive-editor-focus.lock")) if folder else None
