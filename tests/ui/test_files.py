import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from predictive_editor.editing import limits

# Types into a titled and an untitled tab, and dies once both have a draft.
KILLED_WINDOW = """
import sys
from pathlib import Path
import psutil
from predictive_editor.ui.launch import start_application
application = start_application()
from predictive_editor.ui.window import Window
window = Window()
window.restore([Path(sys.argv[1])])
window.workspace.editor.insertPlainText("new ")
window.tabs.add().insertPlainText("never saved")
while len(list(Path(sys.argv[2]).glob("drafts/*.draft"))) < 2:
    application.processEvents()
psutil.Process().kill()  # on Windows, os._exit would run the destructors of Qt
"""


@pytest.fixture
def opened(user, write, choose):
    def open_file(data, name="a.txt"):
        path = choose(write(name, data))
        user.press("Ctrl+O")
        return path

    return open_file


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("a\u00a0b\u2028c\r\nd\ne\rno final newline", "utf-8"),
        ("with a mark\r\n", "utf-8-sig"),
        ("wide 🎉\r\n\r\n", "utf-16"),
        ("Größe ändern, für später\r\n", "cp1252"),
    ],
)
def test_saving_changes_only_the_edited_bytes(user, opened, text, encoding):
    path = opened(text.encode(encoding))
    user.type("x")
    user.press("Ctrl+S")
    assert path.read_bytes() == f"x{text}".encode(encoding)
    assert user.window.windowTitle().startswith("a.txt") and not user.window.isWindowModified()


def test_copy_keeps_unusual_spaces(user, opened):
    opened("a\u00a0b")
    user.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == "a\u00a0b"
    QApplication.clipboard().clear()


def test_utf8_is_offered_for_what_the_encoding_lacks(user, opened, answer):
    path = opened(original := "Größe ändern, für später".encode("cp1252"))
    user.type("🎉")
    answer("Cancel")
    user.press("Ctrl+S")
    assert path.read_bytes() == original
    answer("Save as UTF-8")
    user.press("Ctrl+S")
    assert path.read_text("utf-8") == "🎉Größe ändern, für später"


def test_a_file_can_be_reopened_in_another_encoding(user, opened):
    opened("é".encode())
    user.window.files.reload(user.editor, "cp1252")
    assert user.editor.toPlainText() == "Ã©"


def test_closing_with_unsaved_text_asks(user, answer, choose, tmp_path):
    user.type("precious")
    answer("Cancel")
    assert not user.window.close()
    answer("Save")
    choose(tmp_path / "kept.txt")
    assert user.window.close()
    assert (tmp_path / "kept.txt").read_text() == "precious"


def test_an_outside_change_is_noticed_before_overwriting(user, opened, answer):
    path = opened("old")
    user.type("x")
    path.write_text("theirs")
    asked = answer("Cancel")
    user.press("Ctrl+S")
    assert "another program" in asked[0]
    assert path.read_text() == "theirs"
    user.wait_for(lambda: "another program" in user.banners)


def test_a_failed_save_says_why_and_keeps_the_text(user, choose, tmp_path):
    user.type("precious")
    choose(tmp_path / "gone" / "a.txt")
    user.press("Ctrl+S")
    assert "a.txt" in user.banners
    assert (user.text, user.editor.is_modified) == ("precious|", True)


def test_unsaved_text_comes_back_after_a_kill_to_one_window_only(launch, first_day, write, home):
    path = write("a.txt", "old")
    subprocess.run([sys.executable, "-c", KILLED_WINDOW, path, home], timeout=120)
    first, second = launch(first_day), launch(first_day)
    assert sorted(editor.toPlainText() for editor in first.window.tabs) == ["never saved", "new old"]
    # The second reopens the saved file, if the session has been stored by then.
    assert [editor.toPlainText() for editor in second.window.tabs] in ([""], ["old"])
    assert path.read_text() == "old"


def test_an_unexpected_exception_shows_and_keeps_the_text(user, home):
    user.type("precious")
    user.window.report_bug(KeyError, KeyError("oops"), None)
    assert "oops" in user.banners
    assert [draft.read_bytes().endswith(b"precious") for draft in home.glob("drafts/*.draft")] == [True]


def test_the_last_files_reopen_with_their_carets(user, opened, launch, first_day):
    opened("one two")
    user.press("Ctrl+Right")
    user.window.close()
    assert launch(first_day).text == "one |two"


def test_a_formatted_document_opens_as_a_copy(user, opened):
    opened(r"{\rtf1\ansi Some words\par}", "a.rtf")
    user.wait_for(lambda: "Some words" in user.text)
    assert user.editor.path is None


def test_a_line_past_the_limit_is_refused(user, opened):
    opened("word " * limits.LINE_CHARACTERS)
    assert "limit of 100,000 characters" in user.banners
    assert user.text == "|"


def test_a_dropped_file_opens(user, write):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(write("a.txt", "dropped"))])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    assert user.text == "|dropped"


@pytest.mark.skipif(os.name != "posix", reason="Windows forbids such names")
def test_markup_in_a_name_shows_as_typed(user, opened):
    opened("text", "<b>R&D.txt")
    opened(bytes(100), "<img src=x>.txt")
    assert user.window.tabs.bar.tabText(0) == "<b>R&&D.txt"
    assert "&lt;b&gt;R&amp;D" in user.window.tabs.bar.tabToolTip(0)
    labels = [label for label in user.window.findChildren(QLabel) if "<img" in label.text()]
    assert [label.textFormat() for label in labels] == [Qt.PlainText]


@pytest.mark.parametrize(("text", "suffix"), [("plain words", ".txt"), ("some **bold** words", ".md")])
def test_a_new_text_is_proposed_as_markdown_if_it_has_markup(user, monkeypatch, text, suffix):
    proposed = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *given: proposed.append(given[2]) or ("", ""))
    user.editor.insertPlainText(text)
    user.press("Ctrl+S")
    assert proposed[0].endswith(suffix)
