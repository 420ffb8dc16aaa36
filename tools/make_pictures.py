"""Makes the pictures and the animation in docs/pictures/, from the real window with the sample learned.

    python tools/make_pictures.py [FOLDER]

It needs Pillow and a display, such as that of `xvfb-run`. Your own profile is not touched.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence, QPainter, QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from predictive_editor.bundled import SAMPLE
from predictive_editor.library import Library
from predictive_editor.library.profile import HOME_VARIABLE
from predictive_editor.service.settings import NETWORK_ENABLED
from predictive_editor.ui.banner import Banner
from predictive_editor.ui.lab.window import LabWindow
from predictive_editor.ui.launch import show_window
from predictive_editor.ui.panel import Panel
from predictive_editor.ui.shell.theme import THEME
from predictive_editor.ui.suggestions import bindings, options
from predictive_editor.ui.welcome import Welcome

STORY = (
    "# Back to the garden\n\n"
    "Alice had not gone much farther before she came upon the little door again. It was **very** quiet, "
    "and she could not help thinking that the Queen had forgotten all about the game.\n\n"
)
UNFINISHED = "By this time she had a great "
TYPED = "Alice was beginning to feel very uneasy when the March Hare interrupted in a tone of great surprise"
LETTER = (
    "# Tea on Thursday\n\nDear Hatter,\n\nThank you **very** much for the [riddle](riddle.md). "
    "Please bring:\n\n1. the *best* butter\n2. a clean cup\n\n> Why is a raven like a writing-desk?\n"
)
MISSPELT = "The Duchess was not at all suprised, becuz she had herd the story before."
LETTER_MILLISECONDS, CHOICE_MILLISECONDS, END_MILLISECONDS = 260, 750, 2500
COLOURS = 128
LONGEST_WAIT_SECONDS = 60


class Studio:
    """The window, and the ways to pose it."""

    def __init__(self) -> None:
        self.window = show_window([])
        self.workspace = workspace = self.window.workspace
        QApplication.setCursorFlashTime(0)
        workspace.settings.set(THEME, "light")
        workspace.settings.set(NETWORK_ENABLED, False)
        workspace.settings.set(options.KNOWS_FIRST_KEY, True)
        wait_until(lambda: workspace.predictor and workspace.predictor.is_ready(""))
        self.window.findChild(Welcome).dismiss()
        self.window.statusBar().clearMessage()
        for banner in self.window.findChildren(Banner):
            banner.dismiss()

    def pose(self, text: str, width: int, height: int, panel: str = "") -> None:
        for each in self.window.findChildren(Panel):
            each.setVisible(each.windowTitle() == panel)
        wait(100)
        self.window.resize(width, height)
        self.window.activateWindow()  # with no window manager, it is active only while under the pointer
        self.workspace.editor.change_text(text)
        self.workspace.editor.select(len(text), len(text))
        self.workspace.editor.setFocus()
        wait(2000)

    def type(self, text: str) -> None:
        QTest.keyClicks(self.workspace.editor, text)

    def press(self, key: str) -> None:
        QTest.keySequence(self.workspace.editor, QKeySequence(key))

    def key_that_writes(self, rest: str) -> str:
        """The key of the grey phrase or the row that `rest` goes on with, if there is one."""
        display, settings = self.window.suggestions.display, self.workspace.settings
        if display.phrase and rest.startswith(display.phrase):
            return bindings.key_of(settings, bindings.TAKE_PHRASE).toString()
        before = self.workspace.editor.before_caret()
        for command, row in zip((bindings.TAKE_FIRST, *bindings.TAKE_ROW[1:]), display.rows, strict=False):
            wanted = before[len(before) - row.replaces :] + rest
            if wanted.startswith(row.word) and not wanted[len(row.word) :][:1].isalpha():
                return bindings.key_of(settings, command).toString()
        return ""


def typing(studio: Studio, path: Path) -> None:
    """A typist who takes each word as soon as it is offered. A cap in the corner names each such key."""
    studio.pose("", 720, 340)
    frames, durations = [], []
    while rest := TYPED[len(studio.workspace.editor.toPlainText()) :]:
        key = studio.key_that_writes(rest)
        frames.append(picture_of(studio.window, key))
        durations.append(CHOICE_MILLISECONDS if key else LETTER_MILLISECONDS)
        if key:
            studio.press(key)
        else:
            studio.type(rest[0])
        wait(400)
    studio.type(".")
    studio.press("Esc")
    wait(1000)
    frames.append(picture_of(studio.window))
    palette = frames[len(frames) // 2].quantize(COLOURS)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=others, duration=[*durations, END_MILLISECONDS], loop=0)


def screenshot(studio: Studio, path: Path) -> None:
    studio.pose(STORY, 1060, 580, "Perplexity")
    studio.type(UNFINISHED)
    wait(2000)
    picture_of(studio.window).save(path, optimize=True)


def markdown(studio: Studio, path: Path) -> None:
    studio.pose(LETTER, 900, 440, "Preview")
    studio.workspace.editor.select(0, 0)
    wait(1000)
    save_small(picture_of(studio.window), path)


def spelling(studio: Studio, path: Path) -> None:
    studio.pose(MISSPELT, 760, 330)
    studio.workspace.editor.select(0, 0)
    studio.press("F7")
    wait_until(QApplication.activePopupWidget)
    wait(300)
    save_small(picture_of(studio.window), path)
    QApplication.activePopupWidget().close()


def lab(studio: Studio, path: Path) -> None:
    window = LabWindow(studio.workspace)
    window.present()
    window.resize(900, 560)
    window.tabs.currentWidget().setCurrentWidget(window.matrix)
    window.controls.smoothing.setCurrentIndex(window.controls.smoothing.findData("additive"))
    window.matrix.cells.setCurrentText("Probabilities")
    wait(2000)
    window.matrix.table.setCurrentCell(1, 1)
    wait(500)
    save_small(picture_of(window), path)
    window.close()


def picture_of(window: QWidget, key: str = "") -> Image.Image:
    picture = window.grab()
    with QPainter(picture) as painter:
        if menu := QApplication.activePopupWidget():
            painter.drawPixmap(window.mapFromGlobal(menu.pos()), menu.grab())
        if key:
            draw_cap(painter, key.replace("Return", "Enter"), window.rect().bottomRight() - QPoint(20, 44))
    return to_pillow(picture)


def draw_cap(painter: QPainter, key: str, corner: QPoint) -> None:
    font, palette = painter.font(), QApplication.palette()
    font.setPointSize(13)
    painter.setFont(font)
    cap = QRect(0, 0, painter.fontMetrics().horizontalAdvance(key) + 28, 36)
    cap.moveBottomRight(corner)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(palette.accent())
    painter.drawRoundedRect(cap, 6, 6)
    painter.setPen(palette.highlightedText().color())
    painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key)


def to_pillow(picture: QPixmap) -> Image.Image:
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", image.size().toTuple(), bytes(image.constBits())).convert("RGB")


def save_small(picture: Image.Image, path: Path) -> None:
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)


def wait(milliseconds: int) -> None:
    """Unlike QTest.qWait, it lets the background jobs have the GIL."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(is_done: Callable[[], object]) -> None:
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError("The window did not get to the pose.")
        wait(50)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "docs" / "pictures"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        os.environ[HOME_VARIABLE] = profile
        Library().add([SAMPLE])
        Library().train()
        studio = Studio()
        typing(studio, folder / "typing.gif")
        for make in (screenshot, markdown, spelling, lab):
            make(studio, folder / f"{make.__name__}.png")
        studio.workspace.editor.document().setModified(False)
        studio.window.close()


if __name__ == "__main__":
    main()
