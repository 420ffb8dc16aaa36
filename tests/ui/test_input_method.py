import subprocess

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel

from predictive_editor.system import IS_LINUX

pytestmark = pytest.mark.skipif(not IS_LINUX, reason="IBus is for Linux")


def choose(qtbot, window, title, expected):
    next(action for action in window.findChildren(QAction) if action.text() == title).trigger()
    qtbot.waitUntil(
        lambda: expected in [label.text() for label in window.findChildren(QLabel)], timeout=60_000
    )


def test_the_menu_says_so_where_ibus_is_not_running(qtbot, launch, monkeypatch, tmp_path):
    window = launch().window
    monkeypatch.setenv("PATH", str(tmp_path))
    said = "Could not change your input sources: IBus is not running, and the input method needs it."
    choose(qtbot, window, "&Add to my input sources (can restart IBus)", said)


def test_the_menu_shows_what_the_command_says(qtbot, launch, monkeypatch):
    window = launch().window
    monkeypatch.setattr(
        subprocess, "run", lambda words, **_: subprocess.CompletedProcess(words, 0, words[-1], "")
    )
    choose(qtbot, window, "&Remove from them", "remove")
