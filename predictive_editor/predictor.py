"""The public Predictor: suggestions, scores and explanations from one library's mixture."""

import os
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import TYPE_CHECKING

from predictive_editor.errors import UserError
from predictive_editor.prediction.mixture.context import Rescore
from predictive_editor.prediction.mixture.incremental_context import IncrementalContext
from predictive_editor.prediction.mixture.mixture import Mixture
from predictive_editor.prediction.mixture.rescoring.judge import Ask, Judge
from predictive_editor.prediction.scoring.checking import Checker, Mark
from predictive_editor.prediction.scoring.explanation import Explanation, Standing, explain, standing
from predictive_editor.prediction.scoring.perplexity import ScoreMemo, score_text
from predictive_editor.prediction.scoring.scores import Score
from predictive_editor.prediction.suggestions.forgotten import Forgotten
from predictive_editor.prediction.suggestions.phrases import phrase
from predictive_editor.prediction.suggestions.rehearsal import rehearse
from predictive_editor.prediction.suggestions.rows import Suggestion, suggest
from predictive_editor.prediction.suggestions.snippets import Snippets
from predictive_editor.prediction.training.model import DEFAULT_ORDER
from predictive_editor.progress import Progress, no_progress
from predictive_editor.text import END_KEY, EncodedText, fold, is_unspaced, join_forms, recent_text
from predictive_editor.text.conventions import Conventions
from predictive_editor.text.syntax import Syntax
from predictive_editor.text.tail import following_text

if TYPE_CHECKING:
    from predictive_editor.library import LearnedDocument, Library

__all__ = ["Mark", "Predictor", "Suggestion"]

AnyPath = str | os.PathLike[str]
Documents = Callable[[Progress], list["LearnedDocument"]]

MOST_WORDS_TO_GENERATE = 2_000


class Predictor:
    """A predictor suggests words and scores texts. It never changes, and threads may share it."""

    def __init__(self, mixture: Mixture, documents: Documents, forgotten: Iterable[str] = ()) -> None:
        self.mixture, self.documents = mixture, documents
        self._forgotten = Forgotten(forgotten)
        self.snippets, self.syntax = Snippets(), Syntax.PLAIN
        self._rescore: Rescore | None = None
        self._ask: Ask | None = None
        self._after = self._answering = ""
        # Contexts by whether they have a page, so that a call without one does not cost another its own
        self._idle: dict[bool, list[IncrementalContext]] = {}

    @classmethod
    def from_documents(
        cls, paths: Iterable[AnyPath], neural: bool | str = False, order: int = DEFAULT_ORDER
    ) -> "Predictor":
        """Learns files and folders in memory. A file that cannot be read is named in a warning."""
        from predictive_editor.library import read_sources

        documents, skipped = read_sources([paths] if isinstance(paths, str | os.PathLike) else paths)
        for path, reason in skipped:
            warnings.warn(f"skipped {str(path)!r}: {reason}", stacklevel=2)
        return cls(_learn(documents, order, no_progress), lambda _: documents)._with(neural)

    @classmethod
    def open(cls, neural: bool | str = False, progress: Progress = no_progress) -> "Predictor":
        """What the user's profile has learned."""
        from predictive_editor.library import Library
        from predictive_editor.library.snippets import SnippetStore

        predictor = cls.from_library(Library(), progress)
        return predictor.with_snippets(SnippetStore().current())._with(neural, progress)

    @classmethod
    def from_library(cls, library: "Library", progress: Progress = no_progress) -> "Predictor":
        """The library's model and forgotten words, without the user's snippets."""
        mixture = Mixture(library.model(progress=progress), progress)
        predictor = cls(mixture, library.documents, library.forgotten)
        predictor.prepare("", progress)
        return predictor

    @property
    def word_count(self) -> int:
        return self.mixture.model.word_count

    @property
    def held_out_perplexities(self) -> list[float]:
        """The perplexities of held-out passages, ascending. A small library has none."""
        return list(self.mixture.model.facts.get("held_out_perplexities", ()))

    def suggest(self, before: str, limit: int = 5, after: str = "") -> list[Suggestion]:
        """The likeliest words for a caret between `before` and `after`, with corrections among them.

        They draw on up to 20,000 characters on each side.
        """
        if limit <= 0:
            return []
        after = following_text(after) or self._after
        with self._context_at(before, after) as (context, typed):
            rows = []
            if typed is not None:
                distribution = context.distribution(typed)
                rows = suggest(context, distribution, typed, limit, self._forgotten, after)
                self.mixture.count_key(distribution.cache.lexicon.general.code)
            return self.snippets.among(rows, context, before, limit, self._forgotten)

    def phrase(self, before: str, progress: Progress = no_progress) -> str:
        """The text to insert at the caret, two words or more; "" when unsure."""
        gap = " " * before.endswith(tuple(",;:.!?)"))
        with self._context_at(before + gap) as (context, typed):
            if typed is None:
                return ""
            text = phrase(context, typed, self._forgotten, progress)
        return text if not text or is_unspaced(text) else gap + text

    def score(
        self, text: str, progress: Progress = no_progress, memo: ScoreMemo | None = None, closed: bool = False
    ) -> Score:
        """Scores each token by the text before it. `closed` ends a last sentence that has no full stop."""
        return score_text(
            self.mixture, text, progress, memo or ScoreMemo(), closed, self._rescore, self.syntax
        )

    def check(
        self, text: str, progress: Progress = no_progress, start: int = 0, end: int | None = None
    ) -> list[Mark]:
        """The words in text[start:end] that seem misspelt or out of place, in order."""
        checker = Checker(
            self.mixture,
            self._forgotten,
            text,
            start,
            len(text) if end is None else end,
            progress,
            self.syntax,
        )
        return [self._with_own_word(mark, text) for mark in checker.marks(self.snippets, self._ask)]

    def replacements(self, text: str, index: int) -> Mark | None:
        """The likeliest other words for the one at or right before `index`, whether or not it is wrong."""
        index -= index > 0 and not text[index : index + 1].isalpha()
        mark = Checker(
            self.mixture, self._forgotten, text, index, index + 1, no_progress, self.syntax
        ).replacements()
        return mark and self._with_own_word(mark, text)

    def explain(self, before: str, word: str) -> Explanation:
        """What each component gives a word that starts where `before` ends."""
        with self._context_at(before + _opening(word)) as (context, typed):
            return explain(context, context.distribution(word if typed else ""), fold(word))

    def standing(self, before: str, word: str) -> Standing:
        """How a word that starts where `before` ends ranks among the others."""
        with self._context_at(before + _opening(word)) as (context, _):
            return standing(context, context.distribution(""), fold(word), self._forgotten)

    def generate(
        self, start: str = "", words: int = 50, temperature: float = 1.0, seed: int | None = None
    ) -> str:
        """The text `start`, carried on with random words. A lower temperature favours the likelier ones."""
        from predictive_editor.prediction.scoring.sampling import sample  # loads the whole n-gram engine

        if not 0 < temperature < float("inf"):
            raise UserError("the temperature must be above 0")
        if not 0 < words <= MOST_WORDS_TO_GENERATE:
            raise UserError(f"the number of words must be from 1 to {MOST_WORDS_TO_GENERATE:,}")
        context = IncrementalContext(self.mixture, self._rescore, self.syntax)
        context.move_to(recent_text(f"{start.rstrip()} "))
        last = [form for form in context.forms[2:] if form != END_KEY][-1:]
        forms = sample(context, words, temperature, seed, self._forgotten)
        return start.rstrip() + join_forms([*last, *forms])[len(join_forms(last)) :]

    def without(self, path: AnyPath, progress: Progress = no_progress) -> "Predictor":
        """A predictor that has learned neither this file nor its copies. It may be this one."""
        documents = self.documents(progress)
        if (text := _text_of(path, documents)) is None:
            return self
        others = [each for each in documents if each.tokens.digest != text.digest]
        return self._on(_learn(others, self.mixture.model.ngrams.order, progress), lambda _: others)

    def for_checking(self, path: AnyPath, progress: Progress = no_progress) -> "Predictor":
        """A predictor for `check` and `replacements`, in which this file and its copies vouch for no word.

        It is this one if the file is not learned. It is much quicker than `without`, but no use for scores.
        """
        from predictive_editor.prediction.training.subtracting import subtract

        if (text := _text_of(path, self.documents(progress))) is None:
            return self
        return self._on(
            Mixture(subtract(self.mixture.model, text, progress), progress),
            lambda progress: [each for each in self.documents(progress) if each.tokens.digest != text.digest],
        )

    def forgetting(self, words: Iterable[str]) -> "Predictor":
        """A predictor that never suggests these words, in place of those that this one keeps back."""
        other = copy(self)
        other._forgotten = Forgotten(words)
        return other

    def with_snippets(self, snippets: Snippets) -> "Predictor":
        """A predictor with this list of the user's own words and snippets."""
        other = copy(self)
        other.snippets = snippets
        return other

    def with_page(self, after: str = "", answering: str = "") -> "Predictor":
        """A predictor for a caret that `after` follows, in a reply to the message `answering`.

        Its rows, phrases and explanations draw on both. Its scores and marks do not.
        """
        other = copy(self)
        other._after, other._answering = following_text(after), following_text(answering)
        return other

    def with_mixture(self, mixture: Mixture) -> "Predictor":
        """A predictor of another model, with this one's languages, words and network."""
        other = self.rescored(self._rescore)
        other.mixture = mixture.in_languages(self.mixture.languages)
        return other

    def rescored(self, rescore: Rescore | None) -> "Predictor":
        """A predictor whose distributions pass through a network."""
        other = copy(self)
        other._rescore, other._idle = rescore, {}
        return other

    def judged(self, ask: Ask) -> "Predictor":
        """A predictor whose marks on real words a network confirms or vetoes."""
        other = copy(self)
        other._ask = ask
        return other

    def in_languages(self, codes: Collection[str]) -> "Predictor":
        """A predictor that takes every text to be in one of these languages; in any, if there are none."""
        if frozenset(codes) == self.mixture.languages:
            return self
        other = self.rescored(self._rescore)
        other.mixture = self.mixture.in_languages(codes)
        return other

    def in_syntax(self, name: str) -> "Predictor":
        """A predictor that reads every text in this syntax, such as "latex". It may be this one."""
        if (syntax := Syntax.named(name)) is self.syntax:
            return self
        other = self.rescored(self._rescore)
        other.syntax = syntax
        return other

    def language(self, before: str) -> str:
        """The code of the language at the end of `before`."""
        with self._context_at(before) as (context, typed):
            return context.language(typed or "")

    def conventions(self, before: str) -> Conventions:
        """The conventions of the language at the end of `before`, as this writer keeps them."""
        with self._context_at(before) as (context, typed):
            return context.conventions(typed or "")

    def is_ready(self, before: str) -> bool:
        """Whether `suggest` can answer without loading or building anything first."""
        return self.is_ready_in(self.language(before))

    def is_ready_in(self, language: str) -> bool:
        """The same, for a caller that has told the language already."""
        lexicon = self.mixture.lexicons.get(language)
        return lexicon is not None and lexicon.is_rehearsed

    def prepare(self, before: str, progress: Progress = no_progress) -> None:
        """Does the slow part of `suggest` ahead of time: loads the language, and asks the network."""
        rehearse(self.mixture, self.language(before), progress)
        with self._context_at(before) as (context, typed):
            context.distribution(typed or "", progress)

    @contextmanager
    def _context_at(self, before: str, after: str = "") -> Iterator[tuple[IncrementalContext, str | None]]:
        """A context moved to the end of `before`, and the letters typed. No other thread has it meanwhile."""
        after = after or self._after
        idle = self._idle.setdefault(bool(after or self._answering), [])
        try:
            context = idle.pop()  # the one used last most likely holds nearly this text
        except IndexError:
            context = IncrementalContext(self.mixture, self._rescore, self.syntax)
        context.turn_to(after, self._answering)
        yield context, context.move_to(recent_text(before))
        idle.append(context)  # not after a failure, which may have left it half moved

    def _on(self, mixture: Mixture, documents: Documents) -> "Predictor":
        """This predictor, with what was learned from other documents."""
        other = self.with_mixture(mixture)
        other.documents = documents
        return other

    def _with_own_word(self, mark: Mark, text: str) -> Mark:
        others = self.snippets.among_replacements(
            text[mark.start : mark.end], mark.suggestions, self._forgotten
        )
        return mark._replace(suggestions=others)

    def _with(self, neural: bool | str, progress: Progress = no_progress) -> "Predictor":
        if not neural:
            return self
        from predictive_editor.network import Networks
        from predictive_editor.prediction.mixture.rescoring.rescorer import Rescorer

        networks = Networks("" if neural is True else os.fspath(neural), may_download=True)
        if self.word_count or not networks.depends_on_language:  # or else only the text can tell which
            networks.load(self.language(""), progress)
        rescorer = Rescorer(networks)
        return self.rescored(rescorer.rescore).judged(Judge(rescorer).ask)


def _opening(word: str) -> str:
    """The letter whose case tells whether a sentence ends before the word."""
    return "" if is_unspaced(word) else word[:1]


def _text_of(path: AnyPath, documents: list["LearnedDocument"]) -> EncodedText | None:
    target = os.path.realpath(path)
    return next((tokens for place, tokens in documents if os.path.realpath(place) == target), None)


def _learn(documents: list["LearnedDocument"], order: int, progress: Progress) -> Mixture:
    from predictive_editor.prediction.learning import build_personal_model

    texts = [document.tokens for document in documents]
    return Mixture(build_personal_model(texts, order, progress), progress)
