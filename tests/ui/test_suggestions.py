import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QSpinBox, QTabWidget

from predictive_editor.completer.wording import spoken
from predictive_editor.predictor import Suggestion
from predictive_editor.system import IS_MACOS, IS_WINDOWS
from predictive_editor.ui.suggestions import bindings, options
from predictive_editor.ui.suggestions.phrase import GreyText

TWO = 3 if IS_WINDOWS else 11  # the code of the top row's key 2


@pytest.fixture
def user(launch, learn):
    return launch(learn("Thanks again.", "Send the report today.", "More information follows."))


def test_five_rows_show_and_tab_takes_the_first(user):
    user.type("Send the ")
    assert (user.rows[0], len(user.rows)) == ("report", 5)
    user.press("Tab")
    assert user.text == "Send the report |"


def test_a_row_is_taken_by_its_key_by_arrows_or_by_a_click(user):
    user.type("Send the ")
    words = [user.rows[2]]
    user.press("Alt+3")
    words.append(user.rows[1])
    user.press("Alt+Down", "Down", "Return")
    words.append(user.rows[3])
    view = user.display.view
    QTest.mouseClick(view.viewport(), Qt.LeftButton, pos=view.visualItemRect(view.item(3)).center())
    assert user.text == f"Send the {' '.join(words)} |"
    assert user.editor.hasFocus()


@pytest.mark.parametrize(
    ("key", "text"),
    [("Return", "Send the re\n|"), ("Home", "|Send the re"), ("End", "Send the re|"), ("1", "Send the re1|")],
)
def test_other_keys_keep_their_meaning(user, key, text):
    user.type("Send the re")
    assert user.rows
    user.press(key)
    assert user.text == text


@pytest.mark.parametrize("opening", ["🎉🎉 ", "𠮷 "])
def test_accepting_after_wide_characters(user, opening):
    user.type(f"{opening}Than")
    user.wait_for(lambda: user.rows)
    user.press(f"Alt+{user.rows.index('Thanks') + 1}")
    assert user.text == f"{opening}Thanks |"


@pytest.mark.parametrize(
    ("key", "ending"), [(".", "report.|"), ("Space", "report |"), ("Return", "report\n|")]
)
def test_the_added_space_is_taken_back_and_never_doubled(user, key, ending):
    user.type("Send the rep")
    user.press("Tab", key)
    assert user.text == f"Send the {ending}"


@pytest.mark.parametrize(("key", "text"), [("Ctrl+Z", "More inf|"), ("Backspace", "More information|")])
def test_an_accept_is_one_step_of_undo(user, key, text):
    user.type("More inf")
    user.press("Tab", key)
    assert user.text == text


def test_tab_indents_at_the_start_of_a_line(user):
    user.type("Thanks")
    user.press("Return", "Tab")
    assert user.text == "Thanks\n\t|"


def test_the_list_stays_away_when_it_is_not_wanted(user):
    user.type("Send the r")
    user.press("Esc")
    user.type("e")
    assert not user.rows
    user.type("port ")
    assert user.rows
    user.press("Left", "Left", "Left")
    assert not user.rows
    user.type("x")
    assert not user.rows
    user.press("End", "F8")
    user.type("to")
    assert not user.rows


def test_a_phrase_is_taken_word_by_word_or_whole(launch, learn):
    user = launch(learn("If anything is unclear, please call our office."))
    user.type("If anything is unclear, ")
    user.wait_for(lambda: user.display.phrase == "please call our office")
    user.press("Ctrl+Right")
    assert user.text.endswith("unclear, please |")
    user.press("Ctrl+Return", ".")
    assert user.text.endswith("unclear, please call our office.|")


def test_a_dead_key_works_with_the_list_open(user):
    user.type("caf")
    assert user.rows
    user.compose("´")
    assert not user.rows
    user.compose("", commit="é")
    assert (user.text, user.editor.hasFocus()) == ("café|", True)


def test_the_input_method_owns_the_keys_while_it_composes(launch, learn):
    user = launch(learn("감사합니다."))
    user.type("감")
    user.wait_for(lambda: user.rows)
    user.compose("사")
    assert (user.rows, user.text) == ([], "감|")
    user.compose("", commit="사")
    user.press("Tab")
    assert user.text == "감사합니다 |"


def test_chinese_gets_no_space(launch, learn):
    user = launch(learn("我们明天下午开会。"))
    user.compose("", commit="我们明天")
    user.wait_for(lambda: user.rows)
    user.press("Tab")
    assert user.text.startswith("我们明天下午") and " " not in user.text


def test_a_row_reads_as_plain_words(user):
    assert spoken(Suggestion("regards", 0.62), True) == "regards, 62 percent"
    user.type("Send the ")
    assert user.display.view.item(0).text() == spoken(user.display.rows[0], True)


def test_settings_apply_at_once_and_persist(user, launch):
    user.pick("Fixed bar")
    user.pick("More settings…")
    user.click("Add a space after an accepted word")
    user.find(QTabWidget).setCurrentIndex(2)
    user.click("Use F1 to F5 for the suggestions")
    user.window.findChild(QSpinBox, "suggestions.rows").setValue(3)
    user.click("Close")
    for each in (user, launch(user.workspace.predictor)):
        each.press("Ctrl+N")
        each.type("Send the ")
        assert (each.display.view, len(each.rows)) == (each.display.bar, 3)
        each.press("F1")
        assert each.text == "Send the report|"


def test_better_rows_replace_those_that_are_still_unread(user):
    user.window.suggestions.completer.steadiness.clock = lambda: 0
    user.type("Send the ")
    user.workspace.document.rows = lambda *_: [Suggestion("better", 0.5)]
    user.workspace.better_rows_ready.emit()
    assert user.rows == ["better"]


def test_a_word_typed_in_front_of_another(user):
    user.type("Send the draft")
    user.press("Ctrl+Left")
    user.type("rep")
    user.press("Tab")
    assert user.text == "Send the report |draft"
    user.press("Ctrl+Z")
    assert (user.text, user.rows[0]) == ("Send the rep|draft", "report")


@pytest.mark.parametrize("place", ["caret", "bar"])
def test_tab_indents_selected_lines(user, place):
    user.workspace.settings.set(options.PLACE, place)
    user.editor.load("one\n\n  two\nthree")
    user.editor.select(0, 11)
    user.press("Tab")
    assert (user.text, user.editor.selection()) == ("\tone\n\n\t  two\n|three", (0, 13))
    user.press("Shift+Tab")
    assert user.text == "one\n\n  two\n|three"
    user.press("Shift+Backtab")
    assert user.text == "one\n\ntwo\n|three"
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.editor.toPlainText() == "\tone\n\n\t  two\nthree"


@pytest.mark.parametrize(
    ("setting", "typed", "automatic"),
    [
        (options.AUTO_CAPITALS, "Go. s", "Go. S"),
        (options.AUTO_CAPITALS, "So i ", "So I "),
        (options.PUNCTUATION_SPACE, "So,", "So, "),
    ],
)
def test_one_undo_takes_an_automatic_edit_back(user, setting, typed, automatic):
    user.workspace.settings.set(setting, True)
    user.type(typed)
    assert user.text == f"{automatic}|"
    user.press("Ctrl+Z")
    user.type("o")
    assert user.text == f"{typed}o|"


def test_a_grey_phrase_never_pushes_the_rest_of_the_line_away(user):
    user.workspace.document.phrase = lambda _: "rather long words " * 3
    for rest, is_whole in ((" end", True), (" and so on" * 40, False)):
        user.editor.load(f"A{rest}")
        user.editor.select(1, 1)
        user.type(" ")
        user.window.suggestions.completer.offer_phrase()
        assert (user.display.phrase.count("rather") == 3) == is_whole


def test_grey_text_only(user):
    user.workspace.settings.set(options.PLACE, "grey")
    user.type("More inf")
    assert not user.rows and user.find(GreyText).text.startswith("ormation")
    user.press("Tab")
    assert user.text == "More information |"


def test_a_line_teaches_tab_until_it_has_been_used(user, launch):
    def hints(each):
        return [
            label
            for label in each.window.findChildren(QLabel)
            if "press Tab" in label.text() and label.isVisible()
        ]

    user.type("Send the ")
    assert hints(user)
    assert user.display.view.look.keys == ["Tab", "Alt+2", "Alt+3", "Alt+4", "Alt+5"]
    user.press("Tab")
    assert not hints(user) and not hints(launch(user.workspace.predictor))


def test_keys_have_the_names_on_a_keyboard(user):
    bindings.bind(user.workspace.settings, bindings.HIDE, "Shift+Backtab")
    assert bindings.key_name(user.workspace.settings, bindings.HIDE) == "Shift+Tab"


@pytest.mark.parametrize(
    ("key", "modifiers", "code", "is_windows", "row"),
    [
        (Qt.Key_Eacute, Qt.AltModifier, TWO, False, 1),  # AZERTY
        (Qt.Key_2, Qt.AltModifier | Qt.ShiftModifier, TWO, False, 1),
        (Qt.Key_Eacute, Qt.NoModifier, TWO, False, None),
        (Qt.Key_AsciiTilde, Qt.AltModifier | Qt.ControlModifier, TWO, False, None),  # AltGr
        (Qt.Key_2, Qt.AltModifier | Qt.KeypadModifier, 88, False, 1),
        (Qt.Key_2, Qt.AltModifier | Qt.KeypadModifier, 80, True, None),  # an Alt code
    ],
)
@pytest.mark.skipif(IS_MACOS, reason="the key codes are those of X and Windows")
def test_row_keys_steal_no_character(user, monkeypatch, key, modifiers, code, is_windows, row):
    monkeypatch.setattr(bindings, "IS_WINDOWS", is_windows)
    command = bindings.KeyMap(user.workspace.settings).command(
        QKeyEvent(QEvent.KeyPress, key, modifiers, code, 0, 0)
    )
    assert (command and command.meaning) == row


def test_focus_mode_leaves_only_the_page_and_keeps_the_keys(user):
    window = user.window
    user.press("F9", "Ctrl+N")
    assert len(list(window.tabs)) == 2
    assert not (window.menuBar().height() or window.statusBar().isVisible() or window.tabs.bar.isVisible())
    user.press("Esc")
    user.wait_for(window.menuBar().height)
    assert window.statusBar().isVisible() and window.tabs.bar.isVisible()
