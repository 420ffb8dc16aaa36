"""What the engine needs of the program that has the focus, and of the panel that draws its list."""

from collections.abc import Callable, Sequence
from typing import Protocol

from predictive_editor.input_method.keyboard import KeyEvent


class Program(Protocol):
    def commit(self, text: str) -> None:
        """Inserts text at the caret."""

    def delete(self, count: int) -> None:
        """Deletes characters before the caret. Only a program that reports its text can."""

    def forward(self, event: KeyEvent) -> None:
        """Gives it a key's press or release."""


class Panel(Protocol):
    def draw_rows(self, rows: Sequence[tuple[str, str]], highlighted: int | None) -> None:
        """Each row is a key's name and a text. None at all hides the list."""

    def draw_notice(self, text: str) -> None:
        """A line at the caret; "" hides it."""

    def draw_paused(self, is_paused: bool) -> None:
        """The indicator that stays in the desktop's panel."""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """The part of an event loop that tells the time, in seconds."""

    def time(self) -> float: ...
    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer: ...


class Alarm:
    """A call that is due at one time at most."""

    def __init__(self, clock: Clock, ring: Callable[[], object]) -> None:
        self._clock, self._ring = clock, ring
        self._timer: Timer | None = None

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def set(self, seconds: float) -> None:
        self.cancel()
        self._timer = self._clock.call_later(seconds, self._on_time)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _on_time(self) -> None:
        self._timer = None
        self._ring()
