"""Offers a network's download in a banner, and runs it once the user has agreed."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from predictive_editor import network
from predictive_editor.network.catalogue import ENGLISH, LARGER_ENGLISH, MULTILINGUAL, PUBLISHED
from predictive_editor.network.extra import has_runtime
from predictive_editor.ui.background import LatestJob
from predictive_editor.ui.banner import Banner, Choices
from predictive_editor.ui.network.options import wants_offer
from predictive_editor.ui.progress import JobProgress
from predictive_editor.ui.workspace import Workspace

# docs/reference/figures.md has the measurements.
_GAINS = {
    ENGLISH.name: "A neural model saves another 6 to 10 keys in every 100 of English.",
    LARGER_ENGLISH.name: "This neural model is larger than the usual one for English, and slower.",
    MULTILINGUAL.name: "A neural model for this language saves another 1 to 16 keys in every 100.",
}
UNAVAILABLE = "The neural model is not available on this system. Suggestions work without it."


def terms(name: str, size: int) -> str:
    """What a download gains, and what it costs."""
    return (
        f"{_GAINS.get(name, '')} {name.rpartition('/')[2]} ({size / 1e6:,.0f} MB) is downloaded once from "
        "Hugging Face. Your text never leaves this computer."
    ).strip()


class Downloads(QObject):
    finished = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._banner: Banner | None = None
        self.offered: set[str] = set()
        self._name = ""
        self.job = LatestJob(self)
        self.job.failed.connect(self._on_failed)
        progress = JobProgress(self.job, "Downloading the neural model")
        progress.cancelled.connect(self._on_cancelled)
        workspace.add_status_widget(progress)

    def suggest(self, name: str, size: int) -> None:
        """Offers it once a session, unless the user has declined it for good or it cannot run here."""
        if name not in self.offered and self._workspace.settings.get(wants_offer(name)) and has_runtime():
            self.offer(name, size, may_wait=True)

    def offer(self, name: str, size: int, may_wait: bool = False) -> None:
        if self.job.is_busy:
            return
        self.offered.add(name)
        if name in PUBLISHED and not has_runtime():
            self._show(UNAVAILABLE, {})
            return
        decline = partial(self._workspace.settings.set, wants_offer(name), False)
        self.withdraw()
        show = self._workspace.show_banner if may_wait else self._workspace.alert
        self._banner = show(terms(name, size), {"Download": partial(self.start, name), "No thanks": decline})

    def withdraw(self) -> None:
        if self._banner:
            self._banner.dismiss()
        self._banner = None

    def start(self, name: str) -> None:
        self.withdraw()
        self._name = name
        self.job.run(partial(network.download, name), self._on_done)

    def _on_done(self, _: object) -> None:
        self._workspace.notify("The neural model has been downloaded.")
        self.finished.emit()

    def _on_cancelled(self) -> None:
        self._banner = self._workspace.alert(
            "The download is paused.", {"Resume": partial(self.start, self._name)}
        )

    def _on_failed(self, cause: str) -> None:
        message = f"Suggestions go on without the neural model: {cause}."
        self._show(message, {"Try again": partial(self.start, self._name)}, is_problem=True)

    def _show(self, message: str, choices: Choices, is_problem: bool = False) -> None:
        self.withdraw()
        self._banner = self._workspace.show_banner(message, choices, is_problem)
