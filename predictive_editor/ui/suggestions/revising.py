"""Words for a place where text already stands: a selection, or the word that holds the caret."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from predictive_editor.completer.accepting import rest_of_line, word_so_far
from predictive_editor.completer.front_end import Replacements
from predictive_editor.completer.spacing import starts_with_word
from predictive_editor.service import Document
from predictive_editor.text.tail import AFTER_LIMIT, tail_start
from predictive_editor.ui.editor.editor import Editor

if TYPE_CHECKING:
    from predictive_editor.predictor import Suggestion


def replacements_at_caret(editor: Editor, document: Document) -> Replacements | None:
    """The likeliest words in the place of the selection, or other endings of the word around the caret."""
    if editor.is_composing:
        return None
    if editor.textCursor().hasSelection():
        (start, end), text = editor.selection(), editor.snapshot().text
        old = text[start:end].strip()  # the spaces at its ends stay
        start += len(text[start:end]) - len(text[start:end].lstrip())
        before = text[tail_start(text, start) : start]
        after = text[start + len(old) : start + len(old) + AFTER_LIMIT]
        offset = start - editor.selection()[0]
    else:
        before, rest, offset = editor.before_caret(), editor.after_caret(), 0
        line = rest_of_line(rest)
        length = len(list(takewhile(lambda at: starts_with_word(line[at:]), range(len(line)))))
        old, after = rest[:length], rest[length:]
    present = word_so_far(before) + old
    begun = len(word_so_far(before)) or len(list(takewhile(str.isalnum, reversed(before))))  # or a number

    def suggest(limit: int) -> Sequence["Suggestion"]:
        rows = [row for row in document.rows(before, limit + 1, after) if row.word != present]
        if not rows and begun:  # nothing else starts like it, so any word may take its place
            rows = [row._replace(replaces=begun) for row in document.rows(before[:-begun], limit, after)]
        return rows[:limit]

    return Replacements(suggest, partial(_take, editor, offset, len(old)))


def _take(editor: Editor, offset: int, length: int, row: "Suggestion") -> None:
    start, text = editor.selection()[0] + offset, editor.snapshot().text
    end = start + length
    gap = row.suffix if starts_with_word(text[end : end + 2]) else ""  # two words are never glued
    replace(editor, start - row.replaces, end, row.word + gap)


def replace(editor: Editor, start: int, end: int, words: str) -> None:
    """Puts `words` in the place of a span, as one step of undo, and the caret after them."""
    editor.select(end, end)
    editor.replace_before_caret(editor.snapshot().text[start:end], words)
