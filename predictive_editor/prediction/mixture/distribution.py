"""The next token's distribution: P(token) = the sum, over the components, of scale * score(token)."""

from copy import copy
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predictive_editor.prediction.mixture.component import Source
from predictive_editor.prediction.mixture.components.page import page_features
from predictive_editor.prediction.mixture.components.unknown_word import UnknownWord
from predictive_editor.prediction.mixture.context_features import context_features
from predictive_editor.prediction.mixture.document_cache import DocumentCache
from predictive_editor.prediction.mixture.evidence import Evidence
from predictive_editor.prediction.mixture.mixture import Mixture
from predictive_editor.prediction.tables.named import Floats, Indexes
from predictive_editor.prediction.tables.vocabulary import MISSING
from predictive_editor.text.tokens import is_word

_WORTH_RANKING = 1e-3
_RESCORED_LEADERS = 64
_GENERAL_SCALES = {"general_3gram": 1.0, "general_2gram": 0.6, "general_unigram": 0.3, UnknownWord.name: 0.01}


class ComponentShare(NamedTuple):
    """What one component gives one token."""

    source: Source
    title: str
    weight: float  # the weights of all components sum to one
    contribution: float  # and their contributions to the token's probability

    @property
    def probability(self) -> float:
        """The token's probability by this component alone."""
        return self.contribution / self.weight


class Rescoring(NamedTuple):
    """The probabilities after a network has had its say."""

    probabilities: Floats  # by id
    capital_shares: Floats  # by id, and then one for any unknown word
    unknown_factor: float  # what the probability of every unknown word is multiplied by
    kept: float  # the weight that the components keep


class NextTokenDistribution:
    """The probability of every token that may come next. Valid until the context changes.

    Probabilities are worked out only for the ids that are asked about.
    """

    def __init__(self, cache: DocumentCache, mixture: Mixture, addressee: int | None = None) -> None:
        mixture = mixture.with_page if cache.page.length else mixture
        self.cache, self._mixture = cache, mixture
        self.evidence = evidence = Evidence(cache, addressee)
        self._rescoring: Rescoring | None = None

        # The sparse components' scores, end to end
        ids, scores = zip(*[component.scores(evidence) for component in mixture.sparse], strict=True)
        self._ids, self._scores, self._sizes = np.concatenate(ids), np.concatenate(scores), [*map(len, ids)]
        self._starts = np.add.accumulate([0, *self._sizes[:-1]])

        lexicon = cache.lexicon
        dense_totals = lexicon.unigram_totals.tolist(), (lexicon.class_masses @ evidence.tilt).tolist()
        totals = np.add.reduceat(self._scores, self._starts).tolist()
        totals += [dense_totals[each.is_tilted][each.row] for each in mixture.dense]
        self.features = context_features(evidence)
        if cache.page.length:
            self.features |= page_features(evidence)
        for component, total in zip(mixture.components, totals, strict=False):
            self.features[f"{component.name}.log_total"] = log(total + 1e-3)
            for name, value in component.features(evidence).items():
                self.features[f"{component.name}.{name}"] = value
        self.totals: Floats = np.array([*totals, 1], np.float32)  # by component; the unknown words' is last

    @cached_property
    def scales(self) -> Floats:
        """The factors that the gate multiplies the scores by, by component."""
        scales = self._mixture.gate.scales(self.features, self.totals)
        if self.cache.lexicon.general.conventions.is_unspaced:  # its rows follow no typed letters
            return scales
        cautious: Floats = scales * self._mixture.caution_factors
        return cautious / (cautious @ self.totals)

    def general_only(self) -> "NextTokenDistribution":
        """The distribution for a password's place: the general language with fixed weights, and no more."""
        other = self._copy()
        scales = np.array(
            [_GENERAL_SCALES.get(each.name, 0) for each in self._mixture.components], np.float32
        )
        other.scales = scales / (scales @ self.totals)
        return other

    def rescored(self, rescoring: Rescoring) -> "NextTokenDistribution":
        """This distribution with a network's view folded in."""
        other = self._copy()
        other._rescoring = rescoring
        return other

    def _copy(self) -> "NextTokenDistribution":
        """A copy without what was worked out from the scales or a rescoring."""
        other = copy(self)
        for cached in ("of_any_word", "leaders", "_dense_scales", "_sparse_sum"):
            vars(other).pop(cached, None)
        return other

    def of(self, key: str) -> float:
        """The probability of one token, known or not."""
        contributions = self.scales * self.scores_of(key)
        if self._rescoring is None:
            return float(contributions.sum())
        number = self.cache.find(key)
        listed = 0 if number == MISSING else self._rescoring.probabilities.item(number)
        return listed + contributions.item(-1) * self._rescoring.unknown_factor

    def at(self, ids: Indexes | slice) -> Floats:
        """The probabilities of these ids, in a new array."""
        if self._rescoring is not None:
            return self._rescoring.probabilities[ids].copy()
        unigrams = self.cache.lexicon.unigrams
        plain, tilted = self._dense_scales @ (
            unigrams[:, ids] if type(ids) is slice else unigrams.take(ids, 1)
        )
        return self._sparse_sum[ids] + plain + tilted * self.evidence.tilt.take(self.cache.classes[ids])

    def everything(self) -> Floats:
        """The probabilities of all ids. With `unknown` they sum to one."""
        return self.at(slice(self.cache.id_count))

    @property
    def unknown(self) -> float:
        """The probability of all the tokens that the lexicon lacks."""
        return self.scales.item(-1) * (1 if self._rescoring is None else self._rescoring.unknown_factor)

    @cached_property
    def of_any_word(self) -> float:
        """The probability that a word comes next, and not a mark."""
        marks = float(self.at(slice(self.cache.lexicon.vocabulary.first_word)).sum())
        if symbols := [number for key, number in self.cache.extras.items() if not is_word(key)]:
            marks += float(self.at(np.array(symbols)).sum())
        return max(1 - marks, 1e-6)

    @cached_property
    def leaders(self) -> tuple[Indexes, Floats]:
        """A few hundred ids, ascending, among which the likeliest tokens are, and their probabilities."""
        common = self.cache.lexicon.common
        if self._rescoring is None:
            is_leading = self._sparse_sum[: self.cache.id_count] > _WORTH_RANKING
        else:
            probabilities, common = self._rescoring.probabilities, common[:_RESCORED_LEADERS]
            is_leading = probabilities > probabilities.max() / 1e4
        is_leading[common] = True
        ids = is_leading.nonzero()[0]
        return ids, self.at(ids)

    def capital_shares(self, ids: Indexes | slice) -> Floats | None:
        """How likely these words are to have a capital here, if a network says. Components ignore case."""
        return None if self._rescoring is None else self._rescoring.capital_shares[ids]

    def scores_of(self, key: str) -> NDArray[np.float64]:
        """One token's scores, by component."""
        mixture, number = self._mixture, self.cache.find(key)
        scores = np.zeros(len(mixture.components))
        scores[-1] = mixture.unknown.score(self.evidence, key)
        if number != MISSING:
            unigrams = self.cache.lexicon.unigrams[:, number].tolist()
            tilts = 1, self.evidence.tilt.item(self.cache.classes.item(number))
            scores[: len(mixture.sparse)] = np.add.reduceat(
                self._scores * (self._ids == number), self._starts
            )
            scores[len(mixture.sparse) : -1] = [unigrams[c.row] * tilts[c.is_tilted] for c in mixture.dense]
        return scores

    def shares(self, key: str) -> list[ComponentShare]:
        """What each component with any weight gives a token. A network has a say in words only."""
        kept = self._rescoring.kept if self._rescoring and is_word(key) else 1.0
        weights, contributions = kept * self.scales * self.totals, kept * self.scales * self.scores_of(key)
        rows = zip(self._mixture.components, weights.tolist(), contributions.tolist(), strict=True)
        shares = [ComponentShare(each.source, each.title, weight, given) for each, weight, given in rows]
        rest = max(self.of(key) - float(contributions.sum()), 0)
        shares.append(
            ComponentShare(Source.NETWORK, "with the other components as its guide", 1 - kept, rest)
        )
        return [share for share in shares if share.weight > 0]

    @cached_property
    def _dense_scales(self) -> Floats:
        """The dense components' scales, of shape (plain or tilted, row of the unigrams)."""
        return self._mixture.dense_layout @ self.scales

    @cached_property
    def _sparse_sum(self) -> Floats:
        """The sparse components' scaled scores, summed by id."""
        sums = np.zeros(len(self.cache.classes), np.float32)
        np.add.at(sums, self._ids, self._scores * self.scales[: len(self._sizes)].repeat(self._sizes))
        return sums
