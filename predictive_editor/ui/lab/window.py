"""The model lab: choices on the left, and views of the model that they make on the right."""

from collections.abc import Mapping
from typing import cast

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QWidget

from predictive_editor.errors import UserError
from predictive_editor.lab.corpus import MOST_TOKENS, Corpus
from predictive_editor.lab.examples import EXAMPLES, Example
from predictive_editor.lab.experiment import Experiment
from predictive_editor.progress import Progress
from predictive_editor.text.wording import counted
from predictive_editor.ui.dialogs import JobDialog
from predictive_editor.ui.lab import pages, probabilities
from predictive_editor.ui.lab.controls import Controls
from predictive_editor.ui.lab.networks import NetworksPage
from predictive_editor.ui.timers import delayed
from predictive_editor.ui.workspace import Workspace

_PAUSE_MILLISECONDS = 200


class _Tabs(QTabWidget):
    def hasHeightForWidth(self) -> bool:
        """Qt takes the height that a page would like for its least, and Windows holds a window to that."""
        return False


class LabWindow(JobDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "Model lab", QSize(1180, 700))
        self._workspace = workspace
        self._corpus: tuple[object, Corpus] | None = None
        self._experiment: Experiment | None = None
        self._note = "", ""  # an example's lines, and what to say while they are the corpus
        self._timer = delayed(self, _PAUSE_MILLISECONDS, self._renew)
        self.controls, self.test = Controls(), pages.TestTextPage()
        self.matrix, self.sentences = probabilities.MatrixPage(), probabilities.SentencesPage()
        self.networks = NetworksPage(self.test.text.toPlainText)
        groups: dict[str, dict[str, pages.Page]] = {
            "Probabilities": {
                "Counts": probabilities.CountsPage(),
                "Bigram matrix": self.matrix,
                "What follows": probabilities.FollowingPage(),
                "Sentences": self.sentences,
            },
            "Perplexity": {
                "Test text": self.test,
                "By order": pages.PerplexityPage(self.test.text.toPlainText),
                "Unseen": pages.UnseenPage(self.test.text.toPlainText),
            },
        }
        singles = {"Zipf": pages.ZipfPage(), "Samples": pages.SamplesPage(), "Neural": self.networks}
        self.pages = {title: page for group in (*groups.values(), singles) for title, page in group.items()}
        nested = {title: self._tabs(f"Views of {title.lower()}", group) for title, group in groups.items()}
        self.tabs = self._tabs("Views of the model", {**nested, **singles})
        row = QHBoxLayout()
        row.setSpacing(12)
        row.addWidget(self.controls)
        row.addWidget(self.tabs, 1)
        self.body.addLayout(row)
        for page in self.pages.values():
            page.changed.connect(self._timer.start)
        self.controls.changed.connect(self._on_choice)
        self.controls.example_chosen.connect(self._on_example)
        self.finished.connect(self.networks.job.cancel)
        self.controls.load(next(iter(EXAMPLES.values())))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._on_choice()

    def _tabs(self, name: str, contents: Mapping[str, QWidget]) -> QTabWidget:
        tabs = _Tabs(usesScrollButtons=False)
        tabs.setAccessibleName(name)
        for title, content in contents.items():
            tabs.addTab(content, title)
        tabs.currentChanged.connect(self._renew)
        return tabs

    def _page_in_front(self) -> pages.Page:
        front = self.tabs.currentWidget()
        return cast(pages.Page, front.currentWidget() if isinstance(front, QTabWidget) else front)

    def _on_example(self, example: Example) -> None:
        self._note = self.controls.lines.toPlainText(), example.note
        self.matrix.words.setText(example.words)
        self.matrix.words.setCursorPosition(0)
        for view, sentence in zip(self.sentences.pair.views, example.sentences, strict=True):
            view.sentence.setText(sentence)

    def _on_choice(self) -> None:
        self._experiment = None
        self.job.cancel()
        self._timer.start()

    def _renew(self) -> None:
        library, page = self._workspace.library, self._page_in_front()
        page.set_stale(self._experiment is None)
        try:
            experiment_on = self.controls.experiment_on()
        except UserError as error:
            self.say(str(error))
            return
        lines, tokenisation = self.controls.pasted_lines, self.controls.tokenisation()
        kept, known, view = self._corpus, self._experiment, page.work()

        def work(progress: Progress) -> tuple[object, Experiment, object]:
            source = (lines, tokenisation, library.model_name if lines is None else "")
            if kept and kept[0] == source:
                corpus = kept[1]
            elif lines is None:
                texts = (each.tokens for each in library.documents(progress))
                corpus = Corpus.of_library(texts, tokenisation, progress)
            else:
                corpus = Corpus.of_lines(lines, tokenisation)
            experiment = known if known and known.corpus is corpus else experiment_on(corpus)
            return source, experiment, view(experiment, progress)

        def finish(outcome: tuple[object, Experiment, object]) -> None:
            source, self._experiment, result = outcome
            corpus = self._experiment.corpus
            self._corpus = source, corpus
            page.present(result)
            page.set_stale(False)
            cut = f": the first {MOST_TOKENS:,} tokens of the library" * corpus.is_cut_short
            note = f". {self._note[1]}" if lines == self._note[0] and self._note[1] else ""
            self.say(counted(len(corpus.sentences), "sentence") + cut + note)

        self.job.run(work, finish)
