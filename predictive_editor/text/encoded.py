"""A text as ids into its own list of written forms: what the library keeps of a file."""

import hashlib
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from predictive_editor.text.blocks import parts_of, token_ids
from predictive_editor.text.chunk_table import ChunkTable, Ids, Numbering
from predictive_editor.text.conventions.patterns import ELISIONS
from predictive_editor.text.letters import APOSTROPHES, fold, is_unspaced, key_of
from predictive_editor.text.repeats import repeats_of
from predictive_editor.text.secrets.watch import SecretWatch
from predictive_editor.text.tokens import (
    CLOSING_QUOTE,
    END_KEY,
    HYPHEN,
    INNER_DOT,
    JOINING_DOT,
    OPENING_QUOTE,
    SECRET_KEY,
    SPACE_BEFORE,
    is_word,
)

TOKENISER_VERSION = 5  # raise it when the same text would give other tokens

_NO_SPACE_BEFORE = frozenset(f".,;:!?)]}}%/…{CLOSING_QUOTE}{HYPHEN}{INNER_DOT}{JOINING_DOT}，。！？、；：）")
_NO_SPACE_AFTER = frozenset(f"([{{$/{OPENING_QUOTE}{HYPHEN}{JOINING_DOT}，。！？、；：（")


@dataclass(frozen=True, eq=False)
class EncodedText:
    """Thousands are in memory together, so the forms stay packed, as they are stored, until asked for."""

    packed_forms: bytes  # in UTF-8, with line feeds between them
    ids: NDArray[np.uint32]  # into forms, with END_KEY after every sentence

    @classmethod
    def of(cls, forms: Iterable[str], ids: NDArray[np.uint32]) -> "EncodedText":
        return cls("\n".join(forms).encode(errors="replace"), ids)

    @classmethod
    def from_bytes(cls, forms: bytes, ids: bytes) -> "EncodedText":
        return cls(forms, np.frombuffer(ids, "<u4"))

    def to_bytes(self) -> tuple[bytes, bytes]:
        """For the pipe from a worker, and for the profile."""
        return self.packed_forms, self.ids.astype("<u4").tobytes()

    @cached_property
    def forms(self) -> tuple[str, ...]:
        """Words as written; anything else, secrets too, as its key (but see SPACED_MARKS)."""
        return tuple(map(sys.intern, self._unpacked()))

    @cached_property
    def word_count(self) -> int:
        return int(np.count_nonzero(np.fromiter(map(is_word, self._unpacked()), bool)[self.ids]))

    @cached_property
    def digest(self) -> str:
        """Equal for texts with the same tokens, however their files were saved."""
        return hashlib.sha256(b"".join(self.to_bytes())).hexdigest()[:32]

    def _unpacked(self) -> list[str]:
        return self.packed_forms.decode(errors="replace").split("\n") if self.packed_forms else []

    def sentences(self) -> Iterator[list[str]]:
        sentence: list[str] = []
        for form in map(self.forms.__getitem__, self.ids.tolist()):
            if form == END_KEY:
                yield sentence
                sentence = []
            else:
                sentence.append(form)


def encode(text: str, table: ChunkTable | None = None, part: int = 0, parts: int = 1) -> EncodedText:
    """Texts that are encoded one after another take less time if they share a table.

    Processes can share a long text: each encodes one of so many `parts`, and `joined` gives the whole.
    """
    table, watch = table or ChunkTable(), SecretWatch(text)
    # The table's forms include other texts' words and this one's secrets.
    used, ids = _renumbered(token_ids(text, table, parts_of(text, parts)[part], watch), len(table.form_ids))
    values = sorted({" ".join(value.text.split()) for value in watch.values})
    if parts > 1:  # another part may repeat a value, so they go to `joined` as forms that no token has
        return EncodedText.of([*table.forms(used), *values], ids)
    return without_values(EncodedText.of(table.forms(used), ids), values)


def joined(texts: Sequence[EncodedText]) -> EncodedText:
    """The whole of a text that was encoded in parts. Only this is fit to be stored."""
    if len(texts) == 1:
        return texts[0]
    numbers, ids, values = Numbering[str](), [], list[str]()
    for text in texts:
        used = int(text.ids.max()) + 1 if len(text.ids) else 0
        ids.append(numbers.of(text.forms[:used])[text.ids])
        values += text.forms[used:]
    return without_values(EncodedText.of(numbers, np.concatenate(ids)), values)


def without_values(text: EncodedText, values: Collection[str]) -> EncodedText:
    """The text with a secret's class wherever it repeats one of these values."""
    if not values:
        return text
    keys = np.array([key_of(form) for form in text.forms], object)
    if not (repeats := repeats_of(values, keys[text.ids].tolist())):
        return text
    forms, ids = [*text.forms, SECRET_KEY], text.ids.copy()
    ids[list(repeats)] = forms.index(SECRET_KEY)
    used, ids = _renumbered(ids, len(forms))
    return EncodedText.of(map(forms.__getitem__, used.tolist()), ids)


def _renumbered(ids: Ids, size: int) -> tuple[Ids, Ids]:
    """The ids below `size` that occur, in order of first use, and `ids` as indexes into those."""
    places, numbers = np.arange(len(ids), dtype=np.uint32), np.empty(size, np.uint32)
    numbers[ids] = len(ids)
    np.minimum.at(numbers, ids, places)
    used = ids[numbers[ids] == places]
    numbers[used] = places[: len(used)]
    return used, numbers[ids]


def from_forms(forms: list[str]) -> EncodedText:
    numbers = Numbering[str]()
    ids = numbers.of(forms)
    return EncodedText.of(numbers, ids)


def takes_space(form: str) -> bool:
    """Whether a space stands between this token and a word."""
    is_elision = form[-1:] in APOSTROPHES and fold(form) in ELISIONS
    return not (form in _NO_SPACE_AFTER or is_elision or is_unspaced(form))


def join_forms(forms: Iterable[str]) -> str:
    """Readable text from written forms. The original spacing is not kept, so this is the usual one."""
    parts, previous = [], OPENING_QUOTE
    for form in forms:
        if form == END_KEY:
            continue
        is_joined = form in _NO_SPACE_BEFORE or form.startswith(SPACE_BEFORE) or is_unspaced(form)
        if takes_space(previous) and not is_joined:
            parts.append(" ")
        parts.append("." if form in (INNER_DOT, JOINING_DOT) else form)
        previous = form
    return "".join(parts)
