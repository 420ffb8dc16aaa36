"""Reads key events with libxkbcommon: their names, their text, and dead keys and Compose.

A program leaves composing to the engine, so an engine that did none would lose the user's accents.
"""

import ctypes
import locale
from typing import NamedTuple

from predictive_editor.errors import UserError

RELEASE = 1 << 30

_SHIFT = 1
_COMMAND_MODIFIERS = {"Meta": 1 << 6 | 1 << 26, "Ctrl": 1 << 2, "Alt": 1 << 3}  # in the settings' order
_MODIFIER_KEYS = frozenset([*range(0xFE01, 0xFE14), 0xFF7E, 0xFF7F, *range(0xFFE1, 0xFFEF)])
_TOP_ROW = range(2, 11)  # the key codes of 1 to 9, in any layout
# X's names of keys, where the settings have others
_NAMES = {
    "BackSpace": "Backspace",
    "Delete": "Del",
    "Escape": "Esc",
    "Insert": "Ins",
    "ISO_Left_Tab": "Tab",
    "KP_Enter": "Return",
    "Next": "PgDown",
    "Prior": "PgUp",
    "Scroll_Lock": "ScrollLock",
    "space": "Space",
}
_OUTSIDE, _CANCELLED = 0, 3  # of xkb_compose_status
_CANCELLING = (0xFF08, 0xFF1B)  # Backspace and Esc, which then do nothing else


class KeyEvent(NamedTuple):
    """A key as IBus gives it."""

    symbol: int
    code: int
    state: int


class KeyPress(NamedTuple):
    name: str  # as the settings write it, such as "Alt+1"
    text: str  # that it types
    event: KeyEvent | None  # None for a part of a composed character, which the program must not get


class Keyboard:
    def __init__(self) -> None:
        try:
            self._xkb = xkb = ctypes.CDLL("libxkbcommon.so.0")
        except OSError as error:
            raise UserError("the input method needs libxkbcommon.so.0") from error
        for maker in (xkb.xkb_context_new, xkb.xkb_compose_table_new_from_locale, xkb.xkb_compose_state_new):
            maker.restype = ctypes.c_void_p
        context = ctypes.c_void_p(xkb.xkb_context_new(1))  # with no search for keymaps
        names = (locale.setlocale(locale.LC_CTYPE), "en_US.UTF-8")
        tables = (xkb.xkb_compose_table_new_from_locale(context, name.encode(), 0) for name in names)
        if (table := next(filter(None, tables), None)) is None:
            raise UserError("the input method needs X11's Compose files, for dead keys")
        self._compose = ctypes.c_void_p(xkb.xkb_compose_state_new(ctypes.c_void_p(table), 0))

    def read(self, event: KeyEvent) -> KeyPress | None:
        """None for a release or a modifier, which change nothing."""
        if event.state & RELEASE or event.symbol in _MODIFIER_KEYS:
            return None
        held = [name for name, mask in _COMMAND_MODIFIERS.items() if event.state & mask]
        character = chr(self._xkb.xkb_keysym_to_utf32(event.symbol))
        text = character if character >= " " and character != "\x7f" else ""
        if held:
            self.reset()
        elif (composed := self._composed(event.symbol)) is not None:
            return KeyPress("", composed, None)
        if held and (event.code in _TOP_ROW or text.isdigit()):  # AZERTY has its digits on Shift
            digit = text if text.isdigit() else str(_TOP_ROW.index(event.code) + 1)
            is_shifted = event.state & _SHIFT and not text.isdigit()
            return KeyPress("+".join([*held, *["Shift"] * is_shifted, digit]), "", event)
        name = "+".join([*held, *["Shift"] * (event.state & _SHIFT), self._name(event.symbol, text)])
        return KeyPress(name, "" if held else text, event)

    def reset(self) -> None:
        """Drops a character that is half composed."""
        self._xkb.xkb_compose_state_reset(self._compose)

    def _composed(self, symbol: int) -> str | None:
        """The text of a sequence that this key ends, "" within one, and None outside any."""
        self._xkb.xkb_compose_state_feed(self._compose, symbol)
        status = self._xkb.xkb_compose_state_get_status(self._compose)
        if status == _OUTSIDE or (status == _CANCELLED and symbol not in _CANCELLING):
            return None
        buffer = ctypes.create_string_buffer(256)
        self._xkb.xkb_compose_state_get_utf8(self._compose, buffer, ctypes.c_size_t(len(buffer)))
        return buffer.value.decode(errors="ignore")

    def _name(self, symbol: int, text: str) -> str:
        if text.strip():
            return text.upper()
        buffer = ctypes.create_string_buffer(64)
        self._xkb.xkb_keysym_get_name(symbol, buffer, ctypes.c_size_t(len(buffer)))
        return _NAMES.get(name := buffer.value.decode(), name)
