"""The quick page on a real Windows desktop: from the hot key in Notepad to the text in Notepad."""

import ctypes
import os
import queue
import subprocess
import sys
import threading
from ctypes import wintypes

import pytest

from predictive_editor.library import profile_folder
from predictive_editor.storage.settings import SETTINGS_FILE
from predictive_editor.system import IS_WINDOWS
from predictive_editor.ui.quick import win32
from predictive_editor.ui.quick.hot_key import HOT_KEY
from predictive_editor.ui.settings import Settings

pytestmark = pytest.mark.skipif(not IS_WINDOWS, reason="it needs a Windows desktop")

TAB, ENTER, SHIFT, CTRL, WIN, F9 = 0x09, 0x0D, 0x10, 0x11, 0x5B, 0x78
KEY_UP, UNICODE, WM_GETTEXT = 2, 4, 0x0D
PATIENCE_SECONDS = 180

# The resident program, which also prints when it holds the key, each new text, and each first row
RESIDENT = """
from predictive_editor.cli.main import main
from predictive_editor.ui.quick import alone

class Watched(alone.Alone):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        page = self.host.page
        display, editor = page.suggestions.display, page.workspace.editor
        say = lambda: display.rows and print(ascii(editor.before_caret()), display.rows[0].word, flush=True)
        display.rows_shown.connect(say)
        editor.edited.connect(lambda: print(ascii(editor.before_caret()), flush=True))
        print("ready", flush=True)

alone.Alone = Watched
main(["quick", "--background"])
"""


def send(strokes):
    inputs = (win32._Input * len(strokes))(*((1, stroke) for stroke in strokes))
    sent = ctypes.windll.user32.SendInput(len(inputs), inputs, ctypes.sizeof(win32._Input))
    assert sent == len(inputs), ctypes.WinError()


def press(*keys):
    down = [(key, ctypes.windll.user32.MapVirtualKeyW(key, 0), 0) for key in keys]
    send(down + [(key, scan_code, KEY_UP) for key, scan_code, _ in reversed(down)])


def write(text):
    units = memoryview(text.encode("utf-16-le")).cast("H")
    send([(0, unit, flags) for unit in units for flags in (UNICODE, UNICODE | KEY_UP)])


def text_of(control):
    text = ctypes.create_unicode_buffer(1000)
    ctypes.windll.user32.SendMessageW(wintypes.HWND(control), WM_GETTEXT, len(text), text)
    return text.value


@pytest.fixture
def start():
    processes = []

    def start_process(*command, **options):
        processes.append(subprocess.Popen(command, **options))
        return processes[-1]

    yield start_process
    for process in processes:
        process.kill()
        process.wait()


def test_the_hot_key_writes_into_notepad(start, tmp_path, qtbot):
    # Not the usual key, which the tester's own editor may hold
    Settings(profile_folder() / SETTINGS_FILE).set(HOT_KEY, "Meta+Shift+F9")
    desktop, lines = win32.Desktop(), queue.Queue()

    def wait_for(look):
        qtbot.waitUntil(lambda: bool(look()), timeout=PATIENCE_SECONDS * 1000)

    def in_front(title):
        place = desktop.place()
        return place if place and place.control and title in place.title else None

    def wait_for_line(wanted):
        while lines.get(timeout=PATIENCE_SECONDS).strip() != wanted:
            pass

    environment = os.environ | {"QT_QPA_PLATFORM": "windows"}
    resident = start(sys.executable, "-c", RESIDENT, env=environment, stdout=subprocess.PIPE, text=True)
    threading.Thread(target=lambda: [*map(lines.put, resident.stdout)], daemon=True).start()
    wait_for_line("ready")
    (tmp_path / "quick-reply.txt").touch()
    start("notepad.exe", str(tmp_path / "quick-reply.txt"))
    wait_for(lambda: in_front("quick-reply"))
    notepad = in_front("quick-reply").control
    # Until a real key comes, Wine may keep its input on the closed desktop that set the prefix up.
    ctypes.windll.user32.SwitchDesktop(ctypes.windll.user32.GetThreadDesktop(threading.get_native_id()))
    write("Ana: ")
    wait_for(lambda: text_of(notepad) == "Ana: ")

    press(WIN, SHIFT, F9)
    wait_for(lambda: in_front("Quick page"))
    write("Thank y")
    wait_for_line("'Thank y' you")
    press(TAB)
    write("for the café ")
    wait_for_line(ascii("Thank you for the café "))  # Qt lets an emoji overtake the keys in its queue
    write("😀")
    press(CTRL, SHIFT, ENTER)

    wait_for(lambda: text_of(notepad) != "Ana: ")
    assert text_of(notepad) == "Ana: Thank you for the café 😀"
    assert in_front("quick-reply")
