"""Takes a sent text from the clipboard back to where the caret was, or says why it stays there."""

import os
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence

from predictive_editor.ui.quick.win32 import Desktop, Place

_POLL_MILLISECONDS = 20
_KEY_POLLS, _FOCUS_POLLS = 250, 100  # how long the keys may stay down, and the other program may take
_SETTLED_POLLS = 3  # a browser gives the focus back to its field a moment after its window has it


class Delivery(QObject):
    """It pastes only into the very place that had the caret, and only while no key is down."""

    page_may_close = Signal()
    left_on_clipboard = Signal(str)  # with what to tell the user

    def __init__(self, desktop: Desktop | None, is_enter_held: Callable[[], bool], parent: QObject) -> None:
        super().__init__(parent)
        self._desktop, self._is_enter_held = desktop, is_enter_held
        self._place: Place | None = None
        self._copied = ""
        self._polls = self._settled = 0
        self._step: Callable[[], None] = self._await_keys
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def start(self, place: Place | None) -> None:
        """Call once the text is on the clipboard. Without a place it stays there."""
        self._place, self._copied = place, QGuiApplication.clipboard().text()
        self._go_on_with(self._await_keys)

    def cancel(self) -> None:
        self._timer.stop()

    def _go_on_with(self, step: Callable[[], None]) -> None:
        self._step, self._polls, self._settled = step, 0, 0
        self._timer.start()

    def _poll(self) -> None:
        self._polls += 1
        self._step()

    def _await_keys(self) -> None:
        """The page keeps the focus meanwhile: in a mail program, a repeating Enter could send the mail."""
        if self._is_key_held() and self._polls < _KEY_POLLS:
            return
        self._timer.stop()
        desktop, place = self._desktop, self._place
        if desktop is None or place is None:
            obstacle = ""
        elif self._is_key_held():
            obstacle = "a key was held down"
        elif (now := desktop.place()) is None or (now.process != os.getpid() and now != place):
            obstacle = "you had gone to another window"
        elif not desktop.exists(place):
            obstacle = "the window that had the caret has closed"
        elif not desktop.takes_our_keys(place):
            obstacle = "that program runs as administrator"
        else:
            desktop.bring_forward(place)  # which Windows allows only while the page is in front
            self.page_may_close.emit()
            self._go_on_with(lambda: self._await_focus(desktop, place))
            return
        self._leave(obstacle)
        self.page_may_close.emit()

    def _await_focus(self, desktop: Desktop, place: Place) -> None:
        is_there = desktop.place() == place
        self._settled = self._settled + 1 if is_there and not desktop.is_key_held() else 0
        if self._settled >= _SETTLED_POLLS:
            self._timer.stop()
            if QGuiApplication.clipboard().text() != self._copied:
                self.left_on_clipboard.emit(
                    "Not pasted, as another program changed the clipboard. The quick page can bring it back."
                )
            elif not desktop.press_paste():
                self._leave("Windows refused the keys")
        elif self._polls >= _FOCUS_POLLS:
            self._timer.stop()
            self._leave("a key was held down" if is_there else "the window that had the caret has changed")

    def _is_key_held(self) -> bool:
        if self._desktop:
            return self._desktop.is_key_held()
        return (
            self._is_enter_held()
            or QGuiApplication.queryKeyboardModifiers() != Qt.KeyboardModifier.NoModifier
        )

    def _leave(self, obstacle: str) -> None:
        paste = QKeySequence("Ctrl+V").toString(QKeySequence.SequenceFormat.NativeText)
        why = f"Not pasted, as {obstacle}. " if obstacle else ""
        self.left_on_clipboard.emit(f"{why}Your text is on the clipboard. Paste it with {paste}.")
