"""The commands that every list of suggestions has, each with the setting that holds its key."""

from dataclasses import dataclass

from predictive_editor.completer.completer import Key
from predictive_editor.completer.settings import MOST_ROWS
from predictive_editor.storage.settings import Setting
from predictive_editor.system import IS_MACOS

_ROW_MODIFIER = "Ctrl" if IS_MACOS else "Alt"  # Qt's Ctrl is ⌘ on macOS, where Option+digit types a character


@dataclass(frozen=True)
class Command:
    title: str
    setting: Setting[str]
    meaning: Key | int | None = None  # to the completer; None where the front end acts on it


TAKE_FIRST = Command("Take the first suggestion", Setting("keys.take_first", "Tab"), Key.TAKE_FIRST)
TAKE_ROW = [
    Command(f"Take suggestion {n}", Setting(f"keys.row_{n}", f"{_ROW_MODIFIER}+{n}"), n - 1)
    for n in range(1, MOST_ROWS + 1)
]
ENTER_LIST = Command("Enter the list", Setting("keys.enter_list", "Alt+Down"), Key.ENTER_LIST)
HIDE = Command("Hide until the next word", Setting("keys.hide", "Esc"), Key.HIDE)
PAUSE = Command("Pause or resume", Setting("keys.pause", "F8"))
