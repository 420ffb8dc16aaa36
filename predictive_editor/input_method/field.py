"""The text around the caret in another program: our own copy, which the program's reports put right."""

import unicodedata
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from predictive_editor.completer.accepting import LOOK_AHEAD
from predictive_editor.completer.spacing import last_line

_KEPT = 5_000  # characters before the caret
_COMPARED = 40  # characters before the caret by which a report is recognised
_LONGEST_LAG = 256  # edits


class Edit(NamedTuple):
    deleted: str
    text: str
    follows_report: bool = False  # the program's last report has every earlier edit


class Field:
    """The completer's `TextField`. An edit changes only the copy, and `take_edit` gives it for sending."""

    def __init__(self, most_deleted: Callable[[], int]) -> None:
        """`most_deleted` gives how many characters before the caret an edit may delete."""
        self._most_deleted = most_deleted
        self.place = 0
        self.is_busy = False
        self.is_sure = False  # the program has shown that it holds what the copy does
        self.has_reported = False
        self._before = self._after = ""
        self._sent = ""  # `_before` as the program has it, or soon will
        self._earlier: deque[str] = deque(maxlen=_LONGEST_LAG)  # the ends that a late report may have

    @property
    def holds_space(self) -> bool:
        """Whether a word and a space stand before the caret, as they do in few passwords."""
        return " " in self._before.lstrip()

    def before_caret(self) -> str:
        return self._before

    def after_caret(self) -> str:
        return self._after

    def can_replace(self, old: str, new: str) -> bool:
        """Whether it is safe to put `new` in the place of `old`, which ends at the caret."""
        deleted = old[_shared_length(old, new) :]
        is_known = self.is_sure and not self.is_busy and len(deleted) <= self._most_deleted()
        return not deleted or (is_known and all(map(_is_one_step, deleted)))

    def replace_before_caret(self, old: str, new: str) -> None:
        """Does nothing where that is not safe."""
        if self._before.endswith(old) and self.can_replace(old, new):
            self._before = self._before.removesuffix(old) + new
            self.place += 1

    def type(self, text: str) -> None:
        if self.is_busy:  # it replaces a selection, whose ends we may not know
            self.lose()
        self._before += text
        self.place += 1

    def backspace(self) -> None:
        if self.is_busy or not self._before or not _is_one_step(self._before[-1]):
            self.lose()
        else:
            self._before = self._before[:-1]
            self.place += 1

    def take_edit(self) -> Edit:
        """All the edits since the last call, as one."""
        old, new = self._sent, self._before
        if old == new:
            return Edit("", "")
        follows_report = self.has_reported and not self._earlier
        kept = _shared_length(old, new)
        self._earlier.append(_end(old))
        if kept < len(old):
            self._earlier.append(_end(old[:kept]))
        self._sent = self._before = new[-_KEPT:] if len(new) > 2 * _KEPT else new
        return Edit(old[kept:], new[kept:], follows_report)

    def lose(self) -> None:
        """For when the caret or the text has changed in a way that we cannot follow."""
        self._before = self._sent = self._after = ""
        self._earlier.clear()
        self.is_sure = self.is_busy = False
        self.place += 1

    def ends_as(self, before: str) -> bool:
        """Whether the copy has text, and this agrees with it."""
        return bool(self._before) and before.endswith(_end(self._before))

    def recognises(self, before: str) -> bool:
        """Whether this agrees with the copy, as it is or as it lately was."""
        return self.ends_as(before) or before.endswith(tuple(filter(None, self._earlier)))

    def report(self, before: str, after: str, has_selection: bool) -> None:
        """Takes the program's word, unless that is only late. `place` changes if it is news."""
        self.has_reported = True
        after = after.partition("\n")[0][:LOOK_AHEAD]
        is_echo = bool(self._earlier) or after == self._after
        if not (self.ends_as(before) and is_echo and not has_selection):
            late = [at for at, end in enumerate(self._earlier) if before.endswith(end)]
            if late and not has_selection:
                for _ in range(
                    late[0] + (not self._earlier[late[0]])
                ):  # an empty end would excuse any report
                    self._earlier.popleft()
                return
            self.place += 1
        self._before = self._sent = before[-_KEPT:]
        self._after, self.is_busy, self.is_sure = after, has_selection, True
        self._earlier.clear()


def _shared_length(old: str, new: str) -> int:
    """The length of their common start. It is sought from the end, where the edits are."""
    length = min(len(old), len(new))
    while old[:length] != new[:length]:
        length -= 1
    return length


def _end(before: str) -> str:
    return last_line(before[-_COMPARED:])  # a report may cover only the paragraph


def _is_one_step(character: str) -> bool:
    """Whether every program counts it as one, and deletes it alone with one Backspace."""
    return character <= "\uffff" and unicodedata.category(character)[0] not in "MC"
