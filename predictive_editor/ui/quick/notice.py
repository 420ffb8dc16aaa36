"""A passing message on the desktop, for when the page has closed. It never takes the focus."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent, QPalette, QScreen
from PySide6.QtWidgets import QFrame, QLabel

from predictive_editor.ui.banner import announce
from predictive_editor.ui.timers import delayed

_LEAST_MILLISECONDS, _MILLISECONDS_A_CHARACTER = 1500, 50
_MARGIN, _ABOVE_EDGE = 14, 48
_LONGEST_LINE = 70  # characters


class Notice(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.ToolTip | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle("Predictive Editor")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFrameShape(QFrame.Shape.Box)
        self.setBackgroundRole(QPalette.ColorRole.ToolTipBase)
        self.setForegroundRole(QPalette.ColorRole.ToolTipText)
        self.setMargin(_MARGIN)
        self._timer = delayed(self, 0, self.hide)

    def say(self, message: str, screen: QScreen) -> None:
        self.setText(message.replace(". ", ".\n", 1) if len(message) > _LONGEST_LINE else message)
        self.adjustSize()
        room = screen.availableGeometry()
        self.move(QPoint(room.center().x() - self.width() // 2, room.bottom() - self.height() - _ABOVE_EDGE))
        self.show()
        announce(self, message)
        self._timer.start(_LEAST_MILLISECONDS + _MILLISECONDS_A_CHARACTER * len(message))

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.hide()
