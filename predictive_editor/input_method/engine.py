"""The engine: what each key, click and report of a program does. It knows nothing of D-Bus."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from predictive_editor.completer.commands import PAUSE, TAKE_FIRST, TAKE_ROW
from predictive_editor.completer.completer import Action, Completer
from predictive_editor.completer.settings import PERCENTAGES, list_options
from predictive_editor.input_method import clients
from predictive_editor.input_method.answering import Answer, Question
from predictive_editor.input_method.asking import Listener
from predictive_editor.input_method.caret import Box, Caret
from predictive_editor.input_method.field import Edit, Field
from predictive_editor.input_method.keyboard import KeyPress
from predictive_editor.input_method.keys import LIST_KEYS, Keys
from predictive_editor.input_method.program import Alarm, Clock, Panel, Program
from predictive_editor.input_method.row_list import RowList
from predictive_editor.input_method.writer import Writer
from predictive_editor.predictor import Suggestion
from predictive_editor.text.conventions import DEFAULT_LANGUAGE, LANGUAGES, Conventions

_PROSE_PURPOSES = (
    0,
    1,
    7,
)  # IBusInputPurpose: free form, letters, a name. Not 8 to 10: password, PIN, terminal
_PRIVATE_HINTS = 1 << 11 | 1 << 12  # IBusInputHints: private, hidden text
_MASKS = "•●∗*"  # what a program reports in the place of a hidden character
_SPARE_ROWS = 3  # stand in for those that cannot be written safely
_NOTICE_SECONDS = 2.5
_CLICK_SECONDS = 0.15  # for the answer to a probe
_ECHO_SECONDS = 0.1  # after which a caret's move that rows wait for is asked for
_RESET_SECONDS = 0.3  # after a key, within which a reset is the program's answer to that key


class Source(Protocol):
    """Where rows come from: see `asking.Asker`."""

    def ask(self, question: Question | None, listener: Listener) -> None: ...
    def forget(self) -> None: ...


class Engine:
    """The completer's `FrontEnd`, for whichever field has the focus."""

    _question: Question | None  # the one that stands
    _rows: Sequence[Suggestion]  # its latest answer
    _is_list_due: bool  # a key has been answered, and the list is not yet renewed

    def __init__(
        self, program: Program, panel: Panel, source: Source, clock: Clock, is_own_window: Callable[[], bool]
    ) -> None:
        self._is_own_window = is_own_window
        self._panel, self._source, self._clock = panel, source, clock
        self._list, self._caret = RowList(panel, clock), Caret(clock)
        self._writer = Writer(program, clock, self._caret.expect)
        self._notice = Alarm(clock, lambda: panel.draw_notice(""))
        self._probing = Alarm(clock, self._probe_for_echo)
        self.is_paused = False
        self.can_report = True  # the program claims to give the surrounding text
        self._client = clients.UNKNOWN
        self._is_prose = True  # IBus tells only of changes, so this outlasts a field
        self._is_masked = False
        self._is_in_own_window: bool | None = None  # found out at the first key
        self._use_settings({})
        self._start_afresh()

    # What IBus tells

    def focus_in(self, client: str) -> None:
        self._client = client
        self._panel.draw_paused(self.is_paused)
        self._source.ask(None, self._on_answer)

    def focus_out(self) -> None:
        self._writer.cancel()
        self._is_masked, self._is_in_own_window = False, None
        self.forget()

    def set_content_type(self, purpose: int, hints: int) -> None:
        was_prose, self._is_prose = self._is_prose, purpose in _PROSE_PURPOSES and not hints & _PRIVATE_HINTS
        if was_prose != self._is_prose:
            self.forget()

    def press(self, key: KeyPress) -> bool:
        """True if the key is dealt with, and the program must not get it. `after_press` must follow."""
        if self._is_in_own_window is not False:  # asked again, since that window may be slow to let go
            self._is_in_own_window = self._is_own_window()
            if self._is_in_own_window:
                self._lose_place()
        if self._run_command(key):
            return True
        if self._writer.is_forwarding:
            if key.event:
                self._writer.forward(key.event)
            else:
                self._writer.follow(key.text)
            return True
        if self._is_listening and key.text:
            return self._type(key)
        if key.event is None:
            self._write(Edit("", key.text))
            return True
        if self._is_listening and key.name == "Backspace" and not self._writer.is_busy:
            self._backspace()
            return False
        self._lose_place()
        if is_held := self._writer.is_busy:
            self._writer.forward(key.event)
        return is_held

    def after_press(self) -> None:
        """Does what the key need not wait for."""
        is_due, self._is_list_due = self._is_list_due, False
        if is_due and self.field.holds_space:
            self._completer.after_typing()
        elif is_due:
            self._completer.leave()

    def click(self, row: int) -> None:
        if self._has_reports:
            self._take_clicked(row, self.field.place, self._list.rows)
        elif self._list.is_seen:  # the program may have selected text, and no key has told us
            self._writer.probe()
            self._clock.call_later(
                _CLICK_SECONDS, partial(self._take_clicked, row, self.field.place, self._list.rows)
            )

    def report_text(self, text: str, caret: int, anchor: int) -> None:
        self._writer.note_echo()
        if not self._is_listening:
            return
        if text and not text.strip(_MASKS) and not self.field.ends_as(text):
            self._is_masked = True
            self.forget()
            return
        field, indices = self.field, clients.caret_indices(self._client, text, caret)
        if len(indices) > 1:
            indices = {at for at in indices if field.recognises(text[:at])}
        if len(indices) != 1:
            self._lose_place()
            return
        (at,) = indices
        old = field.before_caret(), field.after_caret()
        place, was_sure = field.place, field.is_sure
        field.report(text[:at], text[at:], anchor != caret)
        if field.place != place:
            self._leave()
        elif self._is_typing and field.holds_space and old != (field.before_caret(), field.after_caret()):
            self._completer.show()
        elif field.is_sure and not was_sure:
            self._completer.improve()

    def move_caret(self, box: Box) -> None:
        self._writer.note_echo()
        self._probing.cancel()
        was_sure = self.field.is_sure and not self._caret.is_echo_due
        if not self._caret.move(box) or (box.is_selection and not self._has_reports):
            self._lose_place()
        elif not self._has_reports:
            # Backspace would delete a selection that we cannot see, as in a browser's address bar.
            self.field.is_sure = box.shows_selections
            if self.field.is_sure and not was_sure:
                self._completer.improve()

    def reset(self) -> None:
        """The program's word that the caret has moved. Some give it at every key, with their text."""
        is_recent = self._clock.time() - self._edited_at < _RESET_SECONDS
        is_answer = (self._has_reports and is_recent) or self._writer.is_busy
        if self._client == clients.QT or (self._client == clients.UNKNOWN and not is_answer):
            self.focus_out()  # Qt says no more than this as the focus goes to another field of its window
        elif not is_answer:
            self._lose_place()

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        self.forget()
        self._panel.draw_paused(self.is_paused)
        resume = f" {self._keys.names[PAUSE]} resumes." if PAUSE in self._keys.names else ""
        self._notify(f"Suggestions are paused.{resume}" if self.is_paused else "Suggestions are on.")

    def forget(self) -> None:
        """Drops all that was heard, here and in the process that predicts."""
        self._list.clear()
        self._source.forget()
        self._start_afresh()
        _clear_text_caches()

    # What the completer asks

    def suggest(self, before: str, limit: int, after: str) -> Sequence[Suggestion]:
        """The rows that are at hand and safe to write. Others are asked for."""
        if self._question is None or self._question[:2] != (before, after):
            self._question, self._rows = Question(before, after, limit + _SPARE_ROWS), []
            self._source.ask(self._question, self._on_answer)
        safe = self.field.can_replace
        rows = [row for row in self._rows if safe(before[len(before) - row.replaces :], row.word)]
        if len(rows) < len(self._rows):
            self._probing.set(_ECHO_SECONDS)
        return rows[:limit]

    def conventions(self, before: str) -> Conventions:
        return self._conventions

    def phrase(self, before: str) -> str:
        return ""

    def replacements(self) -> None:
        return None

    def note_accepted(self, text: str) -> None:
        pass

    def note_keys_saved(self, keys: int) -> None:
        """Not even a count is kept."""

    @property
    def _serves_field(self) -> bool:
        return self._is_prose and not (self._is_masked or self._is_in_own_window)

    @property
    def _is_listening(self) -> bool:
        return self._serves_field and not self.is_paused

    @property
    def _has_reports(self) -> bool:
        return self.can_report and self.field.has_reported

    def _most_deleted(self) -> int:
        """Where there are no reports, the copy may hold keys that the field has refused."""
        if self._has_reports:
            return sys.maxsize
        if self._writer.is_busy:  # punctuation on the heels of a word takes the place of our space
            return int(self.field.before_caret().endswith(" "))
        return self._caret.characters_shown

    def _probe_for_echo(self) -> None:
        if self._caret.is_echo_due and self.field.is_sure and not self._has_reports:
            self._writer.probe()

    def _start_afresh(self) -> None:
        self.field = Field(self._most_deleted)
        self._caret.forget_edits()
        self._completer = Completer(self, self._list)
        self._completer.steadiness.clock = self._clock.time
        self._question, self._rows = None, []
        self._conventions = LANGUAGES[DEFAULT_LANGUAGE]
        self._is_typing = self._is_list_due = self._has_told_of_failure = False
        self._edited_at = float("-inf")

    def _use_settings(self, values: Mapping[str, Any]) -> None:
        self._settings, self._keys = values, Keys(values)
        self.options = list_options(values)._replace(phrases=False)
        self._list.key_names, self._list.has_percentages = self._keys.row_names, PERCENTAGES.of(values)

    def _run_command(self, key: KeyPress) -> bool:
        command = self._keys.commands.get(key.name)
        if command is PAUSE and self._serves_field:
            self.toggle_pause()
            return True
        meaning = command.meaning if command else None
        if self._list.is_being_used:
            meaning = LIST_KEYS.get(key.name, meaning)
        if meaning is None or not self._list.is_drawn:
            return False
        if self._list.is_seen and (action := self._completer.action(meaning)):
            self._run(action)
            return True
        return command in (TAKE_FIRST, *TAKE_ROW)  # a miss must not switch a browser's tab

    def _take_clicked(self, row: int, place: int, rows: Sequence[Suggestion]) -> None:
        is_same = self._list.is_seen and (place, rows) == (self.field.place, self._list.rows)
        if is_same and (take := self._completer.action(row)):
            self._run(take)

    def _run(self, action: Action) -> None:
        action()
        edit = self.field.take_edit()
        if edit.deleted or edit.text:
            self._edited_at = self._clock.time()
            self._write(edit)

    def _type(self, key: KeyPress) -> bool:
        field, completer = self.field, self._completer
        if not (field.holds_space and completer.before_typing(key.text)):
            field.type(key.text)
        self._is_typing, self._edited_at = True, self._clock.time()
        if field.holds_space and (self.options.auto_capitals or self.options.space_after_punctuation):
            completer.after_typing()  # which may change what this key writes
        else:
            self._is_list_due = True
        edit = field.take_edit()
        if edit.deleted or edit.text != key.text or key.event is None or self._writer.is_busy:
            self._write(edit)
            return True
        field.is_sure &= not self._has_reports
        self._caret.expect(0, key.text)
        return False

    def _backspace(self) -> None:
        self._completer.before_typing("")
        self.field.backspace()
        self.field.take_edit()
        self.field.is_sure &= not self._has_reports
        self._is_typing, self._edited_at = True, self._clock.time()
        self._caret.expect(1, "")
        self._is_list_due = True

    def _lose_place(self) -> None:
        self.field.lose()
        self._caret.forget_edits()
        self._leave()

    def _leave(self) -> None:
        self._is_typing = False
        self._completer.leave()
        if self._question:
            self._question, self._rows = None, []
            self._source.ask(None, self._on_answer)

    def _write(self, edit: Edit) -> None:
        self._writer.write(len(edit.deleted), edit.text, clients.deleting(self._client, edit))

    def _on_answer(self, question: Question | None, answer: Answer) -> None:
        if answer.settings is not None and answer.settings != self._settings:
            self._use_settings(answer.settings)
        if question is None or question != self._question:
            return
        self._rows, self._conventions = answer.rows, answer.conventions or self._conventions
        if answer.has_new_predictor or answer.has_failed:
            showing = self._list.rows
            self._completer.withdraw()
            if self._list.rows != showing:
                self._list.note_unseen()
        self._completer.improve()
        if answer.has_failed and not self._has_told_of_failure:
            self._has_told_of_failure = True
            self._notify("Suggestions could not be loaded. Open Predictive Editor to see why.")

    def _notify(self, text: str) -> None:
        self._panel.draw_notice(text)
        self._notice.set(_NOTICE_SECONDS)


def _clear_text_caches() -> None:
    """The rules of `text` remember their latest arguments. Their unbounded caches hold only our own data."""
    for name, module in [*sys.modules.items()]:
        if name.startswith(("predictive_editor.text.", "predictive_editor.completer.")):
            for value in vars(module).values():
                if hasattr(value, "cache_info") and value.cache_info().maxsize:
                    value.cache_clear()
