"""The lists of components. Their order does not matter. To add one, see docs/development/architecture.md."""

from predictive_editor.prediction.mixture.component import DenseComponent, Source, SparseComponent
from predictive_editor.prediction.mixture.components.document_inflections import DocumentInflections
from predictive_editor.prediction.mixture.components.document_ngram import DocumentNgram
from predictive_editor.prediction.mixture.components.document_skipgram import DocumentSkipgram
from predictive_editor.prediction.mixture.components.document_words import (
    FAST_DECAY,
    SLOW_DECAY,
    DocumentWords,
)
from predictive_editor.prediction.mixture.components.general_ngram import GeneralNgram
from predictive_editor.prediction.mixture.components.library_ngram import LibraryNgram
from predictive_editor.prediction.mixture.components.library_skipgram import LibrarySkipgram
from predictive_editor.prediction.mixture.components.on_topic import OnTopic
from predictive_editor.prediction.mixture.components.page import (
    FAR,
    NEAR,
    Addressee,
    PageInflections,
    PageNgram,
    PageSkipgram,
    PageWords,
)
from predictive_editor.prediction.mixture.components.unigram import Unigram
from predictive_editor.prediction.mixture.components.word_class import WordClass

COMPONENTS: tuple[SparseComponent | DenseComponent, ...] = (
    _library_pairs := LibraryNgram(2, "after the last word"),
    LibraryNgram(3, "after the last two words"),
    LibraryNgram(4, "after the last three words or more", and_longer=True),
    LibrarySkipgram(),
    Unigram(Source.LIBRARY),
    WordClass(Source.LIBRARY),
    _general_pairs := GeneralNgram(2, "after the last word"),
    GeneralNgram(3, "after the last two words"),
    Unigram(Source.GENERAL),
    WordClass(Source.GENERAL),
    DocumentNgram(2, "after the last word"),
    DocumentNgram(3, "after the last two words"),
    DocumentNgram(4, "after the last three words"),
    DocumentNgram(7, "after the last six words"),
    DocumentSkipgram(),
    DocumentWords("document_words", "words used so far", SLOW_DECAY),
    DocumentWords("document_recent_words", "words used lately", FAST_DECAY),
    DocumentInflections(),
    OnTopic(_library_pairs, "its words, paired as in your documents"),
    OnTopic(_general_pairs, "its words, paired as in general"),
)

# These join the others where there is a page: text after the caret, or a message being answered.
PAGE_COMPONENTS: tuple[SparseComponent, ...] = (
    PageNgram(2, "rest of the page, after the last word"),
    PageNgram(3, "rest of the page, after the last two words"),
    PageNgram(4, "rest of the page, after the last three words"),
    PageSkipgram(),
    PageWords("page_words", "rest of the page, its words", FAR),
    PageWords("page_near_words", "rest of the page, words that come soon", NEAR),
    PageWords("page_new_words", "rest of the page, words not used so far", FAR, only_new=True),
    PageInflections(),
    OnTopic(_library_pairs, "rest of the page, paired as in your documents", by_page=True),
    OnTopic(_general_pairs, "rest of the page, paired as in general", by_page=True),
    Addressee(),
)
