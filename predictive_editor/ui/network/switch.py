"""Switches the network on and off, and offers the one for the text in front."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QInputDialog

from predictive_editor.bundled import IS_FROM_INSTALLER
from predictive_editor.network import DEFAULT_MODEL
from predictive_editor.network.catalogue import PUBLISHED, model_for
from predictive_editor.network.extra import LEFT_OUT, install_commands, is_installed
from predictive_editor.service.settings import NETWORK_ENABLED, NETWORK_MODEL
from predictive_editor.ui.background import LatestJob
from predictive_editor.ui.network.downloads import Downloads
from predictive_editor.ui.network.welcome import BetterSuggestions
from predictive_editor.ui.timers import delayed
from predictive_editor.ui.workspace import Workspace

_PAUSE_MILLISECONDS = 400
_PARAGRAPH = 60  # characters; fewer say too little about their language to offer a download for it


class Switch(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._settings = workspace, workspace.settings
        self._catching_up = workspace.service.catching_up
        self.downloads, self._looking = Downloads(workspace), LatestJob(self)
        self.downloads.finished.connect(workspace.service.restart_network)
        self._looking.failed.connect(self._report)
        self._action = workspace.add_action("Suggestions", "B&etter suggestions (neural model)", self._toggle)
        self._action.setCheckable(True)
        workspace.add_action("Advanced", "&Choose the neural model…", self._choose_model)
        workspace.welcome_choices.append(BetterSuggestions(workspace, self.downloads, self._action))
        self._pause = delayed(self, _PAUSE_MILLISECONDS, self._suggest_download)
        for signal in (workspace.caret_moved, workspace.editor_changed, workspace.predictor_changed):
            signal.connect(self._pause.start)
        workspace.closing.connect(self._pause.stop)
        workspace.network_changed.connect(self._show_state)
        workspace.network_failed.connect(self._explain)
        self._settings.changed.connect(self._on_setting)

    @property
    def _wanted(self) -> str:
        """The name of the network for the text in front."""
        return model_for(self._catching_up.language, self._settings.get(NETWORK_MODEL))

    def _on_setting(self, key: str) -> None:
        if key in (NETWORK_ENABLED.key, NETWORK_MODEL.key):
            self._looking.cancel()
            self.downloads.withdraw()
        if key == NETWORK_MODEL.key:
            self._offer(self._settings.get(NETWORK_MODEL))
            if self._wanted not in PUBLISHED and not is_installed():
                self._explain("")

    def _toggle(self) -> None:
        is_wanted = self._action.isChecked()
        if self._settings.get(NETWORK_ENABLED) == is_wanted:  # it had failed, or is not downloaded
            self._workspace.service.restart_network()
        self._settings.set(NETWORK_ENABLED, is_wanted)
        if is_wanted:
            self._offer(self._wanted)
        self._show_state()

    def _offer(self, name: str) -> None:
        if name in PUBLISHED and not PUBLISHED[name].is_downloaded:
            self.downloads.offer(name, PUBLISHED[name].size)

    def _suggest_download(self) -> None:
        model, length = PUBLISHED.get(self._wanted), len(self._workspace.editor.before_caret())
        is_wanted = self._workspace.predictor and self._settings.get(NETWORK_ENABLED) and length >= _PARAGRAPH
        if model and is_wanted and not model.is_downloaded:
            self.downloads.suggest(model.name, model.size)

    def _explain(self, cause: str) -> None:
        """Says why a network failed. One of the user's own choice may only lack the extra, or its files."""
        if (name := self._wanted) in PUBLISHED:
            self._report(cause)
        elif is_installed():
            from predictive_editor.network.client import download_size

            def on_found(size: int) -> None:
                if size:
                    self.downloads.offer(name, size)
                else:
                    self._report(cause)

            self._looking.run(partial(download_size, name), on_found)
        elif IS_FROM_INSTALLER:
            self._report(f"{name} {LEFT_OUT}")
        else:
            commands = "\n".join(install_commands())
            self._workspace.alert(
                f"{name} needs an extra that is not installed. Run this, then restart:\n{commands}",
                {"Copy": lambda: QApplication.clipboard().setText(commands)},
            )

    def _show_state(self) -> None:
        self._action.setChecked(bool(self._catching_up.network_title))

    def _choose_model(self) -> None:
        prompt = "A causal language model, by its name on Hugging Face or its folder:"
        now = self._settings.get(NETWORK_MODEL) or DEFAULT_MODEL
        name, is_chosen = QInputDialog.getText(
            self._workspace.window, "Choose the neural model", prompt, text=now
        )
        if is_chosen:
            self._settings.set(NETWORK_ENABLED, True)
            self._settings.set(NETWORK_MODEL, "" if name.strip() == DEFAULT_MODEL else name.strip())

    def _report(self, cause: str) -> None:
        self._workspace.show_problem(f"The neural model is off, and suggestions go on without it: {cause}.")
