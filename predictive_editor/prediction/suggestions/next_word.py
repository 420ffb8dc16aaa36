"""How well a word fits before the word that already stands after the caret."""

from itertools import islice

from predictive_editor.prediction.mixture.document_cache import DocumentCache
from predictive_editor.prediction.tables.ngrams import NgramTable
from predictive_editor.prediction.tables.vocabulary import MISSING
from predictive_editor.text.lines import has_line_break
from predictive_editor.text.markup import Unmarked
from predictive_editor.text.tokeniser import tokens_of

_ADJACENT = 0.5  # the chance that the word being written is the last before the text that follows
_REACH = 80  # characters
_SELDOM_CAPITAL = 0.3  # the share of a word's uses inside a sentence
_CLASS_WEIGHT = 0.3
_GREATEST_LIFT = 300.0


class NextWord:
    """The token after the caret. By Bayes, P(word | before, next) ∝ P(word | before) * P(next | word)."""

    def __init__(self, cache: DocumentCache, number: int, opens_sentence: bool) -> None:
        self._cache, self._next, self._opens_sentence = cache, number, opens_sentence

    @classmethod
    def of(cls, cache: DocumentCache, after: str) -> "NextWord | None":
        """The next word, or None if nothing that is known and bears on this one follows on its line."""
        if has_line_break(after[:1]):
            return None
        after = Unmarked(after[:_REACH]).text.lstrip("*_~`]")
        token = next(islice(tokens_of(f"x {after}"), 1, None), None)  # as if a word stood before it
        if token is None or has_line_break(after[: token.start - 2]) or cache.find(token.key) == MISSING:
            return None
        number = cache.find(token.key)
        opens_sentence = token.text[0].istitle() and cache.capital_shares.item(number) < _SELDOM_CAPITAL
        if opens_sentence and cache.id_list[-1] != cache.lexicon.sentence_end:
            return None  # a new sentence is being written in front of it, which may well hold that word too
        return cls(cache, number, opens_sentence)

    def fit(self, number: int) -> float:
        """The lift P(next | this word) / P(next), by bigrams. More words may yet come between them."""
        cache, lexicon, following = self._cache, self._cache.lexicon, self._next
        if number == following:
            return 0.0  # a writer who wanted the word that already follows would have moved past it
        if self._opens_sentence:
            return 1.0
        classes = cache.classes.item(number), cache.classes.item(following)
        by_class = lexicon.general.class_pairs.item(*classes) * lexicon.class_rarity.item(classes[1])
        lift = by_class
        for table, ids in (
            (lexicon.general.sequences, lexicon.to_general),
            (lexicon.model.ngrams, lexicon.to_personal),
        ):
            if ids[number] != MISSING:
                share, backoff = _bigram(table, ids[number], ids[following])
                lift = share / cache.frequency(following) + backoff * lift
        lift = _CLASS_WEIGHT * by_class + (1 - _CLASS_WEIGHT) * lift
        return 1 - _ADJACENT + _ADJACENT * min(lift, _GREATEST_LIFT)


def _bigram(table: NgramTable, first: int, second: int) -> tuple[float, float]:
    """The pair's own share, and the weight that its first word leaves to the lower order."""
    if table.order < 2:
        return 0.0, 1.0
    nodes = table.advance([first], second)
    pairs = table.levels[1]
    return pairs.shares.item(nodes[1]) if len(nodes) > 1 else 0.0, pairs.backoffs.item(first)
