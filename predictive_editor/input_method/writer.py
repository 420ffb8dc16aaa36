"""Sends edits to the program so that they, and the keys that follow them, arrive in order."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from predictive_editor.input_method.keyboard import RELEASE, KeyEvent
from predictive_editor.input_method.program import Alarm, Clock, Program

BACKSPACE = KeyEvent(0xFF08, 14, 0)

_PROBE_SECONDS = 0.05
_PAUSE_SECONDS = 0.15  # the least between deleting and writing, where one could overtake the other
_PATIENCE_SECONDS = 1.5  # the most, while the program shows no sign of having deleted
_ECHO_SECONDS = 0.5  # after which a program that has shown no sign of an edit is taken to have made it


class Deleting(Enum):
    AT_ONCE = auto()
    WITH_PAUSE = auto()  # GNOME's shell can lose text that follows a deletion at once
    BY_BACKSPACE = auto()  # a forwarded key waits in the program's queue, and text does not


class Writer:
    """While it `is_busy`, a key must go through it too, or could get ahead of the edit."""

    def __init__(self, program: Program, clock: Clock, on_sent: Callable[[int, str], object]) -> None:
        """`on_sent` hears how many characters each step deletes, and what it writes."""
        self._program, self._clock, self._on_sent = program, clock, on_sent
        self._steps: deque[Callable[[], None]] = deque()
        self._pause = Alarm(clock, self._end_pause)
        self._sent_at, self._has_echoed = 0.0, True
        self._has_forwarded = self._may_probe = False
        self._awaits_key = False  # the pause is for a forwarded key, and only typing stands behind it

    @property
    def is_busy(self) -> bool:
        is_awaited = not self._has_echoed and self._clock.time() - self._sent_at < _ECHO_SECONDS
        return self._pause.is_set or is_awaited

    @property
    def is_forwarding(self) -> bool:
        """Whether letters too must go as keys, to follow one that may have moved the focus."""
        return self._has_forwarded and self.is_busy

    def write(self, removes: int, text: str, deleting: Deleting) -> None:
        self._has_forwarded = False
        if removes:
            self._steps.append(partial(self._delete, removes, deleting))
        if text:
            self._steps.append(partial(self._commit, text))
        self._go_on()

    def forward(self, event: KeyEvent) -> None:
        self._has_forwarded = True
        self._steps.append(partial(self._press, event))
        self._go_on()

    def follow(self, text: str) -> None:
        """Writes a composed character, which no key can carry, once the forwarded keys have acted."""
        if text:
            self._steps += [self._await_key, partial(self._commit, text)]
            self._go_on()

    def probe(self) -> None:
        """Has Chromium tell where its caret is, by the release of a key that is not down."""
        self._program.forward(BACKSPACE._replace(state=RELEASE))

    def note_echo(self) -> None:
        """The program has moved its caret, or reported its text."""
        self._has_echoed = True

    def cancel(self) -> None:
        """Drops what is not yet sent and would now go to another field, unless it was typed for that one."""
        if not self._awaits_key:
            self._steps.clear()
            self._pause.cancel()
        self._has_echoed = True

    def _go_on(self) -> None:
        while self._steps and not self._pause.is_set:
            self._steps.popleft()()

    def _press(self, event: KeyEvent) -> None:
        self._program.forward(event)
        self._program.forward(event._replace(state=event.state | RELEASE))

    def _await_key(self) -> None:
        self._awaits_key, self._sent_at, self._has_echoed = True, self._clock.time(), False
        self._pause.set(_PROBE_SECONDS)

    def _commit(self, text: str) -> None:
        self._program.commit(text)
        self._note_sent(0, text)

    def _delete(self, count: int, deleting: Deleting) -> None:
        self._may_probe = deleting is Deleting.BY_BACKSPACE
        if deleting is Deleting.BY_BACKSPACE:
            for _ in range(count):
                self._press(BACKSPACE)
        else:
            self._program.delete(count)
        self._note_sent(count, "")
        if deleting is not Deleting.AT_ONCE:
            self._pause.set(_PROBE_SECONDS)

    def _note_sent(self, removed: int, text: str) -> None:
        self._sent_at, self._has_echoed = self._clock.time(), False
        self._on_sent(removed, text)

    def _end_pause(self) -> None:
        if self._clock.time() - self._sent_at >= (_PAUSE_SECONDS if self._has_echoed else _PATIENCE_SECONDS):
            self._awaits_key = False
            self._go_on()
            return
        if self._may_probe and not self._has_echoed:
            self.probe()
        self._pause.set(_PROBE_SECONDS)
