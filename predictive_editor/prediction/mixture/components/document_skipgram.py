"""The open document's pairs with one token between them."""

from predictive_editor.prediction.mixture.component import Source, SparseComponent
from predictive_editor.prediction.mixture.evidence import MOST_MATCHES, Evidence, Scores


class DocumentSkipgram(SparseComponent):
    """What came two tokens after the second last one, in this document: a skipping model (Goodman, 2001)."""

    name, source, title = "document_skipgram", Source.DOCUMENT, "skipping the last word"

    def scores(self, evidence: Evidence) -> Scores:
        cache = evidence.cache
        earlier = cache.own_positions(evidence.context[-2])[-MOST_MATCHES:]
        return evidence.tilted(*evidence.tokens_at([at + 2 for at in earlier if at + 2 < cache.length]))
