"""One tab's text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from predictive_editor.editing import limits
from predictive_editor.editing.alignment import common_ends
from predictive_editor.editing.layout import BYTE_ORDER_MARKS, with_plain_line_ends
from predictive_editor.editing.snapshot import Snapshot, utf16_length
from predictive_editor.editing.textfile import TextFile
from predictive_editor.text.tail import AFTER_LIMIT, TAIL_LIMIT, following_text, recent_text
from predictive_editor.ui.editor.mirror import Mirror, text_between
from predictive_editor.ui.editor.page import Page

_INDENT = re.compile(r"\t| {1,4}")
_TAB_KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_LONG = 300_000  # characters


class Mark(NamedTuple):
    start: int
    end: int
    format: QTextCharFormat


def local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Editor(Page):
    """Every start, end and index here is a str index into `snapshot().text`."""

    edited = Signal()  # the text changed; an input method's unfinished text does not count
    typed = Signal(bool)  # a key has been handled; with whether it changed the text
    escaped = Signal()
    file_changed = Signal()
    refused = Signal(str)

    def __init__(self, name: str = "Untitled") -> None:
        super().__init__()
        self.file = TextFile()
        self.origin: Path | None = None  # the formatted document whose text this is
        self.name = name
        self.is_typing = False
        self._announced_revision = 0
        self._after = (-1, -1), ""  # a revision and a caret position, with the text after it
        self._layers: dict[str, list[QTextEdit.ExtraSelection]] = {}
        self._mirror = Mirror(self.document())
        self.document().contentsChange.connect(self._note_change)
        self.textChanged.connect(self._announce_change)

    @property
    def path(self) -> Path | None:
        return self.file.path

    @property
    def revision(self) -> int:
        return self._mirror.revision

    @property
    def is_modified(self) -> bool:
        return self.document().isModified()

    @property
    def is_long(self) -> bool:
        """Work on all of such a text waits for a pause in the typing."""
        return self._mirror.length > _LONG

    @property
    def is_composing(self) -> bool:
        return bool(self.textCursor().block().layout().preeditAreaText())

    @property
    def is_busy(self) -> bool:
        return self.is_composing or self.textCursor().hasSelection()

    @property
    def place(self) -> tuple["Editor", int, int, int]:
        """Differs after any edit, caret move or change of tab."""
        cursor = self.textCursor()
        return self, self.revision, cursor.anchor(), cursor.position()

    def set_file(self, file: TextFile, is_modified: bool = False) -> None:
        self.file = file
        self.name = file.path.name if file.path else self.name
        self.document().setModified(is_modified)
        self.file_changed.emit()

    def load(self, text: str) -> None:
        """Start afresh with a text, with nothing to undo."""
        self.blockSignals(True)
        self.setPlainText(text)
        self.blockSignals(False)
        self._mirror.reset(text)
        self.note_text(text)
        self._announce_change()

    def snapshot(self) -> Snapshot:
        """Milliseconds for megabytes, and free until the next edit: take it after a pause, not per key."""
        return self._mirror.snapshot()

    def before_caret(self) -> str:
        """As much as predictions depend on. Quick enough for every key."""
        caret = self.textCursor().position()
        # From a round position, so that the tail starts where it would in the whole text
        start = max((caret - 1) // TAIL_LIMIT - 1, 0) * TAIL_LIMIT
        return recent_text(text_between(self.document(), start, caret))

    def after_caret(self) -> str:
        """As much as predictions depend on. It is read once for each place of the caret."""
        caret = self.textCursor().position()
        if self._after[0] != (self.revision, caret):
            end = min(caret + 2 * AFTER_LIMIT, self._mirror.length)  # a character may take two positions
            self._after = (self.revision, caret), following_text(text_between(self.document(), caret, end))
        return self._after[1]

    def selection(self) -> tuple[int, int]:
        """Its start and end, which are both the caret when nothing is selected."""
        cursor, snapshot = self.textCursor(), self.snapshot()
        return snapshot.index(cursor.selectionStart()), snapshot.index(cursor.selectionEnd())

    def select(self, start: int, end: int) -> None:
        """Select a span, or place the caret with an empty one, and scroll to it."""
        self.setTextCursor(self.cursor_over(start, end))
        if self.isVisible():
            self.keep_room_below_caret()

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        cursor, snapshot = QTextCursor(self.document()), self.snapshot()
        cursor.setPosition(min(snapshot.position(start), snapshot.utf16_length))
        cursor.setPosition(
            min(snapshot.position(end), snapshot.utf16_length), QTextCursor.MoveMode.KeepAnchor
        )
        return cursor

    def index_at(self, point: QPoint) -> int:
        """The caret place nearest to a point of the viewport."""
        return self.snapshot().index(self.cursorForPosition(point).position())

    def visible_span(self) -> tuple[int, int]:
        corners = self.viewport().rect()
        first = self.cursorForPosition(corners.topLeft()).block()
        last = self.cursorForPosition(corners.bottomRight()).block()
        snapshot = self.snapshot()
        return snapshot.index(first.position()), snapshot.index(last.position() + last.length() - 1)

    def set_marks(self, layer: str, marks: Iterable[Mark]) -> None:
        """Replace one layer of coloured spans. They follow edits. Each costs time: mark what is visible."""
        self._layers[layer] = []
        for mark in marks:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = self.cursor_over(mark.start, mark.end)
            selection.format = mark.format
            self._layers[layer].append(selection)
        self.setExtraSelections([selection for marked in self._layers.values() for selection in marked])

    def replace_before_caret(self, old: str, new: str) -> None:
        """Put `new` in the place of `old`, which ends at the caret, as one step of undo."""
        with self.typing(is_writing=False):
            cursor = self.textCursor()
            cursor.beginEditBlock()
            cursor.setPosition(cursor.position() - utf16_length(old), QTextCursor.MoveMode.KeepAnchor)
            # A step that ends in an insertion would swallow the keys typed next.
            cursor.insertText(new + " ")
            cursor.deletePreviousChar()
            cursor.endEditBlock()
            self.setTextCursor(cursor)

    def change_text(self, text: str) -> None:
        """Become `text` in one step of undo, touching only the stretch that differs."""
        old, caret = self.snapshot().text, self.selection()[0]
        if text == old:
            return
        head, tail = common_ends(old, text)
        while head and text.startswith(tuple(BYTE_ORDER_MARKS), head):  # PySide would act on a leading one
            head -= 1
        self.note_text(text)
        cursor = self.cursor_over(head, len(old) - tail)
        cursor.beginEditBlock()
        cursor.insertText(text[head : len(text) - tail].lstrip(BYTE_ORDER_MARKS))
        cursor.endEditBlock()
        if head <= caret < len(old) - tail:
            self.select(caret, caret)

    @contextmanager
    def typing(self, is_writing: bool = True) -> Iterator[None]:
        """Around what one key does. `typed` follows it."""
        revision, place, self.is_typing = self.revision, self.place, True
        try:
            yield
            if self.place != place:
                self.keep_room_below_caret()
        finally:
            self.is_typing = False
        self.typed.emit(is_writing and self.revision != revision)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):  # Qt would write U+2028
            event = QKeyEvent(event.type(), Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r")
        is_back = event.key() == Qt.Key.Key_Backtab or event.modifiers() == Qt.KeyboardModifier.ShiftModifier
        is_tab = event.key() in _TAB_KEYS and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
        if is_tab and (is_back or self.textCursor().hasSelection()):
            self._shift_lines(is_indenting=not is_back)
            return
        moves_text = event.matches(QKeySequence.StandardKey.Paste) or event.matches(
            QKeySequence.StandardKey.Cut
        )
        with self.typing(is_writing=not moves_text):
            super().keyPressEvent(event)
            self.note_text(event.text())
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        is_edit = event.commitString() or event.replacementLength() or self.textCursor().hasSelection()
        with self.typing():
            self.is_only_layout = not is_edit
            super().inputMethodEvent(event)
            self.is_only_layout = False
            self.note_text(event.commitString())

    def createMimeDataFromSelection(self) -> QMimeData:
        cursor, data = self.textCursor(), QMimeData()
        data.setText(text_between(self.document(), cursor.selectionStart(), cursor.selectionEnd()))
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() and not local_paths(source)  # dropped files go on to the window

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = with_plain_line_ends(source.text()).lstrip(BYTE_ORDER_MARKS)
        if not text:
            return
        (start, end), whole = self.selection(), self.snapshot().text
        try:
            limits.check_text(whole[:start] + text + whole[end:])
        except limits.TooLarge as error:
            self.refused.emit(f"Could not paste: the result {error}.")
            return
        self.note_text(text)
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.insertText(text)
        cursor.endEditBlock()
        self.ensureCursorVisible()

    def _shift_lines(self, is_indenting: bool) -> None:
        """Indents the selected lines by one step, or takes one step away, as one step of undo."""
        selected, cursor = self.textCursor(), QTextCursor(self.document())
        start, end = selected.selectionStart(), selected.selectionEnd()
        first = self.document().findBlock(start)
        block = self.document().findBlock(max(end - 1, start))  # not a line that the selection only touches
        cursor.beginEditBlock()
        while block.isValid() and block.position() >= first.position():
            cursor.setPosition(block.position())
            if is_indenting and block.text():
                cursor.insertText("\t")
            elif step := _INDENT.match(block.text()):
                cursor.setPosition(block.position() + step.end(), QTextCursor.MoveMode.KeepAnchor)
                cursor.removeSelectedText()
            block = block.previous()
        cursor.endEditBlock()
        if start == first.position() and start < end:  # whole lines stay whole
            ends = [start, selected.selectionEnd()]
            anchor, caret = ends if selected.anchor() < selected.position() else reversed(ends)
            selected.setPosition(anchor)
            selected.setPosition(caret, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(selected)

    def _note_change(self, position: int, _removed: int, added: int) -> None:
        if not self.is_only_layout:
            self._mirror.note_change(position, added)

    def _announce_change(self) -> None:
        if self._announced_revision != self.revision:
            self._announced_revision = self.revision
            self.edited.emit()
