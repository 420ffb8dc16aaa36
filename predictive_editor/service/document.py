"""A document that a front end has open, with its rows, phrase, marks and scores."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from predictive_editor.progress import Progress
from predictive_editor.service.catching_up import Predictors
from predictive_editor.service.marks import Check, PassageMarks
from predictive_editor.service.service import PredictionService, ScoringModel
from predictive_editor.service.tasks import Change
from predictive_editor.text.conventions import DEFAULT_LANGUAGE, LANGUAGES, Conventions
from predictive_editor.text.letters import fold
from predictive_editor.text.syntax import Syntax
from predictive_editor.text.tail import following_text

if TYPE_CHECKING:
    from predictive_editor.predictor import Predictor, Suggestion


class Document:
    """One text's view of the service. The front end keeps the text, and gives the part that a call needs."""

    def __init__(
        self, service: PredictionService, path: Path | None = None, syntax: Syntax | None = None
    ) -> None:
        self._service, self.path, self._syntax = service, path, syntax
        self.answering = ""  # a message that the text replies to and does not hold; it counts as quoted
        self._after = ""  # the text after the caret, as last given
        self._on_page: tuple[object, Predictors] | None = None  # with what they were made from
        self._fixed_language: str | None = None
        self._ignored: frozenset[str] = frozenset()
        self._marks: PassageMarks | None = None
        self._scoring: ScoringModel | None = None
        self._scoring_for: object = None

    @property
    def syntax(self) -> Syntax:
        """The syntax that it was opened with, or else that of its present name."""
        return self._syntax or Syntax.of(self.path)

    @property
    def fixed_language(self) -> str:
        """The code of the language that the user has fixed for this text; "" if it is detected."""
        if self._fixed_language is None:
            return self._service.preferences.by_file.get(str(self.path), "")
        return self._fixed_language

    def fix_language(self, code: str) -> None:
        """Overrules the settings for as long as the document is open, under whatever path."""
        old, self._fixed_language = self.fixed_language, code
        if code != old:
            self._service.on_change(Change.PREDICTOR)

    @property
    def predictors(self) -> Predictors | None:
        """None until the profile is loaded."""
        fixed = self.fixed_language
        languages = frozenset([fixed] if fixed else self._service.preferences.written)
        return self._service.predictors(languages, self.syntax)

    def attend(self, before: str, after: str | None = None) -> "Predictor | None":
        """Starts the slow work for a caret. Gives the predictor behind its rows, if that need not wait.

        Here, as in `phrase` and `conventions`, the text after the caret stays what was last given.
        """
        self._after = self._after if after is None else following_text(after)
        predictors = self._predictors_on_page()
        is_ready = predictors and self._service.catching_up.attend(predictors, before)
        return predictors.quick if predictors and is_ready else None

    def rows(self, before: str, limit: int = 5, after: str = "") -> list["Suggestion"]:
        """The rows that are at hand. `Change.ROWS` says when there are better ones."""
        predictor = self.attend(before, after)
        return predictor.suggest(before, limit) if predictor else []

    def phrase(self, before: str) -> str:
        """The phrase that is at hand."""
        predictor = self.attend(before)
        return predictor.phrase(before) if predictor else ""

    def conventions(self, before: str) -> Conventions:
        """How the language at the end of `before` is written."""
        predictors = self._predictors_on_page()
        return predictors.quick.conventions(before) if predictors else LANGUAGES[DEFAULT_LANGUAGE]

    def check(self, text: str) -> Check | None:
        """The check of the text as it is now. None until the profile is loaded."""
        if (predictors := self.predictors) is None:
            return None
        judge = self._service.catching_up.judge
        if self._marks is None or self._marks.basis != (predictors.plain, self.path, judge):
            self._marks = PassageMarks(predictors.plain, self.path, judge)
        return Check(self._marks, text, self._ignored, [])

    def confirm(self, check: Check) -> None:
        """Has the network go over the marks that a check has given. `Change.MARKS` says when it has."""
        if check.passages is self._marks and check.questions:
            self._service.catching_up.judging.ask(check.questions)

    def ignore(self, word: str) -> None:
        """Leaves a word unmarked for as long as the document is open."""
        self._ignored |= {fold(word)}
        self._service.on_change(Change.MARKS)

    def scoring_model(self) -> ScoringModel | None:
        """The one that is at hand: a file cannot vouch for itself, so a learned one needs a model built.

        `Change.SCORING` says when there is a newer one. The old one serves meanwhile, so no figure jumps.
        Only one document's is built at a time: `release` one before asking for another's.
        """
        predictors = self.predictors
        if predictors and self._scoring_for != (predictors.plain, self.path):
            self._scoring_for = predictors.plain, self.path
            work = partial(self._leave_out, predictors.plain, self.path)
            self._service.leaving_out.run(work, partial(self._take_scoring, self._scoring_for))
        return self._scoring

    def with_network(self, predictor: "Predictor") -> "Predictor":
        """A scoring model's predictor that waits for the network, if one is on."""
        return self._service.catching_up.with_network(predictor).patient

    def release(self) -> None:
        """Lets go of what was worked out from a model, which may be large, or deleted on disk."""
        self._marks = self._scoring = self._scoring_for = self._on_page = None

    def _predictors_on_page(self) -> Predictors | None:
        """They stay the same while the page does, so that the service knows a place again."""
        predictors, page = self.predictors, (self._after, self.answering)
        if predictors is None or not any(page):
            self._on_page = None
            return predictors
        if self._on_page is None or self._on_page[0] != (predictors, page):
            self._on_page = (predictors, page), Predictors(*(each.with_page(*page) for each in predictors))
        return self._on_page[1]

    def _leave_out(self, whole: "Predictor", path: Path | None, progress: Progress) -> ScoringModel:
        library, old = self._service.library, self._service.last_left_out
        others = library.texts_beside(path, progress) if path else None
        if path is None or others is None:
            return ScoringModel(whole, None)
        from predictive_editor.service.leave_one_out import mixture_without

        texts = others, library.order
        is_kept = old and old.texts == texts
        mixture = old.predictor.mixture if old and is_kept else mixture_without(library, path, progress)
        return ScoringModel(whole.with_mixture(mixture), texts)

    def _take_scoring(self, asked_for: object, model: ScoringModel) -> None:
        self._scoring = model if asked_for is self._scoring_for else None
        if model.texts:
            self._service.last_left_out = model
        self._service.on_change(Change.SCORING)
