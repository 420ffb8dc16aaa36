"""The manual's window. It shows the Markdown pages that ship with the editor, starting at the guide."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout

from predictive_editor.bundled import GUIDE
from predictive_editor.documents.export.html import fragment
from predictive_editor.documents.export.parsing import Markup, parse
from predictive_editor.ui.markdown.style import screen_style
from predictive_editor.ui.workspace import Workspace

_SIZE = QSize(860, 720)
_WIDEST_PICTURE = 760  # pixels. It fits that size, since Qt's own scaling would make small type ragged.


class Pages(QTextBrowser):
    """Draws each page as the preview would. Qt follows the links, and keeps the way back."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual")
        self.setOpenExternalLinks(True)
        self.document().setDocumentMargin(20)

    def doSetSource(
        self, name: QUrl | str, _: QTextDocument.ResourceType = QTextDocument.ResourceType.UnknownResource
    ) -> None:
        """Left to itself, Qt would read a file named .md as its own Markdown, which has no anchors."""
        super().doSetSource(name, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage | str:
        path = Path(QUrl(name).toLocalFile())
        if kind == QTextDocument.ResourceType.ImageResource.value:
            image = QImage(str(path))
            width = min(image.width(), _WIDEST_PICTURE)
            return image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        page = parse(path.read_text("utf-8"), Markup.of_file(path))
        return fragment(
            page,
            lambda picture: {
                "src": QUrl(name).resolved(QUrl(str(picture.attrs["src"]))).toString(),
                "style": "max-width: 100%",
            },
        )


class Manual(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self._workspace = workspace
        self.setWindowTitle("Guide")
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        self.pages = Pages()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        self.back = buttons.addButton("&Back", QDialogButtonBox.ButtonRole.ResetRole)
        self.back.setEnabled(False)
        self.back.clicked.connect(self.pages.backward)
        self.pages.backwardAvailable.connect(self.back.setEnabled)
        column = QVBoxLayout(self)
        column.addWidget(self.pages)
        column.addWidget(buttons)
        workspace.theme_changed.connect(self._restyle)

    def show_guide(self) -> None:
        self._restyle()
        self.show()
        self.pages.setSource(QUrl.fromLocalFile(GUIDE))
        self.pages.setFocus()
        self.raise_()
        self.activateWindow()

    def _restyle(self) -> None:
        """The type is as large as the writer's own."""
        font = QApplication.font()
        font.setPointSizeF(self._workspace.editor.font().pointSizeF())
        self.pages.setFont(font)
        self.pages.document().setDefaultStyleSheet(screen_style())
        if not self.pages.source().isEmpty():
            self.pages.reload()
