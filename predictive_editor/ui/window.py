"""The main window: puts the parts together."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from predictive_editor.library import profile_folder
from predictive_editor.storage.settings import SETTINGS_FILE
from predictive_editor.ui.background import describe, finish_jobs
from predictive_editor.ui.editing.appearance import Appearance
from predictive_editor.ui.editing.commands import add_edit_commands
from predictive_editor.ui.editing.finding import Finding
from predictive_editor.ui.editing.tabs import Tabs
from predictive_editor.ui.editor.editor import local_paths
from predictive_editor.ui.files.commands import Files
from predictive_editor.ui.files.formats import EncodingMenu, LineEndMenu
from predictive_editor.ui.files.menu import add_file_menu
from predictive_editor.ui.files.recent import RecentMenu
from predictive_editor.ui.files.recovery import Recovery
from predictive_editor.ui.files.session import Session
from predictive_editor.ui.files.watching import Watcher
from predictive_editor.ui.settings import Settings
from predictive_editor.ui.shell.assisted import add_preset_item
from predictive_editor.ui.shell.focus_mode import FocusMode
from predictive_editor.ui.shell.menus import Menus
from predictive_editor.ui.shell.status import Status
from predictive_editor.ui.shell.theme import Theme
from predictive_editor.ui.speech.speech import Speech
from predictive_editor.ui.suggestions.controller import Suggestions
from predictive_editor.ui.suggestions.display import Display
from predictive_editor.ui.suggestions.hint import first_key_hint
from predictive_editor.ui.suggestions.keys import SuggestionKeys
from predictive_editor.ui.workspace import Workspace

Feature = Callable[[Workspace], object]

_FIRST_SIZE = QSize(1120, 720)


class Window(QMainWindow):
    def __init__(self, features: Sequence[Feature] = ()) -> None:
        super().__init__()
        profile = profile_folder()
        self.workspace = workspace = Workspace(self, Settings(profile / SETTINGS_FILE, self))
        workspace.settings.not_stored.connect(workspace.show_problem)
        Theme(workspace)
        self._area = QWidget()
        self.setCentralWidget(self._area)
        self.setAcceptDrops(True)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        self.tabs = Tabs(workspace)
        FocusMode(workspace, self.tabs)
        self._add_files(profile)
        add_edit_commands(workspace)
        self.finding = Finding(workspace, self.tabs)
        Appearance(workspace, self.tabs)
        self._add_suggestions()
        menus = Menus(workspace, self.suggestions)
        self.speech = Speech(workspace, self.suggestions)
        add_preset_item(workspace)
        self._lay_out()
        self.tabs.add()
        for install in features:
            install(workspace)
        menus.finish()
        self._session.restore_shape()

    def restore(self, paths: Sequence[Path] = ()) -> None:
        """Carry on from the last launch, and then open `paths`."""
        self._session.reopen()
        self._recovery.recover()
        self.files.open_all(paths, may_be_new=True)

    def report_bug(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`."""
        sys.__excepthook__(kind, error, trace)
        self._recovery.write_now()
        self.workspace.show_problem(f"Something went wrong, but your text is safe. {describe(error)}")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_paths(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source would delete the file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = local_paths(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.open_all(path for path in paths if not os.path.isdir(path))
        if folders := [path for path in paths if os.path.isdir(path)]:
            self.workspace.folders_dropped.emit(folders)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.files.settle_all() and self.workspace.close_windows_beside()):
            event.ignore()
            return
        self.workspace.closing.emit()
        finish_jobs()

    def _add_files(self, profile: Path) -> None:
        workspace, tabs = self.workspace, self.tabs
        store = Settings(profile / "session.json", self)
        self.files = files = Files(workspace, tabs, profile / "backups")
        workspace.profile_erased.connect(store.reset)
        workspace.profile_erased.connect(workspace.settings.reset)
        self._session = Session(workspace, tabs, files, store)
        self._recovery = Recovery(workspace, tabs, profile / "drafts")
        Watcher(workspace, files)
        encodings, line_ends = EncodingMenu(workspace, files), LineEndMenu(workspace)
        add_file_menu(workspace, tabs, files, RecentMenu(self, files, store), [encodings, line_ends])
        self.status = Status(workspace, tabs, encodings, line_ends, profile / "savings.json")

    def _add_suggestions(self) -> None:
        self.suggestions = Suggestions(self.workspace, Display(self.workspace, self._area))
        self.suggestions.keys_saved.connect(self.status.add_keys_saved)
        self.tabs.added.connect(self.suggestions.adopt)
        self.tabs.added.connect(SuggestionKeys(self.workspace, self.suggestions).adopt)

    def _lay_out(self) -> None:
        column = QVBoxLayout(self._area)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.tabs.bar)
        column.addWidget(self.workspace.banners)
        column.addWidget(self.tabs.pages, 1)
        column.addLayout(self.workspace.under_text)
        column.addLayout(self.finding.place)
        column.addWidget(first_key_hint(self.workspace.settings))
        column.addWidget(self.suggestions.display.bar)
