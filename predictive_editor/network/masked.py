"""A masked model as a predictor: it reads the end of the text and a run of masks, and fills in the first.

Its attention runs both ways, so in truth each new token changes the keys and values of all the others. Here
the older tokens are read in blocks, each after those before it and with masks after it, and their keys and
values are kept. Only the newer ones are read for each word. Where the blocks end follows from the text alone,
so no answer depends on what was asked before, or when.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from predictive_editor.network.encoder import GraphEncoder, OutputLayer, Pass
from predictive_editor.network.model import Floats, Tokens
from predictive_editor.network.shortlist import Shortlist
from predictive_editor.network.unspaced import UnspacedPieces

FIRST_BLOCK, BLOCK = 56, 8  # tokens
RENEWAL = 32  # tokens after which the blocks give way to a new first one
FEWEST_NEWER = 3  # so the next block is known a word or two before it is needed
MASKS = 5  # with fewer, the model expects the text to end at once
_CHARACTERS = 600  # at least so many are tokenised, from a multiple of this
_PASSES_KEPT = 4
_LAYERS_KEPT = 4  # two languages, each with a space before the word and without

Blocks = tuple[Tokens, ...]


class MaskedModel:
    def __init__(self, encoder: GraphEncoder, tokenizer: Tokenizer) -> None:
        self._encoder = encoder
        marks: list[Any] = [tokenizer.token_to_id(mark) for mark in ("<s>", "<mask>", "</s>")]
        self._start, self._mask, end = marks
        self._ending = (*[self._mask] * MASKS, end)
        self.pieces, self._size = UnspacedPieces(tokenizer, joiner="|"), tokenizer.get_vocab_size()
        self._tokens = lru_cache(_PASSES_KEPT)(self._encode)
        self._older = lru_cache(_PASSES_KEPT)(self._read_older)
        self._newer = lru_cache(_PASSES_KEPT)(self._read_newer)
        self._listed_layer = lru_cache(_LAYERS_KEPT)(self._layer_of_listed)
        self._others_layer = lru_cache(_LAYERS_KEPT)(self._layer_of_others)

    @property
    def tokens_read(self) -> int:
        return self._encoder.tokens_read

    def read(self, text: str) -> bool:
        return True

    def renew(self, text: str) -> None:
        """Reads the tokens that will be the older ones a word or two after `text`."""
        self._older(self._split(self._tokens(text), newer=0)[0])

    def predict(self, text: str, ahead: Sequence[str], shortlist: Shortlist | None) -> dict[str, Floats]:
        states = self._newer(*self._split(self._tokens(text))).states
        return {text: self.pieces.by_first_character(self._probabilities(states, shortlist)[0])}

    def continue_word(self, text: str, beginnings: Sequence[Tokens], shortlist: Shortlist | None) -> Floats:
        """Each beginning sees the text, which does not see it, and masks after itself.

        A single token needs only one mask of its own: it borrows the rest from those that followed the text.
        """
        cache = self._newer(*self._split(self._tokens(text))).cache
        length = _length(cache) - len(self._ending)
        runs = [(*each, *(self._ending if len(each) > 1 else [self._mask])) for each in beginnings]
        sizes = np.array([*map(len, runs)])
        owners = np.repeat(np.arange(len(runs)), sizes)
        is_borrowed = np.arange(len(self._ending)) >= sizes[owners, None]
        sees = np.hstack([np.ones((len(owners), length), bool), is_borrowed, owners[:, None] == owners])
        read = self._encoder.read(
            cache,
            [token for run in runs for token in run],
            [length + at for run in runs for at in range(len(run))],
            sees,
            (sizes.cumsum() - sizes + [*map(len, beginnings)]).tolist(),
        )
        return self._probabilities(read.states, shortlist)

    def _encode(self, text: str) -> Tokens:
        text = text.rstrip()
        start = max(len(text) // _CHARACTERS - 1, 0) * _CHARACTERS
        return tuple(token for token in self.pieces.encode([text[start:]])[0] if token != self._mask)

    def _split(self, tokens: Tokens, newer: int = FEWEST_NEWER) -> tuple[Blocks, Tokens]:
        """The older tokens and the newer. A short text has only newer ones."""
        end = max(len(tokens) - newer, 0) // BLOCK * BLOCK
        if end <= BLOCK:
            return (), (self._start, *tokens)
        renewed = end // RENEWAL * RENEWAL or end
        first = (self._start, *tokens[max(renewed - FIRST_BLOCK, 0) : renewed])
        return (first, *(tokens[at : at + BLOCK] for at in range(renewed, end, BLOCK))), tokens[end:]

    def _read_older(self, blocks: Blocks) -> list[Floats]:
        """Their keys and values."""
        if not blocks:
            return self._encoder.empty_cache
        cache = self._read_with_masks(self._older(blocks[:-1]), blocks[-1]).cache
        return [each[:, :, : -len(self._ending)].copy() for each in cache]

    def _read_newer(self, older: Blocks, newer: Tokens) -> Pass:
        return self._read_with_masks(self._older(older), newer)

    def _read_with_masks(self, cache: list[Floats], tokens: Tokens) -> Pass:
        start, run = _length(cache), (*tokens, *self._ending)
        sees = np.ones((len(run), start + len(run)), bool)
        return self._encoder.read(cache, run, range(start, start + len(run)), sees, [len(tokens)])

    def _probabilities(self, states: Floats, shortlist: Shortlist | None) -> Floats:
        """Shape (states, vocabulary). The shortlist's tokens and the marks share all the probability."""
        listed = shortlist.listed if shortlist else None
        layers = [self._listed_layer(listed)]
        if shortlist and shortlist.others:
            layers.append(self._others_layer(shortlist))
        logits = np.hstack([part for layer in layers for part in layer.logits(states)])
        scores = np.exp(logits - logits.max(axis=1, keepdims=True))
        rows = np.zeros((len(states), self._size), np.float32)
        rows[:, np.concatenate([each.tokens for each in layers])] = scores / scores.sum(axis=1, keepdims=True)
        return rows

    def _layer_of_listed(self, listed: str | None) -> OutputLayer:
        if listed is None:
            return self._encoder.output_layer(np.arange(self._size))
        return self._encoder.output_layer(np.flatnonzero(self._needed(Shortlist(listed))))

    def _layer_of_others(self, shortlist: Shortlist) -> OutputLayer:
        is_needed = self._needed(shortlist)
        is_needed[self._listed_layer(shortlist.listed).tokens] = False
        return self._encoder.output_layer(np.flatnonzero(is_needed))

    def _needed(self, shortlist: Shortlist) -> NDArray[np.bool_]:
        """By id. Marks are among them because they tell whether a word ends."""
        return self.pieces.represented_by(shortlist.tokens) | self.pieces.is_mark


def _length(cache: list[Floats]) -> int:
    return int(cache[0].shape[2])
