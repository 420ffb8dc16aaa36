"""From the command line to a window on screen."""

import builtins
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from predictive_editor.errors import UserError
from predictive_editor.ui.memory import put_off_collecting
from predictive_editor.ui.shell.desktop import ICON
from predictive_editor.ui.shell.system import route_input_method, why_no_window

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from predictive_editor.ui.window import Feature, Window

FEATURES = (
    "library",
    "language",
    "markdown",
    "sending",
    "snippets",
    "spelling",
    "quick",
    "inspector",
    "lab",
    "network",
    "input_method",
    "welcome",
)
_GIL_SECONDS = 0.0005  # how long a key may have to wait for a busy thread


def main() -> int:
    """The launcher that has no console. Its arguments are files."""
    return without_console(lambda: open_window(sys.argv[1:]))


def without_console(run: Callable[[], int]) -> int:
    """Gives the exit status of `run`, whose failure shows in a message box."""
    if sys.stderr is None:  # some libraries print without asking
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    try:
        return run()
    except (UserError, OSError) as error:
        print(f"predictive-editor: {error}", file=sys.stderr)
        if "predictive_editor.ui.workspace" in sys.modules:  # Qt has started
            from PySide6.QtCore import Qt
            from PySide6.QtWidgets import QMessageBox

            box = QMessageBox(QMessageBox.Icon.Critical, "Predictive Editor", f"Could not start: {error}")
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.exec()
        return 1


def open_window(files: Sequence[str]) -> int:
    """Returns the exit status when the window has closed."""
    window = show_window(files)
    from PySide6.QtWidgets import QApplication

    status = QApplication.exec()
    del window  # it must outlive the event loop
    return status


def show_window(files: Sequence[str]) -> "Window":
    application = start_application()
    from predictive_editor.ui.background import finish_jobs
    from predictive_editor.ui.window import Window

    application.aboutToQuit.connect(finish_jobs)  # a timer may start one after the window has closed
    window = Window(features())
    sys.excepthook = window.report_bug
    window.show()
    window.restore([Path(file) for file in files if file])
    window.workspace.launched.emit()
    return window


def features() -> list["Feature"]:
    return [import_module(f"predictive_editor.ui.{name}").install for name in FEATURES]


def start_application() -> "QApplication":
    put_off_collecting()
    route_input_method(os.environ)
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtGui import QIcon
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise UserError(why_no_window(os.environ, str(error))) from error

    # For its optional spellings, which we do not use, PySide would read the source of every module imported.
    # Importing ours first would not do: most of that cost is numpy's and the predictor's, which load later.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from predictive_editor.ui.shell.scale import scale_interface

    scale_interface(os.environ)
    said: list[str] = []

    def explain_instead_of_aborting(kind: QtMsgType, _context: object, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts as soon as we return
            print(f"predictive-editor: {why_no_window(os.environ, said[0])}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(explain_instead_of_aborting)
    application = QApplication(["predictive-editor", "-style", "fusion"])
    qInstallMessageHandler(None)
    application.setApplicationName("Predictive Editor")
    application.setDesktopFileName("predictive-editor")
    application.setWindowIcon(QIcon(str(ICON)))
    from predictive_editor.ui.files.ending import keep_drafts_at_the_end
    from predictive_editor.ui.input_method import keep_input_method_out

    keep_drafts_at_the_end(application)
    keep_input_method_out(application)
    sys.setswitchinterval(_GIL_SECONDS)
    return application


if __name__ == "__main__":
    sys.exit(main())
