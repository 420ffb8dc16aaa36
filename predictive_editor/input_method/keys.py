"""Which of the user's keys count in another program, where many have a meaning that must stay."""

from collections.abc import Mapping
from typing import Any

from predictive_editor.completer.commands import ENTER_LIST, HIDE, PAUSE, TAKE_FIRST, TAKE_ROW, Command
from predictive_editor.completer.completer import Key

# These count only once the list has been entered.
LIST_KEYS = {"Down": Key.NEXT, "Up": Key.PREVIOUS, "Return": Key.ENTER, "Tab": Key.ENTER}

_SUBMITTING = ("Tab", "Backtab", "Return", "Enter")  # with any modifier: Ctrl+Return sends a mail
_EDITING = ("Space", "Backspace", "Del", "Left", "Right", "Up", "Down", "Home", "End", "PgUp", "PgDown")


class Keys:
    """The keys of the settings, less those with which one types, moves the caret or leaves a field."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        keys = {each: each.setting.of(values) for each in (TAKE_FIRST, *TAKE_ROW, ENTER_LIST, HIDE, PAUSE)}
        self.names = {command: name for command, name in keys.items() if _is_free(name)}
        self.commands: dict[str, Command] = {name: command for command, name in self.names.items()}
        self.row_names = [self.names.get(command, "") for command in TAKE_ROW]
        self.row_names[0] = self.names.get(TAKE_FIRST, self.row_names[0])


def _is_free(name: str) -> bool:
    plain = name.removeprefix("Shift+")
    return len(plain) > 1 and plain not in _EDITING and name.rpartition("+")[2] not in _SUBMITTING
