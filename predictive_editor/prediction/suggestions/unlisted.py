"""Words that a lexicon lacks, yet that can be foreseen: compounds, and terms borrowed from English.

Each comes with its share of all the unknown words.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from predictive_editor.prediction.general.shipped import ENGLISH_TERMS
from predictive_editor.prediction.general.store import general_table
from predictive_editor.prediction.mixture.document_cache import DocumentCache
from predictive_editor.prediction.mixture.lexicon import GENERAL_ROW, PERSONAL_ROW
from predictive_editor.prediction.suggestions.optional_letters import usual_forms
from predictive_editor.prediction.suggestions.secrets import may_be_secret
from predictive_editor.prediction.tables.named import Floats, Indexes, unpack_lines
from predictive_editor.prediction.tables.vocabulary import MISSING, Vocabulary
from predictive_editor.text.letters import fold

_COMPOUNDS, _BORROWED = 0.3, 0.04  # rough shares of the unknown words
_SHORTEST_TERM = 3  # letters typed
_SHORTEST_HEAD, _SHORTEST_TAIL = 3, 4
# A word is part of a compound about as often as it stands alone, unless it is as common as a function word.
_FUNCTION_WORD = 3e-4
_OWN_WORD = 2e-4  # the most that the library or the document adds to a part's frequency
_CONTENT_WORDS = 0.3  # their share of a text


def unlisted_words(document: DocumentCache, letters: str, limit: int) -> Iterator[tuple[str, float]]:
    """The written forms of such words that start with these letters, `limit` of each kind at most."""
    language = document.lexicon.general.conventions
    words: dict[str, float] = {}
    if letters.isascii() and len(letters) >= _SHORTEST_TERM and not language.has_word_ngrams:
        words |= dict(_english_terms(letters, limit))
    for split in range(_SHORTEST_HEAD, len(letters) - 1) if language.compound_links else ():
        for form, share in _compounds(document, letters[:split], letters[split:], limit):
            words[form] = words.get(form, 0) + share
    return ((form, share) for form, share in words.items() if document.find(fold(form)) == MISSING)


def _english_terms(letters: str, limit: int) -> Iterator[tuple[str, float]]:
    vocabulary, forms, shares = _english()
    first, end = vocabulary.starting_with(letters)
    for at in np.argsort(-shares[first:end])[:limit].tolist():
        yield forms[first + at], _BORROWED * shares.item(first + at)


@cache
def _english() -> tuple[Vocabulary, list[str], Floats]:
    arrays, _ = general_table(ENGLISH_TERMS)
    return Vocabulary(unpack_lines(arrays["keys"])), unpack_lines(arrays["forms"]), arrays["shares"]


def _compounds(document: DocumentCache, head: str, rest: str, limit: int) -> Iterator[tuple[str, float]]:
    """`head` is a word, perhaps with a link, and `rest` starts another."""
    lexicon, language = document.lexicon, document.lexicon.general.conventions
    stems = [(head.removesuffix(link), link) for link in language.compound_links if head.endswith(link)]
    heads = [
        (number, link)
        for stem, link in stems
        if len(stem) >= _SHORTEST_HEAD and (number := document.find(stem)) != MISSING
    ]
    if not heads:
        return
    shares = _as_parts(document, np.array([number for number, _ in heads]))
    number, link = heads[int(shares.argmax())]
    extras = np.array(document.extras_starting_with(rest), np.intp)
    tails = np.append(np.arange(*lexicon.vocabulary.starting_with(rest)), extras)
    weights = _as_parts(document, tails) * (_COMPOUNDS * shares.max())
    for at in np.argsort(-weights)[: 2 * limit].tolist():
        tail = tails.item(at)
        parts = {part: _small(document, part) for part in (number, tail)}
        if len(parts[tail]) >= _SHORTEST_TAIL and not any(
            may_be_secret(document, *each) for each in parts.items()
        ):
            yield parts[number] + link + parts[tail], weights.item(at)


def _as_parts(document: DocumentCache, ids: Indexes) -> Floats:
    """How likely each word is as a part of a compound."""
    unigrams = document.lexicon.unigrams[:, ids]
    general = unigrams[GENERAL_ROW]
    uses = document.topicality[ids] + (document.page.topicality[ids] if document.page.length else 0)
    own = np.minimum(unigrams[PERSONAL_ROW] + (uses > 0), _OWN_WORD)
    shares = (general + own) / (1 + (general / _FUNCTION_WORD) ** 3) / _CONTENT_WORDS
    is_nominal = (
        document.capital_shares[ids] + 0.05 if document.lexicon.general.conventions.capitalises_nouns else 1
    )
    return shares * is_nominal


def _small(document: DocumentCache, number: int) -> str:
    """A word in lower case, with the letters that its key has lost."""
    forms = usual_forms(document, number)
    return max(forms, key=forms.__getitem__).lower() if forms else document.key(number)
