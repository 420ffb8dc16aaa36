"""A network's view of the word at one place.

The network scores tokens, so the words form a tree that forks wherever their tokens differ or one ends.
At each fork, the probability that has reached it is divided anew by pooling the network's opinion with the
mixture's. One pass gives the first fork. Later ones are asked about only on the way to the leading words;
elsewhere the mixture's proportions stand. No fork changes a word that does not pass through it, so the
probabilities sum to one whichever are asked about. Marks keep the probability that they had.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from predictive_editor.network.client import MOST_TOKENS, WORD_END, Fork
from predictive_editor.prediction.mixture.distribution import NextTokenDistribution, Rescoring
from predictive_editor.prediction.mixture.document_cache import DocumentCache
from predictive_editor.prediction.mixture.rescoring.pooling import Features, Weights, logs, pool
from predictive_editor.prediction.mixture.rescoring.word_tokens import WordTokens, by_spelling
from predictive_editor.prediction.tables.named import Floats, Indexes
from predictive_editor.prediction.training.truecasing import place_after
from predictive_editor.text.letters import fold

Beginning = tuple[int, ...]  # a word's first tokens

_CASE_DOUBT = 0.01
_RAREST = 1e-8
_LEADERS = 7
_SETTLED = 0.9  # a fork is not worth asking about if this share ends there
_WORTH_ASKING = 0.01  # a word's share of those that fit the letters typed


class Branches(NamedTuple):
    """The ways on from one fork. Its outcomes are each follower, then the end, then an unknown word."""

    fork: Fork
    spellings: Indexes  # that pass through it, ascending
    outcomes: Indexes  # of each of those
    masses: Floats  # by outcome, in the mixture

    @property
    def is_settled(self) -> bool:
        rivals = self.masses if len(self.fork.beginning) == 1 else self.masses[:-1]
        return bool(self.masses[-2] >= _SETTLED * rivals.sum())

    def features(self, chances: Sequence[float]) -> Features:
        """`chances` are the network's, for all outcomes but the last."""
        is_end, is_unknown = np.eye(2, len(self.masses), len(self.masses) - 2, np.float32)
        return {
            "mixture": logs(self.masses / self.masses.sum()),
            "network": logs([*chances, max(1 - sum(chances), 1e-4)]),
            "is_end": is_end,
            "is_unknown": is_unknown,
        }


class NetworkView:
    """Arrays are by spelling, as in `word_tokens`. It stays valid when the distribution no longer is."""

    def __init__(
        self, distribution: NextTokenDistribution, tokens: WordTokens, by_token: Floats, weights: Weights
    ) -> None:
        cache, self._first_word = distribution.cache, distribution.cache.lexicon.vocabulary.first_word
        self.tokens, self._weights = tokens, weights
        self._marks, words = np.split(distribution.everything(), [self._first_word])
        lending = cache.lexicon.model.lending[place_after(*map(cache.key, cache.id_list[-2:]))]
        capital = 1 - (1 - cache.capital_shares[self._first_word : cache.id_count]) * (1 - lending)
        self._mixture = by_spelling(words, capital.clip(_CASE_DOUBT, 1 - _CASE_DOUBT))

        # Unknown words are taken to start with the same tokens as known ones, word for word.
        self._unknown = max(distribution.unknown, 1e-30)
        counts = np.bincount(tokens.first)
        self.first_tokens = np.flatnonzero(counts)  # the outcomes of the first fork
        unknown = counts[self.first_tokens] * (self._unknown / len(tokens.first))
        masses = np.bincount(tokens.first, self._mixture)[self.first_tokens] + unknown
        self.features: Features = {
            "mixture": logs(masses),
            "network": logs(by_token[self.first_tokens]),
            "frequency": logs(tokens.listed.frequencies.take(self.first_tokens, mode="clip") + _RAREST),
        }
        # The surer the mixture is of its first choice, the more it can be trusted against the network.
        sureness = float(masses.max() / masses.sum())
        self.features |= {
            f"{name}_if_sure": sureness * self.features[name] for name in ("mixture", "network")
        }
        factors = np.zeros(len(counts), np.float32)
        factors[self.first_tokens] = pool(weights["first_token"], self.features) * masses.sum() / masses
        self._pooled = self._mixture * factors.take(tokens.first)
        self._pooled_unknown = float(unknown @ factors[self.first_tokens])
        self._branches: dict[Beginning, Branches] = {}
        self._chances: dict[Beginning, list[float]] = {}

    def rescoring(
        self,
        cache: DocumentCache,
        typed: str,
        ask: Callable[[list[Fork]], list[list[float]]],
        most_forks: int,
    ) -> Rescoring:
        """With the leading words for the letters `typed` scored through all their tokens.

        The letters choose which forks to `ask` the network about. The result is not conditioned on them.
        """
        pooled, unknown = self._pooled.copy(), self._pooled_unknown
        chosen: dict[Beginning, Branches] = {}
        for spelling in self._leaders(cache, typed) if most_forks else ():
            if len(chosen) < most_forks:
                chosen |= {each.fork.beginning: each for each in self.path(self._tokens_of(spelling))}
        if new := [each.fork for beginning, each in chosen.items() if beginning not in self._chances]:
            self._chances.update(zip([fork.beginning for fork in new], ask(new), strict=True))
        for beginning, branches in chosen.items():  # a fork comes after those that lead to it
            shares = pool(self._weights["later_tokens"], branches.features(self._chances[beginning]))
            shares *= branches.masses > 0
            shares *= pooled[branches.spellings].sum() / shares.sum()
            factors = shares / np.maximum(branches.masses, 1e-30)
            pooled[branches.spellings] = self._mixture[branches.spellings] * factors[branches.outcomes]
            unknown += shares.item(-1)

        kept = self._weights["kept"]
        spellings = kept * self._mixture + (1 - kept) * pooled
        words = spellings[::2] + spellings[1::2]
        capitals = [
            np.zeros_like(self._marks),
            spellings[1::2] / np.maximum(words, 1e-30),
            np.full(1, 0.5, "f"),
        ]
        unknown_factor = kept + (1 - kept) * unknown / self._unknown
        return Rescoring(np.concatenate([self._marks, words]), np.concatenate(capitals), unknown_factor, kept)

    def path(self, tokens: Beginning) -> Iterator[Branches]:
        """The forks on the way to a word, as far as known words go and the mixture leaves a doubt."""
        for length in range(1, min(len(tokens) + 1, MOST_TOKENS)):
            branches = self._branches_at(tokens[:length])
            if not len(branches.spellings) or branches.is_settled:
                return
            yield branches

    def _branches_at(self, beginning: Beginning) -> Branches:
        if beginning not in self._branches:
            spellings = np.flatnonzero(self.tokens.first == beginning[0])
            rows = self.tokens.of(spellings)
            passes = (rows[:, : len(beginning)] == beginning).all(axis=1)
            spellings, following = spellings[passes], rows[passes, len(beginning)]
            followers = np.array(sorted(set(following.tolist()) - {WORD_END}))
            outcomes = np.where(following == WORD_END, len(followers), followers.searchsorted(following))
            masses = np.bincount(outcomes, self._mixture[spellings], len(followers) + 2).astype(np.float32)
            masses[-1] = self._unknown * len(spellings) / len(self._mixture)
            fork = Fork(beginning, followers.tolist())
            self._branches[beginning] = Branches(fork, spellings, outcomes, masses)
        return self._branches[beginning]

    def _tokens_of(self, spelling: int) -> Beginning:
        return tuple(token for token in self.tokens.of(np.array([spelling]))[0].tolist() if token != WORD_END)

    def _leaders(self, cache: DocumentCache, typed: str) -> list[int]:
        """The letters themselves if they are a word, as when a text is scored; then the likeliest."""
        letters, has_capital = fold(typed), typed[:1].istitle()
        if typed:
            extras = np.array(cache.extras_starting_with(letters), np.intp)
            ids = np.concatenate([np.arange(*cache.lexicon.vocabulary.starting_with(letters)), extras])
            fitting = 2 * (ids[ids >= self._first_word] - self._first_word) + has_capital
            chances = self._pooled[fitting]
            is_likely = chances > _WORTH_ASKING * chances.sum()
            likely = fitting[is_likely]
        else:
            likely = np.flatnonzero(self._pooled > _WORTH_ASKING * self._pooled.sum())
        leaders: list[int] = likely[np.argsort(-self._pooled[likely], kind="stable")[:_LEADERS]].tolist()
        if len(typed) > 1 and (word := cache.find(letters) - self._first_word) >= 0:
            leaders.insert(0, 2 * word + has_capital)
        return leaders
