"""Korean endings. Its words are long and seldom repeat, so the spelling model completes known stems."""

import heapq
from collections import Counter
from collections.abc import Iterator

from predictive_editor.prediction.mixture.distribution import NextTokenDistribution
from predictive_editor.prediction.mixture.document_cache import DocumentCache
from predictive_editor.prediction.mixture.spelling import END_OF_WORD

_STEPS = 24
_WORDS_OF_TRUST = 2.5
# Fitted to the Korean texts of tools/gather_writers.py, by likelihood and by the first row's calibration
_ON_A_LIKELY_STEM = 0.6  # the share of unknown words that start as the likely known ones do
_OTHER_ENDING = 0.3  # the odds that a likely word stands for its stem alone


def weight_of_new_endings(distribution: NextTokenDistribution, known: float, unknown: float) -> float:
    """The weight that `completions` shares out, among the words that start with the letters typed.

    `known` is the weight of the known words that start so, and `unknown` that of the others by their spelling
    alone. A word that is likely here makes its stem likely with every ending, which spelling cannot tell.
    """
    odds = distribution.unknown / max(distribution.of_any_word - distribution.unknown, 1e-3)
    return (1 - _ON_A_LIKELY_STEM) * unknown + (_ON_A_LIKELY_STEM * odds + _OTHER_ENDING) * known


def completions(cache: DocumentCache, letters: str) -> Iterator[tuple[str, float]]:
    """Words that start with `letters`, likeliest first, each with its share of the unknown words that do."""
    in_document = [key for key in map(cache.key, cache.positions) if key.startswith(letters)]
    open_words = [(-1.0, letters)]
    for _ in range(_STEPS):
        while open_words and open_words[0][1].endswith(END_OF_WORD):
            share, word = heapq.heappop(open_words)
            yield word[:-1], -share
        if not open_words:
            return
        share, start = heapq.heappop(open_words)
        here = Counter(key[len(start)] for key in in_document if key.startswith(start) and key != start)
        usual = cache.lexicon.spelling.likeliest_after(start)
        for letter in usual.keys() | here.keys():
            chance = (here[letter] + _WORDS_OF_TRUST * usual.get(letter, 0)) / (
                here.total() + _WORDS_OF_TRUST
            )
            heapq.heappush(open_words, (share * chance, start + letter))
