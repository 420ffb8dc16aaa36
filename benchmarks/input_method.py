"""How long a key waits for `predictive-editor input-method`, beside an engine that does nothing.

    python -m benchmarks.input_method [--keys N] [--neural]

Each engine has an ibus-daemon of its own, and the time is a key's round trip through that. The keys go to
both in turn, in random order, so that a busy spell of the machine slows both alike. They come faster than
anyone types, so that some arrive while the last one's rows are being worked out. It needs the programs of
tests/input_method/desktop.py.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from jeepney import DBusAddress, HeaderFields, MessageType, new_method_call, new_method_return

from predictive_editor.bundled import SAMPLE
from predictive_editor.input_method import bus
from predictive_editor.input_method.component import ENGINE_NAME
from predictive_editor.input_method.keyboard import RELEASE
from tests.input_method.desktop import Desktop, Screen, wait_for

IDLE = "nothing"
GAPS = 0.01, 0.03  # seconds before a key to either engine, so that each gets about 25 a second
CAPABILITIES = 8 | 32  # focus and surrounding text
PARAGRAPH = 500  # characters


class Program:
    """A client of IBus that reports its text and caret after each key, as GTK does."""

    def __init__(self, desktop, engine):
        self._connection, self._text = desktop.connect(), ""
        (path,) = bus.call(self._connection, "CreateInputContext", "s", "benchmark")
        self._address = DBusAddress(path, "org.freedesktop.IBus", "org.freedesktop.IBus.InputContext")
        self._call("SetCapabilities", "u", CAPABILITIES)
        self._call("FocusIn", None)
        wait_for(lambda: engine in desktop.registered_engines())
        desktop.choose_engine(engine)

    def type(self, letter):
        """The seconds that the key's press has waited."""
        began = time.perf_counter()
        self._call("ProcessKeyEvent", "uuu", ord(letter), 0, 0)
        seconds = time.perf_counter() - began
        self._text += letter
        self._call("SetSurroundingText", "vuu", bus.text(self._text), len(self._text), len(self._text))
        self._call("SetCursorLocation", "iiii", 8 * len(self._text), 0, 0, 15)
        self._call("ProcessKeyEvent", "uuu", ord(letter), 0, RELEASE)
        if len(self._text) > PARAGRAPH and letter == " ":
            self._call("ProcessKeyEvent", "uuu", 0xFF0D, 0, 0)
            self._text = ""
        return seconds

    def _call(self, method, signature, *arguments):
        self._connection.send_and_get_reply(new_method_call(self._address, method, signature, arguments))


def do_nothing():
    replies = {
        "CreateEngine": ("o", ("/engine",)),
        "ProcessKeyEvent": ("b", (False,)),
        "GetAll": ("a{sv}", ({},)),
        "Get": ("v", (("b", True),)),
    }
    connection = bus.connect()
    bus.register(connection, IDLE)
    while message := connection.receive():
        if message.header.message_type is MessageType.method_call:
            reply = replies.get(message.header.fields[HeaderFields.member], ())
            connection.send(new_method_return(message, *reply))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--keys", type=int, default=3_000)
    parser.add_argument("--neural", action="store_true", help="with the network, if it is downloaded")
    parser.add_argument("--do-nothing", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.do_nothing:
        return do_nothing()
    sample = " ".join(path.read_text("utf-8") for path in sorted(SAMPLE.rglob("*.txt")))
    text = " ".join(sample.encode("ascii", "ignore").decode().split())[: arguments.keys]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        ours, idle = (stack.enter_context(Desktop(folder / name)) for name in ("ours", IDLE))
        ours.command("train", str(SAMPLE))
        settings = {"version": 1, "neural.enabled": arguments.neural}
        (ours.home / "profile/settings.json").write_text(json.dumps(settings), "utf-8")
        for desktop in (ours, idle):
            desktop.start_ibus("--panel=disable")
        ours.start(sys.executable, "-m", "predictive_editor", "input-method")
        idle.start(sys.executable, "-m", "benchmarks.input_method", "--do-nothing")
        screen, programs = Screen(ours), {"Ours": Program(ours, ENGINE_NAME), "Nothing": Program(idle, IDLE)}
        for letter in "So ":
            programs["Ours"].type(letter)
        wait_for(screen.rows)
        times, chance = {name: [] for name in programs}, random.Random(0)
        for letter in text:
            for name in chance.sample(sorted(programs), 2):
                time.sleep(chance.uniform(*GAPS))
                times[name].append(1000 * programs[name].type(letter))
            screen.rows()
    figures = {name: np.percentile(each, [50, 90, 99]) for name, each in times.items()}
    print(f"{len(text):,} keys to each, which drew {screen.lists_drawn:,} lists\n")
    print("| Engine | Median | 90th percentile | 99th percentile |\n|---|---|---|---|")
    for name, row in figures.items():
        print(f"| {name} | " + " | ".join(f"{figure:.2f} ms" for figure in row) + " |")
    print("| Ratio | " + " | ".join(f"{ratio:.2f}" for ratio in figures["Ours"] / figures["Nothing"]) + " |")
    return None


main()
