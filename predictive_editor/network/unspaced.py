"""Chinese and Japanese are predicted a character at a time, though a model's tokens often hold several."""

from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

from predictive_editor.network.client import WORD_END
from predictive_editor.network.model import Floats
from predictive_editor.network.pieces import Pieces
from predictive_editor.text.letters import is_unspaced

_LETTER = regex.compile(r"[\p{L}\p{M}]")


class UnspacedPieces(Pieces):
    """Of the tokens that start with the same such character, the first stands for them all."""

    def __init__(self, tokenizer: Tokenizer, joiner: str) -> None:
        super().__init__(tokenizer, joiner)
        self._by_character: dict[str, int] = {}
        self._stand_ins = np.arange(tokenizer.get_vocab_size())
        self.is_mark = np.zeros(len(self._stand_ins), bool)  # by id: whether it has no letter
        for token, text in enumerate(map(str.lstrip, self.texts())):
            self.is_mark[token] = not _LETTER.search(text)
            if is_unspaced(text):
                self._stand_ins[token] = self._by_character.setdefault(text[0], token)
        self._unknown = tokenizer.token_to_id("<unk>")

    def of_words(self, words: Sequence[str], after_space: bool) -> NDArray[np.int32]:
        found = super().of_words(words, after_space)
        for row, word in zip(found, words, strict=True):
            if is_unspaced(word):
                row[0], row[1:] = self._by_character.get(word[0], self._unknown), WORD_END
        return found

    def represented_by(self, tokens: NDArray[np.intp]) -> NDArray[np.bool_]:
        """By id, whether one of these tokens stands for it."""
        return np.isin(self._stand_ins, tokens, kind="table")

    def by_first_character(self, row: Floats) -> Floats:
        return np.bincount(self._stand_ins, row, len(row)).astype(np.float32)
