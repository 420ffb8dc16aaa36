"""A rehearsal of some keys, so that no real key is the first to need a table, a pattern or a module."""

from predictive_editor.prediction.general.offensive import offensive_test
from predictive_editor.prediction.mixture.incremental_context import IncrementalContext
from predictive_editor.prediction.mixture.mixture import Mixture
from predictive_editor.prediction.suggestions.forgotten import Forgotten
from predictive_editor.prediction.suggestions.optional_letters import LetterHabit
from predictive_editor.prediction.suggestions.rows import suggest
from predictive_editor.progress import Progress

_BEFORE = "One word, and then *another*: this is 1 more. A "
_AFTER = "\n\nOn Monday, Ana wrote:\n> One word."
_TYPED = ("", "qzxvk")  # the likeliest words; and corrections, compounds and borrowed words


def rehearse(mixture: Mixture, code: str, progress: Progress) -> None:
    """Loads a language, and works out some rows in it, once."""
    lexicon = mixture.lexicon(code, progress)
    if not lexicon.is_rehearsed:
        context = IncrementalContext(mixture)
        context.turn_to(_AFTER)
        context.move_to(_BEFORE)
        for typed in _TYPED:
            suggest(context, context.distribution_in(code, progress), typed, 5, Forgotten(()), " too")
        offensive_test(code)
        if lexicon.general.conventions.optional_letter:
            lexicon.derived(LetterHabit)
        lexicon.is_rehearsed = True
