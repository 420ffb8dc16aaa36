"""The look-ups about one context that the components share, made once."""

from functools import cached_property
from typing import Any

import numpy as np

from predictive_editor.prediction.mixture.document_cache import CAPACITY, DocumentCache
from predictive_editor.prediction.tables.named import Floats, Indexes

Scores = tuple[Indexes, Floats]  # lexicon ids, at least one, and their scores; a repeated id's are added

NO_SCORES: Scores = (np.zeros(1, np.intp), np.zeros(1, np.float32))
# In tokens from the caret, oldest first, so that the last n line up with a document of n tokens
DISTANCES: Any = np.arange(CAPACITY, 0, -1, dtype=np.float32)
MOST_MATCHES = 400  # of one token in the document, which only a text that repeats itself exceeds

_LONGEST_CONTEXT = 7
_RECENCY: Floats = (1 + DISTANCES / 100) ** -0.5
_PAGE_NEARNESS: Floats = (1 + DISTANCES[::-1] / 300) ** -0.5
_CLASS_PRIOR_COUNT = 40  # what the library's class n-grams count for, in tokens of the document
_LEAST_TILT = 0.02


class Evidence:
    """What the library, the general language and the open document hold about the last few tokens."""

    def __init__(self, cache: DocumentCache, addressee: int | None = None) -> None:
        self.cache, self.lexicon = cache, cache.lexicon
        self.addressee = addressee  # the id of the name that a greeting calls for
        self.context = context = cache.id_list[-_LONGEST_CONTEXT:]  # lexicon ids, oldest first
        lexicon, library, general = cache.lexicon, cache.lexicon.model.ngrams, cache.lexicon.general.sequences

        # Each list has an entry for the last 1, 2, ... tokens, as far as they have been seen.
        self.library_nodes = library.nodes([lexicon.to_personal[token] for token in context])
        self.library_followers = library.followers(self.library_nodes)
        self.library_scores: list[Scores] = [
            (lexicon.from_personal.take(each.words), each.shares) for each in self.library_followers
        ]
        words = context[:-1] if context[-1] == lexicon.comma else context  # the general tables have no commas
        self.general_scores: list[Scores] = []
        for each in general.followers(general.nodes([lexicon.to_general[token] for token in words[-2:]])):
            ids = lexicon.from_general.take(each.words)
            self.general_scores.append((ids, each.shares * lexicon.adaptation.take(ids)))

        self._matches = [[at + 1 for at in cache.own_positions(context[-1])[-MOST_MATCHES:-1]]]
        self._page_matches: list[list[int]] = []
        self.class_probabilities = self._next_class()
        # By class: how much likelier it is here than at large
        self.tilt: Floats = self.class_probabilities * lexicon.class_rarity + _LEAST_TILT

    def tilted(self, ids: Indexes, scores: Floats) -> Scores:
        """The scores, raised for the kinds of word that fit here and lowered for the others."""
        return ids, scores * self.tilt.take(self.cache.classes.take(ids))

    def matches(self, length: int) -> list[int]:
        """The positions of the document's tokens that followed the same last `length` tokens."""
        ids, matches = self.cache.id_list, self._matches
        while len(matches) < length and matches[-1]:
            back = len(matches) + 1
            matches.append([at for at in matches[-1] if at >= back and ids[at - back] == ids[-back]])
        return matches[length - 1] if length <= len(matches) else []

    def tokens_at(self, positions: list[int]) -> Scores:
        """The document's tokens at these positions, the nearer ones scoring more."""
        if not positions:
            return NO_SCORES
        places = np.array(positions)
        return self.cache.ids.take(places), _RECENCY[-self.cache.length :].take(places)

    def page_matches(self, length: int) -> list[int]:
        """The positions of the page's tokens that follow the same last `length` tokens, nearest first."""
        page, context, matches = self.cache.page, self.context, self._page_matches
        if not matches:
            matches.append([at + 1 for at in page.positions.get(context[-1], [])[:MOST_MATCHES] if at < -1])
        while len(matches) < min(length, len(context)) and matches[-1]:
            back, ids = len(matches) + 1, page.id_list
            matches.append(
                [at for at in matches[-1] if at - back >= -page.length and ids[at - back] == context[-back]]
            )
        return matches[length - 1] if length <= len(matches) else []

    def page_tokens_at(self, positions: list[int]) -> Scores:
        """The page's tokens at these positions, the nearer ones scoring more."""
        if not positions:
            return NO_SCORES
        page, places = self.cache.page, np.array(positions)
        return page.ids.take(places), _PAGE_NEARNESS.take(places + page.length, mode="clip")

    @cached_property
    def page_tilts(self) -> Floats:
        """The tilt of each of the page's distinct tokens."""
        return self.tilt.take(self.cache.classes.take(self.cache.page.distinct))

    def _next_class(self) -> Floats:
        """The next class's probabilities: by the general pairs, the library's n-grams, then the document."""
        lexicon, classes = self.lexicon, self.cache.token_classes[: self.cache.length]
        context = classes[1 - lexicon.class_ngrams.order :].tolist()
        probabilities = lexicon.general.class_pairs[context[-1]].copy()
        for followers in lexicon.class_ngrams.followers(lexicon.class_ngrams.nodes(context)):
            probabilities *= followers.backoff
            probabilities[followers.words.astype(np.intp)] += followers.shares
        # Dirichlet smoothing (MacKay and Peto, 1995), with a prior that grows so that it always leads
        here = classes[1:][classes[:-1] == context[-1]]
        counts = np.bincount(here, minlength=len(probabilities)).astype(np.float32)
        prior = _CLASS_PRIOR_COUNT + 4 * len(here)
        return (probabilities * prior + counts) * (1 / (prior + len(here)))
