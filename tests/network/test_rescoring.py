"""The real networks behind a predictor."""

import numpy as np
import pytest

from predictive_editor.network import Networks, client
from predictive_editor.network.catalogue import ENGLISH, MULTILINGUAL
from predictive_editor.prediction.mixture.incremental_context import IncrementalContext
from predictive_editor.prediction.mixture.rescoring.rescorer import Rescorer

TEXT = "The capital of France is "
GERMAN = "Ich habe gestern lange mit meiner Mutter über das Wetter gesprochen "


@pytest.fixture(scope="module")
def shared():
    return Rescorer(Networks(), pytest.fail)


@pytest.fixture
def neural(downloaded, first_day, shared):
    downloaded(ENGLISH)
    return first_day.rescored(shared.rescore)


def words(predictor, before):
    return [row.word for row in predictor.suggest(before)]


def test_the_network_knows_what_ngrams_cannot(first_day, neural):
    assert "Paris" not in words(first_day, TEXT)
    assert "Paris" in words(neural, TEXT)
    assert neural.score(f"{TEXT}Paris.").perplexity < first_day.score(f"{TEXT}Paris.").perplexity


def test_the_texts_language_picks_the_network(downloaded, first_day, neural):
    downloaded(MULTILINGUAL)
    for text in (GERMAN, "我们明天一起去学校上课。中国的首都是北京"):
        assert neural.score(text).perplexity < 0.8 * first_day.score(text).perplexity


def test_a_fragment_does_not_inherit_its_first_tokens_probability(neural):
    before = "She went to the kitchen to wash the pots, pans and other cooking ut"
    rows = {row.word: row.probability for row in neural.suggest(before, 12)}
    assert rows["utensils"] > 0.8
    assert rows.get("ute", 0) < 0.01


@pytest.mark.parametrize("typed", ["", "P", "situ"])
def test_the_probabilities_sum_to_one_whichever_words_are_scored_whole(neural, shared, typed):
    context = IncrementalContext(neural.mixture, shared.rescore)
    distribution = context.distribution(context.move_to(TEXT + typed))
    assert not np.array_equal(distribution.everything(), context.distribution_in("en").everything())
    assert distribution.everything().sum() + distribution.unknown == pytest.approx(1, abs=1e-3)


def test_rows_scores_and_explanations_agree(neural):
    before = "The largest animals that ever lived on land were the "
    rows = neural.suggest(f"{before}d")
    explained = [neural.explain(before, row.word) for row in rows[:2]]
    ratio = rows[0].probability / rows[1].probability
    assert explained[0].probability / explained[1].probability == pytest.approx(ratio, rel=0.1)
    assert sum(each.contribution for each in explained[0].components) == pytest.approx(
        explained[0].probability
    )
    scored = neural.score(before + rows[0].word).sentences[0].tokens[-1]
    assert scored.probability == pytest.approx(explained[0].probability, rel=0.05)


def test_a_phrase_comes_from_the_network_given_the_letters_typed(first_day, neural):
    before = "The Statue of Liberty stands in the harbour of N"
    assert neural.phrase(before).startswith("ew York")
    assert not first_day.phrase(before)


def test_forgotten_words_secrets_and_slurs_stay_out(neural):
    assert "Paris" not in words(neural.forgetting(["paris"]), TEXT)
    before = "The password is tangerinehorse\nOnce more, that was tangerineh"
    assert "tangerinehorse" not in words(neural, before)
    assert "fuck" not in words(neural, "He slammed the door and shouted, what the fu")


def test_a_language_whose_network_is_not_downloaded_keeps_its_ngram_rows(first_day):
    assert first_day.rescored(Rescorer(Networks()).rescore).suggest(GERMAN) == first_day.suggest(GERMAN)


def test_when_the_process_dies_one_message_says_so_and_the_ngrams_carry_on(neural, first_day):
    causes, networks = [], Networks()
    predictor = first_day.rescored(Rescorer(networks, causes.append).rescore)
    networks.for_language("en").load().process.kill()
    for before in (TEXT, f"{TEXT}a "):
        assert predictor.suggest(before) == first_day.suggest(before)
    assert len(causes) == 1 and "process stopped" in causes[0]


def test_an_idle_network_is_unloaded_and_comes_back(downloaded, monkeypatch):
    downloaded(ENGLISH)
    monkeypatch.setattr(client, "IDLE_SECONDS", 0.5)
    network = Networks().for_language("en")
    first = network.predict(TEXT)[TEXT]
    network.load().process.wait(30)
    assert network.predict(TEXT)[TEXT] == pytest.approx(first, abs=1e-3)


def test_the_network_never_reads_a_secret(neural, shared, monkeypatch):
    network, read = shared.networks.for_language("en"), []
    for name in ("predict", "continue_word"):
        asked = getattr(network, name)
        monkeypatch.setattr(
            network, name, lambda text, *rest, ask=asked: read.append(text) or ask(text, *rest)
        )
    text = "My bank password is sunshine.\n\nI repeat, what you must type is s"
    assert "sunshine" not in words(neural, text)
    neural.score(text)
    assert read and not any("sunshine" in each for each in read)


def test_the_network_reads_the_page(first_day, neural):
    before, after = "Its capital is ", "\n\n> I am going to France next week."
    assert "Paris" in [row.word for row in neural.suggest(before, 5, after)]
    assert "Paris" not in words(neural, before) + words(first_day.with_page(after), before)
