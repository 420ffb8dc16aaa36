"""Getting text out: to the clipboard with one key, to a printer, and to PDF, HTML and Word files."""

from functools import partial

from PySide6.QtGui import QKeySequence

from predictive_editor.ui.sending.sending import SEND_KEYS, Sending
from predictive_editor.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    # The parser and Qt's printing library are loaded only when they are wanted.
    def print_text() -> None:
        from predictive_editor.ui.sending.printing import print_text

        print_text(workspace)

    def export(kind: str, suffix: str) -> None:
        from predictive_editor.ui.sending.exporting import export

        export(workspace, kind, suffix)

    menu, add, sending = workspace.menu("File"), partial(workspace.add_action, "File"), Sending(workspace)
    earlier = menu.actions()
    items = [
        menu.addSeparator(),
        add("&Print…", print_text, QKeySequence.StandardKey.Print),
        add("E&xport as PDF…", partial(export, "PDF", ".pdf")),
        add("Export as &HTML…", partial(export, "HTML", ".html")),
        add("Export for &Word…", partial(export, "Word", ".docx")),
        menu.addSeparator(),
        add("Cop&y and clear", sending.send, *SEND_KEYS),
        sending.add_keep_item(),
    ]
    last_separator = next(action for action in reversed(earlier) if action.isSeparator())
    menu.insertActions(last_separator, items)  # before the tabs
