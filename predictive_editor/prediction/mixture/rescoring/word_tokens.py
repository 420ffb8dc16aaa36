"""A lexicon's words as one network's tokens.

Each word has two spellings, with a small first letter and with a capital. Arrays here are by spelling:
those of the word with the id `first_word + n` are at `2 * n` and `2 * n + 1`.
"""

from collections.abc import Callable, Sequence
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from predictive_editor.network import PretrainedNetwork
from predictive_editor.network.client import MOST_TOKENS, WORD_END
from predictive_editor.network.shortlist import Shortlist
from predictive_editor.network.stored_tokens import stored_tokens
from predictive_editor.prediction.mixture.document_cache import DocumentCache
from predictive_editor.prediction.mixture.lexicon import GENERAL_ROW, Lexicon
from predictive_editor.prediction.tables.named import Floats, Indexes
from predictive_editor.prediction.tables.vocabulary import MISSING
from predictive_editor.progress import Progress
from predictive_editor.text.letters import capitalised

TokenRows = NDArray[np.int32]  # shape (spellings, MOST_TOKENS), each filled up with WORD_END

_STAGE = "Matching words to tokens"
_WORDS_AT_ONCE = 200
_NEXT_WORDS = 4096  # the commonest, which stand for all that may follow a word


class ListedTokens:
    """The tokens of a lexicon's own words."""

    def __init__(self, lexicon: Lexicon, rows: TokenRows, shortlist: Shortlist | None) -> None:
        self.shortlist = shortlist
        self.rows, self.first = rows, rows[:, 0].astype(np.intp)
        words = slice(lexicon.vocabulary.first_word, lexicon.size)
        usual = by_spelling(
            lexicon.unigrams[GENERAL_ROW, words], lexicon.capital_shares[words].clip(0.1, 0.9)
        )
        self.frequencies = np.bincount(self.first, usual)  # by token: how often a word starts with it
        self.distinct_first = np.count_nonzero(self.frequencies)


class WordTokens:
    """The tokens of every word that may come next: the lexicon's, then the document's extras."""

    def __init__(self, listed: ListedTokens, extras: TokenRows) -> None:
        self.listed, self._extras = listed, extras
        self.first: Indexes = np.concatenate([listed.first, extras[:, 0]])
        self.shortlist = listed.shortlist and listed.shortlist.including(extras[extras != WORD_END])

    def of(self, spellings: Indexes) -> TokenRows:
        """`spellings` must ascend."""
        split = spellings.searchsorted(size := len(self.listed.rows))
        return np.concatenate([self.listed.rows[spellings[:split]], self._extras[spellings[split:] - size]])


class WordTokeniser:
    """Keeps what it has looked up, so that a newly trained model costs only the library's own words."""

    def __init__(self, network: PretrainedNetwork, after_space: bool) -> None:
        self._network, self._after_space = network, after_space
        self._general: dict[str, TokenRows] = {}  # by language, for the general tables' ids
        self._listed: WeakKeyDictionary[Lexicon, ListedTokens] = WeakKeyDictionary()
        self._extras: tuple[list[str], TokenRows] | None = None

    def tokens(self, cache: DocumentCache, progress: Progress) -> WordTokens:
        lexicon = cache.lexicon.original
        if lexicon not in self._listed:
            rows = self._lexicon_rows(lexicon, progress)
            self._listed[lexicon] = ListedTokens(lexicon, rows, self._shortlist(lexicon, rows, progress))
        extras = [
            spelling
            for key, number in cache.extras.items()
            for spelling in _spellings(key, dict.fromkeys(cache.forms_at(cache.positions[number][-1:]), 1.0))
        ]
        if self._extras is None or self._extras[0] != extras:
            self._extras = extras, self._network.tokenise(extras, self._after_space, progress)
        return WordTokens(self._listed[lexicon], self._extras[1])

    def _shortlist(self, lexicon: Lexicon, rows: TokenRows, progress: Progress) -> Shortlist | None:
        """The tokens that the language uses. A causal model's vocabulary is small enough to score whole."""
        if self._network.is_causal:
            return None
        if not self._after_space:  # the tokens with a space still tell whether a word ends
            first = lexicon.vocabulary.first_word
            common = first + np.argsort(-lexicon.unigrams[GENERAL_ROW, first : lexicon.size])[:_NEXT_WORDS]
            words = [each for at in common.tolist() for each in _spellings(lexicon.vocabulary.keys[at], {})]
            rows = np.concatenate([rows, self._network.tokenise(words, True, progress)])
        return Shortlist.of(rows[rows != WORD_END])

    def _lexicon_rows(self, lexicon: Lexicon, progress: Progress) -> TokenRows:
        general, words = lexicon.general, slice(lexicon.vocabulary.first_word, lexicon.size)
        if general.code not in self._general:
            keys = general.vocabulary.keys
            spellings = _all_spellings(range(len(keys)), keys, general.forms.of, progress)
            found = stored_tokens(self._network, general.code, spellings, self._after_space, progress)
            self._general[general.code] = found.reshape(-1, 2, MOST_TOKENS)
        rows = self._general[general.code][np.asarray(lexicon.to_general)[words]]
        own = np.flatnonzero(np.asarray(lexicon.to_personal)[words] != MISSING)
        ids = (own + words.start).tolist()
        spellings = _all_spellings(ids, lexicon.vocabulary.keys, lexicon.forms, progress)
        rows[own] = self._network.tokenise(spellings, self._after_space, progress).reshape(-1, 2, MOST_TOKENS)
        return rows.reshape(-1, MOST_TOKENS)


def by_spelling(words: Floats, capital_shares: Floats) -> Floats:
    """Splits each word's probability between its two spellings."""
    spellings = np.empty(2 * len(words), np.float32)
    spellings[1::2] = words * capital_shares
    spellings[::2] = words - spellings[1::2]
    return spellings


def _all_spellings(
    ids: Sequence[int], keys: Sequence[str], forms: Callable[[int], dict[str, float]], progress: Progress
) -> list[str]:
    spellings: list[str] = []
    for done, number in enumerate(ids):
        if done % _WORDS_AT_ONCE == 0:
            progress(_STAGE, done / len(ids))
        spellings += _spellings(keys[number], forms(number))
    return spellings


def _spellings(key: str, forms: dict[str, float]) -> list[str]:
    both = [key, capitalised(key)]
    for form in sorted(forms, key=forms.__getitem__):
        both[form[0].istitle()] = form
    return both
