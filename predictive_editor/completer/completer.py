"""The state of typing with suggestions: when rows show, and what each key does to them and to the text."""

import re
from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from predictive_editor.completer import accepting, sentences, spacing
from predictive_editor.completer.accepting import Insertion
from predictive_editor.completer.front_end import FrontEnd, Replacements, TextField, View
from predictive_editor.completer.passed_over import PassedOver, worth_showing
from predictive_editor.completer.steadiness import Steadiness
from predictive_editor.text.syntax import Syntax

if TYPE_CHECKING:
    from predictive_editor.predictor import Suggestion

Action = Callable[[], object]

_CONTROL = re.compile("[\x00-\x1f\x7f]")  # the text of keys such as Backspace
_STILL_OFFERED = 50  # rows; a word that has only slipped some places stays where it was read
_UNFINISHED = 0.1  # the least chance of its other endings at which a word may still go on


class Key(Enum):
    """What a key may mean. A row's own key is that row's number, from 0."""

    TAKE_FIRST = auto()
    TAKE_WORD = auto()
    TAKE_PHRASE = auto()
    ENTER_LIST = auto()
    HIDE = auto()
    SHOW = auto()
    MORE = auto()
    NEXT = auto()  # these three count only once the list has been entered
    PREVIOUS = auto()
    ENTER = auto()


class Completer:
    """For each key, a front end runs `action(key)` if there is one.

    Otherwise it calls `before_typing`, lets the key write, and calls `after_typing`.
    """

    def __init__(
        self, front_end: FrontEnd, view: View, syntax: Callable[[], Syntax] = lambda: Syntax.PLAIN
    ) -> None:
        self._front_end, self._view, self._syntax = front_end, view, syntax
        self.steadiness: Steadiness[Suggestion] = Steadiness()
        self.place: Hashable = None  # where suggestions are wanted
        self.before = ""  # the text up to there
        self.is_resting = False  # only a fixed view has rows here, and the caret's keys keep their meaning
        self._gap = ""  # a space that ends `before`, and is written only with a suggestion
        self.replacements: Replacements | None = None
        self._earlier_pages: list[Suggestion] = []  # the rows at which the user has asked for more
        self._passed_over = PassedOver()
        self._is_writing = False
        self._typed = ""  # by the key in hand
        self._is_asked_for = False
        self._hidden_word: tuple[TextField, str] | None = None
        self._new_words = accepting.NewWords()
        self._written: tuple[Hashable, Insertion] | None = None  # our last edit, with the place after it
        self._joined = ""  # the text up to a hyphen or slash that has just taken our space back

    @property
    def rows(self) -> Sequence["Suggestion"]:
        """The rows that a key pressed now would choose from."""
        return self.steadiness.seen(self._view.rows)

    def action(self, key: Key | int) -> Action | None:
        """What the key would do now, or None where it keeps its usual meaning."""
        view, row = self._view, self._view.highlighted
        match key:
            case int() if key < len(self.rows):
                return partial(self.take_row, key)
            case Key.TAKE_FIRST | Key.ENTER if row is not None:
                return partial(self.take_row, row)
            case Key.TAKE_FIRST if self.rows and self._has_tab():
                return partial(self.take_row, 0)
            case Key.NEXT | Key.PREVIOUS | Key.ENTER_LIST if row is not None:
                return partial(view.highlight, (row + (-1 if key is Key.PREVIOUS else 1)) % len(view.rows))
            case Key.ENTER_LIST if self.rows:
                return partial(view.highlight, 0)
            case Key.TAKE_WORD if view.phrase and not self.is_resting:
                return partial(self._take_phrase, is_whole=False)
            case Key.TAKE_PHRASE if view.phrase:
                return partial(self._take_phrase, is_whole=True)
            case Key.TAKE_PHRASE if self.replacements and self.replacements.instead:
                return partial(self._run_instead, self.replacements.instead[1])
            case Key.MORE if self.rows:
                return self.show_more
            case Key.HIDE if row is not None or ((self.rows or view.phrase) and self._has_tab()):
                return self._hide_for_this_word
            case Key.SHOW:
                return partial(self.show, is_asked_for=True)
        return None

    def before_typing(self, typed: str) -> bool:
        """Settles our space after a word or mark. True if `typed` is that space, and must not go in."""
        self._typed = typed = typed if typed == "\n" or not _CONTROL.match(typed) else ""
        if not typed:
            return False
        self._note_passed_over()
        field, insertion = self._front_end.field, self._just_written()
        joined, self._joined = self._joined, ""
        if typed == " " and joined and not field.is_busy and field.before_caret().endswith(joined):
            field.replace_before_caret(joined[-1], f" {joined[-1]}")  # it stands between spaces after all
        if insertion is None or not (insertion.adds_space or insertion.owes_space):
            return False
        self._written, space = None, " " * insertion.adds_space
        if typed == " ":
            self._front_end.note_keys_saved(-min(insertion.keys_saved, len(space)))
            self._typed = ""
            return insertion.adds_space
        before = field.before_caret().removesuffix(space)
        gap = spacing.gap_before(before, typed[0], self._front_end.conventions(before).space_before)
        if gap != space:
            field.replace_before_caret(space, gap)
        if not gap:
            self._front_end.note_keys_saved(-min(insertion.keys_saved, len(space)))
            self._joined = before[-20:] + typed if typed in "-/" else ""
        return False

    def after_typing(self) -> None:
        """Makes the automatic edits that the options ask for, each as a step of undo, and renews the rows."""
        field, options = self._front_end.field, self._front_end.options
        if (options.auto_capitals or options.space_after_punctuation) and len(self._typed) == 1:
            before, after = field.before_caret(), self._rest_of_line()
            is_prose = not field.is_busy and self._syntax().reading.before_caret(before)[1]
            capital = sentences.capital_due(before, self._front_end.conventions(before))
            if is_prose and options.auto_capitals and capital:
                self._write(Insertion(len(capital[0]), capital[1]))
            if is_prose and options.space_after_punctuation and spacing.wants_space_after(before):
                self._write(accepting.space_between(before, after))
        self.show()
        self._typed = ""

    def before_undo(self) -> None:
        if insertion := self._just_written():
            self._front_end.note_keys_saved(-insertion.keys_saved)

    def show(self, is_asked_for: bool = False, has_moved: bool = False) -> None:
        """Renews the rows for the caret, or takes them away where they are not wanted."""
        field, options = self._front_end.field, self._front_end.options
        before, after = field.before_caret() + self._owed_space(), self._rest_of_line()
        self._new_words.note(before, after, self._typed)
        if is_asked_for:
            self._passed_over.forget()
        if is_asked_for or self._hidden_word != (field, accepting.word_anchor(before)):
            self._hidden_word = None
        is_over_text = field.is_busy or self._new_words.is_inside_word(before, after)
        is_wanted = (is_asked_for or accepting.invites_rows(before)) and not self._hidden_word
        if options.is_paused or not (options.is_fixed or (is_wanted and not is_over_text)):
            self.leave()
        elif is_over_text:
            self.offer(self._front_end.replacements())
        else:
            self.is_resting, self._is_asked_for = has_moved or not is_wanted, is_asked_for
            self._show_next_words()

    def offer(self, replacements: Replacements | None) -> None:
        """Shows replacements in the place of the next words, until the caret or the text changes."""
        if replacements is None:
            self.leave()
            return
        field = self._front_end.field
        self.place, self.before, self.is_resting = field.place, field.before_caret(), True
        self.replacements, self._earlier_pages = replacements, []
        self._view.show(self._ask(), "", "")
        self.steadiness.note_shown()

    def show_more(self) -> None:
        """Shows the next likeliest words, and after the last of them the first again."""
        if self.place is None:
            return
        self._note_passed_over()
        self._earlier_pages += self._view.rows
        if not (rows := self._ask()):
            self._earlier_pages = []
            rows = self._ask()
        self._view.show(rows, self._view.phrase, accepting.word_so_far(self.before))
        self.steadiness.note_shown()

    def offer_phrase(self) -> None:
        """A phrase takes longer than the rows, so a front end asks for it once those are drawn."""
        is_wanted = self._front_end.options.phrases and not self.replacements
        if is_wanted and self._view.rows and not self._view.phrase:
            phrase = self._front_end.phrase(self.before)
            if phrase := accepting.phrase_up_to(phrase, self._rest_of_line()):
                self._view.show_phrase(self._gap + phrase)

    def improve(self) -> None:
        """For when better rows are at hand: fills an empty list, or renews one that is still unread."""
        showing = self._view.rows
        if self.place is None or (
            showing and (self._view.is_being_used or not self.steadiness.may_replace())
        ):
            return
        if (rows := self._ask()) and rows != showing:
            self.steadiness.note_replaced(showing)
            self._view.show(rows, self._view.phrase, accepting.word_so_far(self.before))

    def withdraw(self) -> None:
        """For when the model has changed: even a list that has been read loses what is no longer offered."""
        if self.place is None or self.replacements or not (showing := self._view.rows):
            return
        passed = self._passed_over.earlier_in_word(self.before, self._rest_of_line())
        offered = self._suggest(self.before, _STILL_OFFERED + len(self._earlier_pages) + len(passed))
        if not {row.word for row in showing} <= {row.word for row in offered}:
            self._view.show(self._ask(), "", accepting.word_so_far(self.before))
            self.steadiness.note_shown()
        elif self._view.phrase:
            self._view.show_phrase("")
            self.offer_phrase()

    def leave(self) -> None:
        self.place = self.replacements = None
        self._view.clear()

    def after_moving(self) -> None:
        """For when the caret or the text may have changed other than by typing."""
        field, is_fixed = self._front_end.field, self._front_end.options.is_fixed
        if self._is_writing or (self.place == field.place and (self.replacements or not field.is_busy)):
            return
        if not self._passed_over.knows(field.before_caret(), self._rest_of_line()):  # as it does after Undo
            self._passed_over.forget()
        if is_fixed:
            self.show(has_moved=True)
        elif self.place is not None:
            self.leave()

    def take_row(self, number: int) -> None:
        row = self.rows[number]
        if self.replacements:
            self.replacements.take(row)
            self._front_end.note_accepted(row.word.strip())
        else:
            self._accept(row, self._front_end.options.auto_space)

    def _run_instead(self, command: Action) -> None:
        command()
        self.show(has_moved=True)

    def _take_phrase(self, is_whole: bool) -> None:
        from predictive_editor.predictor import Suggestion  # with numpy, which the window opens without

        phrase = self._view.phrase.removeprefix(self._gap)
        taken = phrase if is_whole else accepting.split_phrase(phrase)[0]
        has_space = self._front_end.options.auto_space or phrase.startswith(" ", len(taken))
        self._accept(Suggestion(taken, 1.0, suffix=" " * spacing.needs_space(taken)), has_space)

    def _show_next_words(self) -> None:
        field = self._front_end.field
        written, gap = field.before_caret(), self._owed_space()
        if self._front_end.options.is_fixed and written[-1:].strip() and not accepting.invites_rows(written):
            gap = " "  # or a word would be glued to a closing mark
        offered = self._view.phrase.lstrip(" ") if self.before.endswith(" ") else self._view.phrase
        phrase = accepting.rest_of_phrase(self.before, offered, written + gap)
        self.place, self.before, self._gap = field.place, written + gap, gap
        self.replacements, self._earlier_pages = None, []
        rows = self._ask()
        if self._front_end.options.is_fixed and self._has_only_next_words(rows):
            self.before, self._gap, phrase = written + " ", " ", ""
            rows = self._ask()
        self._passed_over.arrive(self.before, self._rest_of_line())
        self._view.show(rows, gap + phrase if phrase else "", accepting.word_so_far(self.before))
        self.steadiness.note_shown()

    def _has_only_next_words(self, rows: Sequence["Suggestion"]) -> bool:
        """Whether nothing completes the last characters, or the caret has come to a finished word."""
        has_come = self.is_resting and not self._hidden_word
        if not self.before[-1:].strip() or (rows and not has_come):
            return False
        word = self.before.split()[-1]
        endings = self._suggest(self.before, self._front_end.options.row_count)  # with the hidden ones
        goes_on = sum(row.probability for row in endings if not word.endswith(row.word))
        is_finished = goes_on < _UNFINISHED if has_come else not endings
        return is_finished and bool(self._suggest(self.before + " ", 1))  # none while it loads

    def _has_tab(self) -> bool:
        """Whether Tab takes the first row. Beside a fixed view it still indents a line, item or selection."""
        if not self.is_resting:
            return True
        if self.replacements or self._hidden_word:
            return False
        if line := spacing.last_line(self.before):  # a list's mark has no letter
            return any(map(str.isalpha, line)) and accepting.invites_rows(line)
        return not self._rest_of_line()

    def _accept(self, row: "Suggestion", auto_space: bool) -> None:
        field = self._front_end.field
        before, lead = field.before_caret(), self._gap
        if lead:  # the row counts that space as typed, and a snippet may replace it
            row, lead = row._replace(replaces=max(row.replaces - 1, 0)), lead[row.replaces :]
        else:
            usual = self._front_end.conventions(before).space_after
            lead = spacing.gap_after(before[: len(before) - row.replaces], usual)
        insertion = accepting.accept(
            row._replace(word=lead + row.word), before, self._rest_of_line(), auto_space
        )
        self._write(insertion)
        self._front_end.note_keys_saved(insertion.keys_saved)
        self._front_end.note_accepted(row.word.strip())
        if insertion.adds_space or insertion.owes_space or row.suffix != " ":
            self.show()
        else:  # the caret stays at the end of a finished word
            self.leave()
            self.after_moving()

    def _write(self, insertion: Insertion) -> None:
        field = self._front_end.field
        before = field.before_caret()
        self.place, self._is_writing = None, True  # this move of the caret must not clear the phrase's rest
        try:
            if insertion.text:
                field.replace_before_caret(before[len(before) - insertion.removes :], insertion.text)
        finally:
            self._is_writing = False
        self._written = field.place, insertion

    def _hide_for_this_word(self) -> None:
        field = self._front_end.field
        if self._owed_space():
            self._written = None
        # A fixed view stays, and gives Tab back at once.
        before = field.before_caret() if self._front_end.options.is_fixed else self.before
        self._hidden_word = field, accepting.word_anchor(before)
        self.leave()
        self.after_moving()

    def _note_passed_over(self) -> None:
        is_wanted = self._front_end.options.skips_passed_over and not self.replacements
        if is_wanted and self.place == self._front_end.field.place and self.steadiness.could_be_read():
            self._passed_over.note_read(self._view.rows)

    def _just_written(self) -> Insertion | None:
        return self._written[1] if self._written and self._written[0] == self._front_end.field.place else None

    def _owed_space(self) -> str:
        insertion = self._just_written()
        return " " if insertion and insertion.owes_space else ""

    def _rest_of_line(self) -> str:
        return accepting.rest_of_line(self._front_end.field.after_caret())

    def _suggest(self, before: str, limit: int) -> Sequence["Suggestion"]:
        return self._front_end.suggest(before, limit, self._front_end.field.after_caret())

    def _ask(self) -> Sequence["Suggestion"]:
        """The rows of the present page."""
        options, after = self._front_end.options, self._rest_of_line()
        first, limit = len(self._earlier_pages), len(self._earlier_pages) + options.row_count
        if self.replacements:
            return self.replacements.suggest(limit)[first:limit]
        passed = self._passed_over.earlier_in_word(self.before, after) if options.skips_passed_over else set()
        shown = {row.word for row in self._earlier_pages}
        threshold = 0 if self._is_asked_for or shown else options.threshold
        rows = self._suggest(self.before, limit + len(passed))
        rows = [row for row in rows if row.word not in shown and accepting.passes(row, threshold)]
        return worth_showing(rows, passed, options.row_count)
