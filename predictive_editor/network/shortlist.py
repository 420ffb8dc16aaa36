"""The tokens that a network is asked to score, where its whole vocabulary would take too long."""

from base64 import b64decode, b64encode
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Shortlist(NamedTuple):
    """It goes with every request, so that no answer depends on an earlier one."""

    listed: str  # the many that seldom change, as a bit for each token id, in Base64
    others: tuple[int, ...] = ()

    @classmethod
    def of(cls, tokens: NDArray[np.integer]) -> "Shortlist":
        bits = np.zeros(tokens.max() + 1, bool)
        bits[tokens] = True
        return cls(b64encode(np.packbits(bits).tobytes()).decode())

    def including(self, tokens: NDArray[np.integer]) -> "Shortlist":
        """The same listed tokens, with the rest of these as its others."""
        listed = _unpack(self.listed)
        others = tokens[listed.take(listed.searchsorted(tokens), mode="clip") != tokens]
        return self._replace(others=tuple(sorted(set(others.tolist()))))

    @property
    def tokens(self) -> NDArray[np.intp]:
        return np.concatenate([_unpack(self.listed), np.array(self.others, np.intp)])


@lru_cache(8)
def _unpack(listed: str) -> NDArray[np.intp]:
    return np.flatnonzero(np.unpackbits(np.frombuffer(b64decode(listed), np.uint8)))
