"""Keeps the tokens of a text that changes near its end, reading again only what has changed."""

from bisect import bisect_right

from predictive_editor.text.chunks import Piece
from predictive_editor.text.repeats import repeats_of
from predictive_editor.text.secrets.watch import SecretWatch, Value
from predictive_editor.text.tokeniser import scan
from predictive_editor.text.tokens import SECRET_KEY, URL_KEY

MASK = "***"

_NEAR_END = 8  # characters


class IncrementalScan:
    """The tokens of the text last read, for one thread. They depend on that text alone."""

    def __init__(self) -> None:
        self._text = ""
        self.pieces: list[Piece] = []
        self._places: list[int] = []  # of each piece's chunk
        self._keys: list[str] = []
        self._values: list[Value] = []
        self._repeats: set[int] = set()
        # Where a scan can resume: a place with the tokens before it, and how much text must be the same
        self._resumes: list[tuple[int, int]] = [(0, 0)]
        self._settled: list[int] = [0]

    @property
    def values(self) -> frozenset[str]:
        """The secrets that labels in the text announce."""
        return frozenset(value.text for value in self._values)

    @property
    def last_resume(self) -> int:
        """The last place from which a scan reads this text as a whole one does, whatever is added to it."""
        return self._resumes[-1][0]

    def read(self, text: str, other_values: frozenset[str] = frozenset()) -> int:
        """Moves on to this text, and gives the number of tokens at its start that surely have not changed.

        `other_values` are secrets that were recognised elsewhere.
        """
        kept = bisect_right(self._settled, shared_length(self._text, text))
        start, length = self._resumes[kept - 1]
        del self._resumes[kept:], self._settled[kept:]
        del self.pieces[length:], self._places[length:], self._keys[length:]
        self._text = ""  # in case reading is interrupted
        watch, resume = SecretWatch(text), None
        for at, pieces, can_resume in scan(text, start, watch):
            if resume and at > resume[0]:
                self._resumes.append(resume)
                self._settled.append(at + 1)
            resume = (at, len(self.pieces)) if can_resume and at > start else None
            self.pieces += pieces
            self._places += [at] * len(pieces)
        self._keys += [piece.key for piece in self.pieces[length:]]
        self._values = [value for value in self._values if value.label_end <= start] + watch.values
        earlier, self._repeats = self._repeats, repeats_of(self.values | other_values, self._keys)
        self._text = text
        return min([length, *(earlier ^ self._repeats)])

    def tokens(self, start: int) -> list[tuple[str, str]]:
        """The form and the key of each token from this index on."""
        return [
            (SECRET_KEY, SECRET_KEY) if at in self._repeats else (piece.form, piece.key)
            for at, piece in enumerate(self.pieces[start:], start)
        ]

    def masked(self, length: int | None = None) -> str:
        """The text up to `length`, with a mask for each secret, and for each URL that names an account."""
        text = self._text[:length]
        parts, end = list[str](), 0
        classes = [at for at, key in enumerate(self._keys) if key in (SECRET_KEY, URL_KEY)]
        for at in sorted(self._repeats.union(classes)):
            first, last = self._places[at] + self.pieces[at].start, self._places[at] + self.pieces[at].end
            if first < len(text) and (self._keys[at] != URL_KEY or "@" in text[first:last]):
                parts += text[end:first], MASK
                end = last
        return "".join([*parts, text[end:]])


def shared_length(old: str, new: str) -> int:
    """The length of the common prefix, by a bisection that first tries a change at the very end."""
    low, high = 0, min(len(old), len(new))
    middle = max(high - _NEAR_END, 0)
    while high - low > _NEAR_END:
        low, high = (middle, high) if new.startswith(old[low:middle], low) else (low, middle)
        middle = (low + high) // 2
    while low < high and old[low] == new[low]:
        low += 1
    return low
