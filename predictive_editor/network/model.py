"""The protocol that every pretrained model follows in the child process."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from predictive_editor.network.pieces import Pieces
from predictive_editor.network.shortlist import Shortlist

Tokens = tuple[int, ...]
Floats = NDArray[np.float32]


class LanguageModel(Protocol):
    """`text` always ends where a word starts. Probabilities are by token id.

    A model may give no probability to the tokens that a `shortlist` lacks.
    """

    @property
    def tokens_read(self) -> int: ...

    @property
    def pieces(self) -> Pieces: ...

    def read(self, text: str) -> bool:
        """Does a short step of what `text` needs before it can be answered, and says whether it is ready."""

    def predict(self, text: str, ahead: Sequence[str], shortlist: Shortlist | None) -> dict[str, Floats]:
        """For a word's first token after `text`, and after those of `ahead` that fit into the same pass."""

    def continue_word(self, text: str, beginnings: Sequence[Tokens], shortlist: Shortlist | None) -> Floats:
        """For the token that follows each of these beginnings of a word: shape (beginnings, vocabulary)."""
