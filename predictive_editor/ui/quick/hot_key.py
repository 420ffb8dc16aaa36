"""The key that opens the quick page on Windows. It is a registered hot key, so we hear no other."""

from collections.abc import Callable
from itertools import count

from PySide6.QtCore import QAbstractNativeEventFilter, QByteArray, QCoreApplication, Qt, QTimer
from PySide6.QtGui import QKeySequence

from predictive_editor.errors import UserError
from predictive_editor.ui.quick.win32 import Desktop, hot_key_in
from predictive_editor.ui.settings import Setting

# Programs leave the Win key alone, and Ctrl+Alt is AltGr. Qt calls the Win key Meta. Empty for no key.
HOT_KEY = Setting("quick.key", "Meta+Shift+Q")

_ALT, _CTRL, _SHIFT, _WIN = 1, 2, 4, 8
_MODIFIERS = {
    Qt.KeyboardModifier.AltModifier: _ALT,
    Qt.KeyboardModifier.ControlModifier: _CTRL,
    Qt.KeyboardModifier.ShiftModifier: _SHIFT,
    Qt.KeyboardModifier.MetaModifier: _WIN,
}
_TYPING_KEYS = b" 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # Qt and Windows both number them as ASCII does
_FUNCTION_KEYS = {Qt.Key.Key_F1 + n: 0x70 + n for n in range(24)}
_numbers = count(1)


def key_name(key: str) -> str:
    """As it is printed on a Windows keyboard."""
    return key.replace("Meta", "Win")


def windows_codes(key: str) -> tuple[int, int]:
    """The modifiers and the virtual key. Raises UserError for a key that is needed for typing or editing."""
    sequence, name = QKeySequence(key), key_name(key)
    pressed = sequence[0]  # type: ignore[index]
    code = pressed.key().value
    modifiers = sum(flag for each, flag in _MODIFIERS.items() if pressed.keyboardModifiers() & each)
    if sequence.count() == 1 and code in _FUNCTION_KEYS:
        return modifiers, _FUNCTION_KEYS[code]
    if sequence.count() != 1 or code not in list(_TYPING_KEYS):
        raise UserError(f"{name} does not end in a letter, a digit, Space or a function key.")
    if modifiers & ~_SHIFT == _CTRL | _ALT:
        raise UserError(f"{name} is the same as AltGr, which types characters on many keyboards.")
    if modifiers in (0, _SHIFT, _CTRL, _ALT):
        raise UserError(f"{name} is needed in other programs. Add the Win key, or Ctrl and Shift.")
    return modifiers, code


class HotKey(QAbstractNativeEventFilter):
    def __init__(self, desktop: Desktop, on_press: Callable[[], object]) -> None:
        super().__init__()
        self._desktop, self._on_press, self._number = desktop, on_press, next(_numbers)
        self.key = ""  # the one that is held

    def hold(self, key: str) -> None:
        """Takes this key in place of the last, or none for "". Raises UserError if it cannot be had."""
        application = QCoreApplication.instance()
        if key == self.key or application is None:
            return
        if self.key:
            application.removeNativeEventFilter(self)
            self._desktop.unregister_hot_key(self._number)
            self.key = ""
        if key:
            if not self._desktop.register_hot_key(self._number, *windows_codes(key)):
                raise UserError(f"Another program is using {key_name(key)}.")
            application.installNativeEventFilter(self)
            self.key = key

    def nativeEventFilter(self, _kind: QByteArray | bytes | bytearray | memoryview, message: int) -> bool:
        if hot_key_in(int(message)) != self._number:
            return False
        QTimer.singleShot(0, self._on_press)  # not from inside Qt's reading of its messages
        return True
