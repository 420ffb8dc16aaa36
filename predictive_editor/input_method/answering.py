"""The process that predicts. It hears one field, and is ended when the focus leaves that."""

import pickle
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, NamedTuple

from predictive_editor.network import NetworkError
from predictive_editor.predictor import Suggestion
from predictive_editor.progress import Progress, no_progress
from predictive_editor.service import Change, Document, PredictionService
from predictive_editor.storage.records import read_record
from predictive_editor.storage.settings import SETTINGS_FILE
from predictive_editor.text.conventions import Conventions
from predictive_editor.workers.protocol import Reply

FOLLOW_SECONDS = 1.0


class Question(NamedTuple):
    before: str
    after: str
    limit: int


class Answer(NamedTuple):
    settings: dict[str, Any] | None  # None if the process has failed
    rows: list[Suggestion]
    conventions: Conventions | None = None  # at the caret
    has_new_predictor: bool = False
    is_working: bool = False  # so that asking again may give better rows
    has_failed: bool = False


class Answerer:
    """The service, with threads for its background. What they bring is taken up at the next question."""

    def __init__(self) -> None:
        self._finished: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._running = 0
        self._changes: set[Change] = set()
        self._has_failed = False
        self._settings: dict[str, Any] = {}
        self._service = PredictionService(
            self._start, self._on_problem, self._changes.add, lambda: self._settings
        )
        self._document = Document(self._service)
        self._followed_at = float("-inf")
        self._last: tuple[Question, list[Suggestion]] | None = None

    def answer(self, question: Question | None) -> Answer:
        """Without a question it only follows the profile."""
        if question is None or time.monotonic() - self._followed_at >= FOLLOW_SECONDS:
            self._followed_at = time.monotonic()
            self._settings = read_record(self._service.folder / SETTINGS_FILE)
            self._service.follow()
        while not self._finished.empty():
            self._running -= 1
            self._finished.get()()
        changes = set(self._changes)
        self._changes.clear()
        if question is None:
            self._last = None
            self._document.attend("")
            return Answer(self._settings, [], is_working=self._running > 0)
        if changes or self._last is None or self._last[0] != question:
            self._last = question, self._document.rows(question.before, question.limit, question.after)
        has_failed, self._has_failed = self._has_failed, False
        conventions = self._document.conventions(question.before)
        is_new = Change.PREDICTOR in changes
        return Answer(self._settings, self._last[1], conventions, is_new, self._running > 0, has_failed)

    def _start(self, work: Callable[[Progress], None], _: Progress, then: Callable[[], None]) -> None:
        def run() -> None:
            work(no_progress)
            self._finished.put(then)

        self._running += 1
        threading.Thread(target=run, daemon=True).start()

    def _on_problem(self, error: Exception) -> None:
        """Its message may quote the text, so only the fact is passed on."""
        self._has_failed |= not isinstance(error, NetworkError)  # rows go on without a network


def main() -> None:
    from predictive_editor.workers.server import serve

    answerer = Answerer()

    def answer(_: Progress, question: list[Any] | None) -> Reply:
        return None, pickle.dumps(tuple(answerer.answer(Question(*question) if question else None)))

    serve(answer)


if __name__ == "__main__":
    main()
