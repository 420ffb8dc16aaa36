"""The user's own words and snippets in the window."""

from predictive_editor.ui.snippets.my_words import MyWords
from predictive_editor.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    add_snippet_item(workspace)
    workspace.add_action("Edit", "&My snippets and words", workspace.snippets_requested.emit)


def add_snippet_item(workspace: Workspace) -> None:
    words = MyWords(workspace)
    workspace.menu("Edit").addSeparator()
    workspace.add_action("Edit", "Add a snippet or &word…", words.add_selection, "Ctrl+Shift+A")
