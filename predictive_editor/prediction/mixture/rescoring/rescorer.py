"""Asks the right network about each place in a text, and remembers its last answers."""

import threading
import warnings
from collections.abc import Callable, Sequence
from typing import TypeVar

from predictive_editor.network import NetworkError, Networks, PretrainedNetwork
from predictive_editor.network.shortlist import Shortlist
from predictive_editor.prediction.mixture.distribution import NextTokenDistribution, Rescoring
from predictive_editor.prediction.mixture.lexicon import Lexicon
from predictive_editor.prediction.mixture.rescoring.pooling import shipped_weights
from predictive_editor.prediction.mixture.rescoring.view import NetworkView
from predictive_editor.prediction.mixture.rescoring.word_tokens import WordTokeniser
from predictive_editor.prediction.tables.named import Floats
from predictive_editor.progress import Progress, no_progress
from predictive_editor.text.conventions import LANGUAGES
from predictive_editor.text.incremental import IncrementalScan

K = TypeVar("K")
V = TypeVar("V")
_Place = tuple[str, Lexicon, int, int]

# Forks to ask about for each key, by kind. A masked model reads a run of masks for each.
MOST_FORKS = {"causal": 8, "masked": 3, "unspaced": 0}
# A network that starts a language's words with fewer different tokens than this was not made for it.
_FEWEST_FIRST_TOKENS = 1000
_ANSWERS_KEPT = 24  # more than a phrase has tokens
_VIEWS_KEPT = 6


def _warn(cause: str) -> None:
    warnings.warn(f"going on without the network: {cause}", stacklevel=2)


class Rescorer:
    """Safe to share between threads. A network that fails is given up, and `on_failure` gets the cause."""

    def __init__(self, networks: Networks, on_failure: Callable[[str], object] = _warn) -> None:
        self.networks, self._on_failure = networks, on_failure
        self._tokenisers: dict[tuple[PretrainedNetwork, bool], WordTokeniser] = {}
        self._answers: dict[tuple[PretrainedNetwork, str, Shortlist | None], Floats] = {}
        self._views: dict[_Place, NetworkView] = {}
        self._rescorings: dict[tuple[_Place, str], Rescoring] = {}
        self._latest: dict[_Place, Rescoring] = {}
        self._last_place: _Place | None = None
        self._scan = IncrementalScan()
        self._asking = threading.RLock()

    def rescore(
        self, head: str, typed: str, distribution: NextTokenDistribution, progress: Progress = no_progress
    ) -> Rescoring | None:
        """`head` is the text up to the word. This waits for the network."""
        place, language = _place(head, distribution), distribution.cache.lexicon.general.code
        with self._asking:
            try:
                rescoring = self._rescorings.get((place, typed)) or self._ask(
                    head, typed, distribution, progress
                )
            except NetworkError as error:
                self._give_up(language, error)
                return None
            self._last_place = place if rescoring else None
            if rescoring:
                _keep(self._rescorings, (place, typed), rescoring, _ANSWERS_KEPT)
                _keep(self._latest, place, rescoring, _ANSWERS_KEPT)
        return rescoring

    def rescore_if_ready(
        self, head: str, typed: str, distribution: NextTokenDistribution, progress: Progress = no_progress
    ) -> Rescoring | None:
        """Never waits. Until these letters have their answer, the last one for this place stands in."""
        place = _place(head, distribution)
        return self._rescorings.get((place, typed)) or self._latest.get(place)

    def read_ahead(self, words: Sequence[str], progress: Progress = no_progress) -> None:
        """Has a causal network answer in one pass for each of these words at the place last rescored.

        A masked one renews its older tokens instead.
        """
        with self._asking:
            if self._last_place is None:
                return
            head, lexicon, *_ = self._last_place
            try:
                network = self.networks.for_language(lexicon.general.code, progress)
                if network and network.is_causal:
                    text = self.network_text(network, lexicon, head)
                    ahead = (f"{text}{word} " for word in words)
                    if new := [each for each in ahead if (network, each, None) not in self._answers]:
                        self._predict(network, text, new, progress)
                elif network:
                    network.renew(self.network_text(network, lexicon, head), progress)
            except NetworkError as error:
                self._give_up(lexicon.general.code, error)

    def score_endings(
        self, language: str, before: str, endings: Sequence[str], progress: Progress
    ) -> list[float] | None:
        """See `PretrainedNetwork.score_endings`. None where the language has no causal network."""
        try:
            network = self.networks.for_language(language, progress)
            return network.score_endings(before, endings, progress) if network and network.is_causal else None
        except NetworkError as error:
            self._give_up(language, error)
            return None

    def view(
        self,
        network: PretrainedNetwork,
        head: str,
        distribution: NextTokenDistribution,
        progress: Progress = no_progress,
    ) -> NetworkView | None:
        """None if the network's tokens do not suit the language."""
        place, lexicon = _place(head, distribution), distribution.cache.lexicon
        if place not in self._views:
            key = network, network.follows_space(head)
            tokens = self._tokenisers.setdefault(key, WordTokeniser(*key)).tokens(
                distribution.cache, progress
            )
            if tokens.listed.distinct_first < _FEWEST_FIRST_TOKENS:
                return None
            asked = network, self.network_text(network, lexicon, head), tokens.shortlist
            if asked not in self._answers:
                self._predict(network, asked[1], (), progress, tokens.shortlist)
            weights = shipped_weights()[kind_of(network, lexicon)]
            view = NetworkView(distribution, tokens, self._answers[asked], weights)
            _keep(self._views, place, view, _VIEWS_KEPT)
        return self._views[place]

    def network_text(self, network: PretrainedNetwork, lexicon: Lexicon, head: str) -> str:
        """All that a network reads: `head` with its secrets masked, after the prompt if there is room."""
        with self._asking:
            self._scan.read(head)
            prompt: str = lexicon.model.facts.get("prompt", "") if network.is_causal else ""
            return prompt + self._scan.masked()

    def _ask(
        self, head: str, typed: str, distribution: NextTokenDistribution, progress: Progress
    ) -> Rescoring | None:
        lexicon = distribution.cache.lexicon
        network = self.networks.for_language(lexicon.general.code, progress)
        if network is None or (view := self.view(network, head, distribution, progress)) is None:
            return None
        return view.rescoring(
            distribution.cache,
            typed,
            lambda forks: network.continue_word(
                self.network_text(network, lexicon, head), forks, progress, view.tokens.shortlist
            ),
            MOST_FORKS[kind_of(network, lexicon)],
        )

    def _predict(
        self,
        network: PretrainedNetwork,
        text: str,
        ahead: Sequence[str],
        progress: Progress,
        shortlist: Shortlist | None = None,
    ) -> None:
        for answered, by_token in network.predict(text, ahead, progress, shortlist).items():
            _keep(self._answers, (network, answered, shortlist), by_token, _ANSWERS_KEPT)

    def _give_up(self, language: str, error: NetworkError) -> None:
        if self.networks.give_up(language):
            self._on_failure(str(error))


def kind_of(network: PretrainedNetwork, lexicon: Lexicon) -> str:
    """Which weights apply. Outside English, a causal model gets only the trust that the masked one earned."""
    if LANGUAGES[lexicon.general.code].is_unspaced:
        return "unspaced"
    return "causal" if network.is_causal and lexicon.general.code == "en" else "masked"


def _place(head: str, distribution: NextTokenDistribution) -> _Place:
    """Distributions for equal places are equal, whichever thread made them."""
    return head, distribution.cache.lexicon, distribution.cache.length, distribution.cache.page.digest


def _keep(cache: dict[K, V], key: K, value: V, most: int) -> None:
    if key not in cache and len(cache) >= most:
        del cache[next(iter(cache))]
    cache[key] = value
