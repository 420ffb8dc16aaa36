"""The multilingual network's short cuts: kept blocks, a shortlist, and borrowed masks."""

import numpy as np
import pytest

from predictive_editor.network import PretrainedNetwork
from predictive_editor.network.catalogue import MULTILINGUAL
from predictive_editor.network.client import WORD_END, Fork
from predictive_editor.network.shortlist import Shortlist
from predictive_editor.network.threads import thread_count

TEXT = (
    "Am Morgen gingen wir lange am Fluss entlang, bis der Regen kam. Im Dorf fanden wir ein Gasthaus, in "
    "dem ein Feuer brannte. Der Wirt brachte uns Brot und Suppe und fragte, woher wir kämen. Als es dunkel "
    "wurde, fuhren wir mit dem letzten Zug in die Stadt, und ich rief meine Mutter an. Vielen Dank für Ihre "
)
HEADS = [TEXT[: at + 1] for at, character in enumerate(TEXT) if character == " "]
WORDS = ["Hilfe", "Aufmerksamkeit", "und", "Zeit", "Gastfreundschaft", "Unterstützung", "der"]


@pytest.fixture(scope="module")
def shared():
    return PretrainedNetwork(MULTILINGUAL.name)


@pytest.fixture
def network(downloaded, shared):
    downloaded(MULTILINGUAL)
    return shared


@pytest.fixture
def shortlist(network):
    rows = network.tokenise(WORDS + TEXT.split(), after_space=True)
    return Shortlist.of(rows[rows != WORD_END])


def predict(network, text, shortlist):
    return network.predict(text, shortlist=shortlist)[text]


def test_a_shortlist_keeps_apart_the_tokens_that_it_does_not_list():
    shortlist = Shortlist.of(np.array([9, 2, 9, 16])).including(np.array([40, 2, 0, 40, 16]))
    assert shortlist.others == (0, 40) and shortlist.tokens.tolist() == [2, 9, 16, 0, 40]


def test_an_answer_does_not_depend_on_what_was_asked_before(network, shortlist):
    forwards = []
    for head in HEADS[-12:]:
        forwards.append(predict(network, head, shortlist))
        network.renew(head)
    predict(network, "Etwas ganz anderes, das mit dem Fluss und dem Regen nichts zu tun hat, ist ", shortlist)
    for head, row in zip(HEADS[:-13:-1], reversed(forwards), strict=True):
        assert np.array_equal(predict(network, head, shortlist), row)


def test_a_word_reads_few_tokens_and_pauses_take_most_of_the_rest(network, shortlist):
    predict(network, HEADS[19], shortlist)
    network.renew(HEADS[19])
    waited_for, start = [], network.tokens_read
    for head in HEADS[20:]:
        before = network.tokens_read
        predict(network, head, shortlist)
        waited_for.append(network.tokens_read - before)
        network.renew(head)
    assert max(waited_for) <= 16  # ten newer tokens, five masks and the end
    assert (network.tokens_read - start) / len(waited_for) < 20


def test_the_older_tokens_still_count(network):
    names = ["Hamburg", "Dresden"]
    firsts = network.tokenise(names, after_space=True)[:, 0]
    for name, first in zip(names, firsts, strict=True):
        text = f"Ich wohne in {name}. Es war schön, und wir gingen am Fluss entlang bis zum Abend. Ich liebe "
        assert firsts[predict(network, text, Shortlist.of(firsts))[firsts].argmax()] == first


@pytest.mark.parametrize(("text", "words"), [(TEXT, WORDS), ("中国的首都是", list("北上南一的"))])
def test_a_shortlist_keeps_the_proportions_of_the_whole_vocabulary(network, text, words):
    firsts = network.tokenise(words, network.follows_space(text))[:, 0]
    whole = predict(network, text, None)[firsts]
    short = predict(network, text, Shortlist.of(firsts[:2]).including(firsts))[firsts]
    assert short / short.sum() == pytest.approx(whole / whole.sum(), rel=0.01)


def test_a_fork_gets_the_same_answer_alone_as_among_others(network, shortlist):
    rows = network.tokenise(["Gastfreundschaft", "Hilfe"], after_space=True).tolist()
    forks = [
        Fork((rows[0][0],), [rows[0][1]]),
        Fork(tuple(rows[0][:2]), [rows[0][2]]),
        Fork((rows[1][0],), []),
    ]
    together = network.continue_word(TEXT, forks, shortlist=shortlist)
    for fork, chances in zip(forks, together, strict=True):
        assert network.continue_word(TEXT, [fork], shortlist=shortlist)[0] == pytest.approx(chances, abs=0.03)
    assert together[1][0] > 0.5 and together[2][-1] > 0.9  # "schaft" follows, and "Hilfe" ends


@pytest.mark.parametrize(
    ("cores", "threads", "used"), [(1, 1, 1), (2, 2, 1), (2, 4, 2), (6, 6, 5), (16, 32, 8), (None, None, 1)]
)
def test_it_uses_the_cores_and_leaves_a_thread_for_typing(monkeypatch, cores, threads, used):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr("psutil.cpu_count", lambda logical=True: threads if logical else cores)
    assert thread_count(most=8) == used
