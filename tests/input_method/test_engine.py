"""The engine's rules, without IBus."""

import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictive_editor.input_method.caret import Box
from predictive_editor.input_method.keyboard import KeyPress
from tests.input_method.rig import CLIENTS, Rig

everywhere = pytest.mark.parametrize("kind", CLIENTS)


@everywhere
@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("a rep<Alt+1>", "a report |"),
        ("a re<Alt+2>", "a received |"),
        ("a reciev<Alt+1>", "a received |"),
        ("à thé<Alt+1>", "à the |"),
        ("in lon<Alt+1>", "in London |"),
        ("a rep<Alt+1>, so", "a report, so|"),
        ("a rep<Alt+1> so", "a report so|"),
        ("a rex<Backspace>p<Alt+1>", "a report |"),
        ("a re<Alt+Down><Down><Return>", "a received |"),
        ("a re<Alt+Down><Tab>", "a report |"),
        ("a re<Esc>p", "a rep|"),
    ],
)
def test_taking_a_row(kind, keys, text):
    rig = Rig(kind)
    assert (rig.press(keys), rig.got) == (text, [])


def test_rows_show_their_keys_and_probabilities():
    rig = Rig()
    rig.press("a re")
    assert (rig.keys, rig.rows) == (["Alt+1", "Alt+2"], ["report  50%", "received  25%"])
    rig.press("ciev")
    assert rig.rows == ["received  correction  90%"]


@everywhere
@pytest.mark.parametrize(
    "key", ["Tab", "Shift+Tab", "Return", "Ctrl+Return", "Down", "Ctrl+Right", "Ctrl+Space"]
)
def test_keys_keep_their_meaning(kind, key):
    rig = Rig(kind)
    assert (rig.press(f"a rep<{key}>"), rig.got, rig.rows) == ("a rep|", [key], [])


def test_a_rows_key_is_the_programs_while_there_is_no_list():
    rig = Rig()
    assert (rig.press("a xyz1<Alt+1><Esc>"), rig.got) == ("a xyz1|", ["Alt+1", "Esc"])


@pytest.mark.parametrize(
    ("key", "takes"), [("F1", True), ("Return", False), ("Right", False), ("Tab", False)]
)
def test_the_users_own_key_counts_if_programs_can_spare_it(key, takes):
    assert Rig(keys__take_first=key).press(f"a rep<{key}>") == ("a report |" if takes else "a rep|")


def test_settings_are_followed_without_a_restart():
    rig = Rig()
    rig.press("a r")
    rig.settings = {"suggestions.rows": 1, "suggestions.percentages": False, "suggestions.auto_space": False}
    rig.press("e")
    assert rig.rows == ["report"]
    assert rig.press("<Alt+1>") == "a report|"


@everywhere
def test_automatic_edits(kind):
    rig = Rig(kind, suggestions__auto_capitals=True, suggestions__punctuation_space=True)
    assert rig.press("It is so.then i go") == "It is so. Then I go|"


def test_a_stale_row_is_never_taken():
    rig = Rig()
    rig.press("a re")
    rig.is_predictor_stalled = True
    rig.press("c", seconds=0.06)
    assert rig.offered == ["report", "received"]  # still drawn
    assert (rig.press("<Alt+1>"), rig.got, rig.rows) == ("a rec|", [], [])


def test_a_row_that_came_after_the_key_was_pressed_is_not_taken():
    rig = Rig()
    rig.press("a re")
    rig.press("c", seconds=0.01)
    assert (rig.offered, rig.press("<Alt+1>"), rig.got) == (["received"], "a rec|", [])


def test_a_key_takes_the_row_that_was_seen_before_better_ones_came():
    rig = Rig()
    rig.press("a r")
    rig.press("e", seconds=0.1)
    rig.words = ["really"]
    rig.answer()
    assert (rig.offered, rig.press("<Alt+1>")) == (["really"], "a report |")


def test_a_forgotten_word_leaves_a_list_that_has_been_read():
    rig = Rig()
    rig.press("a re")
    rig.words = ["received"]
    rig.answer(has_new_predictor=True)
    assert (rig.offered, rig.press("<Alt+1>")) == (["received"], "a re|")


@everywhere
def test_a_click_takes_a_row(kind):
    rig = Rig(kind)
    rig.press("a re")
    rig.engine.click(1)
    assert rig.wait() == "a received |"


@everywhere
@pytest.mark.parametrize(
    ("text", "selected"), [("a re|ciev", ""), ("a reciev|", "ed wisdom"), ("a reciev and much more|", "")]
)
def test_nothing_is_taken_once_the_mouse_or_the_program_has_been_at_the_text(kind, text, selected):
    rig = Rig(kind)
    rig.press("a reciev")
    rig.change(text, selected)
    unchanged = rig.text
    assert (rig.rows, rig.press("<Alt+1>")) == ([], unchanged)


def test_a_move_that_only_a_probe_shows_stops_a_click():
    rig = Rig("chromium")
    rig.press("a reciev")
    rig.selected = "ed wisdom"
    rig.engine.click(0)
    assert rig.wait() == "a reciev|ed wisdom"


def test_a_click_is_told_from_the_late_echo_of_a_key():
    rig = Rig("chromium")
    rig.press("a recie")
    rig.is_stalled = True
    rig.press("v")
    rig.engine.move_caret(Box(48, 0, 0, 15))
    assert rig.rows == []


def test_without_reports_a_moved_caret_costs_the_copy():
    rig = Rig("chromium")
    rig.press("a rex<Left>p")
    assert rig.rows == []


def test_the_programs_text_is_used_where_it_gives_it():
    rig = Rig(text="Dear Ana, the re|, at last")
    assert rig.rows == []
    assert rig.press("p<Alt+1>") == "Dear Ana, the report|, at last"
    assert rig.heard[0] == "Dear Ana, the rep"


@pytest.mark.parametrize("kind", ["gtk", "qt", "wayland"])
@pytest.mark.parametrize("client", [None, ""])
def test_carets_are_counted_in_each_programs_way(kind, client):
    rig = Rig(kind, "😀😀 a |, and so on")
    rig.engine.focus_in(CLIENTS[kind] if client is None else client)
    assert rig.press("reciev<Alt+1>") == "😀😀 a received|, and so on"


def test_characters_that_programs_count_differently_are_never_deleted():
    rig = Rig("qt")
    rig.press("a 😀x")
    assert "smile" not in rig.offered


def test_only_completions_are_offered_until_the_program_has_shown_the_text():
    rig = Rig()
    rig.press("a re")
    rig.is_stalled = True
    rig.press("c")
    assert rig.offered == ["received"]
    rig.press("iev")
    assert rig.offered == []
    rig.is_stalled = False
    rig.wait()
    assert rig.offered == ["received"]


def test_a_late_report_does_not_undo_the_copy():
    rig = Rig()
    rig.press("a r")
    rig.is_stalled = True
    rig.press("ep")
    rig.engine.report_text("a re", 4, 4)
    assert (rig.engine.field.before_caret(), rig.offered) == ("a rep", ["report"])


def test_a_program_that_rewrites_a_key_is_believed():
    rig = Rig()
    rig.is_stalled = True
    rig.press("a r")
    for text in ("A", "A ", "A r"):
        rig.engine.report_text(text, len(text), len(text))
    assert rig.engine.field.before_caret() == "A r"


def test_nothing_is_deleted_where_a_selection_could_not_be_seen():
    rig = Rig("chromium")
    rig.caret_width = 1  # as in the address bar
    rig.press("a reciev")
    assert rig.rows == []
    assert rig.press(" rep<Alt+1>,") == "a reciev report ,|"


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("a reciev<Alt+1>", "a reci|"),
        ("a recievx<Backspace><Alt+1>", "a rec|"),
    ],
)
def test_keys_that_a_full_field_refused_are_never_deleted(keys, text):
    rig = Rig("chromium")
    rig.most_characters, rig.words = 6, ["report"]
    rig.press(keys)
    assert rig.wait(5) == text


def test_punctuation_deletes_no_space_that_a_full_field_refused():
    rig = Rig("chromium")
    rig.most_characters = 5
    rig.press("a rep<Alt+1>")
    rig.wait(1)
    assert rig.press(",") == "a rep|"


def test_a_key_that_was_refused_in_mid_word_is_never_deleted():
    rig = Rig("chromium")
    rig.refused = "i"
    rig.press("a reciev")
    assert rig.offered == []


def test_a_correction_comes_once_a_probe_has_shown_the_last_key():
    rig = Rig("chromium")
    rig.press("a recie")
    rig.is_stalled = True
    rig.forward = lambda event: setattr(rig, "is_stalled", False)
    rig.press("v", seconds=0.01)
    assert rig.offered == []
    rig.wait()
    assert rig.offered == ["received"]


@everywhere
def test_keys_during_a_replacement_follow_it_in_order(kind):
    rig = Rig(kind)
    rig.press("a reciev")
    rig.press("<Alt+1>it<Backspace>s<Return>", seconds=0)
    assert (rig.wait(), rig.got) == ("a received is|", ["Return"])


@pytest.mark.parametrize("key", ["Tab", "Return"])
@pytest.mark.parametrize("composed", ["é", ""])  # a dead key may also come to nothing
def test_a_composed_character_does_not_overtake_a_held_key(key, composed):
    rig = Rig("chromium")
    rig.press("a reciev")
    rig.press(f"<Alt+1><{key}>", seconds=0)
    for text in ("", composed):
        assert rig.engine.press(KeyPress("", text, None))
    rig.press("t", seconds=0)
    left, act = [], rig._act

    def leave_field(name):
        if name == key:
            left.append(rig.before)
            rig.before = ""
            rig.engine.focus_out()
            rig.engine.focus_in(CLIENTS["chromium"])
        act(name)

    rig._act = leave_field
    assert (rig.wait(5), left) == (f"{composed}t|", ["a received "])


def test_the_copy_outlasts_a_deletion_that_shows_letter_by_letter():
    rig = Rig("chromium")
    rig.press("a reciev")
    act = rig._act
    rig._act = lambda key: (act(key), rig._tell())
    assert rig.press("<Alt+1>,") == "a received,|"


def test_a_second_deletion_does_not_count_on_the_first_having_been_seen():
    rig = Rig()
    rig.press("a reciev")
    rig.is_stalled = True
    rig.press("<Alt+1>,")
    rig.is_stalled = False
    assert rig.wait() == "a received,|"


def test_text_waits_for_a_stalled_program_to_delete():
    rig = Rig("chromium")
    rig.press("a reciev")
    rig.is_stalled = True
    assert rig.press("<Alt+1>it") == "a reciev|"
    rig.is_stalled = False
    assert rig.wait() == "a received it|"


def test_a_replacement_never_goes_to_the_next_field():
    rig = Rig("chromium")
    rig.press("a reciev")
    rig.press("<Alt+1>", seconds=0)
    rig.engine.focus_out()
    rig.change("|")
    assert rig.wait(5) == "|"


@everywhere
@given(
    st.lists(
        st.tuples(st.sampled_from([*"re c.,", "<Backspace>", "<Left>"]), st.sampled_from([0, 0.02, 0.3]))
    )
)
def test_text_never_changes_unasked(kind, keys):
    rig, paused = Rig(kind), Rig(kind)
    paused.press("<F8>")
    for key, seconds in keys:
        assert rig.press(key, seconds) == paused.press(key, seconds)


@pytest.mark.parametrize("purpose", [0, 8])
def test_a_composed_character_is_written_in_any_field(purpose):
    rig = Rig()
    rig.engine.set_content_type(purpose, 0)
    rig.press("a caf")
    assert rig.engine.press(KeyPress("", "", None))
    assert rig.engine.press(KeyPress("", "é", None))
    assert rig.wait() == "a café|"


@everywhere
@pytest.mark.parametrize(("purpose", "hints"), [(8, 0), (9, 0), (10, 0), (0, 1 << 11)])
def test_password_pin_terminal_and_private_fields_get_nothing(kind, purpose, hints):
    rig = Rig(kind)
    rig.engine.set_content_type(purpose, hints)
    rig.engine.focus_out()
    rig.engine.focus_in(CLIENTS[kind])  # IBus does not repeat the purpose
    assert rig.press("a rep<F8>a rep") == "a repa rep|"
    assert (rig.rows, rig.heard, rig.got, rig.engine.field.before_caret()) == ([], [], ["F8"], "")


@everywhere
def test_nothing_is_shown_or_predicted_until_the_field_holds_a_space(kind):
    rig = Rig(kind, suggestions__auto_capitals=True)
    assert (rig.press("rep"), rig.rows, rig.heard) == ("rep|", [], [])


def test_a_space_before_enter_does_not_vouch_for_what_follows():
    rig = Rig("chromium")
    rig.press("sudo ls<Return>rep")
    assert rig.rows == []


def test_a_field_that_reports_bullets_is_a_password():
    rig = Rig("chromium")
    rig.press("a")
    rig.engine.report_text("•", 1, 1)
    rig.press(" rep")
    assert (rig.rows, rig.heard) == ([], [])


def test_text_that_comes_without_keys_is_not_predicted_from():
    rig = Rig("qt")
    for text in ("a|", "a |", "a rep|"):
        rig.change(text)
    assert (rig.wait(), rig.rows, rig.heard) == ("a rep|", [], [])


def test_our_own_window_is_left_alone():
    rig = Rig("qt")
    rig.is_own_window = True
    rig.press("<F8>a rep")
    assert (rig.rows, rig.got) == ([], ["F8"])
    rig.is_own_window = False  # it was only slow to let go
    rig.press("o")
    assert rig.offered == ["report"]


def test_one_key_pauses_visibly():
    rig = Rig()
    rig.press("a r<F8>e")
    assert (rig.rows, rig.heard, rig.shows_pause) == ([], [], True)
    assert rig.notice == "Suggestions are paused. F8 resumes."
    rig.wait(5)
    assert (rig.notice, rig.shows_pause) == ("", True)
    rig.press("<F8>p")
    assert (rig.offered, rig.shows_pause) == (["report"], False)


def test_a_failure_is_told_once_and_typing_goes_on():
    rig = Rig()
    rig.words = []
    rig.press("a re")
    rig.answer(has_failed=True)
    assert "could not be loaded" in rig.notice
    rig.wait(5)
    rig.answer(has_failed=True)
    assert (rig.notice, rig.press("p")) == ("", "a rep|")


@pytest.mark.parametrize(("kind", "leave"), [("gtk", "focus_out"), ("qt", "reset")])
def test_nothing_that_was_heard_outlives_the_focus(kind, leave):
    def holders():
        """The kinds of object that hold the word, which is spelt in parts so that this test is not one."""
        gc.collect()
        word, found, waiting = "".join(["z", "yxz", "y"]), [], gc.get_objects()
        while waiting:
            for each in gc.get_referents(holder := waiting.pop()):
                if isinstance(each, str) and each is not word and word in each:
                    found.append(type(holder))
                elif isinstance(each, tuple | dict) and not gc.is_tracked(each):
                    waiting.append(each)
        return found

    rig = Rig(kind, suggestions__auto_capitals=True, suggestions__skip_passed_over=True)
    rig.press("".join(["My word is z", "yxz", "y. so rep<Alt+1>, z", "yxz", "y"]))
    assert holders()
    getattr(rig.engine, leave)()
    rig.change("|")
    assert (holders(), rig.rows) == ([], [])
