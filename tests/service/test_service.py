"""The service, on a background that runs nothing until the test says so."""

import json
from types import SimpleNamespace

import pytest

from predictive_editor import Predictor
from predictive_editor.errors import UserError
from predictive_editor.library import Library
from predictive_editor.network import Networks
from predictive_editor.prediction.mixture.rescoring.rescorer import Rescorer
from predictive_editor.progress import no_progress
from predictive_editor.service import Change, Document, PredictionService
from predictive_editor.service.tasks import Task


class FrontEnd:
    def __init__(self):
        self.waiting, self.changes, self.problems = [], [], []
        self.service = PredictionService(self.background, self.problems.append, self.changes.append)

    def background(self, work, _report, then):
        self.waiting.append((work, then))

    def finish(self):
        while self.waiting:
            work, then = self.waiting.pop(0)
            work(no_progress)
            then()

    def words(self, document, before):
        self.service.follow()
        self.finish()
        document.attend(before)
        self.finish()
        return [row.word for row in document.rows(before)]


@pytest.fixture
def front():
    return FrontEnd()


def test_rows_never_wait_and_the_service_says_when_it_has_them(front):
    document = Document(front.service)
    front.service.follow()
    assert document.rows("Thank ") == [] and document.check("Thank") is None
    front.finish()
    assert Change.PREDICTOR in front.changes
    german = "Ich habe gestern lange mit meiner Mutter über das Wet"
    assert document.rows(german) == [] and document.rows(german + "t") == []
    assert len(front.waiting) == 1  # the second key does not start the loading again
    front.finish()
    assert front.changes[-1] is Change.ROWS and document.rows(german)[0].word == "Wetter"


def test_it_follows_the_model_the_forgotten_words_and_the_snippets(front, write):
    document, library = Document(front.service), Library()
    assert "Grimblewort" not in front.words(document, "Ask Grim")
    library.add([write("a.txt", "Ask Grimblewort.\n\nThank Grimblewort.\n\nCall Grimblewort.")])
    library.train()
    assert "Grimblewort" in front.words(document, "Ask Grim")
    library.forget("Grimblewort")
    assert "Grimblewort" not in front.words(document, "Ask Grim")
    front.service.snippets.add("Grimsby Docks")
    assert "Grimsby Docks" in front.words(document, "Ask Grim")
    front.changes.clear()
    front.service.follow()
    assert not front.waiting and not front.changes


def test_damaged_snippets_are_reported_and_hold_up_no_other_change(front, write, home):
    document, library = Document(front.service), Library()
    (home / "snippets.json").write_text("{", encoding="utf-8")
    assert "you" in front.words(document, "Thank ")
    assert ["damaged" in str(problem) for problem in front.problems] == [True]
    library.add([write("a.txt", "Ask Grimblewort.\n\nThank Grimblewort.\n\nCall Grimblewort.")])
    library.train()
    assert "Grimblewort" in front.words(document, "Ask Grim")
    library.forget("Grimblewort")
    assert "Grimblewort" not in front.words(document, "Ask Grim")


def test_a_language_that_fails_to_load_is_reported_once(front, monkeypatch):
    def fail(*_):
        raise UserError("the disk is full")

    front.service.follow()
    front.finish()
    monkeypatch.setattr(Predictor, "is_ready_in", lambda *_: False)
    monkeypatch.setattr(Predictor, "prepare", fail)
    document = Document(front.service)
    assert front.words(document, "Thank ") == front.words(document, "Thank y") == []
    assert [*map(str, front.problems)] == ["the disk is full"]


def test_a_language_that_fails_to_load_keeps_no_old_model_in_use(front, write, monkeypatch):
    def fail(_predictor, before, _progress):
        if before:  # the caret's language, and not the one that a model opens with
            raise OSError("the disk is full")

    document, library = Document(front.service), Library()
    library.add([path := write("a.txt", "Ask Grimblewort.")])
    library.train()
    front.words(document, "Ask Grim")
    assert front.service.predictor.word_count
    monkeypatch.setattr(Predictor, "prepare", fail)
    library.remove(path)
    library.train()
    front.service.follow()
    front.finish()
    assert not front.service.predictor.word_count


def test_networks_are_on_unless_switched_off_and_fetch_nothing(front, home):
    front.words(Document(front.service), "Thank ")
    assert front.service.catching_up.networks.for_language("en") is None
    (home / "settings.json").write_text(json.dumps({"version": 1, "neural.enabled": False}), encoding="utf-8")
    front.service.follow()
    assert front.service.catching_up.networks is None


def test_only_the_newest_work_of_a_task_counts(front):
    results, busy = [], []
    task = Task(front.background, front.problems.append)
    task.on_busy_changed = busy.append
    for number in range(3):
        task.run(lambda _, number=number: number, results.append)
    front.finish()
    assert (results, busy) == ([2], [True, False])


def test_marks_show_at_once_and_the_network_vetoes_them_when_no_rows_need_it(front, monkeypatch):
    order, text = [], "I got a letter form my freind."
    network = SimpleNamespace(title="A network", is_causal=True)
    network.score_endings = lambda _, endings, __: order.append("marks") or [0] + [-30] * (len(endings) - 1)
    monkeypatch.setattr(Networks, "for_language", lambda *_: network)
    monkeypatch.setattr(Rescorer, "rescore", lambda *_: order.append("rows"))
    document = Document(front.service)
    front.service.follow()
    front.finish()

    def marked():
        check = document.check(text)
        words = [text[start:end] for start, end, _ in check.marks(0, len(text), no_progress)]
        document.confirm(check)
        return words

    assert marked() == ["form", "freind"] and document.check(text).word_at(16)[1] and order == []
    document.attend(text)
    front.finish()
    assert "rows" in order and "rows" not in order[order.index("marks") :]
    assert front.changes[-1] is Change.MARKS
    assert marked() == ["freind"] and not front.waiting and not front.problems


def test_a_document_draws_on_the_message_that_it_answers(front):
    document = Document(front.service)
    document.answering = "Hi Tom,\n\nCan you come?\n\nThanks,\nPriyanka"
    assert front.words(document, "Hi ")[0] == "Priyanka"
    assert document.attend("Hi ") is document.attend("Hi P")  # or the network would be asked anew
    document.answering = ""
    assert "Priyanka" not in front.words(document, "Hi ")
