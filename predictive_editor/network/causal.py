"""A causal model, which reads only the part of a text that no key-value cache holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log
from typing import Any, Protocol

from tokenizers import Tokenizer

from predictive_editor.network.model import Floats, Tokens
from predictive_editor.network.pieces import Pieces
from predictive_editor.network.shortlist import Shortlist

CACHE_CAPACITY = 2048  # tokens
_ROOM_FOR_BRANCHES = 64
_LONGEST_BRANCH = 8
_STEP = 48  # tokens read for one request, so that a stale one holds nothing up for long
_SHORT_TEXT, _LONGEST_ENDING = 64, 24  # tokens, for `score_endings`
_SMALLEST = 1e-30
_CACHES = 2  # one for typing, and one for a panel or another tab
_WORTH_KEEPING = 32  # tokens: rather than drop so many from a cache, start another


class Decoder(Protocol):
    most_read_ahead: int  # branches that cost much less than a pass each

    def new_cache(self, capacity: int) -> Any:
        """Room for the keys and values of that many tokens."""

    def copy_cache(self, cache: Any, length: int, spare: Any) -> Any:
        """Another cache with the first `length` tokens of this one. It may reuse `spare`."""

    def read(self, cache: Any, start: int, tokens: Tokens, branches: Sequence[Tokens]) -> Floats:
        """Reads `tokens` after the cache's first `start`, then each branch as if it alone came next.

        Gives the probabilities after each branch. A branch may be empty if `tokens` is not.
        """


@dataclass(eq=False)
class _Reading:
    tokens: Tokens
    cache: Any


class CausalModel:
    def __init__(self, decoder: Decoder, tokenizer: Tokenizer, config: dict[str, Any]) -> None:
        self._decoder, self.pieces = decoder, Pieces(tokenizer, joiner="\n")
        starts = [token for key in ("bos", "eos") if type(token := config.get(f"{key}_token_id")) is int]
        self._new_line = tuple(self.pieces.encode(["\n"])[0])
        self._opening = tuple(starts[:1]) or self._new_line
        positions = config.get("max_position_embeddings") or config.get("n_positions") or CACHE_CAPACITY
        self._room = min(positions, CACHE_CAPACITY) - _ROOM_FOR_BRANCHES - len(self._opening)
        self._readings: list[_Reading] = []  # the one used last comes last
        self._aside: _Reading | None = None  # for `score_endings`, which must cost typing no cache
        self._room_aside = 0
        self._context = lru_cache(16)(self._encode_context)
        self.tokens_read = 0

    def read(self, text: str) -> bool:
        tokens = self._context(text)
        reading = self._reading_for(tokens)
        start = len(reading.tokens)
        # An empty cache takes no branches: onnxruntime would ignore their positions.
        if start and len(tokens) - start <= _STEP:
            return True
        self._read(reading, tokens[: start + _STEP], [()])
        return False

    def predict(self, text: str, ahead: Sequence[str], shortlist: Shortlist | None) -> dict[str, Floats]:
        tokens = self._context(text)
        branches = [
            (later, longer[len(tokens) :])
            for later, longer in zip(ahead, map(self._context, ahead), strict=True)
            if 0 < len(longer) - len(tokens) <= _LONGEST_BRANCH and longer[: len(tokens)] == tokens
        ][: self._decoder.most_read_ahead if len(tokens) > 1 else 0]
        rows = self._read(self._reading_for(tokens[:-1]), tokens, [(), *(branch for _, branch in branches)])
        return dict(zip([text, *(later for later, _ in branches)], rows, strict=True))

    def continue_word(self, text: str, beginnings: Sequence[Tokens], shortlist: Shortlist | None) -> Floats:
        tokens = self._context(text)
        return self._read(self._reading_for(tokens), tokens, beginnings)

    def score_endings(self, text: str, endings: Sequence[str]) -> list[float]:
        """Each ending's log probability after `text`, less that of the tokens which they all start with."""
        wholes = [(*self._opening, *each) for each in self.pieces.encode([text + each for each in endings])]
        shared = min(_shared_length(wholes[0][:-1], whole[:-1]) for whole in wholes)
        trunk = self._opening + wholes[0][len(self._opening) : shared][-_SHORT_TEXT:]
        branches = [whole[shared:][:_LONGEST_ENDING] for whole in wholes]
        paths = sorted({branch[:end] for branch in branches for end in range(len(branch))})
        room = len(trunk) + len(self._new_line) + len(paths)
        if self._aside is None or room > self._room_aside:
            self._room_aside = max(room, 2 * _SHORT_TEXT)
            self._aside = _Reading((), self._decoder.new_cache(self._room_aside))
            self._read(self._aside, self._opening, [()])  # an empty cache takes no branches
        kept = max(_shared_length(self._aside.tokens, trunk[:-1]), len(self._opening))
        self._aside.tokens = self._aside.tokens[:kept]
        if len(trunk) == kept:  # nothing but the opening, which gives its row only as it is read
            trunk += self._new_line
        rows = dict(zip(paths, self._read(self._aside, trunk, paths), strict=True))
        return [
            sum(log(max(rows[branch[:at]].item(token), _SMALLEST)) for at, token in enumerate(branch))
            for branch in branches
        ]

    def _encode_context(self, text: str) -> Tokens:
        """A long text loses its start in large steps, since each step means reading the rest again."""
        # White space is tokenised together with the word after it, so "a" stands in for that word.
        is_open = text[-1:].isspace()
        tokens = self.pieces.encode([text + "a" * is_open])[0]
        end, step = len(tokens) - is_open, self._room // 2
        return (*self._opening, *tokens[max(-(-(end - self._room) // step), 0) * step : end])

    def _reading_for(self, tokens: Tokens) -> _Reading:
        """One that holds as much of `tokens` as any does, and nothing else."""
        shares = [(_shared_length(each.tokens, tokens), each) for each in self._readings]
        shared, best = max(shares, key=lambda pair: (pair[0], -len(pair[1].tokens)), default=(0, None))
        others = [each for each in self._readings if each is not best]
        if best is None:
            best = _Reading((), self._decoder.new_cache(CACHE_CAPACITY))
        elif len(best.tokens) - shared >= _WORTH_KEEPING:
            spare = others.pop(0).cache if len(self._readings) == _CACHES else None
            others.append(best)
            best = _Reading((), self._decoder.copy_cache(best.cache, shared, spare))
        best.tokens = tokens[:shared]
        self._readings = [*others, best]
        return best

    def _read(self, reading: _Reading, tokens: Tokens, branches: Sequence[Tokens]) -> Floats:
        start = len(reading.tokens)
        rows = self._decoder.read(reading.cache, start, tokens[start:], branches)
        reading.tokens = tokens
        self.tokens_read += len(tokens) - start + sum(map(len, branches))
        return rows


def _shared_length(ours: Tokens, theirs: Tokens) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(ours), len(theirs)))
