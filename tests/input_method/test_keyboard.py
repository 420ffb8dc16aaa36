import pytest

from predictive_editor.errors import UserError
from predictive_editor.input_method.keyboard import RELEASE, Keyboard, KeyEvent

SHIFT, CONTROL, ALT, NUM_LOCK, ALT_GR = 1, 4, 8, 16, 128
DEAD_ACUTE, COMPOSE, SHIFT_KEY, BACKSPACE = 0xFE51, 0xFF20, 0xFFE1, 0xFF08


@pytest.fixture
def keyboard():
    try:
        return Keyboard()
    except UserError as error:
        pytest.skip(str(error))


@pytest.mark.parametrize(
    ("event", "name", "text"),
    [
        ((ord("a"), 30, NUM_LOCK), "A", "a"),
        ((0x06D6, 39, 0), "Ж", "ж"),
        ((0x20AC, 18, ALT_GR), "€", "€"),
        ((ord("1"), 2, ALT), "Alt+1", ""),
        ((ord("&"), 2, ALT), "Alt+1", ""),  # AZERTY
        ((ord("1"), 2, ALT | SHIFT), "Alt+1", ""),
        ((ord("!"), 2, ALT | SHIFT), "Alt+Shift+1", ""),
        ((ord("P"), 25, CONTROL | SHIFT), "Ctrl+Shift+P", ""),
        ((0xFF1B, 1, 0), "Esc", ""),
        ((0xFE20, 15, SHIFT), "Shift+Tab", ""),
        ((0xFFC5, 66, 0), "F8", ""),
    ],
)
def test_names_and_texts(keyboard, event, name, text):
    assert keyboard.read(KeyEvent(*event))[:2] == (name, text)


@pytest.mark.parametrize(
    ("symbols", "text", "last_is_passed_on"),
    [
        ([DEAD_ACUTE, SHIFT_KEY, ord("E")], "É", False),
        ([COMPOSE, ord("s"), ord("s")], "ß", False),
        ([DEAD_ACUTE, ord("e"), ord("e")], "ée", True),
        ([DEAD_ACUTE, ord("5")], "5", True),
        ([DEAD_ACUTE, BACKSPACE], "", False),
    ],
)
def test_composing(keyboard, symbols, text, last_is_passed_on):
    keys = [keyboard.read(KeyEvent(symbol, 0, state)) for symbol in symbols for state in (0, RELEASE)]
    keys = [key for key in keys if key]
    assert ("".join(key.text for key in keys), bool(keys[-1].event)) == (text, last_is_passed_on)
