"""The mixture: a personal model, the general languages, the components that read them, and their gate."""

import threading
from collections.abc import Collection, Sequence
from copy import copy
from functools import cached_property

import numpy as np

from predictive_editor.prediction.general.detection import LanguageDetector
from predictive_editor.prediction.general.language import GeneralLanguage
from predictive_editor.prediction.mixture.component import Component, DenseComponent, Source, SparseComponent
from predictive_editor.prediction.mixture.components import COMPONENTS, PAGE_COMPONENTS
from predictive_editor.prediction.mixture.components.unknown_word import UnknownWord
from predictive_editor.prediction.mixture.gate import Gate, Weights, shipped_weights
from predictive_editor.prediction.mixture.lexicon import Lexicon
from predictive_editor.prediction.mixture.page_gate import PageGate
from predictive_editor.prediction.training.model import PersonalModel
from predictive_editor.progress import Progress, no_progress
from predictive_editor.system import language_of_locale, return_freed_memory, system_locale
from predictive_editor.text.conventions import LANGUAGES

# Added to the logits of the components that score every word. The weights that make a text likeliest
# overrate the first row once letters are typed, and this brings its promise into line with its hits.
_CAUTION = 0.3
_MUTED = -1e4
_UNUSED_KEYS = 1_500  # about five minutes of typing


def _system_codes() -> list[str]:
    """The code of the system's language, if it is one of ours."""
    code = language_of_locale(system_locale())
    return [code] if code in LANGUAGES else []


class Mixture:
    """A mixture has all that prediction needs but the text. Threads may share it. `muted` sources weigh 0."""

    def __init__(
        self,
        model: PersonalModel,
        progress: Progress = no_progress,
        components: Sequence[SparseComponent | DenseComponent] = COMPONENTS,
        weights: Weights | None = None,
        muted: Collection[Source] = (),
        caution: float = _CAUTION,
    ) -> None:
        self.model, self.unknown = model, UnknownWord()
        self._weights, self._muted, self._caution = weights, muted, caution
        self._arrange(components)
        self.detector = LanguageDetector(progress)
        self.prior = self.detector.prior(model.languages, _system_codes())
        self.languages: frozenset[str] = frozenset()  # those that a text may be in; any, if empty
        self.lexicons: dict[str, Lexicon] = {}
        self._idle_keys: dict[str, int] = {}  # by language, the keys typed since its last use
        self._loading = threading.Lock()

    def _arrange(self, components: Sequence[SparseComponent | DenseComponent]) -> None:
        self.sparse = [each for each in components if isinstance(each, SparseComponent)]
        self.dense = [each for each in components if isinstance(each, DenseComponent)]
        # The order of every array that is "by component"
        self.components: list[Component] = [*self.sparse, *self.dense, self.unknown]
        personal = self.model.facts.get("logit_shifts", {})
        self._shifts = [
            personal.get(each.name, 0) + _MUTED * (each.source in self._muted) for each in self.components
        ]
        self.caution_factors = np.exp(
            [self._caution * (each not in self.sparse) for each in self.components], dtype=np.float32
        )
        # Times the gate's scales, it sums the dense components' by (plain or tilted, row of unigrams).
        self.dense_layout = np.zeros((2, 2, len(self.components)), np.float32)
        for at, each in enumerate(self.dense, len(self.sparse)):
            self.dense_layout[int(each.is_tilted), each.row, at] = 1

    @cached_property
    def with_page(self) -> "Mixture":
        """This mixture with the page's components too, and a gate for them all."""
        other, first = copy(self), self.gate
        assert isinstance(first, Gate)
        other._arrange([*self.sparse, *PAGE_COMPONENTS, *self.dense])
        other.gate = PageGate(first, [each.name for each in other.components], other._shifts)
        return other

    @cached_property
    def gate(self) -> Gate | PageGate:
        """The gate, made at first use: fitting reads the components' scores before there are any weights."""
        return Gate(self._weights or shipped_weights(), [each.name for each in self.components], self._shifts)

    def in_languages(self, codes: Collection[str]) -> "Mixture":
        """This mixture, taking every text to be in one of these languages."""
        other = copy(self)
        other.languages = frozenset(codes)
        other.prior = self.detector.prior(self.model.languages, _system_codes(), other.languages)
        return other

    def lexicon(self, code: str, progress: Progress = no_progress) -> Lexicon:
        """The lexicon of a language, which is loaded at its first use."""
        self._idle_keys[code] = 0
        if (lexicon := self.lexicons.get(code)) is None:
            general = GeneralLanguage(code, progress)
            with self._loading:
                lexicon = self.lexicons[code] = self.lexicons.get(code) or Lexicon(
                    self.model, general, progress
                )
            self._idle_keys[code] = 0
            return_freed_memory()
        return lexicon

    def count_key(self, code: str) -> None:
        """Notes a key typed in one language, and unloads those that have gone unused. The library's stay."""
        self._idle_keys[code] = 0
        for other in [*self.lexicons]:
            self._idle_keys[other] += 1
            if self._idle_keys[other] > _UNUSED_KEYS and other not in self.model.languages:
                self._unload(other)
                return_freed_memory()

    def _unload(self, code: str) -> None:
        if lexicon := self.lexicons.pop(code, None):  # another thread may have been first
            lexicon.unload()
