"""Keeps back what may be a password that no label announced, until use shows it to be a word."""

from bisect import bisect

from predictive_editor.prediction.mixture.document_cache import DocumentCache
from predictive_editor.prediction.tables.vocabulary import MISSING
from predictive_editor.prediction.training.sentence_marks import NO_MARK, SENTENCES_NEEDED, sentence_mark
from predictive_editor.text.letters import fold
from predictive_editor.text.secrets.spelling import is_stray, may_be_password

_LETTERS_FOR_A_STRAY = 5


def may_be_secret(cache: DocumentCache, number: int, form: str, typed: str = "") -> bool:
    """Whether a token is in no general list, has too few sentences, and is odd or stray.

    A stray word is no secret from a writer who has `typed` five of its letters, or half of it.
    """
    lexicon = cache.lexicon
    if number == MISSING or lexicon.to_general[number] != MISSING:
        return False
    if form in cache.page.name and form.istitle():  # a sender's name may be spelt like no word
        return False
    own = lexicon.to_personal[number]
    marks = set() if own == MISSING else set(lexicon.model.sentence_marks[own].tolist()) - {NO_MARK}
    if len(marks) >= SENTENCES_NEEDED:
        return False
    key, places, languages = cache.key(number), cache.positions.get(number, []), (lexicon.general.code, "en")
    if len(marks | _marks_in_document(cache, places)) >= SENTENCES_NEEDED:
        return False
    # Typed in capitals, "hKwmTrsa" would be offered as "HKWMTRSA": the forms that were written count too.
    written = {*cache.forms_at(places), *(lexicon.own_forms(number) or ())}
    if any(may_be_password(each, languages) for each in (form, *written)):
        return True
    is_small = any(map(str.islower, written)) or (own != MISSING and lexicon.model.is_written_small[own])
    is_asked_for = len(typed) >= min(_LETTERS_FOR_A_STRAY, len(key) / 2) and key.startswith(fold(typed))
    return bool(is_small) and not is_asked_for and is_stray(key, languages)


def _marks_in_document(cache: DocumentCache, places: list[int]) -> set[int]:
    """The marks of the whole sentences.

    The one being written may yet turn out a repeat, and the page's first may be only the rest of that one.
    """
    ends = cache.positions[cache.lexicon.sentence_end]
    partial = {1, len(ends)} if cache.page.length else {len(ends)}
    numbers = {bisect(ends, at) for at in places} - partial
    return {sentence_mark(map(cache.key, cache.ids_between(ends[n - 1], ends[n]))) for n in numbers}
