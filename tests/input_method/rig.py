"""An engine between a made-up program and a made-up predictor, on a clock that the test turns."""

import re
from types import SimpleNamespace

from predictive_editor.completer.accepting import word_so_far
from predictive_editor.input_method.answering import Answer
from predictive_editor.input_method.caret import Box
from predictive_editor.input_method.engine import Engine
from predictive_editor.input_method.keyboard import RELEASE, KeyEvent, KeyPress
from predictive_editor.input_method.writer import BACKSPACE
from predictive_editor.predictor import Suggestion

WORDS = ["report", "received", "the", "London"]
SLIPS = {"reciev": "received", "😀x": "smile", "thé": "the"}
CLIENTS = {
    "gtk": "gtk3-im:form",
    "qt": "QIBusInputContext",
    "chromium": "gtk3-im:chromium",
    "wayland": "gnome-shell",
}


class Clock:
    def __init__(self):
        self.now, self.calls = 0.0, []

    def time(self):
        return self.now

    def call_later(self, delay, callback):
        call = SimpleNamespace(time=self.now + delay, run=callback, cancel=lambda: self.calls.remove(call))
        self.calls.append(call)
        return call


class Rig:
    """The text has | for the caret. As in Chromium, a forwarded key waits in a queue, and text does not."""

    def __init__(self, kind="gtk", text="|", **settings):
        self.kind, self.clock = kind, Clock()
        self.before, self.after = text.split("|")
        self.selected, self.caret_width = "", 0  # the selection follows the caret
        self.settings = {key.replace("__", "."): value for key, value in settings.items()}
        self.refused, self.most_characters = "", 10_000  # what the field does not take
        self.words, self.is_own_window = WORDS, False
        self.is_stalled = self.is_predictor_stalled = False
        self.rows, self.keys, self.notice, self.shows_pause = [], [], "", False
        self.got, self.heard = [], []  # the program's keys that wrote nothing; the predictor's texts
        self._queue, self._asked, self._told, self._events = [], None, {}, {BACKSPACE: "Backspace"}
        self.engine = Engine(self, self, self, self.clock, lambda: self.is_own_window)
        self.engine.can_report = kind != "chromium"
        self.engine.focus_in(CLIENTS[kind])
        self.wait()

    @property
    def text(self):
        return f"{self.before}|{self.selected}{self.after}"

    @property
    def offered(self):
        return [row.split("  ")[0] for row in self.rows]

    def press(self, keys, seconds=0.25):
        """<Alt+1> is that key. `seconds` pass after each."""
        for name, letter in re.findall(r"<([^>]+)>|(.)", keys):
            event = BACKSPACE if name == "Backspace" else KeyEvent(len(self._events), 0, 0)
            self._events[event] = name or letter
            if not self.engine.press(KeyPress(name or letter.upper(), letter, event)):
                self._queue.append(name or letter)
            self.engine.after_press()
            self.wait(seconds)
        return self.text

    def wait(self, seconds=0.25):
        end = self.clock.now + seconds
        while True:
            self._catch_up()
            if not (due := [call for call in self.clock.calls if call.time <= end]):
                break
            self.clock.calls.remove(call := min(due, key=lambda call: call.time))
            self.clock.now = call.time
            call.run()
        self.clock.now = end
        return self.text

    def change(self, text, selected=""):
        """The program, or the mouse, changes the text or moves the caret."""
        (self.before, self.after), self.selected = text.split("|"), selected
        self.wait(0)

    def answer(self, **news):
        question, listener = self._asked
        rows = []
        if question:
            self.heard.append(question.before)
            typed = word_so_far(question.before)
            words = [word for word in self.words if word.lower().startswith(typed.lower())]
            rows = [Suggestion(word, 0.5**rank, len(typed)) for rank, word in enumerate(words, 1)]
            slips = [slip for slip in SLIPS if question.before.endswith(slip)]
            rows += [Suggestion(SLIPS[slip], 0.9, len(slip), is_correction=True) for slip in slips]
        self._is_answered = True
        listener(question, Answer(self.settings, rows, **news))

    def _catch_up(self):
        while self._queue and not self.is_stalled:
            self._act(self._queue.pop(0))
        if not self.is_stalled:
            self._tell()
        if not (self._is_answered or self.is_predictor_stalled):
            self.answer()

    def _act(self, key):
        if len(key) == 1:
            self.commit(key)
        elif key == "Backspace":
            self.before, self.selected = self.before if self.selected else self.before[:-1], ""
        else:
            self.got.append(key)
            if key == "Left":
                self.before, self.after = self.before[:-1], self.before[-1:] + self.after

    def _tell(self):
        carets = {"qt": len(self.before.encode("utf-16-le")) // 2, "wayland": len(self.before.encode())}
        caret = carets.get(self.kind, len(self.before))
        report = self.before + self.selected + self.after, caret, caret + len(self.selected)
        if self.kind != "chromium" and self._told.get("text") != report:
            self.engine.report_text(*report)
        box = Box(8 * len(self.before), 0, self.caret_width or 8 * len(self.selected), 15)
        if self._told.get("box") != box:
            self.engine.move_caret(box)
        self._told = {"text": report, "box": box}

    # The engine's program, panel and source

    def commit(self, text):
        taken = "".join(each for each in text if each not in self.refused)
        self.before, self.selected = (self.before + taken)[: self.most_characters], ""

    def delete(self, count):
        assert self.kind != "chromium"
        assert self._told["text"][0] == self.text.replace("|", "")  # Firefox goes by what it last reported
        assert self.kind != "wayland" or self.before[-count:].isascii()
        self.before = self.before[:-count]

    def forward(self, event):
        if not event.state & RELEASE:
            self._queue.append(self._events[event])

    def draw_rows(self, rows, highlighted):
        self.keys, self.rows = [key for key, _ in rows], [text for _, text in rows]

    def draw_notice(self, text):
        self.notice = text

    def draw_paused(self, is_paused):
        self.shows_pause = is_paused

    def ask(self, question, listener):
        self._asked, self._is_answered = (question, listener), False

    def forget(self):
        self.heard, self._asked, self._is_answered = [], None, True
