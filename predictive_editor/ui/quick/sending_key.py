"""The Enter key that sent the page, for as long as the user holds it down."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from predictive_editor.ui.timers import delayed

_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
# X11 repeats a key as a release and a press at once, which Qt does not always mark as a repeat.
_RELEASE_MILLISECONDS = 50


class SendingKey(QObject):
    """An event filter for the editor, which keeps that key's repeats out of the emptied page.

    Qt can ask the system about modifiers only, so Enter is followed by its events.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_down = self.is_held = False
        self._releasing = delayed(self, _RELEASE_MILLISECONDS, self._release)

    def note_sending(self) -> None:
        self.is_held = self._is_down

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The release may have gone elsewhere. Not on losing the focus, which can overtake queued repeats.
        if event.type() == QEvent.Type.FocusIn:
            self._release()
        if not (isinstance(event, QKeyEvent) and event.key() in _ENTER_KEYS):
            return False
        if event.type() != QEvent.Type.KeyRelease:  # a shortcut's press comes only as ShortcutOverride
            self._is_down = True
            self._releasing.stop()
        else:
            self._releasing.start()
        if self.is_held:
            event.accept()
        return self.is_held

    def _release(self) -> None:
        self._is_down = self.is_held = False
