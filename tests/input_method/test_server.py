"""The engine behind D-Bus messages, with its real process that predicts."""

import asyncio
import subprocess
import sys
from functools import cache
from types import SimpleNamespace

import psutil
import pytest

from predictive_editor.input_method.answering import Question
from predictive_editor.input_method.asking import Asker
from predictive_editor.input_method.keyboard import KeyPress
from predictive_editor.system import IS_LINUX


def predicting_processes():
    children = [each for each in psutil.Process().children() if each.status() != psutil.STATUS_ZOMBIE]
    return [each for each in children if "predictive_editor.input_method.answering" in each.cmdline()]


def test_the_process_that_heard_a_field_ends_and_the_next_knows_nothing():
    async def first_word(asker, before):
        answers = asyncio.Queue()
        asker.ask(question := Question(before, "", 5), lambda *told: answers.put_nowait(told))
        while (told := await answers.get())[0] != question or not told[1].rows:
            assert not told[1].has_failed
        return told[1].rows[0].word

    async def visit_two_fields():
        asker = Asker()
        assert await first_word(asker, "We met Zorblatt, and then Zorbl") == "Zorblatt"
        (heard,) = predicting_processes()
        asker.forget()
        assert await first_word(asker, "and then Zor") != "Zorblatt"
        assert heard not in predicting_processes()

    asyncio.run(asyncio.wait_for(visit_two_fields(), 300))
    assert predicting_processes() == []


def test_a_bug_passes_the_key_on_and_prints_nothing_that_was_heard(capsys):
    jeepney = pytest.importorskip("jeepney")
    from predictive_editor.input_method.server import Server

    def read(event):
        raise ValueError("hunter" + str(event.symbol))

    sent = []
    server = Server(SimpleNamespace(send=sent.append), SimpleNamespace(read=read))
    server.answer(
        jeepney.new_method_call(jeepney.DBusAddress("/a", "a.b"), "ProcessKeyEvent", "uuu", (2, 0, 0))
    )
    printed = capsys.readouterr().err
    assert [reply.body for reply in sent] == [(False,)]
    assert "ValueError at" in printed
    assert "hunter" not in printed


@pytest.mark.parametrize("calls", [[(2, "FocusIn")], [(2, "FocusOut"), (1, "Disable"), (2, "FocusIn")]])
def test_a_pause_lasts_in_whatever_order_engines_get_the_focus(calls, monkeypatch):
    jeepney = pytest.importorskip("jeepney")
    from predictive_editor.input_method import server

    monkeypatch.setattr(server, "Asker", lambda: SimpleNamespace(ask=lambda *_: None, forget=lambda: None))
    monkeypatch.setattr(server.own_window, "has_focus", lambda: False)
    shown = []
    monkeypatch.setattr(server.Signals, "draw_paused", lambda _, is_paused: shown.append(is_paused))
    keyboard = SimpleNamespace(read=lambda event: KeyPress("F8", "", event), reset=lambda: None)
    served = server.Server(SimpleNamespace(send=lambda _: None), keyboard)

    def call(number, method, *arguments):
        address = jeepney.DBusAddress(f"/org/freedesktop/IBus/Engine/{number}", "a.b")
        served.answer(jeepney.new_method_call(address, method, *arguments))

    async def pause():
        for each in [(0, "CreateEngine"), (0, "CreateEngine"), (2, "FocusIn")]:
            call(*each)
        for each in [(2, "ProcessKeyEvent", "uuu", (0, 0, 0)), *calls]:
            call(*each)

    asyncio.run(pause())
    assert shown == [False, True, True]


@pytest.mark.skipif(not IS_LINUX, reason="the limit is Linux's")
def test_no_core_dump_is_written_or_piped_to_a_crash_reporter():
    script = (
        "from resource import *; from predictive_editor.input_method.server import forbid_core_dumps;"
        "forbid_core_dumps(); print(*getrlimit(RLIMIT_CORE))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert printed == (["1", "1"] if psutil.Process().rlimit(psutil.RLIMIT_CORE)[1] else ["0", "0"])


def test_the_engine_can_tell_that_our_window_has_the_focus(tmp_path, monkeypatch):
    from predictive_editor.service import own_window

    def is_told():
        script = "from predictive_editor.service import own_window; print(own_window.has_focus())"
        return subprocess.check_output([sys.executable, "-c", script], text=True).strip()

    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setattr(own_window, "_lock", cache(own_window._lock.__wrapped__))
    own_window.note_focus(True)
    own_window.note_focus(True)
    assert is_told() == "True"
    own_window.note_focus(False)
    assert is_told() == "False"
