"""The list of rows, which the desktop's panel draws."""

from collections.abc import Sequence

from predictive_editor.completer.steadiness import UNSEEN_SECONDS
from predictive_editor.completer.wording import CORRECTION_TAG, label, percentage
from predictive_editor.input_method.program import Alarm, Clock, Panel
from predictive_editor.predictor import Suggestion

_LINGER_SECONDS = 0.1  # outdated rows stay drawn while their successors are on the way, so nothing flickers


class RowList:
    """The completer's `View`. It shows no phrase, whose keys have other meanings in other programs."""

    phrase = ""

    def __init__(self, panel: Panel, clock: Clock) -> None:
        self._panel, self._clock = panel, clock
        self.key_names: Sequence[str] = ()
        self.has_percentages = True
        self.rows: Sequence[Suggestion] = ()
        self.highlighted: int | None = None
        self.is_drawn = False
        self._filled_at = 0.0
        self._hiding = Alarm(clock, self.clear)

    @property
    def is_being_used(self) -> bool:
        return self.highlighted is not None

    @property
    def is_seen(self) -> bool:
        """Whether there have been rows for so long that a key which arrives now was pressed after them."""
        return bool(self.rows) and self._clock.time() - self._filled_at >= UNSEEN_SECONDS

    def show(self, rows: Sequence[Suggestion], phrase: str, letters: str) -> None:
        if not self.rows:
            self.note_unseen()
        self.rows, self.highlighted = rows, None
        if rows:
            self._draw()
        elif self.is_drawn and not self._hiding.is_set:
            self._hiding.set(_LINGER_SECONDS)

    def show_phrase(self, phrase: str) -> None:
        pass

    def note_unseen(self) -> None:
        self._filled_at = self._clock.time()

    def highlight(self, row: int) -> None:
        self.highlighted = row
        self._draw()

    def clear(self) -> None:
        self.rows, self.highlighted = (), None
        if self.is_drawn:
            self._draw()

    def _draw(self) -> None:
        self._hiding.cancel()
        self.is_drawn = bool(self.rows)
        self._panel.draw_rows(
            [*zip(self.key_names, map(self._text, self.rows), strict=False)], self.highlighted
        )

    def _text(self, row: Suggestion) -> str:
        tag = CORRECTION_TAG if row.is_correction else ""
        share = percentage(row.probability) if self.has_percentages else ""
        return "  ".join(filter(None, [label(row), tag, share]))
