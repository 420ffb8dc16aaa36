"""Where rows show, and what taking one writes. `after` is the `rest_of_line` after the caret."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import regex

from predictive_editor.completer import spacing
from predictive_editor.text.letters import APOSTROPHES, UNSPACED, fold, is_unspaced
from predictive_editor.text.tokeniser import typed_letters

if TYPE_CHECKING:
    from predictive_editor.predictor import Suggestion

LOOK_AHEAD = 200  # characters after the caret that bear on an edit, up to the end of the line

_REMEMBERED_WORDS = 50
_ANCHOR = 100  # characters that identify a place, whatever the start of the text that we are given
_FEWEST_KEYS = 2  # that a row must save to pass a threshold
_NEXT_WORD = regex.compile(rf"(\s*(?:[{UNSPACED}]|[^\s{UNSPACED}]+))(.*)", regex.DOTALL)


class Insertion(NamedTuple):
    removes: int  # characters before the caret
    text: str
    adds_space: bool = False  # the text ends in a space of ours, which the next key may take back
    owes_space: bool = False  # a space or mark follows already, so ours is written only if a word comes next

    @property
    def keys_saved(self) -> int:
        """What it spares, less the key that asked for it."""
        return max(len(self.text) - self.removes - 1, 0)


class NewWords:
    """Tells a new word that is typed right in front of an old one from an edit inside a word."""

    def __init__(self) -> None:
        self._begun: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED_WORDS)  # Undo may go back to one

    def note(self, before: str, after: str, typed: str) -> None:
        """`typed` is what the last key wrote."""
        if spacing.starts_with_word(after) and typed_letters(before) in ("", typed):
            self._begun.append((word_anchor(before), after))

    def is_inside_word(self, before: str, after: str) -> bool:
        if not spacing.starts_with_word(after) or typed_letters(before) == "":
            return False
        return (word_anchor(before), after) not in self._begun


def rest_of_line(after: str) -> str:
    """As much of the text after the caret as bears on an edit there."""
    return after[:LOOK_AHEAD].partition("\n")[0]


def invites_rows(before: str) -> bool:
    """Not where Tab should indent, and not where a word would be glued to a closing mark."""
    line = spacing.last_line(before)
    if not line.strip() or line.endswith("\t"):
        return False
    if line[-1] in APOSTROPHES and line[-2:-1].isalpha():
        return True
    return not spacing.closes(line[:-1], line[-1]) or is_unspaced(line[-2:-1])


def word_so_far(before: str) -> str:
    return typed_letters(before) or ""


def word_anchor(before: str) -> str:
    """The text just ahead of the word being typed, which stays the same while that word is."""
    return before.removesuffix(word_so_far(before))[-_ANCHOR:]


def passes(row: "Suggestion", threshold: float) -> bool:
    """Whether a row is likely enough, and saves enough keys, to be worth a look."""
    saves = len(row.word + row.suffix) - row.replaces - 1
    is_useful = saves >= _FEWEST_KEYS or row.is_correction or is_unspaced(row.word)
    return not threshold or (row.probability >= threshold and is_useful)


def accept(row: "Suggestion", before: str, after: str, auto_space: bool) -> Insertion:
    if (own := _up_to_repeat(row, after)) != row.word:
        return Insertion(row.replaces, own)
    if row.suffix != " ":
        return Insertion(row.replaces, row.word + ("" if after.startswith(row.suffix) else row.suffix))
    space = space_between(before[: len(before) - row.replaces] + row.word, after)
    if not auto_space and not spacing.starts_with_word(after):  # two words are never glued
        return Insertion(row.replaces, row.word)
    return space._replace(removes=row.replaces, text=row.word + space.text)


def _up_to_repeat(row: "Suggestion", after: str) -> str:
    """The part of a longer text that comes before the words that already stand after the caret."""
    line, written = row.word.partition("\n")[0], after.strip()
    if len(row.word.split()) > 1 and any(map(str.isalnum, written)):
        for word in regex.finditer(r"(?<= )\S", line):
            rest = line[word.start() :]
            longer, shorter = sorted((rest, written), key=len, reverse=True)
            if longer.startswith(shorter) and not longer[len(shorter) : len(shorter) + 1].isalnum():
                return line[: word.start() - after.startswith(" ")]
    return row.word


def space_between(before: str, after: str) -> Insertion:
    """Our space after the word or mark that ends `before`."""
    has_no_room = after and (after[0] in spacing.SPACES or spacing.clings(before, after[0]))
    if has_no_room and not spacing.starts_with_word(after):
        return Insertion(0, "", owes_space=True)
    return Insertion(0, " ", adds_space=True)


def split_phrase(phrase: str) -> tuple[str, str]:
    """Its next word, and the rest."""
    match = _NEXT_WORD.match(phrase)
    return (match[1], match[2]) if match else (phrase, "")


def leading_words(phrase: str, fits: Callable[[str], bool]) -> str:
    """The longest start of a phrase, in whole words, that fits."""
    kept = ""
    while phrase:
        word, phrase = split_phrase(phrase)
        if not fits(kept + word):
            break
        kept += word
    return kept


def phrase_up_to(phrase: str, after: str) -> str:
    """The part of a phrase that the text after the caret does not say already."""
    following, kept = _bare(split_phrase(after)[0]), ""
    while phrase:
        word, phrase = split_phrase(phrase)
        if following and _bare(word) == following:
            break
        kept += word
    return kept


def rest_of_phrase(offered_after: str, phrase: str, before: str) -> str:
    """What is left of a phrase when the text has gone on with it; "" when it has gone another way."""
    anchor = offered_after[-_ANCHOR:]
    for done in range(len(phrase) - 1, 0, -1):
        if before.endswith(anchor + phrase[:done]):
            return phrase[done:]
    return ""


def _bare(word: str) -> str:
    return fold("".join(filter(str.isalnum, word)))
