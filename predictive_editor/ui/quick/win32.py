"""The calls to Windows behind the hot key and the paste. None of them hears what is typed elsewhere."""

import ctypes
import os
from ctypes import wintypes
from typing import Any, NamedTuple

_WM_HOTKEY = 0x312
_MOD_NOREPEAT = 0x4000
_ASFW_ANY = -1
_VK_CONTROL, _VK_V = 0x11, 0x56
_SENDING_KEYS = (0x0D, 0x10, 0x11, 0x12, 0x20, 0x5B, 0x5C)  # Enter, Shift, Ctrl, Alt, Space, both Win keys
_IS_DOWN = 0x8000
_INPUT_KEYBOARD, _KEYEVENTF_KEYUP = 1, 2
_PROCESS_QUERY_LIMITED_INFORMATION, _TOKEN_QUERY, _TOKEN_ELEVATION = 0x1000, 0x8, 20
_SHELL_CLASSES = ("Progman", "WorkerW", "Shell_TrayWnd", "Shell_SecondaryTrayWnd")  # desktop and taskbar
_LONGEST_NAME = 512


class Place(NamedTuple):
    """Where keys go. The title tells apart a browser's tabs, which share the rest."""

    window: int
    control: int
    process: int
    title: str


class _ThreadInfo(ctypes.Structure):
    """GUITHREADINFO"""

    _fields_ = (
        ("size", wintypes.DWORD),
        ("flags", wintypes.DWORD),
        ("active", wintypes.HWND),
        ("focus", wintypes.HWND),
        ("other_windows", wintypes.HWND * 4),
        ("caret", wintypes.RECT),
    )


class _KeyInput(ctypes.Structure):
    """KEYBDINPUT, padded to the size of the largest member of INPUT's union."""

    _fields_ = (
        ("key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("flags", wintypes.DWORD),
        ("time", wintypes.DWORD),
        ("extra", ctypes.c_size_t),
        ("padding", wintypes.DWORD * 2),
    )


class _Input(ctypes.Structure):
    """INPUT"""

    _fields_ = (("kind", wintypes.DWORD), ("input", _KeyInput))


def _library(name: str) -> Any:
    return ctypes.WinDLL(name)  # type: ignore[attr-defined, unused-ignore]


def hot_key_in(message_address: int) -> int | None:
    """The id of the hot key that a window message reports, if it reports one."""
    message = wintypes.MSG.from_address(message_address)
    return int(message.wParam) if message.message == _WM_HOTKEY else None


class Desktop:
    """The windows and the keyboard of this session."""

    def __init__(self) -> None:
        self._user, self._kernel, self._security = map(_library, ("user32", "kernel32", "advapi32"))
        self._user.GetForegroundWindow.restype = wintypes.HWND
        self._kernel.OpenProcess.restype = wintypes.HANDLE

    def register_hot_key(self, number: int, modifiers: int, key: int) -> bool:
        """False if another program holds the key."""
        return bool(self._user.RegisterHotKey(None, number, modifiers | _MOD_NOREPEAT, key))

    def unregister_hot_key(self, number: int) -> None:
        self._user.UnregisterHotKey(None, number)

    def let_others_come_forward(self) -> None:
        self._user.AllowSetForegroundWindow(_ASFW_ANY)

    def place(self) -> Place | None:
        """Where keys go now. None for the desktop and the taskbar, and while the focus changes hands."""
        window = wintypes.HWND(self._user.GetForegroundWindow())
        process, info = wintypes.DWORD(), _ThreadInfo(size=ctypes.sizeof(_ThreadInfo))
        thread = self._user.GetWindowThreadProcessId(window, ctypes.byref(process))
        kind, title = (ctypes.create_unicode_buffer(_LONGEST_NAME) for _ in range(2))
        self._user.GetClassNameW(window, kind, _LONGEST_NAME)
        if not window.value or not thread or kind.value in _SHELL_CLASSES:
            return None
        self._user.GetGUIThreadInfo(thread, ctypes.byref(info))
        self._user.GetWindowTextW(window, title, _LONGEST_NAME)
        return Place(window.value, info.focus or 0, process.value, title.value)

    def exists(self, place: Place) -> bool:
        return bool(self._user.IsWindow(wintypes.HWND(place.window)))

    def bring_forward(self, place: Place) -> None:
        self._user.SetForegroundWindow(wintypes.HWND(place.window))

    def takes_our_keys(self, place: Place) -> bool:
        """Windows drops, and does not say so, keys that are sent to a program with more rights than ours."""
        return self._is_elevated(os.getpid()) or not self._is_elevated(place.process)

    def is_key_held(self) -> bool:
        """Whether a modifier is down, or a key that may have sent the page."""
        return any(self._user.GetAsyncKeyState(key) & _IS_DOWN for key in _SENDING_KEYS)

    def press_paste(self) -> bool:
        """Sends Ctrl+V in one call, so that no other key comes between. False if Windows refuses."""
        strokes = [(_VK_CONTROL, 0), (_VK_V, 0), (_VK_V, _KEYEVENTF_KEYUP), (_VK_CONTROL, _KEYEVENTF_KEYUP)]
        inputs = (_Input * len(strokes))()
        for each, (key, flags) in zip(inputs, strokes, strict=True):
            each.kind, each.input = _INPUT_KEYBOARD, _KeyInput(key, self._user.MapVirtualKeyW(key, 0), flags)
        return bool(self._user.SendInput(len(inputs), inputs, ctypes.sizeof(_Input)) == len(inputs))

    def _is_elevated(self, process_id: int) -> bool:
        """A process that we may not ask counts as elevated."""
        process = wintypes.HANDLE(self._kernel.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, 0, process_id))
        token, answer, size = wintypes.HANDLE(), wintypes.DWORD(1), wintypes.DWORD()
        if process and self._security.OpenProcessToken(process, _TOKEN_QUERY, ctypes.byref(token)):
            self._security.GetTokenInformation(
                token, _TOKEN_ELEVATION, ctypes.byref(answer), ctypes.sizeof(answer), ctypes.byref(size)
            )
        for handle in filter(None, (token, process)):
            self._kernel.CloseHandle(handle)
        return bool(answer.value)
