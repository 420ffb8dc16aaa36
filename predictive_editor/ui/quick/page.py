"""The quick page's window: one text, with the editor's own suggestions, marks and speech."""

from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QCursor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton, QVBoxLayout, QWidget

from predictive_editor.progress import Progress
from predictive_editor.system import IS_LINUX
from predictive_editor.ui import snippets, spelling
from predictive_editor.ui.background import LatestJob, describe
from predictive_editor.ui.banner import announce
from predictive_editor.ui.editing.appearance import FONT_SIZE, Appearance, text_font
from predictive_editor.ui.editing.commands import add_edit_commands
from predictive_editor.ui.editing.tabs import Tabs
from predictive_editor.ui.files.recovery import Recovery
from predictive_editor.ui.labels import plain_label
from predictive_editor.ui.language.choice import LanguageChoice
from predictive_editor.ui.language.dictionaries import DictionaryButton
from predictive_editor.ui.language.menu import LanguageMenu
from predictive_editor.ui.markdown.highlighting import Highlighting
from predictive_editor.ui.markdown.keys import MarkdownKeys
from predictive_editor.ui.markdown.mode import markup_of
from predictive_editor.ui.quick.answering import Answering
from predictive_editor.ui.quick.keys_row import KeysRow
from predictive_editor.ui.quick.last_sent import LastSent
from predictive_editor.ui.quick.sending_key import SendingKey
from predictive_editor.ui.sending.sending import SEND_KEYS, Sending
from predictive_editor.ui.settings import Settings
from predictive_editor.ui.shell.menus import Menus
from predictive_editor.ui.shell.theme import Theme
from predictive_editor.ui.speech.speech import Speech
from predictive_editor.ui.suggestions.bindings import name_of
from predictive_editor.ui.suggestions.controller import Suggestions
from predictive_editor.ui.suggestions.display import Display
from predictive_editor.ui.suggestions.hint import first_key_hint
from predictive_editor.ui.suggestions.keys import SuggestionKeys
from predictive_editor.ui.timers import delayed
from predictive_editor.ui.workspace import Workspace

_ANSWER_KEY = "Ctrl+Shift+R"
_USUAL_SIZE = QSize(700, 400)  # for type of the default size
_REFOCUS_MILLISECONDS = 80


class QuickPage(QMainWindow):
    """Closing only hides it. `shut_down` ends it."""

    sent = Signal()  # the text is on the clipboard
    dismissed = Signal()  # by Esc

    def __init__(self, settings: Settings, folder: Path, beside: Workspace | None) -> None:
        """`folder` holds its draft. It shares the prediction service of the window that it stands beside."""
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.workspace = workspace = Workspace(self, settings, beside)
        self._has_been_shown = False
        self._left_at: QPoint | None = None
        Theme(workspace)
        area = QWidget()
        self.setCentralWidget(area)
        self._tabs = tabs = Tabs(workspace)
        self.recovery = Recovery(workspace, tabs, folder / "drafts", outlasts_closing=True)
        self._last_sent, self._sending = LastSent(folder), Sending(workspace)
        self.answering, self.sending_key = Answering(workspace), SendingKey(self)
        self._add_commands()
        add_edit_commands(workspace)
        Appearance(workspace, tabs)
        self.suggestions = Suggestions(workspace, Display(workspace, area))
        tabs.added.connect(self.suggestions.adopt)
        tabs.added.connect(SuggestionKeys(workspace, self.suggestions).adopt)
        menus = Menus(workspace, self.suggestions)
        self.speech = Speech(workspace, self.suggestions)
        self._lay_out(area)
        tabs.add("Quick page")
        self._add_writing_aids()
        menus.finish()
        self._fold_menus()
        # After every other filter, so that it sees a key first
        workspace.editor_changed.connect(lambda: workspace.editor.installEventFilter(self))
        workspace.editor_changed.connect(lambda: workspace.editor.installEventFilter(self.sending_key))
        workspace.edited.connect(self._on_edit)
        self.answering.changed.connect(self._on_answering)
        # A window manager may refuse the focus to a program that it has not heard from lately.
        self._refocus = delayed(self, _REFOCUS_MILLISECONDS, self._appear)
        self._fitted_size = QSize()
        self._fit_type()

    @property
    def is_open(self) -> bool:
        return self.isVisible() or self._refocus.isActive()

    def present(self, destination: str | None) -> None:
        """Shows the page in front. `destination` is the title of the window that it will paste into."""
        if not self._has_been_shown:  # and not before: until then the draft may be another host's
            self._has_been_shown = True
            self.recovery.recover()
            LatestJob(self).run(_import_parser, lambda _: None)
        self._send.setText("Copy and close" if destination is None else "Paste and close")
        self._fit_type()
        self._name_destination(destination)
        self.workspace.editor.setPlaceholderText("")
        self.statusBar().clearMessage()
        self._bring_back.setEnabled(bool(self._last_sent.read()))
        self._on_edit()
        if IS_LINUX and self.isVisible() and not self.isActiveWindow():
            self._left_at = self.geometry().topLeft()
            self.hide()  # a window that appears gets the focus; one that only asks may not
        else:
            self._appear()
        self._refocus.start()
        self.workspace.editor_changed.emit()  # the service turns to this text

    def say_in_empty_text(self, message: str) -> None:
        """Shows a message where the user is looking, until the page is next presented."""
        self.workspace.editor.setPlaceholderText(message)
        announce(self, message)

    def shut_down(self) -> None:
        self._refocus.stop()
        self.close()
        self.workspace.closing.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._keep_draft():
            event.ignore()
            return
        self._refocus.stop()
        self._left_at = self.geometry().topLeft()
        self.suggestions.completer.leave()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Esc closes the page at once, unless the user is in the list. Undo reaches past the last sending."""
        editor = self.workspace.editor
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress) or editor.is_composing:
            return False
        is_in_list = self.suggestions.display.highlighted is not None
        if event.key() == Qt.Key.Key_Escape and not event.modifiers() and not is_in_list:
            self._dismiss()
            return True
        if event.matches(QKeySequence.StandardKey.Undo) and self._can_undo_sending():
            self._insert_last_sent()
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # from a button
            self._dismiss()
        else:
            super().keyPressEvent(event)

    def _add_commands(self) -> None:
        add = self.workspace.add_action
        self._send = add("File", "Copy and close", self._send_text, *SEND_KEYS)
        self._answer = add("File", "Answer copied mail", self._toggle_answering, _ANSWER_KEY)
        self._bring_back = add("File", "Bring back the last message", self._insert_last_sent)
        self._keep = add("File", "Keep for later", self._dismiss, QKeySequence.StandardKey.Close)
        for action in (self._send, self._answer):
            action.setAutoRepeat(False)

    def _add_writing_aids(self) -> None:
        workspace = self.workspace
        workspace.menu("Suggestions").addMenu(LanguageMenu(workspace, LanguageChoice(workspace)))
        workspace.add_status_widget(DictionaryButton(workspace))
        Highlighting(workspace)
        MarkdownKeys(workspace)
        snippets.add_snippet_item(workspace)
        spelling.install(workspace)

    def _lay_out(self, area: QWidget) -> None:
        self._undo_row, keys = KeysRow(), KeysRow()
        self._undo_row.add(self._bring_back, name_of(QKeySequence(QKeySequence.StandardKey.Undo)))
        self._undo_row.row.addStretch()
        self._destination = plain_label(muted=True)
        self._destination.setContentsMargins(16, 4, 16, 0)
        keys.add(self._send)
        keys.row.addStretch()
        keys.add(self._answer)
        keys.row.addStretch()
        keys.add(self._keep, "Esc")
        column = QVBoxLayout(area)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.workspace.banners)
        column.addWidget(self.answering)
        column.addWidget(self._tabs.pages, 1)
        column.addLayout(self.workspace.under_text)
        column.addWidget(first_key_hint(self.workspace.settings))
        column.addWidget(self.suggestions.display.bar)
        column.addWidget(self._undo_row)
        column.addWidget(self._destination)
        column.addWidget(keys)

    def _fold_menus(self) -> None:
        """One button stands for the menu bar. The keys of its items still work."""
        workspace, folded = self.workspace, QMenu(self)
        self.menuBar().setNativeMenuBar(False)
        self.menuBar().hide()
        workspace.menu("Advanced").menuAction().setVisible(False)
        for menu in filter(QMenu.actions, workspace.menus):
            folded.addMenu(menu)
            self.addActions(menu.actions())
        button = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setText("Menu (F10)")
        button.setMenu(folded)
        button.setShortcut(QKeySequence("F10"))
        self.statusBar().addPermanentWidget(button)
        self.statusBar().setSizeGripEnabled(False)

    def _name_destination(self, title: str | None) -> None:
        """The hot key moves it, even with a text in the page, so the user must be able to see it."""
        line = f"Pastes into: {title or 'a window with no title'}"
        elide = self._destination.fontMetrics().elidedText
        self._destination.setText(elide(line, Qt.TextElideMode.ElideMiddle, self.width() * 2 // 3))
        self._destination.setVisible(title is not None)

    def _fit_type(self) -> None:
        """Larger type gets a larger page. A size that the user gave it stays until the type changes."""
        scale = max(text_font(self.workspace.settings).pointSizeF() / FONT_SIZE.default, 1)
        size = (_USUAL_SIZE * scale).boundedTo(self.screen().availableSize() * 0.92)
        if size != self._fitted_size and self.isHidden():
            self._fitted_size, self._left_at = size, None
            self.resize(size)

    def _appear(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        if self.isHidden() and self.windowState() == Qt.WindowState.WindowNoState:
            self._move_to_pointer_screen()
        self.show()
        self.raise_()
        self.activateWindow()
        self.workspace.editor.setFocus()

    def _move_to_pointer_screen(self) -> None:
        """It stays where the user left it, if that is on the screen that they are working on."""
        room = (QGuiApplication.screenAt(QCursor.pos()) or self.screen()).availableGeometry()
        middle = self.rect().center()
        is_in_room = self._left_at is not None and room.contains(self._left_at + middle)
        corner = self._left_at if self._left_at and is_in_room else room.center() - middle
        self.setGeometry(QRect(corner, self.size()))

    def _send_text(self) -> None:
        from predictive_editor.documents.export.parsing import uncommented  # slow to import

        workspace, editor = self.workspace, self.workspace.editor
        QGuiApplication.inputMethod().commit()
        text = editor.snapshot().text
        outgoing = uncommented(text, markup_of(workspace))  # even as plain text, which may be pasted unseen
        if not outgoing.strip():
            workspace.notify("There is no text to send")
            return
        if not self._sending.copy(outgoing):
            return
        try:
            self._last_sent.store(text)
            self._sending.keep()
        except OSError as error:
            workspace.show_problem(f"Copied, but not cleared, as it could not be kept: {describe(error)}")
            return
        editor.load("")
        editor.document().setModified(False)
        self.answering.drop()
        self.sending_key.note_sending()
        self.sent.emit()

    def _dismiss(self) -> None:
        if self._keep_draft():
            self.dismissed.emit()
            self.close()

    def _keep_draft(self) -> bool:
        """False if it cannot be kept. The page then stays open, since its process may end once it closes."""
        if not self.workspace.editor.snapshot().text.strip():
            self.workspace.editor.document().setModified(False)  # which leaves no draft
            self.answering.drop()
        if self.recovery.write_now():
            return True
        self._appear()
        self.workspace.notify("The draft cannot be kept. To close the page, cut or delete its text.")
        return False

    def _can_undo_sending(self) -> bool:
        document = self.workspace.editor.document()
        return self._bring_back.isEnabled() and document.isEmpty() and not document.isUndoAvailable()

    def _insert_last_sent(self) -> None:
        """After any new text, so that it replaces nothing."""
        editor, sent = self.workspace.editor, self._last_sent.read()
        if not sent:
            self.workspace.notify("The last message is no longer kept")
            return
        text = "\n\n".join(filter(None, (editor.snapshot().text, sent)))
        editor.change_text(text)
        editor.select(len(text), len(text))
        editor.setFocus()

    def _toggle_answering(self) -> None:
        if self.answering.is_held:
            self.answering.drop()
            self.workspace.notify("The mail no longer informs the suggestions.")
        else:
            self.answering.take_clipboard()

    def _on_answering(self) -> None:
        self._answer.setText("Drop that mail" if self.answering.is_held else "Answer copied mail")
        self.workspace.predictor_changed.emit()

    def _on_edit(self) -> None:
        self._undo_row.setVisible(self._can_undo_sending())

    def setWindowModified(self, _is_modified: bool) -> None:
        """The draft is always kept, so the title has no mark of unsaved text."""


def _import_parser(_: Progress) -> None:
    """While the user writes, so that sending need not wait for it."""
    import_module("predictive_editor.documents.export.html")
