"""The keys of the suggestions, which can all be rebound."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from predictive_editor.completer.commands import ENTER_LIST, HIDE, PAUSE, TAKE_FIRST, TAKE_ROW, Command
from predictive_editor.completer.completer import Key
from predictive_editor.system import IS_MACOS, IS_WINDOWS
from predictive_editor.ui.settings import Setting, Settings
from predictive_editor.ui.suggestions.options import PLACE, ROW_COUNT

__all__ = ["ENTER_LIST", "HIDE", "PAUSE", "TAKE_FIRST", "TAKE_ROW", "Command"]

ROW_MENU = Command("Open a suggestion’s menu", Setting("keys.row_menu", "Shift+F10"))
TAKE_WORD = Command("Take the phrase’s next word", Setting("keys.take_word", "Ctrl+Right"), Key.TAKE_WORD)
TAKE_PHRASE = Command("Take the whole phrase", Setting("keys.take_phrase", "Ctrl+Return"), Key.TAKE_PHRASE)
SHOW = Command("Show suggestions", Setting("keys.show", "Alt+Esc" if IS_MACOS else "Ctrl+Space"), Key.SHOW)
MORE = Command("More suggestions", Setting("keys.more", "Alt+PgDown"), Key.MORE)

FUNCTION_KEYS = {command: f"F{n}" for n, command in enumerate(TAKE_ROW[:5], 1)}  # F6 to F9 are in use
COMMANDS = [TAKE_FIRST, ENTER_LIST, TAKE_WORD, TAKE_PHRASE, HIDE, SHOW, MORE, PAUSE, ROW_MENU, *TAKE_ROW]

_SHIFT = Qt.KeyboardModifier.ShiftModifier.value
_IGNORED = Qt.KeyboardModifier.KeypadModifier.value | Qt.KeyboardModifier.GroupSwitchModifier.value
_COMMAND_MODIFIERS = (Qt.KeyboardModifier.AltModifier.value, Qt.KeyboardModifier.ControlModifier.value)
_KEYPAD_WITH_ALT = Qt.KeyboardModifier.KeypadModifier | Qt.KeyboardModifier.AltModifier
_KEYBOARD_NAMES = {"Return": "Enter", "Shift+Backtab": "Shift+Tab", "Backtab": "Shift+Tab"}
# The top row's keys 1 to 9, in any layout: macOS's virtual keys, Windows's scan codes, X's key codes
_TOP_ROW = (18, 19, 20, 21, 23, 22, 26, 28, 25) if IS_MACOS else range(2, 11) if IS_WINDOWS else range(10, 19)


def key_of(settings: Settings, command: Command) -> QKeySequence:
    return QKeySequence(settings.get(command.setting))


def key_name(settings: Settings, command: Command) -> str:
    return name_of(key_of(settings, command))


def name_of(key: QKeySequence) -> str:
    """As it is printed on a keyboard."""
    name = key.toString(QKeySequence.SequenceFormat.NativeText)
    for qt_name, printed in _KEYBOARD_NAMES.items():
        name = name.replace(qt_name, printed)
    return name


def row_key_names(settings: Settings) -> list[str]:
    """The easiest key for each row. In the bar that is its own, since Tab may be indenting."""
    names = [key_name(settings, take) for take in TAKE_ROW[: settings.get(ROW_COUNT)]]
    first = key_name(settings, TAKE_FIRST)
    return [(names[0] or first) if settings.get(PLACE) == "bar" else (first or names[0]), *names[1:]]


def bind(settings: Settings, command: Command, key: str) -> None:
    """A key has one meaning: any other command that had it loses it."""
    for other in COMMANDS:
        if other is not command and key_of(settings, other) == QKeySequence(key):
            settings.set(other.setting, "")
    settings.set(command.setting, key)


class KeyMap:
    def __init__(self, settings: Settings) -> None:
        keys = ((key_of(settings, command), command) for command in COMMANDS)
        self._commands = {_plain(key[0].toCombined()): command for key, command in keys if not key.isEmpty()}  # type: ignore[index]

    def command(self, event: QKeyEvent) -> Command | None:
        if IS_WINDOWS and event.modifiers() & _KEYPAD_WITH_ALT == _KEYPAD_WITH_ALT:
            return None  # an Alt code, such as Alt+1 3 0 for é
        pressed = _plain(event.keyCombination().toCombined())
        modifiers = pressed & Qt.KeyboardModifier.KeyboardModifierMask.value
        code = event.nativeVirtualKey() if IS_MACOS else event.nativeScanCode()
        if pressed in self._commands:
            return self._commands[pressed]
        # On AZERTY the top row gives digits only with Shift. Both ways count.
        if Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
            return self._commands.get(pressed & ~_SHIFT)
        if modifiers in _COMMAND_MODIFIERS and code in _TOP_ROW:
            return self._commands.get(modifiers | Qt.Key.Key_1 + _TOP_ROW.index(code))
        return None


def _plain(combined: int) -> int:
    combined &= ~_IGNORED
    modifiers = combined & Qt.KeyboardModifier.KeyboardModifierMask.value
    return modifiers | Qt.Key.Key_Return if combined - modifiers == Qt.Key.Key_Enter else combined
