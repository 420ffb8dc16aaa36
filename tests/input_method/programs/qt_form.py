"""A form with a text and a password. Its title says what they hold."""

import json
from urllib.parse import quote

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

application, window = QApplication([]), QWidget()
text, password = QPlainTextEdit(tabChangesFocus=True), QLineEdit(echoMode=QLineEdit.EchoMode.Password)


def tell():
    window.setWindowTitle(f"form holds {quote(json.dumps([text.toPlainText(), password.text()]))}")


layout = QVBoxLayout(window)
for field in (text, password):
    field.textChanged.connect(tell)
    layout.addWidget(field)
tell()
window.resize(700, 400)
window.show()
application.exec()
