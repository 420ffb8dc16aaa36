"""The dialog in which the user chooses the hot key."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QKeySequenceEdit, QLineEdit, QVBoxLayout, QWidget

from predictive_editor.errors import UserError
from predictive_editor.ui.banner import announce
from predictive_editor.ui.labels import plain_label
from predictive_editor.ui.quick.hot_key import HOT_KEY, HotKey, key_name
from predictive_editor.ui.quick.win32 import Desktop
from predictive_editor.ui.settings import Settings

_Buttons = QDialogButtonBox.StandardButton
_WIDTH = 400


class KeyDialog(QDialog):
    """It takes only a key that Windows grants."""

    def __init__(self, parent: QWidget, settings: Settings, desktop: Desktop) -> None:
        super().__init__(parent)
        self._settings, self._trial = settings, HotKey(desktop, lambda: None)
        self.setWindowTitle("Quick page’s key")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(_WIDTH)
        self.field = QKeySequenceEdit(clearButtonEnabled=True, maximumSequenceLength=1)
        self.field.setAccessibleName("The key that opens the quick page")
        for line in self.field.findChildren(QLineEdit):
            line.textChanged.connect(lambda text, line=line: line.setText(key_name(text)))
        self.field.setKeySequence(QKeySequence(settings.get(HOT_KEY)))
        self.problem = plain_label(wrap=True)
        self.field.keySequenceChanged.connect(self.problem.clear)
        buttons = QDialogButtonBox(_Buttons.Ok | _Buttons.Cancel | _Buttons.RestoreDefaults)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        buttons.button(_Buttons.RestoreDefaults).clicked.connect(
            lambda: self.field.setKeySequence(QKeySequence(HOT_KEY.default))
        )
        prompt = "Press the key that is to open the quick page from any program. Clear it to have none."
        column = QVBoxLayout(self)
        for part in (plain_label(prompt, wrap=True), self.field, self.problem, buttons):
            column.addWidget(part)

    def accept(self) -> None:
        key = self.field.keySequence().toString()
        try:
            if key != self._settings.get(HOT_KEY):  # which the host holds
                self._trial.hold(key)
                self._trial.hold("")
        except UserError as error:
            self.problem.setText(str(error))
            announce(self, str(error))
            self.field.setFocus()
            return
        self._settings.set(HOT_KEY, key)
        super().accept()
