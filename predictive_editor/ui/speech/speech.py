"""What is spoken, and when."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QObject

from predictive_editor.completer.accepting import rest_of_line
from predictive_editor.completer.sentences import finished_sentence, sentence_at
from predictive_editor.ui.settings import Setting
from predictive_editor.ui.speech.speaker import Speaker
from predictive_editor.ui.suggestions.controller import Suggestions
from predictive_editor.ui.workspace import Workspace

ROWS = Setting("speech.rows", False)
WORDS = Setting("speech.words", False)
SENTENCES = Setting("speech.sentences", False)
RATE = Setting("speech.rate", 0, range(-100, 101))  # 0 is the voice's own
SWITCHES = {
    ROWS: "Speak the &highlighted suggestion",
    WORDS: "Speak &each accepted word",
    SENTENCES: "Speak each &finished sentence",
}


class Speech(QObject):
    """Without a voice the switches stay on, so that speech begins once one is installed."""

    def __init__(self, workspace: Workspace, suggestions: Suggestions) -> None:
        super().__init__(workspace)
        self._workspace, self._settings, self._suggestions = workspace, workspace.settings, suggestions
        self.speaker: Speaker | None = None
        self._last_sentence = ""
        self._is_asked_for = False  # in this run of the program
        workspace.add_action("Speech", "&Read aloud", self._read_aloud, "Ctrl+R")
        workspace.menu("Speech").addSeparator()
        for setting, title in SWITCHES.items():
            workspace.add_toggle("Speech", title, setting)
        suggestions.display.row_highlighted.connect(partial(self._say_if, ROWS))
        suggestions.accepted.connect(partial(self._say_if, WORDS))
        suggestions.key_wrote.connect(self._on_key)
        workspace.closing.connect(self._stop)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._stop)
        self._settings.changed.connect(self._on_setting)
        if any(map(self._settings.get, SWITCHES)):
            self._start()

    def _on_setting(self, key: str) -> None:
        if any(setting.key == key and self._settings.get(setting) for setting in SWITCHES):
            self._is_asked_for = True
            self._start()

    def _on_key(self) -> None:
        if self._settings.get(SENTENCES):
            sentence = finished_sentence(self._workspace.editor.before_caret())
            if sentence and sentence != self._last_sentence:  # Backspace may uncover its end again
                self._last_sentence = sentence
                self._say(sentence)

    def _read_aloud(self) -> None:
        editor = self._workspace.editor
        start, end = editor.selection()
        self._is_asked_for = True
        self._start()
        self._say(
            editor.snapshot().text[start:end]
            or sentence_at(editor.before_caret(), rest_of_line(editor.after_caret()))
        )

    def _say_if(self, setting: Setting[bool], text: str) -> None:
        if self._settings.get(setting):
            self._say(text)

    def _say(self, text: str) -> None:
        if self.speaker:
            language = self._workspace.service.catching_up.language
            self.speaker.say(text, language, self._settings.get(RATE) / 100)

    def _start(self) -> None:
        if self.speaker is None:
            self.speaker = Speaker()
            self.speaker.failed.connect(self._on_failure)
            self.speaker.start()

    def _on_failure(self, reason: str) -> None:
        self._stop()
        (self._workspace.show_banner if self._is_asked_for else self._workspace.notify)(reason)

    def _stop(self) -> None:
        if self.speaker:
            self.speaker.close()
            self.speaker = None
