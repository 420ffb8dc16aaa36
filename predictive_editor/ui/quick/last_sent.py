"""The last text sent from the quick page, kept for an hour in case it did not arrive."""

import time
from contextlib import suppress
from pathlib import Path

from predictive_editor.library.profile import LAST_SENT
from predictive_editor.storage.atomic import replacing
from predictive_editor.system import delete

_KEPT_SECONDS = 3600


class LastSent:
    """It is a file, since the clipboard and the page's undo may both end with the process."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / LAST_SENT

    def store(self, text: str) -> None:
        with replacing(self._path) as file:
            file.write(text.encode(errors="replace"))

    def read(self) -> str:
        """Empty if there is none."""
        self.expire()
        with suppress(OSError):
            return self._path.read_bytes().decode(errors="replace")
        return ""

    def expire(self) -> None:
        with suppress(OSError):
            if time.time() - self._path.stat().st_mtime > _KEPT_SECONDS:
                delete(self._path)
