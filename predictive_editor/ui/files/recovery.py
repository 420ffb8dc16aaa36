"""Keeps a draft of every tab with unsaved text, and brings back the drafts of windows that died."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from predictive_editor.editing.drafts import Draft, Unsaved, abandoned_drafts
from predictive_editor.errors import UserError
from predictive_editor.ui.background import LatestJob, describe
from predictive_editor.ui.banner import Banner
from predictive_editor.ui.editing.tabs import Tabs
from predictive_editor.ui.editor.editor import Editor
from predictive_editor.ui.timers import delayed
from predictive_editor.ui.workspace import Workspace

_DRAFT_MILLISECONDS = 1500


class Recovery(QObject):
    def __init__(
        self, workspace: Workspace, tabs: Tabs, folder: Path, outlasts_closing: bool = False
    ) -> None:
        """With `outlasts_closing`, closing keeps the drafts too, and they return without a word."""
        super().__init__(workspace)
        self._workspace, self._tabs, self._folder = workspace, tabs, folder
        self._outlasts_closing = outlasts_closing
        self._drafts: dict[Editor, Draft] = {}
        self._behind: dict[Editor, None] = {}  # whose drafts are out of date, longest first
        self._in_hand: Editor | None = None  # whose draft is being written
        self._warning: Banner | None = None
        self._writing = LatestJob(self)
        self._writing.failed.connect(self._on_failure)
        # Not restarted by further keys, so that steady typing cannot put the draft off.
        self._timer = delayed(self, _DRAFT_MILLISECONDS, self._write_next)
        tabs.added.connect(self._adopt)
        tabs.removed.connect(self._discard)
        workspace.closing.connect(self._release_all if outlasts_closing else self._discard_all)
        workspace.profile_erased.connect(self.recover)  # or a dead window's text would stay unseen

    def recover(self) -> None:
        names = []
        for draft in abandoned_drafts(self._folder):
            try:
                unsaved = draft.read()
            except UserError as error:
                self._workspace.show_problem(str(error))
                continue
            if unsaved is None:
                draft.discard()
            elif unsaved.is_damaged:
                name = self._bring_back(draft, unsaved).name
                self._workspace.show_banner(f"A draft was damaged. Its unsaved text is in the tab {name}.")
            else:
                names.append(self._bring_back(draft, unsaved).name)
        if names and not self._outlasts_closing:
            self._workspace.show_banner(f"Your unsaved text is back: {', '.join(names)}.")

    def write_now(self) -> bool:
        """Writes every draft before it returns. False, and says so, if one could not be written."""
        are_kept = True
        for editor in self._tabs:
            if editor.is_modified:
                try:
                    self._draft_of(editor).write(_unsaved(editor))
                except OSError as error:
                    self._retry(editor, describe(error))
                    are_kept = False
        return are_kept

    def _bring_back(self, draft: Draft, unsaved: Unsaved) -> Editor:
        path = unsaved.file.path
        reopened = (e for e in self._tabs if path and e.path == path and not e.is_modified)
        editor = next(reopened, None) or self._tabs.add_or_reuse(unsaved.name)
        editor.load(unsaved.file.layout.text)
        editor.change_text(unsaved.text)  # so that Undo leads back to the saved text
        editor.set_file(unsaved.file, is_modified=True)
        editor.select(unsaved.caret, unsaved.caret)
        self._drafts[editor] = draft
        self._tabs.show(editor)
        return editor

    def _adopt(self, editor: Editor) -> None:
        for signal in (editor.edited, editor.file_changed, editor.modificationChanged):
            signal.connect(lambda *_: self._note_change(editor))

    def _note_change(self, editor: Editor) -> None:
        if not editor.is_modified:
            self._discard(editor)
            return
        self._behind[editor] = None
        if not self._timer.isActive():
            self._timer.start(_DRAFT_MILLISECONDS)

    def _write_next(self) -> None:
        if self._behind and not self._writing.is_busy:
            self._in_hand = editor = next(iter(self._behind))
            del self._behind[editor]
            self._writing.run(partial(self._draft_of(editor).write, _unsaved(editor)), self._on_written)
        if self._behind:
            self._timer.start(_DRAFT_MILLISECONDS // 10)

    def _draft_of(self, editor: Editor) -> Draft:
        return self._drafts.setdefault(editor, Draft(self._folder))

    def _on_written(self, _: None) -> None:
        if self._warning:
            self._warning.dismiss()
        self._warning = None

    def _on_failure(self, cause: str) -> None:
        if self._in_hand is not None and self._in_hand in self._drafts:
            self._retry(self._in_hand, cause)

    def _retry(self, editor: Editor, cause: str) -> None:
        self._note_change(editor)
        if self._warning is None:
            remedy = "send" if self._outlasts_closing else "save"
            message = f"No draft of your text can be kept, so {remedy} it soon. {cause}"
            self._warning = self._workspace.show_banner(message, is_problem=True)

    def _discard(self, editor: Editor) -> None:
        self._behind.pop(editor, None)
        if draft := self._drafts.pop(editor, None):
            draft.discard()

    def _release_all(self) -> None:
        self.write_now()
        self._timer.stop()
        for draft in self._drafts.values():
            draft.release()

    def _discard_all(self) -> None:
        for editor in self._tabs:
            self._discard(editor)


def _unsaved(editor: Editor) -> Unsaved:
    return Unsaved(editor.snapshot().text, editor.file, editor.name, editor.selection()[1])
