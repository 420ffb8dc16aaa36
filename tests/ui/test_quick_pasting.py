"""The hot key and the paste, on a desktop that stands in for Windows's."""

import os

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QLabel

from predictive_editor.errors import UserError
from predictive_editor.ui import quick
from predictive_editor.ui.quick import delivery
from predictive_editor.ui.quick import host as hosting
from predictive_editor.ui.quick.hot_key import HOT_KEY, windows_codes
from predictive_editor.ui.quick.in_editor import InEditor
from predictive_editor.ui.quick.key_dialog import KeyDialog
from predictive_editor.ui.quick.win32 import Place
from tests.ui.user import User

MAIL = Place(window=1, control=2, process=-1, title="Inbox")
CHAT = Place(window=3, control=4, process=-2, title="Chat")
PAGE = Place(window=5, control=5, process=os.getpid(), title="Quick page")
WIN_SHIFT_Q, WIN_SHIFT_J = (12, ord("Q")), (12, ord("J"))


class Desktop:
    def __init__(self):
        self.front = self.comes_forward = MAIL
        self.is_open = True
        self.ours, self.taken, self.pasted = {}, set(), []
        self.polls_with_key_down, self.is_elevated, self.on_forward = 0, False, lambda: None

    def register_hot_key(self, number, *key):
        is_free = key not in (*self.taken, *self.ours.values())
        self.ours |= {number: key} if is_free else {}
        return is_free

    def unregister_hot_key(self, number):
        del self.ours[number]

    def place(self):
        return self.front

    def exists(self, _place):
        return self.is_open

    def bring_forward(self, _place):
        assert self.polls_with_key_down <= 0
        self.front = self.comes_forward
        self.on_forward()

    def takes_our_keys(self, _place):
        return not self.is_elevated

    def is_key_held(self):
        self.polls_with_key_down -= 1
        return self.polls_with_key_down > 0

    def press_paste(self):
        self.pasted.append((self.front, QApplication.clipboard().text()))
        return True


@pytest.fixture
def desktop(monkeypatch, qapp):
    desktop = Desktop()
    monkeypatch.setattr(hosting, "system_desktop", lambda: desktop)
    monkeypatch.setattr(delivery, "_POLL_MILLISECONDS", 0)
    yield desktop
    QApplication.clipboard().clear()


@pytest.fixture
def host(user, desktop):
    quick.install(user.workspace)
    return user.find(InEditor).host


@pytest.fixture
def writer(host, desktop, qtbot):
    """The hot key has been pressed in the mail program, and a word typed."""
    host.start()
    host.open_from_caret()
    desktop.front = PAGE
    writer = User(qtbot, host.page)
    writer.wait_for(host.page.isActiveWindow)
    writer.type("Yes")
    return writer


def test_the_text_goes_to_the_caret_once_the_keys_are_up(writer, desktop, host):
    host.open_from_caret()  # pressed again, in the page
    desktop.polls_with_key_down = 20
    writer.pick("Paste and close")
    assert writer.window.isVisible()
    assert writer.wait_for(lambda: desktop.pasted) == [(MAIL, "Yes")]
    assert not host.is_in_use


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"comes_forward": CHAT}, "has changed"),
        ({"comes_forward": None}, "has changed"),
        ({"comes_forward": MAIL._replace(control=9)}, "has changed"),
        ({"comes_forward": MAIL._replace(title="Another tab")}, "has changed"),
        ({"front": CHAT}, "gone to another window"),
        ({"is_open": False}, "has closed"),
        ({"is_elevated": True}, "administrator"),
        ({"polls_with_key_down": 10_000}, "a key was held down"),
    ],
)
def test_in_any_doubt_the_text_stays_on_the_clipboard(writer, desktop, host, change, said):
    vars(desktop).update(change)
    writer.pick("Paste and close")
    notice = writer.wait_for(host.notice.text)
    assert said in notice
    assert "on the clipboard" in notice
    assert (desktop.pasted, QApplication.clipboard().text()) == ([], "Yes")


def test_what_another_program_copied_meanwhile_is_not_pasted(writer, desktop, host):
    desktop.on_forward = lambda: QApplication.clipboard().setText("a password")
    writer.pick("Paste and close")
    assert "changed the clipboard" in writer.wait_for(host.notice.text)
    assert desktop.pasted == []


def test_the_page_names_the_window_that_it_will_paste_into(writer, desktop, host):
    def named():
        labels = writer.window.findChildren(QLabel)
        return [label.text() for label in labels if label.isVisible() and "Pastes into" in label.text()]

    writer.wait_for(lambda: named() == ["Pastes into: Inbox"])
    writer.press("Esc")
    desktop.front = CHAT
    host.open_from_caret()
    writer.wait_for(lambda: named() == ["Pastes into: Chat"])
    writer.press("Esc")
    host.open()
    assert named() == []


def test_only_the_hot_key_names_a_place(writer, desktop, host):
    writer.press("Esc")
    assert desktop.front == MAIL
    host.open()  # perhaps from a terminal, which would run the text
    writer.pick("Copy and close")
    assert writer.wait_for(host.notice.text).startswith("Your text is on the clipboard")
    assert desktop.pasted == []


def test_a_key_that_another_program_holds_is_reported_and_can_be_changed(user, desktop, host):
    desktop.taken = {WIN_SHIFT_Q, (12, ord("K"))}
    host.start()
    assert user.banners.startswith("Another program is using Win+Shift+Q.")
    user.click("Choose a key…")
    dialog = user.find(KeyDialog)
    dialog.field.setKeySequence(QKeySequence("Meta+Shift+K"))
    dialog.accept()
    assert dialog.problem.text() == "Another program is using Win+Shift+K."
    dialog.field.setKeySequence(QKeySequence("Meta+Shift+J"))
    dialog.accept()
    assert user.workspace.settings.get(HOT_KEY) == "Meta+Shift+J"
    user.wait_for(lambda: [*desktop.ours.values()] == [WIN_SHIFT_J])
    user.window.close()
    assert not desktop.ours


def test_the_key_is_taken_once_it_is_free(user, desktop, host):
    desktop.taken = {WIN_SHIFT_Q}
    host.start()
    desktop.taken = set()
    user.wait_for(lambda: [*desktop.ours.values()] == [WIN_SHIFT_Q])
    assert not user.banners


@pytest.mark.parametrize(
    ("key", "codes"), [("Ctrl+Shift+Space", (6, 0x20)), ("F9", (0, 0x78)), ("Meta+Ctrl+Alt+1", (11, 0x31))]
)
def test_a_keys_codes(key, codes):
    assert windows_codes(key) == codes


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("Ctrl+Alt+Q", "AltGr"),
        ("Ctrl+Alt+Shift+Q", "AltGr"),
        ("Ctrl+V", "needed in other programs"),
        ("Shift+A", "needed in other programs"),
        ("Meta+Tab", "does not end in"),
        ("nonsense", "does not end in"),
    ],
)
def test_a_key_that_is_needed_elsewhere_is_refused(key, said):
    with pytest.raises(UserError, match=said):
        windows_codes(key)
