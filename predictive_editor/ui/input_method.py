"""The window's part in the input method on Linux: menu items that set it up, and keeping it out of here."""

import subprocess
import sys
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from predictive_editor.errors import UserError
from predictive_editor.progress import Progress
from predictive_editor.system import IS_LINUX
from predictive_editor.ui.background import LatestJob
from predictive_editor.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    if IS_LINUX:
        InputMethod(workspace)


class InputMethod(LatestJob):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.failed.connect(workspace.show_problem)
        menu = workspace.menu("Tools").addMenu("Suggestions in other &programs")
        titles = {"install": "&Add to my input sources (can restart IBus)", "remove": "&Remove from them"}
        for action, title in titles.items():
            start = partial(self.run, partial(_run_command, action), workspace.show_banner)
            menu.addAction(title, start)
        self.busy_changed.connect(menu.setDisabled)


def keep_input_method_out(application: QGuiApplication) -> None:
    """Our windows have suggestions of their own, so the engine is told while one has the focus."""
    if IS_LINUX:
        application.applicationStateChanged.connect(_note_state)


def _note_state(state: Qt.ApplicationState) -> None:
    from predictive_editor.service import own_window

    if QGuiApplication.platformName() != "offscreen":
        own_window.note_focus(state == Qt.ApplicationState.ApplicationActive)


def _run_command(action: str, _: Progress) -> str:
    """The input method is a front end of its own, so the window reaches it as a user would."""
    command = [sys.executable, "-P", "-m", "predictive_editor", "input-method", action]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2].removeprefix("predictive-editor: ")
        raise UserError(f"Could not change your input sources: {cause}.")
    return done.stdout.strip()
