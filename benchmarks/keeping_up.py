"""How much of the network's gain a steady typist keeps, through the service that the window uses. For Linux.

    python -m benchmarks.keeping_up [--real-time] [--empty] [--characters N] WRITER_DIR...

The typist of `evaluate` presses five keys a second, and takes a word only if it has shown in time.
By default the clock is simulated, so that other work on the machine does not count: the background has one
core, and each real request takes the processor time that it used. --real-time needs a quiet machine.
"""

import argparse
import os
import queue
import tempfile
import threading
import time
from collections import deque
from pathlib import Path
from unittest.mock import patch

from benchmarks.network_cost import processor_seconds, test_text
from predictive_editor import Predictor
from predictive_editor.completer.steadiness import Steadiness
from predictive_editor.lab.typist import Tally, plain, type_text
from predictive_editor.network import download
from predictive_editor.network.catalogue import model_for
from predictive_editor.progress import no_progress
from predictive_editor.service import Change, Document, PredictionService
from predictive_editor.workers.client import Worker


class RealClock:
    now = staticmethod(time.monotonic)

    def __init__(self):
        self._finished = queue.SimpleQueue()

    def background(self, work, _report, then):
        threading.Thread(target=lambda: (work(no_progress), self._finished.put(then)), daemon=True).start()

    def run_until(self, deadline):
        while (left := deadline - self.now()) > 0:
            try:
                self._finished.get(timeout=left)()
            except queue.Empty:
                return


class SimulatedClock:
    """Background work runs in turn. It is held after each request until the clock reaches its end."""

    def __init__(self, slowdown):
        self._slowdown, self._now, self._mark = slowdown, 0.0, time.process_time()
        self._jobs, self._thread, self._held_until, self._is_done = deque(), None, 0.0, False
        self._go, self._held = threading.Semaphore(0), threading.Semaphore(0)

    def now(self):
        return self._now + self._slowdown * (time.process_time() - self._mark)

    def background(self, work, _report, then):
        self._jobs.append((work, then))

    def timing(self, call):
        def timed(worker, *arguments, **named):
            before = processor_seconds(worker.process.pid)
            reply = call(worker, *arguments, **named)
            if threading.current_thread() is self._thread:
                self._hold(processor_seconds(worker.process.pid) - before)
            return reply

        return timed

    def run_until(self, deadline):
        while self._jobs and (start := max(self.now(), self._held_until)) < deadline:
            self._set(start)
            if self._is_done:
                self._thread, self._is_done = None, False
                self._jobs.popleft()[1]()
                continue
            if self._thread:
                self._go.release()
            else:
                self._thread = threading.Thread(target=self._work, args=self._jobs[0][:1], daemon=True)
                self._thread.start()
            self._held.acquire()
            self._set(start)  # keys that fall due meanwhile come first
        self._set(max(self.now(), deadline))

    def _set(self, now):
        self._now, self._mark = now, time.process_time()

    def _work(self, work):
        work(no_progress)
        self._held_until, self._is_done = self.now(), True
        self._held.release()

    def _hold(self, seconds):
        self._held_until = self.now() + self._slowdown * seconds
        self._held.release()
        self._go.acquire()


class Screen:
    """The rows as the window shows them: at once, and again if better ones come before they are read."""

    def __init__(self, clock, predictor, language, key_seconds):
        self._clock, self._key_seconds, self._steadiness = clock, key_seconds, Steadiness()
        self._steadiness.clock = clock.now
        self._written, self._rows = "", []
        self.service = PredictionService(clock.background, fail, self._on_change)
        self.document = Document(self.service)
        self.document.fix_language(language)
        self.service.use(predictor)

    def settle(self):
        """Gives the seconds until the network has first answered."""
        began, tasks = self._clock.now(), self.service.catching_up
        self.document.attend("")
        while tasks.preparing.is_busy or tasks.rescoring.is_busy:
            self._clock.run_until(self._clock.now() + 0.1)
        return self._clock.now() - began

    def words_at(self, before):
        """Types up to there, with one key for a word that was on screen, and reads the rows."""
        for row in self._steadiness.seen(self._rows):
            taken = self._written[: len(self._written) - row.replaces] + plain(row.word)
            if before.startswith(taken) and not before[len(taken) :][:1].isalpha() and taken != self._written:
                self._press(before[: len(taken) + before.startswith(" ", len(taken))])
                break
        while len(self._written) < len(before):
            self._press(before[: len(self._written) + 1])
        return [row.word for row in self._steadiness.seen(self._rows)]

    def _press(self, written):
        pressed, self._written = self._clock.now(), written
        self._rows = self.document.rows(written)
        self._steadiness.note_shown()
        self._clock.run_until(pressed + self._key_seconds)

    def _on_change(self, change):
        may_change = change is Change.ROWS and (not self._rows or self._steadiness.may_replace())
        if may_change and (rows := self.document.rows(self._written)) != self._rows:
            self._steadiness.note_replaced(self._rows)
            self._rows = rows


def fail(error):
    raise error


def keys_saved(text, words_at):
    type_text(text, words_at, tally := Tally())
    return 100 * tally.saved / tally.keys


def waiting_for(predictor):
    return lambda before: [row.word for row in predictor.suggest(before)]


def measure(folder, arguments):
    text = test_text(folder)[: arguments.characters]
    predictor = Predictor.from_documents([] if arguments.empty else [folder / "train"])
    download(model_for(language := predictor.language(text)))
    clock = RealClock() if arguments.real_time else SimulatedClock(arguments.slowdown)
    screen = Screen(clock, predictor, language, 1 / arguments.keys_a_second)
    with patch.object(Worker, "call", Worker.call if arguments.real_time else clock.timing(Worker.call)):
        start = screen.settle()
        steady = keys_saved(text, screen.words_at)
        clock.run_until(clock.now() + (0 if arguments.real_time else 600))  # which lets held work finish
    predictors = screen.document.predictors
    without, waiting = (
        keys_saved(text, waiting_for(each)) for each in (predictors.plain, predictors.patient)
    )
    screen.service.close()
    return (
        f"{without:.1f}% of keys saved without the network, {waiting:.1f}% waiting for it, {steady:.1f}% "
        f"steadily: {(steady - without) / (waiting - without):.0%} of the gain; first answer in {start:.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("writers", nargs="+", type=Path, metavar="WRITER_DIR")
    parser.add_argument("--real-time", action="store_true")
    parser.add_argument("--empty", action="store_true", help="leave train/ unlearned")
    parser.add_argument("--characters", type=int, default=2500)
    parser.add_argument("--keys-a-second", type=float, default=5)
    parser.add_argument("--slowdown", type=float, default=1, help="simulate a processor so many times slower")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as profile:
        os.environ["PREDICTIVE_EDITOR_HOME"] = profile
        for folder in arguments.writers:
            print(f"{folder.name}: {measure(folder, arguments)}", flush=True)


if __name__ == "__main__":
    main()
