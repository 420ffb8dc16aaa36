"""The page's components: caches, as the open document has, of the text that is not before the caret."""

from itertools import pairwise
from math import log, log1p

import numpy as np

from predictive_editor.prediction.mixture.component import Source, SparseComponent
from predictive_editor.prediction.mixture.evidence import MOST_MATCHES, NO_SCORES, Evidence, Scores
from predictive_editor.prediction.training.inflections import FORMS

NEAR, FAR = 60.0, 1500.0  # tokens from the caret, at which a use counts half

_NEAREST = 8  # matches
_RECENT = 100  # tokens before the caret
_INFLECTED = 400  # tokens of the page


class PageNgram(SparseComponent):
    """What follows the same context on the page."""

    source = Source.DOCUMENT

    def __init__(self, order: int, title: str) -> None:
        self.name, self.title, self._length = f"page_{order}gram", title, order - 1

    def scores(self, evidence: Evidence) -> Scores:
        return evidence.page_tokens_at(evidence.page_matches(self._length))

    def features(self, evidence: Evidence) -> dict[str, float]:
        ids, matches = evidence.cache.page.id_list, evidence.page_matches(self._length)
        return {"followers": len({ids[at] for at in matches[:_NEAREST]})}


class PageSkipgram(SparseComponent):
    """What comes two tokens after the second last one, on the page."""

    name, source, title = "page_skipgram", Source.DOCUMENT, "rest of the page, skipping the last word"

    def scores(self, evidence: Evidence) -> Scores:
        uses = evidence.cache.page.positions.get(evidence.context[-2], [])[:MOST_MATCHES]
        return evidence.tilted(*evidence.page_tokens_at([at + 2 for at in uses if at + 2 < 0]))


class PageWords(SparseComponent):
    """The page's words, whatever comes before them. `only_new` keeps to those not used before the caret."""

    source = Source.DOCUMENT

    def __init__(self, name: str, title: str, reach: float, only_new: bool = False) -> None:
        self.name, self.title, self._reach, self._only_new = name, title, reach, only_new

    def scores(self, evidence: Evidence) -> Scores:
        page = evidence.cache.page
        scores = page.weights(self._reach) * evidence.page_tilts
        if self._only_new:
            scores *= evidence.cache.topicality.take(page.distinct) == 0
        return page.distinct, scores / 100


class PageInflections(SparseComponent):
    """The other forms of the page's nearest words."""

    name, source, title = "page_inflections", Source.DOCUMENT, "rest of the page, other forms of its words"

    def scores(self, evidence: Evidence) -> Scores:
        lexicon, near = evidence.lexicon, evidence.cache.page.ids[:_INFLECTED]
        ids = lexicon.inflections.take(near, 0, mode="clip").ravel().astype(np.intp)
        shares = lexicon.inflection_shares.take(near, 0, mode="clip").ravel()
        return evidence.tilted(ids, np.divide(shares, 10 * FORMS, dtype=np.float32))


class Addressee(SparseComponent):
    """After a greeting, the name of the person who is being answered. Its score is its weight."""

    name, source, title = "addressee", Source.DOCUMENT, "the sender of the quoted mail"
    SHARE = 0.7  # assumed, not fitted: the rest is for a comma, "all", "there" and other names

    def scores(self, evidence: Evidence) -> Scores:
        if evidence.addressee is None:
            return NO_SCORES
        return np.array([evidence.addressee]), np.full(1, self.SHARE, np.float32)


def page_features(evidence: Evidence) -> dict[str, float]:
    """The page's size, and how much of the text just before the caret it holds too."""
    cache, page = evidence.cache, evidence.cache.page
    span = slice(max(cache.length - _RECENT, 2), cache.length)
    recent, rarities = cache.id_list[span], cache.token_rarities[span]
    shared = float(rarities @ (page.topicality.take(cache.ids[span]) > 0))
    pairs = sum(map(page.pairs.__contains__, pairwise(recent)))
    return {
        "page.log_length": log(page.length),
        "page.shared_words": shared / (float(rarities.sum()) + 3),
        "page.log_shared_words": log1p(shared),
        "page.shared_pairs": pairs / (len(recent) + 10),
    }
