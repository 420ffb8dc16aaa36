"""When the key for suggestions asks for a word's replacements, and not for rows."""

from typing import TYPE_CHECKING

from predictive_editor.completer.accepting import LOOK_AHEAD, word_so_far
from predictive_editor.completer.spacing import starts_with_word
from predictive_editor.service import Document
from predictive_editor.service.marks import Check
from predictive_editor.text.tail import AFTER_LIMIT, tail_start

if TYPE_CHECKING:
    from predictive_editor.predictor import Mark


def replacements_asked_for(
    document: Document, check: Check, start: int, end: int, has_rows: bool
) -> tuple["Mark", bool] | None:
    """The word that a caret or selection means, with whether it is marked; None where rows are meant.

    That is a word that holds the caret, or a misspelt one before the caret that no row completes.
    """
    before = check.text[tail_start(check.text, end) : end]
    if start == end and not word_so_far(before):
        return None
    is_after_word = start == end and not starts_with_word(check.text[end : end + LOOK_AHEAD])
    after = check.text[end : end + AFTER_LIMIT]
    if is_after_word and any(not row.is_correction for row in document.rows(before, 1, after)):
        return None
    if has_rows and not is_after_word:  # a new word is being typed in front of an old one
        return None
    mark, is_marked = check.word_at(start)
    if mark is None or end > mark.end or (is_after_word and not is_marked):
        return None
    return mark, is_marked
