"""The slow work behind rows, done in the background for the place that was last asked about."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from predictive_editor.errors import UserError
from predictive_editor.network import NetworkError
from predictive_editor.progress import Progress
from predictive_editor.service.judging import Judging
from predictive_editor.service.tasks import Change, Task
from predictive_editor.text.conventions import DEFAULT_LANGUAGE
from predictive_editor.text.tokeniser import typed_letters

if TYPE_CHECKING:
    from predictive_editor.network import Networks
    from predictive_editor.prediction.mixture.rescoring.judge import Judge
    from predictive_editor.prediction.mixture.rescoring.rescorer import Rescorer
    from predictive_editor.predictor import Predictor

_GUESSES = 3  # rows that the network reads ahead, in case one is taken


class Predictors(NamedTuple):
    """One model in three ways. They are all `plain` where networks are off."""

    plain: "Predictor"
    quick: "Predictor"  # with the network's view where that is at hand
    patient: "Predictor"  # waits for the network


class _Place(NamedTuple):
    predictors: Predictors
    before: str


class CatchingUp:
    """Loads a place's language, then has the network rescore its rows, and then reads further ahead.

    A new place cancels only the reading ahead: the other two do work that the next key needs too.
    Questions about marks get the network only while no rows need it.
    """

    def __init__(
        self,
        new_task: Callable[[], Task],
        on_change: Callable[[Change], object],
        on_problem: Callable[[Exception], object],
    ) -> None:
        self._on_change, self._on_problem = on_change, on_problem
        self.preparing, self.rescoring, self.reading_ahead = new_task(), new_task(), new_task()
        self.preparing.on_failure = self._give_up_language
        self.rescoring.on_busy_changed = self._go_on_rescoring
        self.judging = Judging(new_task(), self._is_network_free, self._on_judged)
        self.reading_ahead.on_busy_changed = lambda _: self.judging.go_on()
        self.language = DEFAULT_LANGUAGE  # of the place
        self.network_title = ""  # of the network that serves it, if one does
        self._place: _Place | None = None
        self._rescored: _Place | None = None  # the place that the network was last asked about
        self._prepared = ""  # the language that is being loaded
        self._failed_languages: set[str] = set()
        self._rescorer: Rescorer | None = None
        self._waits = False
        self._network_failures: list[str] = []  # any thread may add one

    @property
    def networks(self) -> "Networks | None":
        return self._rescorer.networks if self._rescorer else None

    def use_networks(self, model: str | None, waits: bool = False) -> None:
        """`model` is the user's choice, "" for the defaults or None for none. To wait is also to download."""
        self.start_afresh()
        if self._rescorer:
            self._rescorer.networks.close()
        self._rescorer, self.judging.judge, self._waits, self._network_failures = None, None, waits, []
        if model is not None:
            from predictive_editor.network import Networks
            from predictive_editor.prediction.mixture.rescoring.judge import Judge
            from predictive_editor.prediction.mixture.rescoring.rescorer import Rescorer

            networks = Networks(model, may_download=waits, in_background=not waits)
            self._rescorer = (
                Rescorer(networks) if waits else Rescorer(networks, self._network_failures.append)
            )
            self.judging.judge = Judge(self._rescorer)
        self._set_title("")

    def with_network(self, plain: "Predictor") -> Predictors:
        if self._rescorer is None:
            return Predictors(plain, plain, plain)
        if self._waits and self.judging.judge:
            plain = plain.judged(self.judging.judge.ask)
        patient = plain.rescored(self._rescorer.rescore)
        quick = patient if self._waits else plain.rescored(self._rescorer.rescore_if_ready)
        return Predictors(plain, quick, patient)

    def start_afresh(self) -> None:
        """Drops the work for predictors that are no longer in use."""
        self._place = self._rescored = None
        self._prepared, self._failed_languages = "", set()
        for task in (self.preparing, self.rescoring, self.reading_ahead, self.judging):
            task.cancel()

    def attend(self, predictors: Predictors, before: str) -> bool:
        """Starts the work for a place. True if its rows can be given without waiting."""
        self._place, quick = _Place(predictors, before), predictors.quick
        if (language := quick.language(before)) != self.language:
            self.language = language
            self._on_change(Change.LANGUAGE)
        if self._waits and self.networks:  # so that a fault is an error
            self.rescoring.run(partial(self.networks.load, self.language))
        if not quick.is_ready_in(language):
            self._prepare(quick, before)
            if self.preparing.is_busy or self.language in self._failed_languages:
                return False
        self._follow_network()
        if not self.rescoring.is_busy:
            self._go_on_rescoring(False)
        return True

    @property
    def judge(self) -> "Judge | None":
        """The judge of marks. None if English has no network, or if the predictors themselves wait for it."""
        has_network = not self._waits and self.networks and self.networks.for_language(DEFAULT_LANGUAGE)
        return self.judging.judge if has_network else None

    def prepare_successor(self, predictor: "Predictor", progress: Progress) -> None:
        """Readies a new model for the place last asked about. Any thread may call it."""
        if place := self._place:
            old = place.predictors.plain
            new = predictor.in_languages(old.mixture.languages).in_syntax(old.syntax)
            # A language that fails must not keep the old model's words in use. The next key reports it.
            with suppress(UserError, OSError):
                new.prepare(place.before, progress)

    def _prepare(self, predictor: "Predictor", before: str) -> None:
        is_under_way = self.preparing.is_busy and self._prepared == self.language
        if not is_under_way and self.language not in self._failed_languages:
            self._prepared = self.language
            self.preparing.run(partial(predictor.prepare, before), lambda _: self._on_change(Change.ROWS))

    def _give_up_language(self, error: Exception) -> None:
        self._failed_languages.add(self._prepared)  # or every key would try again
        self._on_problem(error)

    def _follow_network(self) -> None:
        network = self.networks.for_language(self.language) if self.networks else None
        self._set_title(network.title if network else "")
        while self._network_failures:
            self._on_problem(NetworkError(self._network_failures.pop()))

    def _set_title(self, title: str) -> None:
        if title != self.network_title:
            self.network_title = title
            self._on_change(Change.NETWORK)

    def _go_on_rescoring(self, is_busy: bool) -> None:
        place = self._place
        if place and place != self._rescored and self.network_title and not (is_busy or self._waits):
            self.reading_ahead.cancel()
            self._rescored = place
            self.rescoring.run(partial(place.predictors.patient.prepare, place.before), self._on_rescored)
        self.judging.go_on()

    def _is_network_free(self) -> bool:
        return not (self.rescoring.is_busy or self.reading_ahead.is_busy)

    def _on_judged(self) -> None:
        self._follow_network()
        self._on_change(Change.MARKS)

    def _on_rescored(self, _: None) -> None:
        self._follow_network()
        self._on_change(Change.ROWS)
        if self._place and self._place == self._rescored and self._rescorer:
            self.reading_ahead.run(partial(_read_ahead, self._rescorer, self._place), self._on_phrase)

    def _on_phrase(self, phrase: str) -> None:
        if phrase:
            self._on_change(Change.ROWS)


def _read_ahead(rescorer: "Rescorer", place: _Place, progress: Progress) -> str:
    """Has the network answer for the likeliest next places, and gives the phrase."""
    predictor, before = place.predictors.patient, place.before
    words = [row.word for row in predictor.suggest(before, _GUESSES) if row.suffix == " "]
    rescorer.read_ahead([*words, *filter(None, [typed_letters(before)])], progress)
    return predictor.phrase(before, progress)
