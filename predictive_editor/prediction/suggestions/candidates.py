"""The words that fit the letters typed, by a noisy channel: P(word | context) * P(letters | word).

The letters are most likely a word's exact beginning. They may also lack its accents, or be misspelt.
"""

import heapq
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from predictive_editor.prediction.mixture.distribution import NextTokenDistribution
from predictive_editor.prediction.suggestions.endings import completions, weight_of_new_endings
from predictive_editor.prediction.suggestions.spelling.corrections import MeantWords, corrections
from predictive_editor.prediction.suggestions.spelling.speller import Speller, is_spelt
from predictive_editor.prediction.suggestions.truecasing import Truecaser
from predictive_editor.prediction.suggestions.unlisted import unlisted_words
from predictive_editor.prediction.tables.named import Floats, Indexes
from predictive_editor.prediction.tables.vocabulary import MISSING
from predictive_editor.text.letters import fold, is_hangul
from predictive_editor.text.tokens import is_word

_FEW = 12  # rows that the distribution's leaders are sure to cover
_ACCENT_LEFT_OUT = 0.04  # how often a word is started without its accents
_SHORTEST_TO_CORRECT = 2
# A correction is looked for only if it would weigh this much beside the known words, and the unknown ones.
_OF_KNOWN, _OF_UNKNOWN = 0.01, 0.001
_COMPLETIONS = 8
_UNEXPLAINED = 2e-5  # above this, no compound or borrowed word would reach the rows


class Candidate(NamedTuple):
    weight: float
    number: int
    key: str
    is_correction: bool = False
    spelling: str = ""  # of a word without an id, if its key would not do


class Candidates:
    """A candidate's probability, given the letters, is its weight divided by `total`."""

    def __init__(
        self, distribution: NextTokenDistribution, truecaser: Truecaser, typed: str, limit: int
    ) -> None:
        self._distribution, self._truecaser, self._cache = distribution, truecaser, distribution.cache
        self._limit = limit
        self._others: list[Candidate] = []  # those outside the one range of ids
        self._first = 0
        self._ids: Indexes | None = None
        if typed:
            self._match(truecaser.letters)
        else:
            self._any_word()

    def __iter__(self) -> Iterator[Candidate]:
        if not self._others:
            return self._in_range()
        return heapq.merge(self._in_range(), sorted(self._others, reverse=True), reverse=True)

    def _any_word(self) -> None:
        distribution, first_word = self._distribution, self._cache.lexicon.vocabulary.first_word
        self.total = distribution.of_any_word
        if self._limit > _FEW:
            self._first, self._weights = first_word, distribution.everything()[first_word:]
        else:
            ids, probabilities = distribution.leaders
            words = slice(ids.searchsorted(first_word), None)
            self._ids, self._weights = ids[words], probabilities[words]

    def _match(self, letters: str) -> None:
        distribution, cache, lexicon = self._distribution, self._cache, self._cache.lexicon
        self._first, end = lexicon.vocabulary.starting_with(letters)
        self._weights = self._prior(slice(self._first, end))
        self.total = float(self._weights.sum())
        if extras := cache.extras_starting_with(letters):
            self._add(np.array(extras), self._prior(np.array(extras)), False)
        accented = lexicon.accented(letters)
        if len(accented) and len(accented := accented[(accented < self._first) | (accented >= end)]):
            is_slip = not self._truecaser.drops_accents
            self._add(accented, self._prior(accented) * (_ACCENT_LEFT_OUT if is_slip else 1), is_slip)
        unknown = (
            distribution.unknown * lexicon.spelling.of_start(letters) * self._truecaser.case_fit_of_unknown()
        )
        if is_hangul(letters):
            unknown = weight_of_new_endings(distribution, self.total, unknown)
            self._add_completions(letters, unknown)
        elif len(letters) >= _SHORTEST_TO_CORRECT and is_spelt(letters):
            if self.total < _UNEXPLAINED:
                self._add_unlisted(letters)
            self._add_corrections(letters, unknown)
        self.total += unknown

    def _prior(self, ids: Indexes | slice) -> Floats:
        """The words' priors: P(word | context) * P(it starts in the case that was typed)."""
        return self._distribution.at(ids) * self._truecaser.case_fit(ids)

    def _add(self, ids: Indexes, weights: Floats, is_correction: bool) -> None:
        self.total += float(weights.sum())
        for at in islice(_descending(weights, self._limit), 2 * self._limit + 2):
            number = ids.item(at)
            self._others.append(Candidate(weights.item(at), number, self._cache.key(number), is_correction))

    def _add_unlisted(self, letters: str) -> None:
        unknown = self._distribution.unknown * self._truecaser.case_fit_of_unknown()
        for form, share in unlisted_words(self._cache, letters, self._limit):
            if unknown * share > _OF_KNOWN * self.total:
                self._others.append(Candidate(unknown * share, MISSING, fold(form), spelling=form))
                self.total += unknown * share

    def _add_corrections(self, letters: str, unknown: float) -> None:
        cache, speller = self._cache, self._cache.lexicon.derived(Speller)
        # A misspelling that the document repeats would else explain the letters, and hide its correction.
        leading = takewhile(
            lambda each: each.number != MISSING and speller.may_be_misspelt(cache, each.number), self
        )
        misspelt = [*islice(leading, 2)]
        explained = max(self.total - sum(each.weight for each in misspelt), 0)
        if not speller.judge:  # else `Ranking` discounts what the dictionary rules out
            self.total = explained + sum(self._pass_on(each) for each in misspelt if each.key != letters)
        rate = speller.error_rate(cache)
        odds, least = rate / (1 - rate), max(_OF_KNOWN * explained, _OF_UNKNOWN * unknown)
        ids, weights = corrections(self._distribution, letters, self._prior, least / odds)
        listed = {other.number for other in self._others}
        is_new = [not (cache.key(number).startswith(letters) or number in listed) for number in ids.tolist()]
        if any(is_new):
            self._add(ids[is_new], weights[is_new] * odds, True)

    def _pass_on(self, misspelt: Candidate) -> float:
        """Gives the weight of the document's misspelling to the meant words that fit. Returns their gain."""
        if not self._cache.count(misspelt.number):
            return 0.0
        gain = 0.0
        for number, share in self._cache.lexicon.derived(MeantWords).of(misspelt.key).items():
            if 0 <= (at := number - self._first) < len(self._weights):
                self._weights[at] += misspelt.weight * share
                gain += misspelt.weight * share
        return gain

    def _add_completions(self, letters: str, unknown: float) -> None:
        extras = {other.key: at for at, other in enumerate(self._others)}
        for key, share in islice(completions(self._cache, letters), _COMPLETIONS):
            number = self._cache.find(key)
            if key in extras:
                other = self._others[extras[key]]
                self._others[extras[key]] = other._replace(weight=other.weight + unknown * share)
            elif number == MISSING:
                self._others.append(Candidate(unknown * share, number, key))
            elif number < self._cache.lexicon.size:
                self._weights[number - self._first] += unknown * share

    def _in_range(self) -> Iterator[Candidate]:
        for at in _descending(self._weights, self._limit):
            number = self._first + at if self._ids is None else self._ids.item(at)
            if is_word(key := self._cache.key(number)):
                yield Candidate(self._weights.item(at), number, key)


def _descending(weights: Floats, likely_needed: int) -> Iterator[int]:
    """Places of the positive weights, sorting no more of them than are asked for."""
    left = weights.copy()
    for _ in range(min(len(left), likely_needed + _FEW)):
        at = int(left.argmax())
        if left.item(at) <= 0:
            return
        left[at] = 0
        yield at
    yield from np.argsort(-left, kind="stable")[: np.count_nonzero(left)].tolist()
