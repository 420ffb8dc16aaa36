"""How the user likes their suggestions: the window's own settings, beside those of every front end."""

from predictive_editor.completer.front_end import Options
from predictive_editor.completer.settings import (
    AUTO_CAPITALS,
    AUTO_SPACE,
    MOST_ROWS,
    PERCENTAGES,
    PUNCTUATION_SPACE,
    ROW_COUNT,
    SKIP_PASSED_OVER,
    THRESHOLD,
    list_options,
)
from predictive_editor.ui.settings import Setting, Settings

__all__ = [
    "AUTO_CAPITALS",
    "AUTO_SPACE",
    "MOST_ROWS",
    "PERCENTAGES",
    "PUNCTUATION_SPACE",
    "ROW_COUNT",
    "SKIP_PASSED_OVER",
    "THRESHOLD",
]

PLACE = Setting("suggestions.place", "caret", ("caret", "bar", "grey"))
ROW_SIZE = Setting("suggestions.size", 100, range(70, 301))  # in % of the usual
PHRASES = Setting("suggestions.phrases", True)
KNOWS_FIRST_KEY = Setting("hints.take_first", False)  # it has been used, so the hint can go
PAUSED = Setting("suggestions.paused", False)


def completer_options(settings: Settings) -> Options:
    get = settings.get
    return list_options(settings.values)._replace(
        row_count=1 if get(PLACE) == "grey" else get(ROW_COUNT),
        phrases=get(PHRASES),
        is_paused=get(PAUSED),
        is_fixed=get(PLACE) == "bar",
    )
