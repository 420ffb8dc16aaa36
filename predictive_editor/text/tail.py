"""The stretches of text around the caret that predictions depend on."""

import re

TAIL_LIMIT = 20_000  # characters before the caret
AFTER_LIMIT = 20_000  # and after it
_STEP = 4_000  # the start moves in steps, so that what was read of the tail stays useful
_SPACE = re.compile(r"\s")


def tail_start(text: str, caret: int) -> int:
    if caret <= TAIL_LIMIT:
        return 0
    earliest = -(-(caret - TAIL_LIMIT) // _STEP) * _STEP
    paragraph = text.find("\n", earliest, earliest + _STEP)
    if paragraph >= 0:
        return paragraph + 1
    space = _SPACE.search(text, earliest, earliest + _STEP)
    return space.end() if space else earliest


def recent_text(before: str) -> str:
    """At most TAIL_LIMIT characters, starting at a paragraph where there is one."""
    return before[tail_start(before, len(before)) :]


def following_text(after: str) -> str:
    """Fewer than AFTER_LIMIT characters, ending at a paragraph where there is one, and else at a word."""
    if len(after) < AFTER_LIMIT:
        return after
    ends = (after.rfind(gap, AFTER_LIMIT - _STEP, AFTER_LIMIT) for gap in "\n ")
    return after[: next((end for end in ends if end >= 0), AFTER_LIMIT - 1)]
