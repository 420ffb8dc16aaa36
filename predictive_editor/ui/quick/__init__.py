"""The quick page: a small editor that one key opens from any program, and whose text goes back there.

`predictive-editor quick` passes through this module, so it imports no Qt.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from predictive_editor.ui.workspace import Workspace


def install(workspace: "Workspace") -> None:
    from predictive_editor.ui.quick.in_editor import InEditor

    InEditor(workspace)
