"""Connects the completer to the window: its editor, settings, document and timers."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu

from predictive_editor.completer.completer import Completer, Key
from predictive_editor.completer.front_end import Options, Replacements
from predictive_editor.completer.wording import label
from predictive_editor.text.conventions import Conventions
from predictive_editor.ui.banner import announce
from predictive_editor.ui.editor.editor import Editor
from predictive_editor.ui.labels import menu_text
from predictive_editor.ui.suggestions.display import Display
from predictive_editor.ui.suggestions.options import completer_options
from predictive_editor.ui.suggestions.revising import replacements_at_caret
from predictive_editor.ui.timers import delayed
from predictive_editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from predictive_editor.predictor import Suggestion

_PHRASE_MILLISECONDS = 25  # the rows are painted first
_IDLE_MILLISECONDS = 300


class Suggestions(QObject):
    """The completer's `FrontEnd`. Rows are renewed within the key press, and never lag behind the text."""

    keys_saved = Signal(int)  # negative when a saving is taken back
    accepted = Signal(str)
    key_wrote = Signal()  # before any automatic edit

    def __init__(self, workspace: Workspace, display: Display) -> None:
        super().__init__(workspace)
        self._workspace, self.display = workspace, display
        self.completer = workspace.completer = completer = Completer(
            self, display, lambda: workspace.document.syntax
        )
        phrase_timer = delayed(self, _PHRASE_MILLISECONDS, completer.offer_phrase)
        display.rows_shown.connect(phrase_timer.start)
        for view in (display.popup, display.bar):
            view.chosen.connect(completer.take_row)
            view.menu_wanted.connect(self.open_row_menu)
        display.bar.phrase.clicked.connect(self._take_phrase)
        display.bar.more.clicked.connect(completer.show_more)
        display.bar.undo.clicked.connect(self._undo)
        for signal in (workspace.edited, workspace.caret_moved, workspace.editor_changed):
            signal.connect(self._on_moved)
        idle = delayed(self, _IDLE_MILLISECONDS, self._attend)
        workspace.caret_moved.connect(idle.start)
        workspace.closing.connect(idle.stop)
        workspace.editor_changed.connect(self._attend)
        workspace.predictor_changed.connect(self._attend)
        workspace.predictor_changed.connect(completer.withdraw)
        workspace.predictor_changed.connect(completer.improve)
        workspace.better_rows_ready.connect(completer.improve)
        workspace.better_rows_ready.connect(phrase_timer.start)
        workspace.settings.changed.connect(self._on_setting)

    @property
    def field(self) -> Editor:
        return self._workspace.editor

    @property
    def options(self) -> Options:
        return completer_options(self._workspace.settings)

    def suggest(self, before: str, limit: int, after: str) -> list["Suggestion"]:
        return self._workspace.document.rows(before, limit, after)

    def phrase(self, before: str) -> str:
        return self._workspace.document.phrase(before)

    def replacements(self) -> Replacements | None:
        return replacements_at_caret(self.field, self._workspace.document)

    def conventions(self, before: str) -> Conventions:
        return self._workspace.document.conventions(before)

    def note_accepted(self, text: str) -> None:
        self.field.setFocus()
        announce(self.field, text)
        self.accepted.emit(text)

    def note_keys_saved(self, keys: int) -> None:
        self.keys_saved.emit(keys)

    def adopt(self, editor: Editor) -> None:
        editor.typed.connect(self._on_typed)
        editor.view_changed.connect(self._follow_caret)

    def show(self) -> None:
        self.completer.show(is_asked_for=True)

    def open_row_menu(self, number: int, point: QPoint) -> None:
        from predictive_editor.prediction.suggestions.snippets import SnippetRow  # loads numpy

        completer, menu = self.completer, QMenu(self._workspace.window)
        row, place = completer.rows[number], completer.place
        menu.addAction(
            menu_text(f"Take “{label(row)}”"),
            lambda: completer.take_row(number) if place == completer.place else None,
        )
        menu.addSeparator()
        is_next_word = not (isinstance(row, SnippetRow) or completer.replacements)
        for action in self._workspace.row_actions if is_next_word else ():
            menu.addAction(
                action.title, partial(self._run_row_action, partial(action.run, completer.before, row))
            )
        self.display.highlight(number)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(point)

    def _run_row_action(self, run: partial[object]) -> None:
        self.completer.leave()
        run()
        self._renew_bar()
        # A word is forgotten in the background.
        self._workspace.predictor_changed.connect(self._renew_bar, Qt.ConnectionType.SingleShotConnection)

    def _renew_bar(self) -> None:
        if self.options.is_fixed:
            self.completer.show(has_moved=True)

    def _take_phrase(self) -> None:
        if take := self.completer.action(Key.TAKE_PHRASE):
            take()

    def _undo(self) -> None:
        self.completer.before_undo()
        self.field.undo()
        self.field.setFocus()

    def _on_typed(self, has_written: bool) -> None:
        if has_written:
            self.key_wrote.emit()
            self.completer.after_typing()
        else:
            self._on_moved()

    def _on_moved(self) -> None:
        if not self.field.is_typing:
            self.completer.after_moving()

    def _follow_caret(self) -> None:
        if not self.field.is_typing:
            self.display.follow_caret()

    def _on_setting(self, key: str) -> None:
        if key.startswith(("suggestions.", "text.", "keys.")):
            self.display.apply_settings()
            if self.completer.place:
                self.completer.show(has_moved=self.completer.is_resting)
            else:
                self.completer.after_moving()

    def _attend(self) -> None:
        """Has the service ready the caret's place, for the first word after a click or a change of tab."""
        is_showing = self.completer.place == self.field.place
        before = self.completer.before if is_showing else self.field.before_caret()
        if predictor := self._workspace.document.attend(before, self.field.after_caret()):
            predictor.prepare(before)  # so that the page is read in this pause, and not at the next key
