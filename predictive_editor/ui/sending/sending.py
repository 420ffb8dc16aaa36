"""One key copies a message and clears the page. It may also be kept where the library learns it."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QStandardPaths
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QFileDialog

from predictive_editor.storage.atomic import replacing
from predictive_editor.system import IS_WINDOWS
from predictive_editor.ui.background import describe
from predictive_editor.ui.labels import ask
from predictive_editor.ui.markdown.mode import is_markdown, markup_of
from predictive_editor.ui.settings import Setting
from predictive_editor.ui.workspace import Workspace

HAS_ASKED = Setting("messages.asked", False)
FOLDER = Setting("messages.folder", "")  # none where messages are not kept
SEND_KEYS = ("Ctrl+Shift+Enter", "Ctrl+Shift+Return")

_FOLDER_NAME = "Predictive Editor messages"
_KEEP, _ELSEWHERE, _DO_NOT_KEEP = "&Keep them", "Keep them &elsewhere…", "&Don’t keep them"
_LONGEST_RICH_TEXT = 300_000  # characters, which take about a second


class Sending(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._settings = workspace, workspace.settings
        self._last_kept = ""

    def add_keep_item(self) -> QAction:
        def switch() -> None:
            if item.isChecked():
                self._ask()
            else:
                self._settings.set(FOLDER, "")
            item.setChecked(bool(self._settings.get(FOLDER)))

        item = self._workspace.add_action("File", "&Keep copied messages", switch)
        item.setCheckable(True)
        self._settings.watch(FOLDER, lambda folder: item.setChecked(bool(folder)))
        return item

    def send(self) -> None:
        workspace, editor = self._workspace, self._workspace.editor
        text = editor.snapshot().text
        if not text.strip():
            workspace.notify("There is no text to copy")
            return
        is_message = editor.path is None and editor.origin is None
        if is_message and not self._settings.get(HAS_ASKED) and not self._ask():
            return
        if not self.copy(workspace.document.syntax.reading.without_comments(text)):
            return
        copied = "Copied" if len(text) <= _LONGEST_RICH_TEXT else "Copied as plain text only"
        if not is_message:  # an emptied file is one key away from being saved so
            workspace.notify(f"{copied}. {editor.name} stays as it is; only an untitled tab is cleared.")
            return
        try:
            self.keep()
        except OSError as error:
            workspace.show_problem(f"{copied}, but not cleared, as it could not be kept: {describe(error)}")
            return
        editor.change_text("")
        editor.document().setModified(False)
        workspace.notify(f"{copied}, ready to paste. Undo brings it back.")

    def copy(self, text: str) -> bool:
        """Puts a text on the clipboard, plain and formatted. False, and says so, if it failed."""
        from predictive_editor.documents.export.html import fragment
        from predictive_editor.documents.export.parsing import parse

        workspace, clipboard, data = self._workspace, QGuiApplication.clipboard(), QMimeData()
        data.setText(text)
        if len(text) <= _LONGEST_RICH_TEXT:
            data.setHtml(f'<meta charset="utf-8">{fragment(parse(text, markup_of(workspace)))}')
        copied = data.text()
        clipboard.setMimeData(data)
        if IS_WINDOWS and clipboard.text() != copied:  # one program at a time may have its clipboard open
            workspace.show_problem("Could not copy, as another program is holding the clipboard. Try again.")
            return False
        return True

    def _ask(self) -> bool:
        """Whether the user has answered."""
        window = self._workspace.window
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folder = str(Path(documents or Path.home(), _FOLDER_NAME))
        detail = (
            f"Each would be saved as you wrote it, as a file in {folder}. That folder joins your library, "
            "so the editor learns from them. You can delete them or remove the folder at any time."
        )
        answer = ask(window, "Keep the messages that you copy?", detail, [_KEEP, _ELSEWHERE, _DO_NOT_KEEP])
        if answer == _ELSEWHERE:
            # Always a folder of their own: choosing Documents must not put all of it in the library.
            parent = QFileDialog.getExistingDirectory(window, f"Where to make “{_FOLDER_NAME}”", documents)
            folder = parent and str(Path(parent.removesuffix(_FOLDER_NAME), _FOLDER_NAME))
        if answer is None or not folder:
            return False
        if answer != _DO_NOT_KEEP:
            try:
                Path(folder).mkdir(0o700, parents=True, exist_ok=True)
            except OSError as error:
                self._workspace.show_problem(f"Could not make a folder for messages: {describe(error)}")
                return False
            self._settings.set(FOLDER, folder)
            self._workspace.folders_dropped.emit([Path(folder)])
        self._settings.set(HAS_ASKED, True)
        return True

    def keep(self) -> None:
        """Saves the text in front among the user's messages, if they keep them. Raises OSError."""
        self._settings.follow(FOLDER)  # the user may have said no in another editor
        folder, text = self._settings.get(FOLDER), self._workspace.editor.snapshot().text
        if not folder or text == self._last_kept:
            return
        from predictive_editor.documents.formats.markdown import as_kept_message  # slow to import

        kept = as_kept_message(text)
        suffix = ".md" if kept != text or is_markdown(self._workspace) else ".txt"
        Path(folder).mkdir(0o700, exist_ok=True)  # not its parents, which may be an unplugged drive
        moment = f"{datetime.now():%Y-%m-%d %H.%M.%S}"  # its first words could be private
        paths = (Path(folder, moment + f" ({number})" * (number > 1) + suffix) for number in count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        with replacing(path) as file:
            file.write(kept.encode(errors="replace"))
        self._last_kept = text
        self._workspace.saved.emit(path)
