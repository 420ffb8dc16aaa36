"""Judges a word by a Hunspell dictionary, for the marks and the rows alike.

No dictionary has every name, loan or term. So a word that it lacks is weighed against the likeliest word
that it may be a misspelling of, and a capital or repeated use raises the odds that it takes to be wrong.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from predictive_editor.dictionaries.dictionary import Dictionary, open_dictionary
from predictive_editor.dictionaries.finding import needs_dictionary
from predictive_editor.dictionaries.inflections import is_inflection
from predictive_editor.prediction.general.language import GeneralLanguage
from predictive_editor.prediction.mixture.document_cache import DocumentCache
from predictive_editor.prediction.mixture.lexicon import GENERAL_ROW, Lexicon
from predictive_editor.prediction.mixture.memo import memoised
from predictive_editor.prediction.suggestions.optional_letters import LetterHabit
from predictive_editor.prediction.suggestions.spelling.channel import Channel, frequencies_of
from predictive_editor.prediction.tables.vocabulary import MISSING
from predictive_editor.text.conventions import DEFAULT_LANGUAGE
from predictive_editor.text.conventions.patterns import ELISIONS
from predictive_editor.text.letters import KEYED_MARKS, fold, tidy
from predictive_editor.text.tokens import HYPHEN

NEW_WORDS = 0.005  # the share of a text's words that are spelt rightly, and in no list
ODDEST_WORD = 1e-13  # the letter model underrates names and jargon, which follow no language's spelling

# The odds that make a word wrong, chosen on the sets that docs/reference/figures.md names
_SMALL, _ENGLISH = 0.02, 0.1  # in small letters: one that people do write; one that is English
_OPENING, _NOUN, _NAME = 0.3, 30, 3000  # with a capital: at a sentence's start; where nouns have one; else
_MOST_USES = 3  # that count for a word in small letters: a writer may repeat a slip throughout
_COMMON_ENGLISH = 1e-6
_EVERYDAY = 12  # of the commonest words, by which a damaged dictionary is told
_MODELS, _AMONG = 12, 30_000  # words that an added one may inflect like, and how many are searched for them
_RARELY_CAPITAL = 0.3  # the capital share below which a word is no name, even if the dictionary has one
# An acute accent that no letter absorbs marks the stress, as in Russian.
_AS_LISTED = str.maketrans(KEYED_MARKS | {"\u0301": ""})
_MOST_PARTS = 5  # of a hyphenated word


class DictionaryJudge:
    """The judge of one lexicon's words. `Speller.judge` holds it, where the language has a dictionary."""

    def __init__(self, lexicon: Lexicon, dictionary: Dictionary, uses_of_a_term: int) -> None:
        self._lexicon, self._dictionary, self._uses_of_a_term = lexicon, dictionary, uses_of_a_term
        self._language, self._english = lexicon.general.conventions, GeneralLanguage(DEFAULT_LANGUAGE)
        self._odds = memoised(self._find_odds, 1 << 13)
        self._ending_in = memoised(self._find_models, 1 << 8)
        self.has_key = memoised(self._has_key, 1 << 14)

    @classmethod
    def of(cls, lexicon: Lexicon, uses_of_a_term: int) -> "DictionaryJudge | None":
        """The judge, once its dictionary has loaded. None if the language has no dictionary."""
        general = lexicon.general
        if not needs_dictionary(general.code):
            return None
        first = general.vocabulary.first_word
        commonest = first + np.argpartition(-general.unigram[first:], _EVERYDAY)[:_EVERYDAY]
        everyday = [general.conventions.spelt_out(general.vocabulary.keys[at]) for at in commonest.tolist()]
        dictionary = open_dictionary(general.code, everyday)
        return cls(lexicon, dictionary, uses_of_a_term) if dictionary else None

    def has(self, form: str) -> bool:
        """Whether the dictionary has a word as it is written, or as an abbreviation."""
        return self._dictionary.has(_plain(form))

    def is_known(self, form: str) -> bool:
        """Whether `has` is true, and needs no request to say so."""
        return self._dictionary.is_known(_plain(form))

    def look_up(self, cache: DocumentCache, forms: Iterable[str]) -> bool:
        """Fetches at once all that judging these next words takes. False if the dictionary is not at hand."""
        written = {_plain(form): form for form in forms}
        return self._dictionary.look_up(written, lambda word: self._related(cache, written[word]))

    def has_as_part(self, form: str, whole: str) -> bool:
        """Whether it has the hyphenated word that `form` is a part of, or `form` as the start of one."""
        return self.has(whole) or (not whole.endswith(form) and self.has(form + HYPHEN))

    def is_wrong(self, cache: DocumentCache, form: str, key: str, uses: int, is_inside: bool) -> bool:
        """Whether a word that would come next in the document is misspelt.

        `uses` counts it in the text, and `is_inside` is False at the start of a sentence.
        """
        if len(key) < 2 or key in ELISIONS or self.has(form):
            return False
        lexicon, number = self._lexicon, cache.find(key)
        learned = lexicon.model.count(lexicon.to_personal[number])
        if learned >= self._uses_of_a_term or self._is_excused(cache, form, key):
            return False
        uses = max(uses, 1) + learned
        if not form[0].istitle():
            return self._is_wrong_in_small_letters(key, uses)
        if self.has_key(key):
            return self._language.optional_letter is not None and self.as_listed(form) != form
        bar = (_NOUN if self._language.capitalises_nouns else _NAME) if is_inside else _OPENING
        return bool(self._odds(key) > bar * uses**2)

    def as_listed(self, form: str) -> str:
        """A word with the capital or the `ß` that the dictionary gives it. It may be unchanged."""
        others = self._forms(fold(form))
        if form[0].istitle():
            others = map(self._language.capitalised, others)
        return next(filter(self.has, (form, self._language.capitalised(form), *others)), form)

    def mended(self, cache: DocumentCache, form: str) -> str:
        """A wrong word as listed. It is empty if there is no such word, or only a rare name."""
        key, listed = fold(form), self.as_listed(form)
        if listed[0].istitle() and not (form[0].istitle() or self._language.capitalises_nouns):
            is_common = self._lexicon.general.frequency(key) > 0
            return listed if is_common and cache.capital_shares[cache.find(key)] > _RARELY_CAPITAL else ""
        return listed if self.has_key(key) else ""

    def as_replacements(self, cache: DocumentCache, word: str, rivals: list[str]) -> list[str]:
        """A word's rivals, each rightly written. With a capital it comes first itself, or last if rare."""
        mended = (
            self.mended(cache, form) if self.is_wrong(cache, form, fold(form), 1, True) else form
            for form in (word, *rivals)
        )
        return [form for form in (*mended, self.as_listed(word)) if form not in (word, "")]

    def is_inflection(self, key: str, own_words: Iterable[str]) -> bool:
        """Whether a word is a regular form of one that the user has added."""
        word, *bases = (self._language.spelt_out(fold(each)) for each in (key, *own_words))
        return any(is_inflection(word, base, self._dictionary, self._ending_in) for base in bases)

    def _find_models(self, ending: str) -> list[str]:
        """The commonest words with this ending that are entries of the dictionary, and no mere forms."""
        general = self._lexicon.general
        commonest = np.argsort(-general.unigram)[:_AMONG].tolist()
        words = (self._language.spelt_out(general.vocabulary.keys[number]) for number in commonest)
        rhyming = (word for word in words if word.endswith(ending) and len(word) > len(ending) + 1)
        entries = (w for w in rhyming if w in map(str.lower, self._dictionary.stems(w.capitalize())))
        return list(islice(entries, _MODELS))

    def _is_wrong_in_small_letters(self, key: str, uses: int) -> bool:
        frequency = self._lexicon.general.frequency(key)
        if self._english.frequency(key) > max(frequency, _COMMON_ENGLISH) and self._odds(key) < _ENGLISH:
            return False
        if self.has_key(key) or (uses == 1 and not frequency):
            return True
        return bool(self._odds(key) > _SMALL * min(uses, _MOST_USES) ** 2)

    def _is_excused(self, cache: DocumentCache, form: str, key: str) -> bool:
        """Whether it ends a hyphenated word, has vowel points, or is spelt as in a variety not installed."""
        lexicon, letter = self._lexicon, self._language.optional_letter
        if self.has(self._joined(cache, form)):
            return True
        if lexicon.general.in_dictionary(key):
            return True
        # In capitals, Hunspell lets "SS" stand for "ß".
        if letter and letter.plain in form and self.has(form.upper()):
            is_only_its_capital = self.has(self._language.capitalised(form))
            return not (is_only_its_capital or lexicon.derived(LetterHabit).uses_letter(cache))
        return not self.has_key(key) and any(map(self.has_key, self._in_other_varieties(key)))

    def _joined(self, cache: DocumentCache, form: str) -> str:
        """A next word, with the parts that hyphens join it to."""
        for at in range(-2, -min(2 * _MOST_PARTS, len(cache.id_list)) - 1, -2):
            if cache.id_list[at + 1] != self._lexicon.hyphen:
                break
            form = cache.forms_at([cache.length + at])[0] + HYPHEN + form
        return form

    def _in_other_varieties(self, key: str) -> list[str]:
        general = self._lexicon.general
        pairs, listed = general.variety_pairs[:, :2], general.vocabulary.find(key)
        if listed == MISSING or not len(pairs):
            return []
        return [general.vocabulary.keys[other] for other in pairs[:, ::-1][pairs == listed].tolist()]

    def _related(self, cache: DocumentCache, form: str) -> list[str]:
        """All the words that `is_wrong` and `mended` may ask about, if the dictionary lacks this one."""
        key, letter = fold(form), self._language.optional_letter
        forms = {form}.union(*map(self._forms, (key, *self._in_other_varieties(key))))
        forms |= {*map(self._language.capitalised, forms), self._joined(cache, form)}
        if letter and letter.plain in form:
            forms.add(form.upper())
        return [*map(_plain, forms)]

    def _forms(self, key: str) -> Iterator[str]:
        """The ways in which a key is written, by the general language."""
        general = self._lexicon.general
        yield self._language.spelt_out(key)
        if (listed := general.vocabulary.find(key)) != MISSING:
            yield from general.forms.of(listed)

    def _has_key(self, key: str) -> bool:
        """Whether the dictionary has some written form of a key, with a capital or without."""
        return any(self.has(form) or self.has(self._language.capitalised(form)) for form in self._forms(key))

    def _find_odds(self, key: str) -> float:
        """P(these letters | the likeliest commoner word is misspelt) / P(these letters as a word)."""
        lexicon = self._lexicon
        number, frequencies = lexicon.vocabulary.find(key), lexicon.derived(frequencies_of)
        listed = lexicon.unigrams.item(GENERAL_ROW, number)
        as_word = listed + NEW_WORDS * lexicon.spelling.of_word(key) + ODDEST_WORD
        channel = lexicon.derived(Channel)
        ids, likelihoods = channel.search(key, frequencies.take, _SMALL * as_word, is_whole=True)
        is_rival = (ids != number) & (lexicon.unigrams[GENERAL_ROW, ids] >= listed)
        return float((frequencies[ids] * likelihoods)[is_rival].max(initial=0) / as_word)


def _plain(form: str) -> str:
    """A word in the characters that a dictionary has."""
    return form if form.isascii() else tidy(form).translate(_AS_LISTED)
