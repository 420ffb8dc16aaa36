import json
import threading

import pytest
from PySide6.QtCore import Qt

from predictive_editor.prediction.general import store
from predictive_editor.ui.inspector.perplexity import PerplexityPanel
from predictive_editor.ui.inspector.scoring import Scoring
from predictive_editor.ui.language.dialogs import DocumentDialog, WrittenDialog
from predictive_editor.ui.language.indicator import Indicator
from predictive_editor.ui.language.menu import LanguageMenu

GERMAN = "Wir haben heute keine Zeit und kommen erst am Freitag "


def shows(user, text):
    return user.wait_for(lambda: user.find(Indicator).text() == text)


def pick(user, title):
    user.find(LanguageMenu).aboutToShow.emit()
    user.pick(title)


def fix(user, code):
    pick(user, "Another language…")
    dialog = user.find(DocumentDialog)
    dialog.list.setCurrentItem(dialog.items[code])
    dialog.accept()
    user.press()  # which brings the window to the front again


def test_the_status_bar_follows_the_caret(launch):
    user = launch()
    assert shows(user, "English")
    user.type(GERMAN)
    assert shows(user, "Deutsch")
    user.press("Ctrl+Home")
    assert shows(user, "Deutsch")  # with nothing before the caret, the page tells
    user.type("We are going to the station with them this evening. ")
    assert shows(user, "English")
    user.press("Ctrl+End")
    pick(user, "This document is in German")
    user.press("Ctrl+Home")
    assert shows(user, "Deutsch (fixed)")


def test_a_fixed_language_holds_for_its_own_tab(launch):
    user = launch()
    fix(user, "de")
    assert shows(user, "Deutsch (fixed)")
    user.type("Gest")
    assert "Gestern" in user.rows
    user.press("Ctrl+N")
    assert shows(user, "English")
    user.type("Gest")
    assert "Gestern" not in user.rows
    user.window.tabs.step(-1)
    assert shows(user, "Deutsch (fixed)")
    pick(user, "Detect the language")
    user.press("Ctrl+Home")
    assert shows(user, "English")


def test_a_file_keeps_its_language_from_launch_to_launch(launch, choose, tmp_path):
    user, path = launch(), choose(tmp_path / "brief.txt")
    fix(user, "de")
    user.type("Hallo")
    user.press("Ctrl+S")
    user.wait_for(path.exists)
    assert shows(launch(paths=[path]), "Deutsch (fixed)")


def test_a_learned_file_is_scored_in_its_fixed_language(launch, write):
    user, path = launch(), write("brief.txt", GERMAN)
    user.workspace.open_file(path)
    user.pick("Learn from this document")
    scoring = user.workspace.findChild(Scoring)
    detected = user.wait_for(lambda: scoring.latest and scoring.latest.model.texts and scoring.latest)
    fix(user, "es")
    assert user.wait_for(lambda: scoring.latest.score.perplexity > 3 * detected.score.perplexity)


def test_detection_keeps_to_the_ticked_languages(launch):
    user = launch()
    pick(user, "Languages that I write…")
    dialog = user.find(WrittenDialog)
    for code in ("de", "es"):
        dialog.items[code].setCheckState(Qt.CheckState.Checked)
    dialog.accept()
    user.editor.insertPlainText("Dat is een ")
    assert shows(user, "Deutsch")
    assert launch().workspace.predictor.mixture.languages == {"de", "es"}


@pytest.mark.parametrize("stored", [["xx", 3, ["de"]], "de", {"de": 1}])
def test_stored_nonsense_leaves_detection_free(launch, home, stored):
    home.mkdir()
    settings = {"version": 1, "language.written": stored, "language.files": {"": stored}}
    (home / "settings.json").write_text(json.dumps(settings))
    assert shows(launch(), "English")


def test_the_first_use_of_a_language_shows_progress_and_then_rows_and_figures(launch, monkeypatch):
    may_finish, cached = threading.Event(), store._cached

    def held_up(code, progress):
        while not may_finish.wait(0.01):
            progress("Building", 0.4)
        return cached(code, progress)

    user = launch()
    monkeypatch.setattr(store, "_cached", held_up)
    monkeypatch.setattr(store, "_loaded", {})
    user.editor.insertPlainText("Nous avons marché toute la journée et nous sommes très fatig")
    user.type("u")
    assert shows(user, "Français, preparing… 40%")
    assert not user.rows
    may_finish.set()
    assert shows(user, "Français")
    assert user.wait_for(lambda: "fatigués" in user.rows)
    assert user.wait_for(user.find(PerplexityPanel).results.isVisible)
