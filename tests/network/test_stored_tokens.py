"""A language's tokens are looked up once, and never wrongly reused."""

import numpy as np
import pytest

from predictive_editor import Predictor
from predictive_editor.network.catalogue import MULTILINGUAL
from predictive_editor.network.client import MOST_TOKENS, WORD_END
from predictive_editor.network.stored_tokens import stored_tokens
from predictive_editor.prediction.mixture.incremental_context import IncrementalContext
from predictive_editor.prediction.mixture.rescoring.word_tokens import WordTokeniser
from predictive_editor.progress import no_progress

WORDS = ["Haus", "und"]


class CountingNetwork:
    """A word's only token is its length, counting its space."""

    is_causal = True

    def __init__(self, name=MULTILINGUAL.name):
        self.name, self.asked = name, []

    def tokenise(self, words, after_space, progress):
        self.asked += words
        rows = np.full((len(words), MOST_TOKENS), WORD_END, np.int32)
        rows[:, 0] = [len(word) + after_space for word in words]
        return rows


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setattr("predictive_editor.network.catalogue.cache_folder", lambda: tmp_path)
    MULTILINGUAL.folder.mkdir(parents=True)
    return MULTILINGUAL.folder


def firsts(network, words=WORDS, after_space=True, language="de"):
    return stored_tokens(network, language, words, after_space, no_progress)[:, 0].tolist()


def test_each_language_and_spacing_is_looked_up_once(folder):
    network = CountingNetwork()
    for _ in range(2):
        assert firsts(network) == [5, 4]
        assert firsts(network, after_space=False) == [4, 3]
        assert firsts(network, ["maison"], language="fr") == [7]
    assert network.asked == [*WORDS, *WORDS, "maison"]


def test_other_words_do_not_get_the_stored_tokens(folder):
    firsts(CountingNetwork())
    assert firsts(CountingNetwork(), WORDS[::-1]) == [4, 5]


def test_a_damaged_file_is_replaced(folder):
    firsts(network := CountingNetwork())
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    for damaged in (b"", whole[:-40], whole[:-64] + bytes(64)):
        path.write_bytes(damaged)
        assert firsts(network) == [5, 4] and path.read_bytes() == whole


def test_a_folder_that_cannot_be_written_is_no_error(folder):
    folder.rmdir()
    folder.write_bytes(b"")
    assert firsts(CountingNetwork()) == [5, 4]


def test_a_model_outside_the_catalogue_is_asked_each_time(folder):
    network = CountingNetwork("my/model")
    assert firsts(network) == firsts(network) and network.asked == WORDS * 2


def test_a_later_start_looks_up_only_the_users_words_and_never_stores_them(folder, first_day, tmp_path):
    def start(predictor):
        context = IncrementalContext(predictor.mixture)
        context.move_to("It is ")
        cache, network = context.distribution_in("en").cache, CountingNetwork()
        return WordTokeniser(network, True).tokens(cache, no_progress).listed.rows, network.asked

    (document := tmp_path / "a.txt").write_text("We saw the zorblatt. It was the zorblatt that we had seen.")
    learned = Predictor.from_documents([document])
    rows, _ = start(learned)
    (path,) = folder.iterdir()
    stored = path.read_bytes()
    again, asked = start(learned)
    assert np.array_equal(again, rows) and "zorblatt" in asked and len(asked) < 100
    path.unlink()
    start(first_day)
    assert path.read_bytes() == stored
