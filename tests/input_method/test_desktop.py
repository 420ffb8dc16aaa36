"""Typing through a real ibus-daemon into GTK, Qt and Chromium. All tests share one desktop."""

import os
import sys
import time

import psutil
import pytest

from predictive_editor.completer.steadiness import UNREAD_SECONDS
from predictive_editor.input_method.component import SYSTEM_FILE

pytest.importorskip("jeepney")

from tests.input_method.desktop import Desktop, Form, Screen, form_command, missing_programs, wait_for

IBUS_SOURCES = ("org.freedesktop.ibus.general", "preload-engines")
GNOME_SOURCES = ("org.gnome.desktop.input-sources", "sources")
LEARNED = "We sent the quarterly figures to Zanzibar. We received the answer. We went to Timbuktu.\n\n" * 5
FAST = ("The quick brown fox, who had 12 friends, jumps over the lazy dog. " * 4)[:200]


def lacks(what):
    (pytest.fail if os.environ.get("PREDICTIVE_EDITOR_TEST_DESKTOP") else pytest.skip)(f"{what} is missing")


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    if missing := missing_programs():
        lacks(missing[0])
    if SYSTEM_FILE.exists():
        pytest.skip("IBus would start the installed package's engine, and not this one")
    with Desktop(tmp_path_factory.mktemp("desk")) as desktop:
        (desktop.home / "mail.txt").write_text(LEARNED)
        assert desktop.command("train", str(desktop.home / "mail.txt")).returncode == 0
        desktop.without_ibus = desktop.command("input-method", "install")
        desktop.run("gsettings", "set", *IBUS_SOURCES, "['xkb:us::eng', 'xkb:gb::eng']")
        desktop.start_ibus()
        wait_for(desktop.engine_in_use)
        desktop.installed = desktop.command("input-method", "install")
        wait_for(desktop.engine_in_use)  # the panel chooses one as it starts
        yield desktop


@pytest.fixture(scope="module", params=["gtk", "qt", "chromium"])
def program(request, desktop):
    form = Form(desktop, form_command(request.param, desktop.home) or lacks(request.param))
    yield form
    desktop.stop(form.process)


@pytest.fixture
def screen(desktop):
    screen = Screen(desktop)
    yield screen
    screen.close()


@pytest.fixture
def form(desktop, program):
    """The program's form, emptied, with the caret in its text and our engine on."""
    desktop.choose_engine("predictive-editor")
    text, password = program.values()
    if password:
        program.press("ctrl+a", "BackSpace")
        program.wait_for(text)
        program.press("shift+Tab")
    program.press("ctrl+a", "BackSpace")
    program.wait_for("")
    return program


def write(form, *parts):
    """Types each part once the program has shown the last, as a person is slow enough to."""
    for part in parts:
        text = form.values()[0] + part
        form.type(part)
        form.wait_for(text)


def read(screen, word):
    """Waits until the word is offered, looks at the list, and gives the word's row."""
    wait_for(screen.rows, lambda rows: any(row.startswith(f"{word} ") for row in rows))
    time.sleep(UNREAD_SECONDS)  # a key that comes sooner was not aimed at this list
    return [row.split()[0] for row in screen.rows()].index(word)


def test_a_completion_with_our_spacing(form, screen):
    write(form, "We sent the ", "figures to ", "Zan")
    row = read(screen, "Zanzibar")
    assert screen.rows()[row].endswith("%")
    form.press(f"alt+{row + 1}")
    form.wait_for("We sent the figures to Zanzibar ")
    form.type(", then")
    form.wait_for("We sent the figures to Zanzibar, then")


def test_a_correction_with_keys_on_its_heels(form, screen):
    def mistype():
        """Chromium shows only by its caret that it took a key, and under load it may skip a move."""
        form.press("ctrl+a", "BackSpace")
        form.wait_for("")
        write(form, "We ", *"reciev")
        deadline = time.monotonic() + 10
        while not (is_offered := "received" in str(screen.rows())) and time.monotonic() < deadline:
            time.sleep(0.02)
        return is_offered

    wait_for(mistype)
    form.press(f"alt+{read(screen, 'received') + 1}", "comma", "space", *"all")
    form.wait_for("We received, all")


def test_a_click_takes_a_row(desktop, form, screen):
    write(form, "We sent the ", "quar")
    assert read(screen, "quarterly") == 0
    desktop.click_first_row()
    form.wait_for("We sent the quarterly ")


def test_200_fast_keys(form, screen):
    form.type(FAST, milliseconds=1)
    form.wait_for(FAST)


def test_dead_keys_still_compose(desktop, form):
    desktop.run("setxkbmap", "us", "-variant", "intl")
    write(form, "a caf")
    form.press("dead_acute", "e")
    form.wait_for("a café")


def test_tab_leaves_the_text_alone_and_a_password_gets_nothing(desktop, form, screen):
    write(form, "We sent the ", "quar")
    read(screen, "quarterly")
    (heard,) = desktop.engine_process().children()
    form.press("Tab")
    wait_for(lambda: not heard.is_running())
    assert screen.rows() == []
    drawn = screen.lists_drawn
    form.type("We sent the quar", milliseconds=100)
    form.wait_for("We sent the quar", "We sent the quar")
    assert (screen.rows(), screen.lists_drawn) == ([], drawn)


def test_typing_goes_on_when_the_engine_dies(desktop, form, screen):
    write(form, "We sent the ", "quar")
    read(screen, "quarterly")
    engine = desktop.engine_process()
    family = [engine, *engine.children()]
    engine.kill()
    wait_for(desktop.engine_in_use, lambda name: name != "predictive-editor")
    write(form, "ts of milk")
    wait_for(lambda: [each for each in family if is_alive(each)], lambda alive: not alive)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("program", ["gtk"], indirect=True)
def test_following_the_profile_and_pausing(desktop, form, screen):
    desktop.command("snippet", "add", "--as", "kr", "Kind regards")
    write(form, "Xylocarp. ", "kr")
    form.press(f"alt+{read(screen, 'Kind') + 1}")
    wait_for(form.values, lambda values: values[0].rstrip() == "Xylocarp. Kind regards")
    write(form, "so ", "We went to ", "Tim")
    read(screen, "Timbuktu")
    desktop.command("forget", "Timbuktu")
    wait_for(screen.rows, lambda rows: rows and not any("Timbuktu" in row for row in rows))
    form.press("F8")
    wait_for(screen.notice, lambda notice: notice == "Suggestions are paused. F8 resumes.")
    assert screen.rows() == []
    form.press("F8")
    wait_for(screen.notice, lambda notice: notice == "Suggestions are on.")
    written = b"".join(path.read_bytes() for path in desktop.home.rglob("*") if path.is_file())
    assert b"xylocarp" not in written.lower()


def test_installing_and_removing(desktop):
    def sources(place):
        return desktop.run("gsettings", "get", *place).stdout.strip()

    def files():
        return sorted(path.name for path in desktop.home.glob(".*/**/*predictive-editor.*"))

    assert (
        desktop.without_ibus.stderr
        == "predictive-editor: IBus is not running, and the input method needs it\n"
    )
    assert "Switch to it" in desktop.installed.stdout
    assert desktop.command("input-method", "install").stdout == desktop.installed.stdout
    assert sources(IBUS_SOURCES) == "['xkb:us::eng', 'xkb:gb::eng', 'predictive-editor']"
    assert files() == ["60-predictive-editor.conf", "predictive-editor.xml"]
    desktop.run("gsettings", "set", *GNOME_SOURCES, "[('xkb', 'fr')]")
    desktop.run(
        "env",
        "XDG_CURRENT_DESKTOP=ubuntu:GNOME",
        sys.executable,
        "-m",
        "predictive_editor",
        "input-method",
        "install",
    )
    assert sources(GNOME_SOURCES) == "[('xkb', 'fr'), ('ibus', 'predictive-editor')]"

    assert "no longer" in desktop.command("input-method", "remove").stdout
    assert (sources(IBUS_SOURCES), sources(GNOME_SOURCES)) == (
        "['xkb:us::eng', 'xkb:gb::eng']",
        "[('xkb', 'fr')]",
    )
    assert files() == []
    assert "is not among" in desktop.command("input-method", "remove").stdout
