"""The settings that say how the user likes their suggestions, in every front end that shows them."""

from collections.abc import Mapping
from typing import Any

from predictive_editor.completer.front_end import Options
from predictive_editor.storage.settings import Setting

MOST_ROWS = 9

ROW_COUNT = Setting("suggestions.rows", 5, range(1, MOST_ROWS + 1))
PERCENTAGES = Setting("suggestions.percentages", True)
AUTO_SPACE = Setting("suggestions.auto_space", True)
THRESHOLD = Setting("suggestions.threshold", 0, range(91))  # in %
AUTO_CAPITALS = Setting("suggestions.auto_capitals", False)
PUNCTUATION_SPACE = Setting("suggestions.punctuation_space", False)
SKIP_PASSED_OVER = Setting("suggestions.skip_passed_over", False)


def list_options(values: Mapping[str, Any]) -> Options:
    """The options of a list at the caret, from a record of settings."""
    return Options(
        row_count=ROW_COUNT.of(values),
        auto_space=AUTO_SPACE.of(values),
        threshold=THRESHOLD.of(values) / 100,
        auto_capitals=AUTO_CAPITALS.of(values),
        space_after_punctuation=PUNCTUATION_SPACE.of(values),
        skips_passed_over=SKIP_PASSED_OVER.of(values),
    )
