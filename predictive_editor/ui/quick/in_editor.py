"""The quick page's part in the main window: its menu items, and a host that starts after the launch."""

from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from predictive_editor.progress import Progress
from predictive_editor.system import IS_WINDOWS
from predictive_editor.ui.background import LatestJob
from predictive_editor.ui.timers import delayed
from predictive_editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from predictive_editor.ui.quick.host import Host

_AFTER_LAUNCH_MILLISECONDS = 500


class InEditor(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.add_action("Tools", "&Quick page", lambda: self.host.open())
        if IS_WINDOWS:
            workspace.add_action("Tools", "Quick page’s &key…", lambda: self.host.choose_key())
        importing = LatestJob(self)
        importing.failed.connect(workspace.show_problem)
        timer = delayed(
            self, _AFTER_LAUNCH_MILLISECONDS, lambda: importing.run(_import_host, lambda _: self.host.start())
        )
        workspace.launched.connect(timer.start)
        workspace.closing.connect(timer.stop)

    @cached_property
    def host(self) -> "Host":
        from predictive_editor.ui.quick.host import Host

        host = Host(self._workspace.settings, self._workspace)
        self._workspace.closing.connect(host.stop)
        return host


def _import_host(_: Progress) -> None:
    """Off the GUI thread, where it would hold up the first keys."""
    for name in ("filelock", "predictive_editor.ui.quick.host"):
        import_module(name)
