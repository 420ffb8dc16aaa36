"""Another component's words, as far as the open document uses them."""

from predictive_editor.prediction.mixture.component import Source, SparseComponent
from predictive_editor.prediction.mixture.evidence import NO_SCORES, Evidence, Scores


class OnTopic(SparseComponent):
    """The scores of `base`, each times how much more than usual this document, or its page, uses the word.

    This is unigram adaptation (Kneser, Peters and Klakow, 1997): see `DocumentCache.topicality`.
    """

    source = Source.DOCUMENT

    def __init__(self, base: SparseComponent, title: str, by_page: bool = False) -> None:
        self.name, self.title = f"{base.name}_on_{'page' if by_page else 'topic'}", title
        self._base, self._by_page = base, by_page

    def scores(self, evidence: Evidence) -> Scores:
        ids, scores = self._base.scores(evidence)
        topicality = (evidence.cache.page if self._by_page else evidence.cache).topicality.take(ids)
        used = (topicality > 0).nonzero()[0]
        return (ids.take(used), scores.take(used) * topicality.take(used)) if len(used) else NO_SCORES
