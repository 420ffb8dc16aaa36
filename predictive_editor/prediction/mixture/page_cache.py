"""The page as its components read it: ids in one lexicon, with the places of each."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

import numpy as np

from predictive_editor.prediction.mixture.lexicon import Lexicon
from predictive_editor.prediction.tables.forms import is_plain
from predictive_editor.prediction.tables.named import Floats, Indexes
from predictive_editor.prediction.tables.vocabulary import MISSING
from predictive_editor.text.page import Page
from predictive_editor.text.tokens import SECRET_KEY, is_word

RAREST, COMMON = 2e-6, 1e-3  # shares of a text


class PageCache:
    """It never changes. Its positions are negative, from `-length` on, so that they index its lists.

    `number_of` gives a key's id, or MISSING if there is no room for it.
    """

    def __init__(self, page: Page, lexicon: Lexicon, number_of: Callable[[str], int]) -> None:
        self.digest, self.forms, self.length = page.digest, page.forms, len(page.forms)
        self.name = page.name
        self._lexicon, general = lexicon, lexicon.general
        keys = dict(zip(page.forms, page.keys, strict=True))
        if general.conventions.folds_its_own_way:
            keys = dict(zip(keys, general.keys_for([*keys], [*keys.values()], [general]), strict=True))
        numbers = {form: number_of(key) for form, key in keys.items()}
        numbers |= {form: number_of(SECRET_KEY) for form, number in numbers.items() if number == MISSING}
        self.id_list: list[int] = [*map(numbers.__getitem__, page.forms)]
        self.ids: Indexes = np.array(self.id_list, np.intp)
        self.pairs = set(pairwise(self.id_list))
        self.oddly_written = {numbers[form] for form, key in keys.items() if not is_plain(form, key)}
        self.positions: dict[int, list[int]] = {}
        for at, number in enumerate(self.id_list, -self.length):
            self.positions.setdefault(number, []).append(at)
        # By distinct token
        self.distinct, self._kinds, counts = np.unique(self.ids, return_inverse=True, return_counts=True)
        frequencies = lexicon.unigrams[:, self.distinct].mean(axis=0) + RAREST
        self._rarities = 1 / (1 + frequencies / COMMON)  # a common word says little by coming again
        self._topicality = (counts / frequencies / 1e4) ** 0.6
        self._weights: dict[float, Floats] = {}

    def case_counts(self) -> tuple[Floats, Floats]:
        """By distinct token: its uses right after a word or a comma, and those of them with a capital."""
        traits = {form: (is_word(form) or form == ",") + 2 * form[0].istitle() for form in set(self.forms)}
        by_token = np.fromiter(map(traits.__getitem__, self.forms), np.intp, self.length)
        is_inside = np.roll(by_token & 1, 1)
        return self._summed(is_inside), self._summed(is_inside & (by_token >> 1))

    def weights(self, reach: float) -> Floats:
        """By distinct token: its rarity times its uses, of which those past `reach` tokens count little."""
        if reach not in self._weights:
            self._weights[reach] = self._summed(1 / (1 + np.arange(self.length) / reach)) * self._rarities
        return self._weights[reach]

    @cached_property
    def topicality(self) -> Floats:
        """By id: how much more than usual the page uses a word."""
        by_id = np.zeros(len(self._lexicon.classes), np.float32)
        by_id[self.distinct] = self._topicality
        return by_id

    def _summed(self, by_token: np.typing.ArrayLike) -> Floats:
        return np.bincount(self._kinds, by_token, len(self.distinct)).astype(np.float32)
