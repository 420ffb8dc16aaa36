"""The caret's place on screen, which is all that some programs tell of a click or a selection."""

import unicodedata
from collections import deque
from typing import NamedTuple

from predictive_editor.input_method.program import Clock

_SHOWN_SECONDS = 2.0  # a place that is told this long after an edit includes that edit
_WIDEST = 1.5  # a character's width, in heights of the caret
_MOST_AWAITED = 64


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def is_selection(self) -> bool:
        """Chromium gives the box of the selected text in the caret's place."""
        return self.width > self.height // 4

    @property
    def shows_selections(self) -> bool:
        """A box that is as wide as the selection has no width without one."""
        return self.width == 0 and self.height > 0


class _Edit(NamedTuple):
    time: float
    characters: int
    goes_right: bool  # for certain
    is_spare: bool = False  # a deletion may show as one move, or as one for each Backspace


class Caret:
    """Tells the moves that echo an edit from those that something else has made.

    An echo may be very late: Chromium tells where its caret is only at the next key event.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._box: Box | None = None
        self._awaited: deque[_Edit] = deque(maxlen=_MOST_AWAITED)
        self.is_echo_due = False  # the caret has not moved since the last edit
        self._run = 0  # the characters before the caret whose edits each had an echo, if the last one does

    @property
    def characters_shown(self) -> int:
        """How many before the caret the program has visibly taken. A key that it refuses moves nothing."""
        return 0 if self.is_echo_due else self._run

    def expect(self, removed: int, text: str) -> None:
        """Notes an edit."""
        is_reversed = any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)
        goes_right = not (removed or is_reversed or "\n" in text)
        while self._awaited and self._awaited[-1].is_spare:
            self._awaited.pop()
        self._awaited.append(_Edit(self._clock.time(), removed + len(text), goes_right))
        self._awaited += [_Edit(self._clock.time(), 1, goes_right, is_spare=True)] * (removed - 1)
        # After an edit with no echo, the next move could be the echo of either.
        self._run = 0 if self.is_echo_due else max(self._run - removed, 0) + len(text)
        self.is_echo_due = True

    def forget_edits(self) -> None:
        self._awaited.clear()
        self._run, self.is_echo_due = 0, False

    def move(self, box: Box) -> bool:
        """True if the edits explain this move."""
        old, self._box, awaited = self._box, box, self._awaited
        if not awaited or (old and not self._is_in_reach(old, box)):
            return False
        self.is_echo_due &= box == old
        awaited.popleft()
        while awaited and self._clock.time() - awaited[0].time > _SHOWN_SECONDS:
            awaited.popleft()
        return True

    def _is_in_reach(self, old: Box, new: Box) -> bool:
        height, across, down = max(old.height, new.height), new.x - old.x, new.y - old.y
        characters = sum(edit.characters for edit in self._awaited)
        goes_right = all(edit.goes_right for edit in self._awaited)
        if not height:  # the program gives only a point
            return True
        if abs(down) < height / 2:
            return abs(across) <= characters * height * _WIDEST and (across >= 0 or not goes_right)
        has_wrapped = down > 0 and across < 0
        return abs(down) <= 2 * height * characters and (has_wrapped or not goes_right)
