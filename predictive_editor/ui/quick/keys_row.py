"""The row of buttons at the foot of the quick page, which also shows their keys."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from predictive_editor.ui.labels import plain_label
from predictive_editor.ui.suggestions.bindings import name_of

_SHEET = """
QToolButton { border: 1px solid transparent; border-radius: 4px; padding: 2px 4px; }
QToolButton:hover { background: palette(midlight); }
QToolButton:focus { border-color: palette(accent); }
"""


class KeysRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setStyleSheet(_SHEET)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 4, 16, 4)
        self.row.setSpacing(0)

    def add(self, action: QAction, key: str = "") -> None:
        """A button, and beside it the key: the action's own, unless another is named."""
        key = key or name_of(action.shortcut())
        button = QToolButton(autoRaise=True)
        button.setDefaultAction(action)
        button.setAccessibleDescription(key)
        self.row.addWidget(button)
        self.row.addWidget(plain_label(key, muted=True))
