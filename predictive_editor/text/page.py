"""The page: the text after the caret, and a message being answered, as tokens without their secrets.

Quoted text above the caret needs nothing here, as it is read with the rest of the text before.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from predictive_editor.text.incremental import MASK
from predictive_editor.text.lines import has_line_break
from predictive_editor.text.repeats import repeats_of
from predictive_editor.text.secrets.watch import SecretWatch
from predictive_editor.text.syntax import Syntax
from predictive_editor.text.tokeniser import scan
from predictive_editor.text.tokens import END_KEY, SECRET_KEY, Kind, is_word

EXCERPT_LENGTH = 1_500  # characters of each part that a network reads


class Page(NamedTuple):
    """Tokens, the nearest to the caret first. They start and end with the end of a sentence."""

    forms: Sequence[str] = ()
    keys: Sequence[str] = ()
    excerpt: str = ""  # for a network, with its secrets masked
    name: Sequence[str] = ()  # the forms of the sender's name, with which it ends
    digest: int = 0  # equal for equal pages; 0 for none


NO_PAGE = Page()


class Seam(NamedTuple):
    """The secrets that only the text on both sides of the caret shows: a label here, its value there."""

    values: frozenset[str] = frozenset()
    spans: tuple[tuple[int, int], ...] = ()  # in the prose after the caret


class Part:
    """One stretch of prose on the page, scanned once. Threads may share it."""

    def __init__(self, prose: str) -> None:
        self.prose, watch = prose, SecretWatch(prose)
        chunks = [*scan(prose, 0, watch)]
        self._pieces = [piece for _, pieces, _ in chunks for piece in pieces]
        self._places = [at for at, pieces, _ in chunks for _ in pieces]
        self._keys = [piece.key for piece in self._pieces]
        self.values = frozenset(value.text for value in watch.values)

    def seam(self, before: str, resume: int) -> Seam:
        """Scans across the caret, from a place in `before` where a scan can resume to the next such place."""
        if not self._pieces:
            return Seam()
        text, caret, spans = before + self.prose, len(before), []
        watch = SecretWatch(text)
        for at, pieces, can_resume in scan(text, resume, watch):
            if can_resume and at > caret:
                break
            spans += [
                (at + each.start - caret, at + each.end - caret) for each in pieces if each.key == SECRET_KEY
            ]
        return Seam(frozenset(value.text for value in watch.values), tuple(s for s in spans if s[1] > 0))

    def hidden(self, values: frozenset[str], spans: Sequence[tuple[int, int]] = ()) -> frozenset[int]:
        """The indexes of the tokens that repeat one of these values, or lie in one of these spans."""
        found, left = repeats_of(values, self._keys), [*reversed(spans)]
        for index in range(len(self._pieces)):
            start, end = self._span(index)
            while left and left[-1][1] <= start:
                left.pop()
            if not left:
                break
            if left[-1][0] < end and self._keys[index] != END_KEY:
                found.add(index)
        return frozenset(found)

    def tokens(self, hidden: frozenset[int], start: int = 0) -> tuple[list[str], list[str]]:
        """The forms and the keys from this index on, with a last end of a sentence."""
        forms, keys = [piece.form for piece in self._pieces], self._keys.copy()
        for index in hidden:
            forms[index] = keys[index] = SECRET_KEY
        ending = [END_KEY] * (len(keys) > start and keys[-1] != END_KEY)
        return forms[start:] + ending, keys[start:] + ending

    def excerpt(self, hidden: frozenset[int], start: int = 0) -> str:
        """The prose from the token with this index on, as much as a network reads, with masks for secrets."""
        if start >= len(self._pieces):
            return ""
        parts, first = list[str](), self._span(start)[0]
        copied = end = first
        for index in range(start, len(self._pieces)):
            token_start, token_end = self._span(index)
            if token_end > first + EXCERPT_LENGTH:
                break
            end = token_end
            if index in hidden or self._keys[index] == SECRET_KEY:
                parts += self.prose[copied:token_start], MASK
                copied = end
        return "".join([*parts, self.prose[copied:end]]).strip()

    @property
    def adjoins(self) -> bool:
        """Whether it starts on the line where it would be joined to another text."""
        return bool(self._pieces) and not has_line_break(self.prose[: self._places[0]])

    @property
    def starts_with_word(self) -> bool:
        return bool(self._pieces) and self._pieces[0].kind is Kind.WORD

    @property
    def second_sentence(self) -> int:
        """The index of its first token."""
        return self._keys.index(END_KEY) + 1 if END_KEY in self._keys else len(self._keys)

    def _span(self, index: int) -> tuple[int, int]:
        at, piece = self._places[index], self._pieces[index]
        return at + piece.start, at + piece.end


@lru_cache(8)
def part_of(text: str, syntax: Syntax) -> Part:
    return Part(syntax.reading.after_caret(text) if text else "")


@lru_cache(4)
def page_of(following: Part, answered: Part, name: Part, values: frozenset[str], seam: Seam) -> Page:
    """The page of the text after the caret, a message being answered, and its sender's name.

    `values` are the secrets that have been recognised anywhere, before the caret too.
    """
    return _joined(
        (following, following.hidden(values, seam.spans)),
        (answered, answered.hidden(values)),
        (name, name.hidden(values)),
    )


@lru_cache(4)  # a password that is being typed is a new value at each key, yet hides the same tokens
def _joined(*parts: tuple[Part, frozenset[int]]) -> Page:
    (following, hidden), (answered, hidden_in_answered), _ = parts
    # The word at the caret is no evidence for itself.
    tokens = [following.tokens(hidden, int(following.adjoins and following.starts_with_word))]
    tokens += [part.tokens(its_hidden) for part, its_hidden in parts[1:]]
    forms, keys = (tuple(chain([END_KEY], *column)) for column in zip(*tokens, strict=True))
    if not any(map(is_word, keys)):
        return NO_PAGE
    # Without the caret's own sentence, or a network would read everything anew at each step through it.
    start = following.second_sentence if following.adjoins else 0
    excerpts = answered.excerpt(hidden_in_answered), following.excerpt(hidden, start)
    excerpt = "".join(f"{each}\n\n" for each in excerpts if each)
    name = tuple(filter(is_word, tokens[-1][0]))
    return Page(forms, keys, excerpt, name, hash((forms, excerpt, name)) or 1)
