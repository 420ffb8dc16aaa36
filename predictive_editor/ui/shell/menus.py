"""The menu items that belong to no one part: settings, suggestions' switches and help."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QToolButton

from predictive_editor.bundled import IS_FROM_INSTALLER
from predictive_editor.system import IS_MACOS
from predictive_editor.ui.background import describe
from predictive_editor.ui.settings import Setting
from predictive_editor.ui.shell.desktop import install_desktop_entry
from predictive_editor.ui.shell.panes import focus_next_pane
from predictive_editor.ui.suggestions import bindings, options
from predictive_editor.ui.suggestions.controller import Suggestions
from predictive_editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from predictive_editor.ui.shell.manual import Manual
    from predictive_editor.ui.shell.preferences import Preferences


class Menus(QObject):
    def __init__(self, workspace: Workspace, suggestions: Suggestions) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        add = workspace.add_action
        workspace.menu("View").addSeparator()
        add("View", "&Full screen", self._toggle_full_screen, QKeySequence.StandardKey.FullScreen, "F11")
        add("View", "&Next pane", partial(focus_next_pane, workspace), "F6")
        workspace.menu("View").addSeparator()
        self._add_suggestion_items(suggestions)
        self._keys = add("Help", "&Keys", self._show_keys)
        add("Help", "&Guide", lambda: self.manual.show_guide())
        for command in bindings.COMMANDS:
            workspace.settings.watch(command.setting, lambda _: self._choose_help_key())

    def finish(self) -> None:
        """Adds the items that stand last in their menus, once every feature has added its own."""
        workspace = self._workspace
        workspace.menu("Edit").addSeparator()
        settings = workspace.add_action("Edit", "&Settings…", self._show_preferences, "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        workspace.menu("Suggestions").addSeparator()
        workspace.add_action("Suggestions", "&More settings…", partial(self._show_preferences, 0))
        workspace.menu("Tools").addSeparator()
        workspace.menu("Tools").addMenu(workspace.menu("Advanced"))
        workspace.menu("Help").addSeparator()
        if not (IS_MACOS or IS_FROM_INSTALLER):
            workspace.add_action("Help", "Add to the applications &menu", self._install_entry)
        about = workspace.add_action("Help", "&About Predictive Editor", self._show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    @cached_property
    def preferences(self) -> "Preferences":
        from predictive_editor.ui.shell.preferences import Preferences

        return Preferences(self._workspace.window, self._workspace.settings)

    @cached_property
    def manual(self) -> "Manual":
        from predictive_editor.ui.shell.manual import Manual

        return Manual(self._workspace)

    def _add_suggestion_items(self, suggestions: Suggestions) -> None:
        workspace, settings, menu = (
            self._workspace,
            self._workspace.settings,
            self._workspace.menu("Suggestions"),
        )
        show = workspace.add_action("Suggestions", "&Show now", suggestions.show)
        pause = workspace.add_toggle("Suggestions", "&Pause", options.PAUSED)
        settings.watch(bindings.SHOW.setting, show.setShortcut)
        settings.watch(bindings.PAUSE.setting, pause.setShortcut)
        menu.addSeparator()
        self._add_choices(
            options.PLACE, {"caret": "&List at the caret", "bar": "Fixed &bar", "grey": "Grey text &only"}
        )
        menu.addSeparator()
        resume = QToolButton(autoRaise=True)
        resume.setText("Suggestions paused")
        resume.setToolTip("Resume")
        resume.clicked.connect(pause.trigger)
        workspace.add_status_widget(resume)
        settings.watch(options.PAUSED, resume.setVisible)

    def _add_choices(self, setting: Setting[str], titles: dict[str, str]) -> None:
        settings, group, actions = self._workspace.settings, QActionGroup(self), {}
        for value, title in titles.items():
            actions[value] = self._workspace.add_action(
                "Suggestions", title, partial(settings.set, setting, value)
            )
            group.addAction(actions[value]).setCheckable(True)
        settings.watch(setting, lambda value: actions[value].setChecked(True))

    def _show_preferences(self, page: int | None = None) -> None:
        if page is not None:
            self.preferences.pages.setCurrentIndex(page)
        self.preferences.show()
        self.preferences.activateWindow()

    def _toggle_full_screen(self) -> None:
        window = self._workspace.window
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _choose_help_key(self) -> None:
        """A key has one job: F1 is for help only while no suggestion command has it."""
        taken = [bindings.key_of(self._workspace.settings, command) for command in bindings.COMMANDS]
        usual = QKeySequence.keyBindings(QKeySequence.StandardKey.HelpContents)
        self._keys.setShortcuts([key for key in usual[:1] if key not in taken])

    def _show_keys(self) -> None:
        from predictive_editor.ui.shell.help import show_keys

        show_keys(self._workspace)

    def _show_about(self) -> None:
        from predictive_editor.ui.shell.help import show_about

        show_about(self._workspace)

    def _install_entry(self) -> None:
        try:
            install_desktop_entry()
        except OSError as error:
            self._workspace.show_problem(f"Could not add to the applications menu: {describe(error)}")
        else:
            self._workspace.notify("Added to the applications menu")
