"""The lexicon: every word known in one language, from the library or the general lists, under one id."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from predictive_editor.prediction.general.language import GeneralLanguage
from predictive_editor.prediction.general.store import CORRECTIONS, close_tables, general_table
from predictive_editor.prediction.mixture.memo import memoised
from predictive_editor.prediction.mixture.spelling import Spelling
from predictive_editor.prediction.tables.named import Indexes, PackedLines, section
from predictive_editor.prediction.tables.ngrams import NgramTable
from predictive_editor.prediction.tables.vocabulary import AFTER_EVERY_LETTER, MISSING, Vocabulary
from predictive_editor.prediction.training.merging import lexicon_arrays
from predictive_editor.prediction.training.model import PersonalModel
from predictive_editor.progress import Progress
from predictive_editor.text import END_KEY, TAIL_LIMIT
from predictive_editor.text.letters import without_accents
from predictive_editor.text.tokens import HYPHEN

# Ids past the lexicon's own, for the words that only the document being written has
ROOM_FOR_PAGE = 5_000  # of those, for the words that only the rest of the page has
ROOM_FOR_EXTRAS = TAIL_LIMIT + 1_000 + ROOM_FOR_PAGE
GENERAL_ROW, PERSONAL_ROW = 0, 1  # of `unigrams`
_WORDS_FOR_HALF = 10_000  # in the library, for it to count as much as the general language

T = TypeVar("T")


class Lexicon:
    """A lexicon is read-only arrays by id, which training/merging.py builds.

    The personal model and the general tables number their words in their own ways: `to_personal`,
    `from_personal`, `to_general` and `from_general` translate.
    """

    def __init__(self, model: PersonalModel, general: GeneralLanguage, progress: Progress) -> None:
        stored = section(model.arrays, f"lexicon/{general.code}")
        arrays = stored or next(lexicon_arrays(model, [general], None, progress))
        self.model, self.general = model, general
        self.vocabulary = Vocabulary(PackedLines(arrays["keys"]))
        self.size = len(self.vocabulary)
        self.spelling = Spelling(model, general)
        class_ngrams = section(arrays, "class_ngrams")
        self.class_ngrams = model.class_ngrams.get(general.code) or NgramTable(class_ngrams)
        self.class_masses = arrays["class_masses"]  # shape (2, classes), as `unigrams`
        self.unigram_totals = self.class_masses.sum(axis=1)
        own = model.languages.get(general.code, 0) * model.word_count / (model.word_count + _WORDS_FOR_HALF)
        mixture = np.array([1 - own, own], np.float32) / np.maximum(self.unigram_totals, 1e-9)
        self.class_rarity = 1 / (mixture @ self.class_masses + 1e-5)
        self.adaptation = arrays["adaptation"]  # how much more than most people the user writes a word
        self.inflections, self.inflection_shares = arrays["inflections/ids"], arrays["inflections/shares"]
        self.comma, self.hyphen = self.vocabulary.find(","), self.vocabulary.find(HYPHEN)
        self.sentence_end = self.vocabulary.find(END_KEY)
        self.has_had_hyphen = memoised(self._find_hyphen, 1 << 13)
        self.letters_after = lru_cache(1 << 14)(self.vocabulary.letters_after)
        self.common = arrays["common"]  # the ids of the commonest tokens
        self.from_personal, self.from_general = arrays["from_personal"], arrays["from_general"]
        # By id, with room for extras
        room = 0, ROOM_FOR_EXTRAS
        self.unigrams = np.pad(arrays["unigrams"], ((0, 0), room))  # shape (2, ids)
        self.classes = np.pad(arrays["classes"], room)
        self.capital_shares = np.pad(arrays["capital_shares"], room, constant_values=0.5)
        self.to_personal = np.pad(arrays["to_personal"], room, constant_values=MISSING).data
        self.to_general = np.pad(arrays["to_general"], room, constant_values=MISSING).data
        self._bare_keys, self._bare_ids = PackedLines(arrays["bare/keys"]), arrays["bare/ids"]
        self._bare_lengths = arrays["bare/lengths"]
        self.corrections = section(arrays, "corrections")
        if not self.corrections:  # the library is not in this language, so the language's own tables serve
            tables, _ = general_table(CORRECTIONS + general.code, progress)
            self.corrections = tables | {"ids": self.from_general[tables["ids"]]}
        self.copy_of: Lexicon | None = None  # for the copies that varieties.py makes
        self.is_rehearsed = False  # whether all that a key may need has been derived
        self._derived: dict[object, Any] = {}

    @property
    def original(self) -> "Lexicon":
        return self.copy_of or self

    def derived(self, build: Callable[["Lexicon"], T]) -> T:
        """A table that a higher layer works out from the lexicon: `build(self)`, made once and kept."""
        if (table := self._derived.get(build)) is None:
            table = self._derived[build] = build(self.original)
        return table

    def unload(self) -> None:
        """Lets go of what would keep the lexicon and its files in memory. A thread may still use it."""
        self._derived.clear()
        close_tables(self.general.code)

    def own_forms(self, number: int) -> dict[str, float] | None:
        """The library's written forms, with weights. None if it lacks the word, or has only shouted it."""
        if (own := self.to_personal[number]) == MISSING:
            return None
        forms = self.model.forms.of(own)
        return None if forms and sum(forms.values()) < 1 and self.to_general[number] != MISSING else forms

    def forms(self, number: int) -> dict[str, float]:
        """The library's written forms, or else the general ones. Empty if only the first letter varies."""
        if (forms := self.own_forms(number)) is not None:
            return forms
        return self.general.forms.of(general) if (general := self.to_general[number]) != MISSING else {}

    def _find_hyphen(self, number: int) -> bool:
        return self.model.pair_count(self.to_personal[number], self.to_personal[self.hyphen]) > 0

    def accented(self, letters: str) -> Indexes:
        """The words that start like this when typed plainly: without accents or apostrophes, or with `ue`."""
        bare, keys = without_accents(letters), self._bare_keys
        first = keys.place_of(bare, 0, len(keys))
        rows = slice(first, keys.place_of(bare + AFTER_EVERY_LETTER, first, len(keys)))
        ids = self._bare_ids[rows]
        return ids[self._bare_lengths[rows] <= len(bare)] if len(ids) else ids
