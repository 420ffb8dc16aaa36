"""The quick page, opened from a running editor."""

import os
import time

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from predictive_editor.library import Library
from predictive_editor.storage.settings import SETTINGS_FILE
from predictive_editor.ui import quick
from predictive_editor.ui.editing.appearance import FONT_SIZE
from predictive_editor.ui.quick import host as hosting
from predictive_editor.ui.quick.answering import LONGEST_MAIL
from predictive_editor.ui.quick.in_editor import InEditor
from predictive_editor.ui.quick.last_sent import LastSent
from predictive_editor.ui.sending.sending import FOLDER
from predictive_editor.ui.settings import Settings
from predictive_editor.ui.shell.theme import THEME
from tests.ui.user import User

SEND, ANSWER = "Ctrl+Shift+Return", "Ctrl+Shift+R"


class Writer(User):
    """The user of the page, beside `main`, who is the user of the main window."""

    def __init__(self, qtbot, main):
        self.main, self.host = main, main.find(InEditor).host
        self.open()
        super().__init__(qtbot, self.host.page)

    def open(self):
        self.main.pick("Quick page")
        self.main.wait_for(lambda: self.host.is_serving and self.host.page.isActiveWindow())

    def send(self):
        self.press(SEND)
        self.wait_for(self.window.isHidden)

    @property
    def labels(self):
        return [label.text() for label in self.window.findChildren(QLabel) if label.isVisible()]

    @property
    def remark(self):
        return self.window.statusBar().currentMessage()


@pytest.fixture
def start(launch, first_day, qtbot, monkeypatch):
    monkeypatch.setattr(hosting, "system_desktop", lambda: None)
    QApplication.clipboard().setText("before")

    def start_editor(predictor=first_day):
        main = launch(predictor)
        quick.install(main.workspace)
        return Writer(qtbot, main)

    yield start_editor
    QApplication.clipboard().clear()


@pytest.fixture
def writer(start):
    return start()


def stored(home):
    return b"".join(path.read_bytes() for path in home.rglob("*.*") if path.suffix != ".lock")


def test_a_message_is_written_with_suggestions_and_left_on_the_clipboard(start, learn):
    writer = start(learn("Warm regards from Reykjavik."))
    assert writer.window.focusWidget() is writer.editor
    assert {"Ctrl+Shift+Enter", "Ctrl+Shift+R", "Esc"} <= {*writer.labels}
    writer.type("Warm regards from Rey")
    writer.press("Tab")
    writer.type("é😀")
    writer.send()
    assert QApplication.clipboard().text() == "Warm regards from Reykjavik é😀"
    assert writer.host.notice.isVisible()
    assert writer.host.notice.text().startswith("Your text is on the clipboard.")
    assert (writer.text, writer.main.text) == ("|", "|")


def test_on_wayland_the_page_itself_says_where_the_text_is(writer, monkeypatch):
    monkeypatch.setattr(hosting, "_is_wayland", lambda: True)
    writer.type("Yes")
    writer.send()
    assert writer.editor.placeholderText().startswith("Your text is on the clipboard.")
    assert writer.host.notice.isHidden()
    writer.open()
    assert writer.editor.placeholderText() == ""


def test_it_shares_the_editors_model_and_settings(writer):
    assert writer.workspace.service is writer.main.workspace.service
    light = writer.window.styleSheet()
    writer.main.workspace.settings.set(THEME, "dark")
    assert writer.window.styleSheet() != light
    writer.main.workspace.settings.set(THEME, "light")


def test_the_page_grows_with_the_type_and_otherwise_keeps_the_users_size(writer):
    usual = writer.window.height()
    writer.window.resize(650, 333)
    writer.press("Esc")
    writer.open()
    assert writer.window.height() == 333
    writer.press("Esc")
    writer.workspace.settings.set(FONT_SIZE, 18)
    writer.open()
    assert writer.window.height() > usual * 1.3
    assert writer.window.screen().availableGeometry().contains(writer.window.geometry())


def test_an_enter_that_is_held_after_sending_reaches_neither_the_page_nor_the_next_program(writer):
    window, enter, plain = writer.window.windowHandle(), Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier
    writer.type("Yes")
    QTest.keyPress(window, enter, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    QTest.keyRelease(window, Qt.Key.Key_Control)
    QTest.keyRelease(window, Qt.Key.Key_Shift)
    assert QApplication.clipboard().text() == "Yes"
    QApplication.sendEvent(writer.editor, QFocusEvent(QEvent.Type.FocusOut))  # it can overtake the repeats
    for is_marked in (True, True, False, False):
        for kind in (QEvent.Type.KeyRelease, QEvent.Type.KeyPress):
            QApplication.sendEvent(window, QKeyEvent(kind, enter, plain, "\r", autorep=is_marked))
        QTest.qWait(20)
    assert (writer.text, writer.window.isVisible()) == ("|", True)
    QTest.keyRelease(window, enter)
    writer.wait_for(writer.window.isHidden)
    writer.open()
    writer.press("Ctrl+Z", "Return")
    assert writer.text == "Yes\n|"


def test_a_misspelling_is_marked(writer):
    writer.type("We recieved it. ")
    marks = writer.wait_for(writer.editor.extraSelections)
    assert [mark.cursor.selectedText() for mark in marks] == ["recieved"]


def test_comments_do_not_go_out(writer):
    writer.type("<!-- too blunt? -->")
    writer.press(SEND)
    assert (writer.remark, QApplication.clipboard().text()) == ("There is no text to send", "before")
    writer.type("No, **thanks**.")
    writer.send()
    data = QApplication.clipboard().mimeData()
    assert "<strong>thanks</strong>" in data.html()
    assert "blunt" not in data.html() + data.text()


def test_esc_closes_at_once_and_keeps_the_draft(writer):
    writer.type("Dear Ana, th")
    assert writer.rows
    writer.press("Esc")
    assert writer.window.isHidden()
    assert QApplication.clipboard().text() == "before"
    writer.open()
    assert writer.text == "Dear Ana, th|"


def test_esc_in_the_list_only_leaves_it(writer):
    writer.type("Dear Ana, th")
    writer.press("Alt+Down", "Esc")
    assert writer.window.isVisible()
    assert not writer.rows


def test_the_draft_outlasts_the_editor_until_it_is_sent(start):
    first = start()
    first.type("Half a thought")
    first.main.window.close()
    assert first.window.isHidden()
    second = start()
    assert (second.text, second.banners, second.main.text) == ("Half a thought|", "", "|")
    second.send()
    second.main.window.close()
    assert start().text == "|"


def test_nothing_closes_over_a_draft_that_cannot_be_kept(writer, home):
    (home / "quick/drafts").touch()
    writer.type("Precious")
    writer.press("Esc")
    assert "cannot be kept" in writer.remark
    assert "send it soon" in writer.banners
    assert not writer.window.close()
    assert not writer.main.window.close()
    assert writer.window.isVisible()
    (home / "quick/drafts").unlink()
    assert writer.main.window.close()
    assert b"Precious" in stored(home)


def test_undo_brings_back_what_was_sent_even_after_a_restart(start):
    first = start()
    first.type("See you <!-- or not --> soon")
    first.send()
    first.main.window.close()
    second = start()
    assert "Ctrl+Z" in second.labels
    second.press("Ctrl+Z")
    assert second.text == "See you <!-- or not --> soon|"
    assert "Ctrl+Z" not in second.labels


def test_bringing_back_replaces_no_new_text(writer):
    writer.type("First")
    writer.send()
    writer.open()
    writer.type("Second")
    writer.pick("Bring back the last message")
    assert writer.text == "Second\n\nFirst|"


def test_the_last_message_goes_after_an_hour_and_with_the_profile(writer, home):
    writer.type("Zanzibar")
    writer.send()
    Library().erase()
    assert b"Zanzibar" not in stored(home)
    LastSent(home / "quick").store("Zanzibar")
    os.utime(home / "quick/sent.txt", (time.time() - 3601,) * 2)
    writer.wait_for(lambda: not (home / "quick/sent.txt").exists())


def test_the_page_is_not_cleared_if_the_message_cannot_be_kept(writer, home):
    (home / "quick/sent.txt").mkdir()
    writer.type("Precious")
    writer.press(SEND)
    assert "Copied, but not cleared" in writer.banners
    assert writer.text == "Precious|"


def test_a_message_joins_those_that_the_user_keeps(writer, tmp_path, qtbot):
    writer.workspace.settings.set(FOLDER, str(tmp_path / "messages"))
    writer.type("For the library")
    with qtbot.waitSignal(writer.main.workspace.saved):
        writer.send()
    assert [path.read_text() for path in (tmp_path / "messages").iterdir()] == ["For the library"]


def test_no_message_is_kept_once_another_editor_was_told_not_to(writer, tmp_path, home):
    writer.workspace.settings.set(FOLDER, str(tmp_path / "messages"))
    Settings(home / SETTINGS_FILE).set(FOLDER, "")
    writer.type("Private")
    writer.send()
    assert not (tmp_path / "messages").exists()


def test_the_mail_being_answered_informs_the_rows_and_is_neither_sent_nor_stored(writer, home):
    QApplication.clipboard().setText("<b>Hi</b>,\r\ncan we meet in Quarnberg? Quarnberg is near.")
    writer.type("Let us meet in Qua")
    assert "Quarnberg" not in writer.rows
    writer.press(ANSWER, "Backspace")
    writer.type("a")
    writer.wait_for(lambda: "Quarnberg" in writer.rows)
    assert "Answering" in writer.labels
    assert any(label.startswith("<b>Hi</b>, can we") for label in writer.labels)
    assert writer.main.workspace.document.answering == ""
    writer.press("Esc")
    assert b"Let us meet" in stored(home)
    assert b"Quarnberg" not in stored(home)
    writer.open()
    assert "Answering" in writer.labels
    writer.send()
    assert QApplication.clipboard().text() == "Let us meet in Qua"
    assert b"Quarnberg" not in stored(home)
    assert writer.workspace.document.answering == ""


def test_the_same_key_drops_the_mail(writer):
    writer.press(ANSWER)
    assert writer.workspace.document.answering == "before"
    writer.press(ANSWER)
    assert writer.workspace.document.answering == ""
    assert "Answering" not in writer.labels


@pytest.mark.parametrize(("length", "said"), [(0, "holds no text"), (LONGEST_MAIL + 1, "over the limit")])
def test_a_clipboard_that_is_no_mail_is_refused(writer, length, said):
    QApplication.clipboard().setText("a" * length)
    writer.press(ANSWER)
    assert said in writer.remark
    assert "Answering" not in writer.labels
