"""The text as it will be sent. It fetches nothing, and HTML in the text shows as text."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QResizeEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QFrame, QTextBrowser

from predictive_editor.documents.export.html import fragment
from predictive_editor.documents.export.parsing import parse_stretch
from predictive_editor.documents.export.pictures import Pictures
from predictive_editor.ui.background import LatestJob
from predictive_editor.ui.images import SCREEN_DOTS_PER_METRE, read_image
from predictive_editor.ui.markdown.mode import IN_UNTITLED_TABS, markup_of
from predictive_editor.ui.markdown.style import screen_style
from predictive_editor.ui.timers import delayed
from predictive_editor.ui.workspace import Workspace

_PAUSE_MILLISECONDS = 250
_STEP = 4_000  # characters. The shown stretch moves in steps, so that scrolling seldom changes it.
_STEPS_SHOWN = 2  # on each side
_COMMENT_REACH = 50_000  # characters on each side in which a comment may start or end
_KEPT_PICTURES = 32
_WIDEST_PICTURE = 900  # pixels
_LEAST_WIDTH = 300  # any narrower, and it shows a word or two a line
_OPENED_SCHEMES = ("http", "https", "mailto")


class Preview(QTextBrowser):
    """Of a long text it shows the stretch that is on screen, so its cost does not grow with the file."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = None
        self._images: dict[str, QImage] = {}
        self._job = LatestJob(self)
        self._timer = delayed(self, _PAUSE_MILLISECONDS, self._render)
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumWidth(_LEAST_WIDTH)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(14)
        self.document().setIndentWidth(22)
        self.anchorClicked.connect(self._open)
        for signal in (workspace.edited, workspace.caret_moved, workspace.theme_changed):
            signal.connect(self._soon)
        workspace.settings.changed.connect(self._soon)
        workspace.editor_changed.connect(self._adopt)
        workspace.settings.watch(IN_UNTITLED_TABS, lambda _: self._adopt())
        workspace.closing.connect(self._timer.stop)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._render()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._soon()

    def loadResource(self, _kind: int, name: QUrl | str) -> QImage | None:
        return self._images.get(QUrl(name).toString())

    def _adopt(self) -> None:
        self._workspace.editor.view_changed.connect(self._soon, Qt.ConnectionType.UniqueConnection)
        self._soon()

    def _soon(self) -> None:
        """It does not wait for a pause, or it would stand still for as long as the typing goes on."""
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def _render(self) -> None:
        if self._job.is_busy or not self.isVisible():
            self._soon()
            return
        editor = self._workspace.editor
        whole, place = editor.snapshot().text, self._place_in_view()
        start, end = (
            _cut(whole, (place // _STEP + steps) * _STEP) for steps in (-_STEPS_SHOWN, _STEPS_SHOWN + 1)
        )
        first = max(start - _COMMENT_REACH, 0)
        around = whole[first : end + _COMMENT_REACH]
        markup, pictures = markup_of(self._workspace), Pictures(editor.path and editor.path.parent, True)

        images: list[QImage] = []

        def attributes_of(path: Path) -> dict[str, str] | None:
            if (image := _small_image(path, path.stat().st_mtime)) is None:
                return None
            images.append(image)
            return {"src": f"picture:{image.cacheKey()}", "style": "max-width: 100%"}

        def render(_: object) -> str:
            document = parse_stretch(around, markup, start - first, end - first)
            return fragment(document, lambda picture: pictures.load(picture, attributes_of))

        self._job.run(render, lambda html: self._show(html, images, (place - start) / max(end - start, 1)))

    def _place_in_view(self) -> int:
        """The caret's index in the text, or that of the middle of the screen if it is scrolled away."""
        editor = self._workspace.editor
        view = editor.viewport().rect()
        is_in_view = view.intersects(editor.cursorRect())
        cursor = editor.textCursor() if is_in_view else editor.cursorForPosition(view.center())
        return editor.snapshot().index(cursor.position())

    def _show(self, html: str, images: list[QImage], share: float) -> None:
        """Scrolls to the place that has this share of the characters above it."""
        style = screen_style()
        font = QApplication.font()
        font.setPointSizeF(self._workspace.editor.font().pointSizeF())
        if (html, style, font) != self._shown:
            self._shown = html, style, font
            self.document().setDefaultFont(font)
            self._images = {f"picture:{image.cacheKey()}": image for image in images}
            self.document().setDefaultStyleSheet(style)
            self.setHtml(html)
        cursor, bar = QTextCursor(self.document()), self.verticalScrollBar()
        cursor.setPosition(round(share * (self.document().characterCount() - 1)))
        hidden = round(self.document().size().height()) - self.viewport().height()
        bar.setRange(0, max(hidden, 0))  # Qt sets it later
        bar.setValue(bar.value() + self.cursorRect(cursor).center().y() - self.viewport().height() // 2)

    def _open(self, address: QUrl) -> None:
        if address.scheme() in _OPENED_SCHEMES:
            QDesktopServices.openUrl(address)


def _cut(text: str, near: int) -> int:
    """Where to cut the text, at or just after an index: between paragraphs, if it can be."""
    if not 0 < near < len(text):
        return min(max(near, 0), len(text))
    found = (at + len(gap) for gap in ("\n\n", "\n", " ") if (at := text.find(gap, near, near + _STEP)) >= 0)
    return next(found, near)


@lru_cache(_KEPT_PICTURES)
def _small_image(path: Path, _changed: float) -> QImage | None:
    """Decoding a photograph for each new key would hold up the typing."""
    if (image := read_image(path)) is None:
        return None
    width = min(round(image.width() * SCREEN_DOTS_PER_METRE / image.dotsPerMeterX()), _WIDEST_PICTURE)
    return image.scaledToWidth(max(width, 1), Qt.TransformationMode.SmoothTransformation)
