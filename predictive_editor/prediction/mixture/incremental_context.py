"""Keeps a context in step with the text before the caret, reading again only what has changed."""

from predictive_editor.prediction.mixture.context import Context, Rescore
from predictive_editor.prediction.mixture.document_cache import OPENING
from predictive_editor.prediction.mixture.mixture import Mixture
from predictive_editor.prediction.mixture.page_reader import PageReader
from predictive_editor.text.conventions.patterns import ELISIONS
from predictive_editor.text.incremental import IncrementalScan
from predictive_editor.text.page import NO_PAGE
from predictive_editor.text.password_place import is_password_place
from predictive_editor.text.syntax import Syntax
from predictive_editor.text.tokeniser import chunk_of, typed_letters
from predictive_editor.text.tokens import SECRET_KEY, Kind

# A word to stand where the next one will. Its case and length can decide whether a sentence has ended,
# and its vowel keeps an elision apart.
_STAND_IN = {True: "exxxx", False: "Xxxxx"}


class IncrementalContext(Context):
    """A context that follows the caret."""

    def __init__(
        self, mixture: Mixture, rescore: Rescore | None = None, syntax: Syntax = Syntax.PLAIN
    ) -> None:
        super().__init__(mixture, rescore)
        self.syntax = syntax
        self._text, self._scan = "", IncrementalScan()
        self._other_values: frozenset[str] = frozenset()  # secrets that only the page shows
        self._reader = PageReader("", "", syntax)

    def turn_to(self, after: str, answering: str = "") -> None:
        """Notes the text after the caret, and a message being answered, for the moves from now on."""
        if (after, answering) != self._reader.texts:
            self._reader = PageReader(after, answering, self.syntax)

    def move_to(self, before: str) -> str | None:
        """Reads up to the current word, and gives its typed letters: None inside a URL, number or secret.

        Markup is not read, and no word is typed in code.
        """
        written = before
        before, is_prose = self.syntax.reading.before_caret(before)
        typed = typed_letters(before)
        if typed is None:
            return None
        head = before[: len(before) - len(typed)]
        is_mid_sentence = head[-1:] == " " and (head[-2:-1].isalpha() or head[-2:-1] == ",")
        text = head + _STAND_IN[is_mid_sentence or typed[:1].islower()]
        if text != self._text:
            self._read(text)
        self._read_page(text, before, written.removesuffix(typed))
        self.set_head(self._scan.masked(len(head)) if self._other_values and self._rescore else head)
        stand_in = self._scan.pieces[-1]
        self.password_at = len(self) if stand_in.key == SECRET_KEY and is_password_place(head) else None
        return typed if is_prose and stand_in.kind is Kind.WORD else None

    def _read_page(self, text: str, prose: str, written_head: str) -> None:
        """`prose` is that of the text before the caret, and `text` what has just been read for it."""
        reader = self._reader
        seam = reader.following.seam(prose, self._scan.last_resume)
        if (values := reader.values | seam.values) != self._other_values:
            self._other_values = values
            self._read(text)
        name, word = reader.greeted(written_head)
        if not (name or any(reader.texts)):
            self.set_page(NO_PAGE)
            return
        page = reader.page(name, values | self._scan.values, seam)
        # A name such as "Anne-Marie" is several tokens, and one that repeats a secret is not on the page.
        pieces = chunk_of(word.split()[0]).pieces if word else ()
        is_due = pieces and pieces[0].form in page.name and pieces[0].key not in ELISIONS
        self.set_page(page, pieces[0].form if is_due else "")

    def _read(self, text: str) -> None:
        self._text = ""  # in case reading is interrupted
        same = min(self._scan.read(text, self._other_values), len(self) - len(OPENING))
        self._replace(len(OPENING) + same, self._scan.tokens(same)[:-1])
        self._text = text

    def _replace(self, length: int, tokens: list[tuple[str, str]]) -> None:
        same = 0
        for (form, _), old in zip(tokens, self.forms[length:], strict=False):
            if form != old:
                break
            same += 1
        self.truncate(length + same)
        for form, key in tokens[same:]:
            self.add(form, key)
