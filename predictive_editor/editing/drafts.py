"""Unsaved text, kept in the profile so that it outlasts a crash.

A draft is one line of JSON and then the text. The window that writes it holds a file lock, which the
system releases when the process ends. So a draft that can be locked is one whose window has gone.
"""

import json
import threading
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path

from predictive_editor.editing.encodings import is_encoding
from predictive_editor.editing.layout import BYTE_ORDER_MARKS, LINE_END_NAMES, Layout, with_plain_line_ends
from predictive_editor.editing.textfile import TextFile
from predictive_editor.errors import UserError
from predictive_editor.progress import Progress, no_progress
from predictive_editor.storage.atomic import PARTIAL_SUFFIX, replacing
from predictive_editor.storage.locks import Lock
from predictive_editor.storage.records import FORMAT, as_dataclass, parse_record
from predictive_editor.system import delete

_SUFFIX = ".draft"
_CHUNK = 200_000


@dataclass(frozen=True)
class _Header:
    path: str | None
    digest: str
    encoding: str
    lead: str
    line_end: str
    name: str
    caret: int


@dataclass(frozen=True)
class Unsaved:
    """A tab's text at one moment."""

    text: str
    file: TextFile
    name: str
    caret: int
    is_damaged: bool = False  # the text is what could be read of a damaged draft
    sequence: int = field(default_factory=count().__next__, compare=False)  # a later one has a higher number


class Draft:
    """The draft file of one tab. `write` may run on any thread."""

    def __init__(self, folder: Path, name: str = "") -> None:
        self._path = folder / f"{name or uuid.uuid4().hex}{_SUFFIX}"
        self._thread_lock = threading.Lock()
        self._lock = Lock(self._path.with_suffix(".lock"))
        self._is_discarded = False
        self._written = -1  # the sequence number of the text on disk

    def claim(self) -> bool:
        """Takes the draft's lock. False while another window holds it."""
        return self._lock.acquire()

    def write(self, unsaved: Unsaved, progress: Progress = no_progress) -> None:
        text, file, layout = unsaved.text, unsaved.file, unsaved.file.layout
        path = str(file.path) if file.path else None
        header = _Header(
            path, file.digest, layout.encoding, layout.lead, layout.line_end, unsaved.name, unsaved.caret
        )
        with self._thread_lock:
            if self._is_discarded or unsaved.sequence < self._written:
                return
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            self.claim()
            with replacing(self._path) as out:
                out.write(json.dumps({"version": FORMAT, **asdict(header)}).encode() + b"\n")
                for start in range(0, len(text), _CHUNK):
                    progress("Keeping a draft", start / len(text))
                    out.write(text[start : start + _CHUNK].encode("utf-8", "surrogatepass"))
            self._written = unsaved.sequence

    def read(self) -> Unsaved | None:
        """The stored text, or None if there is none. Raises UserError if the file cannot be opened."""
        try:
            data = self._path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise UserError(f"The draft {self._path} cannot be read: {error.strerror}.") from error
        return _parsed(data, self._path)

    def release(self) -> None:
        """Leaves the draft on disk for the next window: a later `write` does nothing."""
        with self._thread_lock:
            self._is_discarded = True
            self._lock.release()

    def discard(self) -> None:
        """Deletes the draft for good: a later `write` does nothing."""
        with self._thread_lock:
            self._is_discarded = True
            if self._lock.is_held:
                for partial in self._path.parent.glob(f".{self._path.stem}*{PARTIAL_SUFFIX}"):
                    delete(partial)
                delete(self._path)
                self._lock.release(delete=True)


def abandoned_drafts(folder: Path) -> Iterator[Draft]:
    """The drafts whose window has gone, each claimed for the caller."""
    for name in sorted({path.stem for path in folder.glob("*") if path.suffix in (_SUFFIX, ".lock")}):
        draft = Draft(folder, name)
        try:
            is_abandoned = draft.claim()
        except OSError:  # no lock can be made here, but the text can still be offered
            is_abandoned = True
        if is_abandoned:
            yield draft


def _parsed(data: bytes, path: Path) -> Unsaved | None:
    """A draft's text, or what can be read of a damaged one."""
    first_line, line_end, body = data.partition(b"\n")
    try:
        header = as_dataclass(_Header, parse_record(first_line, path))
        text = body.decode("utf-8", "surrogatepass")
        return Unsaved(text, _file_of(header), header.name, min(max(header.caret, 0), len(text)))
    except ValueError:
        # It comes back with no file, which a save could otherwise overwrite in a wrong encoding.
        has_header = line_end and first_line[:1] in (b"{", b"\0", b"")
        text = with_plain_line_ends((body if has_header else data).decode("utf-8", "replace"))
        return Unsaved(text, TextFile(), "Recovered text", 0, is_damaged=True) if text else None


def _file_of(header: _Header) -> TextFile:
    """The draft's file. It has the digest that the draft was based on, so a later change is noticed."""
    is_sound = is_encoding(header.encoding) and header.line_end in LINE_END_NAMES
    if not is_sound or header.lead.strip(BYTE_ORDER_MARKS):
        raise ValueError("it is not a layout")
    path = Path(header.path) if header.path else None
    file = TextFile(path, Layout("", header.encoding, header.lead, header.line_end))
    if path:
        with suppress(UserError):
            file = TextFile.open(path, header.encoding)
            if (guessed := TextFile.open(path)).layout == file.layout:
                file = guessed
    same_ends = file.layout.line_end == header.line_end
    layout = file.layout if same_ends else file.layout.with_line_end(header.line_end)
    return replace(file, layout=replace(layout, lead=header.lead), digest=header.digest)
