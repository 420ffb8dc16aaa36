"""`predictive-editor quick` as a real process, and which process has the page."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from predictive_editor.errors import UserError
from predictive_editor.storage.locks import Lock
from predictive_editor.storage.settings import SETTINGS_FILE
from predictive_editor.system import IS_WINDOWS
from predictive_editor.ui import quick
from predictive_editor.ui.quick import calling
from predictive_editor.ui.quick import host as hosting
from predictive_editor.ui.quick.hot_key import HOT_KEY
from predictive_editor.ui.quick.in_editor import InEditor
from predictive_editor.ui.settings import Setting, Settings

_QUICK = """
import sys
from predictive_editor.cli.main import main
{first}
status = main(["quick", *sys.argv[1:]])
print(sorted({{"PySide6", "numpy", "filelock"}} & set(sys.modules)))
sys.exit(status)
"""
# Types into the page once it shows, and then runs `then`.
_TYPIST = """
import os
from predictive_editor.ui.quick import alone
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest

class Typist(alone.Alone):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        page = self.host.page
        print(repr(page.workspace.editor.snapshot().text), page.isVisible(), flush=True)
        QTest.keyClicks(page.workspace.editor, "Hello. ")
        QTimer.singleShot(0, lambda: {then})

alone.Alone = Typist
"""


@pytest.fixture
def command():
    """Starts the command. Its output ends with the slow libraries that it imported."""
    processes = []

    def start(*options, first=""):
        script = _QUICK.format(first=first)
        processes.append(
            subprocess.Popen([sys.executable, "-c", script, *options], stdout=subprocess.PIPE, text=True)
        )
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def editor(launch, first_day, monkeypatch):
    """Launches an editor, and gives its user and its host."""
    monkeypatch.setattr(hosting, "system_desktop", lambda: None)

    def launch_editor():
        user = launch(first_day)
        quick.install(user.workspace)
        user.workspace.launched.emit()
        return user, user.find(InEditor).host

    return launch_editor


def test_the_command_reaches_a_running_editor_without_loading_qt(editor, command, home, monkeypatch):
    if not IS_WINDOWS:  # too long for a socket
        monkeypatch.setenv("PREDICTIVE_EDITOR_HOME", str(home := home / ("long" * 40)))
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(home))
    user, host = editor()
    user.wait_for(lambda: host.is_serving)
    process = command()
    user.wait_for(lambda: process.poll() is not None)
    assert (process.returncode, process.stdout.read()) == (0, "[]\n")
    assert host.page.isVisible()


@pytest.mark.skipif(IS_WINDOWS, reason="a pipe is no file")
def test_the_socket_is_the_users_alone_and_goes_with_the_editor(editor, home):
    user, host = editor()
    user.wait_for(lambda: host.is_serving)
    address = Path((home / "quick/address").read_text())
    assert stat.S_IMODE(address.stat().st_mode) & 0o077 == 0
    user.window.close()
    assert not address.exists()


def test_two_editors_have_one_page_and_the_second_takes_over(editor):
    first, first_host = editor()
    first.wait_for(lambda: first_host.is_serving)
    second, second_host = editor()
    second.pick("Quick page")
    second.wait_for(first_host.page.isVisible)
    second.wait_for(lambda: not second_host.is_in_use)
    second_host.start()  # now, since closing a window here ends the other window's jobs too
    assert not second_host.is_serving
    assert second_host.page.isHidden()
    first_host.page.workspace.editor.insertPlainText("Handed over")
    first.window.close()
    second.wait_for(lambda: second_host.is_serving)
    second.pick("Quick page")
    assert second_host.page.workspace.editor.snapshot().text == "Handed over"


def test_with_no_editor_it_opens_the_page_and_the_draft_outlasts_a_crash(command, home, qtbot):
    Settings(calling.quick_folder().parent / SETTINGS_FILE).set(HOT_KEY, "")
    crashing = command(first=_TYPIST.format(then="None"))
    assert crashing.stdout.readline() == "'' True\n"
    qtbot.waitUntil(lambda: any(home.glob("quick/drafts/*.draft")), timeout=90_000)
    stale = (home / "quick/address").read_text()
    crashing.kill()
    crashing.wait()
    leaving = command(first=_TYPIST.format(then="QTest.keySequence(page.workspace.editor, 'Esc')"))
    assert leaving.communicate(timeout=90)[0].startswith("'Hello. ' True\n")
    assert leaving.returncode == 0
    assert not os.path.exists(stale)
    assert b"Hello. Hello. " in next(home.glob("quick/drafts/*.draft")).read_bytes()


def test_one_background_process_serves_with_no_standard_streams(command, home, qtbot):
    Settings(calling.quick_folder().parent / SETTINGS_FILE).set(HOT_KEY, "")
    resident = command("--background", first="sys.stdin = sys.stdout = sys.stderr = None")
    qtbot.waitUntil((home / "quick/address").exists, timeout=90_000)
    assert command("--background").wait(90) == 0
    assert command().communicate(timeout=90)[0] == "[]\n"
    assert resident.poll() is None
    resident.kill()
    if not IS_WINDOWS:
        os.unlink((home / "quick/address").read_text())


def test_a_host_that_does_not_answer_is_reported(monkeypatch):
    monkeypatch.setattr(calling, "_PATIENCE_SECONDS", 0.3)
    held = Lock(calling.quick_folder() / "host.lock")
    assert held.acquire()
    with pytest.raises(UserError, match="does not answer"):
        calling.call_or_claim(calling.host_lock())
    held.release()


def test_settings_follow_another_process(tmp_path, qapp):
    size, name = Setting("size", 1), Setting("name", "")
    ours, theirs, seen = Settings(tmp_path / "s.json"), Settings(tmp_path / "s.json"), []
    ours.changed.connect(seen.append)
    theirs.set(size, 2)
    theirs.set(name, "Ana")
    ours.follow(size)
    assert (ours.get(size), ours.get(name)) == (2, "")
    ours.follow()
    assert (ours.get(name), seen) == ("Ana", ["size", "name"])
    (tmp_path / "s.json").unlink()
    (tmp_path / "s.json").mkdir()  # which cannot be read
    ours.follow()
    assert ours.get(size) == 2
    (tmp_path / "s.json").rmdir()
    ours.follow()
    assert ours.values == {}
