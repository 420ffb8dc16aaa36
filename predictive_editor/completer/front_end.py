"""What the completer needs of a front end: a text, a view of the suggestions, and the user's options."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from predictive_editor.text.conventions import Conventions

if TYPE_CHECKING:
    from predictive_editor.predictor import Suggestion


class Options(NamedTuple):
    row_count: int = 5
    auto_space: bool = True
    phrases: bool = True
    is_paused: bool = False
    threshold: float = 0.0  # a probability; above 0, it also hides rows that save too few keys
    is_fixed: bool = False  # the view covers no text, so it has words wherever the caret is
    auto_capitals: bool = False
    space_after_punctuation: bool = False
    skips_passed_over: bool = False  # rows that the writer has typed past give way to others


class Replacements(NamedTuple):
    """Words to put in the place of a stretch of the text."""

    suggest: Callable[[int], Sequence["Suggestion"]]  # gives at most that many
    take: Callable[["Suggestion"], object]
    instead: tuple[str, Callable[[], object]] | None = None  # a titled command, in the phrase's place


class TextField(Protocol):
    @property
    def place(self) -> Hashable:
        """Differs after any edit or caret move, and between fields."""

    @property
    def is_busy(self) -> bool:
        """Text is selected, or an input method is composing."""

    def before_caret(self) -> str: ...
    def after_caret(self) -> str:
        """At least the rest of the line. The rows draw on all of it, up to `text.tail.AFTER_LIMIT`."""

    def replace_before_caret(self, old: str, new: str) -> None: ...


class View(Protocol):
    """Its properties say what can be seen, which may be less than it was given."""

    @property
    def rows(self) -> Sequence["Suggestion"]: ...
    @property
    def phrase(self) -> str: ...
    @property
    def highlighted(self) -> int | None: ...
    @property
    def is_being_used(self) -> bool: ...
    def show(self, rows: Sequence["Suggestion"], phrase: str, letters: str) -> None: ...
    def show_phrase(self, phrase: str) -> None: ...
    def highlight(self, row: int) -> None: ...
    def clear(self) -> None: ...


class FrontEnd(Protocol):
    @property
    def field(self) -> TextField: ...
    @property
    def options(self) -> Options: ...
    def suggest(self, before: str, limit: int, after: str) -> Sequence["Suggestion"]: ...
    def phrase(self, before: str) -> str: ...
    def replacements(self) -> Replacements | None:
        """Those for the selection, or for the word that holds the caret."""

    def conventions(self, before: str) -> Conventions: ...
    def note_accepted(self, text: str) -> None: ...
    def note_keys_saved(self, keys: int) -> None: ...
