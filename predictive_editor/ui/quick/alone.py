"""The quick page in a process with no main window: for one message, or resident from log-in on."""

import gc
import sys
from importlib import import_module
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from predictive_editor.library import profile_folder
from predictive_editor.progress import Progress
from predictive_editor.storage.locks import Lock
from predictive_editor.storage.settings import SETTINGS_FILE
from predictive_editor.system import IS_LINUX, IS_WINDOWS
from predictive_editor.ui.background import LatestJob, describe, finish_jobs
from predictive_editor.ui.memory import start_collecting
from predictive_editor.ui.quick.host import Host
from predictive_editor.ui.quick.hot_key import HOT_KEY, key_name
from predictive_editor.ui.settings import Settings

_FOLLOW_MILLISECONDS = 1000


def run_alone(application: QApplication, lock: Lock, is_resident: bool) -> None:
    """Returns when the process has nothing more to do, or is told to quit."""
    application.setQuitOnLastWindowClosed(False)
    alone = Alone(lock, is_resident)
    sys.excepthook = alone.report_bug
    application.aboutToQuit.connect(alone.host.stop)
    application.aboutToQuit.connect(finish_jobs)
    application.exec()


class Alone(QObject):
    """It does for the page what the main window would: it follows the profile, and ends the process."""

    def __init__(self, lock: Lock, is_resident: bool) -> None:
        super().__init__()
        self._is_resident = is_resident
        self._settings = Settings(profile_folder() / SETTINGS_FILE, self)
        self.host = Host(self._settings, None, lock)
        self._is_loaded = self._has_garbage = False
        self._importing = LatestJob(self)
        self._timer = QTimer(self, interval=_FOLLOW_MILLISECONDS)
        self._timer.timeout.connect(self._follow)
        self._timer.start()
        self.host.began_serving.connect(self._prepare)
        self.host.start()
        if is_resident:
            self._add_tray_icon()
        else:
            self.host.open()

    def report_bug(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`."""
        sys.__excepthook__(kind, error, trace)
        if self.host.is_serving:
            self.host.page.recovery.write_now()
            self.host.page.workspace.show_problem(
                f"Something went wrong, but your text is safe. {describe(error)}"
            )

    def _prepare(self) -> None:
        """Builds the page and loads the model now, so that the key finds both ready."""
        workspace = self.host.page.workspace
        for failed in (self._settings.not_stored, self._importing.failed, workspace.network_failed):
            failed.connect(workspace.show_problem)
        workspace.add_action("File", "&Quit", QApplication.quit)
        workspace.predictor_changed.connect(self._note_garbage)
        self._importing.run(_import_engine, self._on_imported)

    def _on_imported(self, _: None) -> None:
        self._is_loaded = True
        self._follow()

    def _note_garbage(self) -> None:
        self._has_garbage = True

    def _follow(self) -> None:
        self._settings.follow()
        if self._is_loaded:
            self.host.page.workspace.service.follow()
        if self.host.is_in_use:
            return
        # On X11 and Wayland the clipboard's text lives in the process that copied it.
        if not self._is_resident and not (IS_LINUX and QGuiApplication.clipboard().ownsClipboard()):
            QApplication.quit()
        elif self._has_garbage:  # a replaced model lies in cycles, with its deleted file still mapped
            self._has_garbage = False
            gc.collect()

    def _add_tray_icon(self) -> None:
        """Qt shows it as soon as there is a tray, which at log-in may be later."""
        self.tray, self._menu = QSystemTrayIcon(QApplication.windowIcon(), self), QMenu()
        self._menu.addAction("&Open the quick page", self.host.open)
        if IS_WINDOWS:
            self._menu.addAction("Choose its &key…", self.host.choose_key)
        self._menu.addAction("&Quit", QApplication.quit)
        self.tray.setContextMenu(self._menu)
        self.tray.activated.connect(self._on_click)
        self._settings.watch(HOT_KEY, self._name_tray_icon)
        self.tray.show()

    def _name_tray_icon(self, key: str) -> None:
        self.tray.setToolTip(
            "Predictive Editor’s quick page" + f": {key_name(key)}" * (IS_WINDOWS and key != "")
        )

    def _on_click(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.host.open()


def _import_engine(_: Progress) -> None:
    import_module("predictive_editor.predictor")
    start_collecting()  # before any model is loaded, which must be free to go
