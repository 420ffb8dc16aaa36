"""The mail being answered: it informs the suggestions, and is neither sent nor stored."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy

from predictive_editor.editing.layout import with_plain_line_ends
from predictive_editor.ui.labels import close_button, heading, plain_label
from predictive_editor.ui.workspace import Workspace

LONGEST_MAIL = 100_000  # characters

_OPENING = 400  # characters, which fill any line


class Answering(QFrame):
    """A line above the text, which shows how the mail begins."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._opening = workspace, ""
        self.setObjectName("banner")
        self._label = plain_label()
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 6, 8, 6)
        row.addWidget(heading("Answering"))
        row.addWidget(self._label, 1)
        row.addWidget(plain_label("(not sent)", muted=True))
        row.addWidget(close_button("Drop the mail being answered", self.drop))
        self.hide()

    @property
    def is_held(self) -> bool:
        return bool(self._workspace.document.answering)

    def take_clipboard(self) -> None:
        mail, notify = QGuiApplication.clipboard().text(), self._workspace.notify
        if len(mail) > LONGEST_MAIL:
            notify(f"That is over the limit of {LONGEST_MAIL:,} characters. Copy only the last mail.")
        elif not mail.strip():
            notify("The clipboard holds no text. Copy the mail first.")
        else:
            self._hold(with_plain_line_ends(mail))
            notify("The copied mail now informs the suggestions.")

    def drop(self) -> None:
        if self.is_held:
            self._hold("")
            self._workspace.editor.setFocus()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._show_opening()

    def _hold(self, mail: str) -> None:
        self._workspace.document.answering = mail
        self._opening = " ".join(mail.lstrip()[:_OPENING].split())
        self.setAccessibleName(f"The mail being answered, which is not sent: {self._opening}")
        self.setVisible(bool(mail))
        self._show_opening()
        self.changed.emit()

    def _show_opening(self) -> None:
        elide = self._label.fontMetrics().elidedText
        self._label.setText(elide(self._opening, Qt.TextElideMode.ElideRight, self._label.width()))
