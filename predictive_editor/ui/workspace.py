"""All that a feature sees of the window. Each feature package has an `install(workspace)`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QVBoxLayout, QWidget

from predictive_editor.completer.completer import Completer
from predictive_editor.network import NetworkError
from predictive_editor.service import Change, Document, PredictionService
from predictive_editor.ui.background import in_background, report
from predictive_editor.ui.banner import Banner, Banners, Choices, announce
from predictive_editor.ui.editor.editor import Editor
from predictive_editor.ui.panel import Panel
from predictive_editor.ui.progress import JobProgress
from predictive_editor.ui.settings import Setting, Settings

if TYPE_CHECKING:
    from predictive_editor.library import Library
    from predictive_editor.predictor import Predictor, Suggestion

MenuName = Literal[
    "File", "Edit", "Format", "View", "Suggestions", "Speech", "Library", "Tools", "Advanced", "Help"
]
Shortcut = str | QKeySequence.StandardKey

_NOTICE_MILLISECONDS = 6000


@dataclass(frozen=True)
class RowAction:
    title: str
    run: Callable[[str, "Suggestion"], object]


class Workspace(QObject):
    editor_changed = Signal()  # another tab came to the front, or its file has a new path
    edited = Signal()  # the current editor's text changed
    caret_moved = Signal()  # or its selection changed
    saved = Signal(Path)
    folders_dropped = Signal(list)  # of Path; dropped files open as tabs
    theme_changed = Signal()  # colours are in the application's palette
    launched = Signal()  # the program's main window is on screen
    closing = Signal()  # after this, every job is cancelled and awaited

    open_requested = Signal(Path, str)
    save_requested = Signal()  # of the current editor
    snippets_requested = Signal()  # to see their list
    profile_erased = Signal()
    dictionary_missed = Signal(str)  # a check was asked for in this language, which has none

    # The service's news
    predictor_changed = Signal()
    better_rows_ready = Signal()
    marks_changed = Signal()
    scoring_changed = Signal()
    language_changed = Signal()
    network_changed = Signal()
    network_failed = Signal(str)

    editor: Editor
    completer: Completer
    service: PredictionService

    def __init__(self, window: QMainWindow, settings: Settings, beside: "Workspace | None" = None) -> None:
        """A second window stands `beside` the first, and shares its service: one model and one network."""
        super().__init__(window)
        self.window = window
        self.settings = settings
        self._sharing: list[Workspace] = [self]  # those that hear the service's news
        if beside:
            self.service = beside.service
            beside._sharing.append(self)
            self.closing.connect(lambda: beside._sharing.remove(self))
            self.saved.connect(beside.saved)
        else:
            self.service = PredictionService(
                in_background, self._on_problem, self._on_change, lambda: settings.values
            )
            settings.changed.connect(self.service.follow_settings)
            self.closing.connect(self.service.close)
        self._documents: WeakKeyDictionary[Editor, Document] = WeakKeyDictionary()
        self.editor_changed.connect(self._follow_editor)
        self.row_actions: list[RowAction] = []
        self.banners = Banners()
        self.banners.left.connect(lambda: self.editor.setFocus())
        self.welcome_choices: list[QWidget] = []
        self.under_text = QVBoxLayout()
        titles = {name: f"&{name}" for name in get_args(MenuName)} | {
            "Format": "F&ormat",
            "Speech": "Speech",
        }
        advanced = titles.pop("Advanced")
        self._menus = {name: window.menuBar().addMenu(title) for name, title in titles.items()}
        self.menus = list(self._menus.values())  # those of the menu bar
        self._menus["Advanced"] = QMenu(advanced, self._menus["Tools"])  # it joins Tools last

    @property
    def library(self) -> "Library":
        return self.service.library

    @property
    def document(self) -> Document:
        """The service's view of the text in front."""
        if self.editor not in self._documents:
            self._documents[self.editor] = Document(self.service)
        return self._documents[self.editor]

    @property
    def predictor(self) -> "Predictor | None":
        """That document's predictor, without a network. None until the profile is loaded."""
        predictors = self.document.predictors
        return predictors.plain if predictors else None

    def open_file(self, path: Path, passage: str = "") -> None:
        """Show a file in a tab, and select the words of `passage` if it holds them."""
        self.open_requested.emit(path, passage)

    def close_windows_beside(self) -> bool:
        """Closes the windows that would end with this one. False if one has to stay open."""
        return all(each.window.close() for each in self._sharing if each is not self)

    def menu(self, name: MenuName) -> QMenu:
        return self._menus[name]

    def add_action(
        self, menu: MenuName, title: str, run: Callable[[], object], shortcut: Shortcut = "", also: str = ""
    ) -> QAction:
        """`also` is a second key, for the systems where a standard shortcut lacks it."""
        action = self.menu(menu).addAction(title)
        keys = [QKeySequence(shortcut)] if isinstance(shortcut, str) else QKeySequence.keyBindings(shortcut)
        if QKeySequence(also) not in keys:
            keys.append(QKeySequence(also))
        action.setShortcuts([key for key in keys if not key.isEmpty()])
        action.triggered.connect(lambda: run())
        return action

    def add_toggle(self, menu: MenuName, title: str, setting: Setting[bool], shortcut: str = "") -> QAction:
        """A menu item that shows and switches a setting."""
        action = self.add_action(
            menu, title, lambda: self.settings.set(setting, action.isChecked()), shortcut
        )
        action.setCheckable(True)
        self.settings.watch(setting, action.setChecked)
        return action

    def add_row_action(self, title: str, run: Callable[[str, "Suggestion"], object]) -> None:
        """An item in each suggestion's menu. `run` gets the text up to the caret, and the suggestion."""
        self.row_actions.append(RowAction(title, run))

    def add_panel(
        self,
        title: str,
        build: Callable[[], QWidget],
        shown: bool = False,
        shortcut: str = "",
        area: Qt.DockWidgetArea = Qt.DockWidgetArea.RightDockWidgetArea,
    ) -> Panel:
        """A panel with an item in the View menu. `shown` holds until the user has chosen."""
        panel = Panel(title, build, self.window)
        self.window.addDockWidget(area, panel)
        panel.setVisible(shown)
        toggle = panel.toggleViewAction()
        toggle.setShortcut(QKeySequence(shortcut))
        self.menu("View").addAction(toggle)
        return panel

    def add_status_widget(self, widget: QWidget) -> None:
        """Put a widget in the status bar, ahead of the facts about the file.

        A job's progress stands first, so that nothing moves when it comes and goes.
        """
        was_hidden = widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide) and widget.isHidden()
        bar = self.window.statusBar()
        place = 0 if isinstance(widget, JobProgress) else len(bar.findChildren(JobProgress))
        bar.insertPermanentWidget(place, widget)
        widget.setHidden(was_hidden)

    def notify(self, message: str) -> None:
        """A passing remark in the status bar."""
        self.window.statusBar().showMessage(message, _NOTICE_MILLISECONDS)
        announce(self.window, message)

    def show_banner(self, message: str, choices: Choices | None = None, is_problem: bool = False) -> Banner:
        """A message above the text that stays until it is dismissed.

        One that has choices and is no problem is an offer, which waits until nothing else is to be said.
        """
        return self.banners.add(Banner(message, choices or {}, is_problem), bool(choices) and not is_problem)

    def alert(self, message: str, choices: Choices, is_problem: bool = False) -> Banner:
        """A message with choices that must not wait as an offer does."""
        return self.banners.add(Banner(message, choices, is_problem), is_offer=False)

    def show_problem(self, message: str) -> None:
        self.show_banner(message, is_problem=True)

    def _follow_editor(self) -> None:
        editor, front = self.editor, self.document
        path = editor.path or editor.origin
        is_new_text = front.path is None and path and editor.revision <= 1  # a file has filled an empty tab
        for document in self._documents.values():
            if document is not front or is_new_text:
                document.release()
        front.path = path

    def _on_change(self, change: Change) -> None:
        # The service works for one caret at a time, so the window in use has the last word.
        in_use = next((each for each in self._sharing if each.window.isActiveWindow()), self)
        others = [] if change is Change.ROWS else [each for each in self._sharing if each is not in_use]
        for workspace in (*others, in_use):
            workspace._pass_on(change)

    def _pass_on(self, change: Change) -> None:
        {
            Change.PREDICTOR: self.predictor_changed,
            Change.ROWS: self.better_rows_ready,
            Change.MARKS: self.marks_changed,
            Change.SCORING: self.scoring_changed,
            Change.LANGUAGE: self.language_changed,
            Change.NETWORK: self.network_changed,
        }[change].emit()

    def _on_problem(self, error: Exception) -> None:
        report(self.network_failed.emit if isinstance(error, NetworkError) else self.show_problem, error)
