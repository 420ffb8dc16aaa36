"""The network's answers about marks, got in the background while no rows need it."""

from collections.abc import Callable
from functools import partial
from itertools import filterfalse
from typing import TYPE_CHECKING

from predictive_editor.service.tasks import Task

if TYPE_CHECKING:
    from predictive_editor.prediction.mixture.rescoring.judge import Judge, Question

_QUESTIONS_AT_ONCE = 24  # before the answers are shown


class Judging:
    """Puts questions to a judge whenever `is_free` says so, and calls `on_judged` when it has answered."""

    def __init__(self, task: Task, is_free: Callable[[], bool], on_judged: Callable[[], object]) -> None:
        self._task, self._is_free, self._on_judged = task, is_free, on_judged
        self.judge: Judge | None = None
        self._questions: list[Question] = []

    def ask(self, questions: list["Question"]) -> None:
        """These questions take the place of any earlier ones."""
        if self.judge:
            unanswered = [*filterfalse(self.judge.has_answered, dict.fromkeys(questions))]
            # If the answers have come meanwhile, the marks still have to hear of them.
            self._questions = unanswered[:_QUESTIONS_AT_ONCE] or questions[:1]
            self.go_on()

    def go_on(self) -> None:
        """Starts or stops the work, according to `is_free`."""
        if not self._is_free():
            self._task.cancel()  # the judge keeps the answers so far
        elif self._questions and self.judge:
            self._task.run(partial(self.judge.ask_all, self._questions), self._finish)

    def cancel(self) -> None:
        self._questions = []
        self._task.cancel()

    def _finish(self, _: None) -> None:
        self._questions = []
        self._on_judged()
