"""The Enter key that sent the page, for as long as the user holds it down."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class SendingKey(QObject):
    """An event filter for the editor, which keeps that key's repeats out of the emptied page.

    Qt can ask the system about modifiers only, so Enter is followed by its events.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_down = self.is_held = False

    def note_sending(self) -> None:
        self.is_held = self._is_down

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The release may have gone elsewhere. Not on losing the focus, which can overtake queued repeats.
        if event.type() == QEvent.Type.FocusIn:
            self._is_down = self.is_held = False
        if not (isinstance(event, QKeyEvent) and event.key() in _ENTER_KEYS):
            return False
        if event.type() != QEvent.Type.KeyRelease:  # a shortcut's press comes only as ShortcutOverride
            self._is_down = True
        elif not event.isAutoRepeat():
            self._is_down = self.is_held = False
        if self.is_held:
            event.accept()
        return self.is_held
