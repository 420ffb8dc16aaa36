"""An open document, and the conversion between the client's positions and str indexes.

pygls's own document splits the whole text into lines at every key, and also at form feeds and U+2028,
which the protocol does not count as line ends.
"""

import re
from typing import NamedTuple

import numpy as np
from lsprotocol import types
from numpy.typing import NDArray

from predictive_editor import service
from predictive_editor.completer.accepting import LOOK_AHEAD, NewWords, rest_of_line
from predictive_editor.editing.alignment import common_ends
from predictive_editor.predictor import Mark
from predictive_editor.text import tokenise
from predictive_editor.text.tail import AFTER_LIMIT, tail_start

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}  # and bytes a unit
_SURROGATE = re.compile("[\ud800-\udfff]")


class Word(NamedTuple):
    word: str
    before: str
    range: types.Range


class Document:
    def __init__(self, item: types.TextDocumentItem, encoding: str, served: service.Document) -> None:
        self.uri, self.version = item.uri, item.version
        self.served = served  # its rows and marks
        self.text = ""  # its lines end in "\n", whatever the client's do
        self.marks: list[Mark] = []  # of the last check; they follow edits
        self.edited_at = 0  # the caret after the last edit
        self.is_being_typed = False  # that edit was one key
        self.new_words = NewWords()
        self._codec, self._unit = _CODECS[encoding]
        self._line_starts: NDArray[np.int64] = np.zeros(1, np.int64)
        self._replace(0, 0, _plain(item.text))

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(map(self.index, (change.range.start, change.range.end)))
            text = _plain(change.text)
        else:
            whole = _plain(change.text)
            start, kept = common_ends(self.text, whole)
            end, text = len(self.text) - kept, whole[start : len(whole) - kept]
        self._replace(start, end, text)
        self.edited_at, self.is_being_typed = start + len(text), len(text) + end - start == 1
        self.new_words.note(*self.around(self.edited_at), text)
        shift = len(text) - (end - start)
        self.marks = [mark for mark in self.marks if mark.end < start] + [
            mark._replace(start=mark.start + shift, end=mark.end + shift)
            for mark in self.marks
            if mark.start > end
        ]

    def around(self, caret: int) -> tuple[str, str]:
        """As much of the text before the caret as predictions depend on, and the rest of its line."""
        after = rest_of_line(self.text[caret : caret + LOOK_AHEAD])
        return self.text[tail_start(self.text, caret) : caret], after

    def following(self, caret: int) -> str:
        """As much of the text after the caret as predictions depend on."""
        return self.text[caret : caret + AFTER_LIMIT]

    def at(self, position: types.Position) -> tuple[str, str, types.Position]:
        """The text `around` a position, and the position itself, moved into the text if it lay outside."""
        caret = self.index(position)
        return *self.around(caret), self._position(caret)

    def index(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, counts as that end."""
        if position.line >= len(self._line_starts):
            return len(self.text)
        start = self._line_starts.item(position.line)
        line = self.text[start : start + position.character].partition("\n")[0]
        return start + len(
            line.encode(self._codec)[: position.character * self._unit].decode(self._codec, "ignore")
        )

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def range_before(self, position: types.Position, text: str) -> types.Range:
        """That of `text`, which ends at `position` and lies on its line."""
        start = position.character - len(text.encode(self._codec)) // self._unit
        return types.Range(types.Position(position.line, start), position)

    def word_at(self, position: types.Position) -> Word | None:
        """The word that holds the position, or ends at it."""
        index = self.index(position)
        start = max(index - LOOK_AHEAD, 0)
        for token in reversed(tokenise(self.text[start : index + LOOK_AHEAD])):
            if token.is_plain_word and token.start <= index - start <= token.end:
                first = start + token.start
                return Word(token.text, self.around(first)[0], self.range(first, start + token.end))
        return None

    def _position(self, index: int) -> types.Position:
        line = int(self._line_starts.searchsorted(index, "right")) - 1
        head = self.text[self._line_starts.item(line) : index]
        return types.Position(line, len(head.encode(self._codec)) // self._unit)

    def _replace(self, start: int, end: int, text: str) -> None:
        starts = self._line_starts
        first, last = starts.searchsorted([start, end], "right")
        added = np.fromiter((start + match.end() for match in re.finditer("\n", text)), np.int64)
        self._line_starts = np.concatenate([starts[:first], added, starts[last:] + len(text) - (end - start)])
        self.text = "".join((self.text[:start], text, self.text[end:]))


def _plain(text: str) -> str:
    """With "\\n" for every line end, and U+FFFD for half a surrogate pair. Positions stay as they are."""
    return _SURROGATE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))
