"""The two ways to get a text's prose: by Markdown's scanner, or block by block with the blocks remembered."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator
from operator import attrgetter
from typing import NamedTuple, Protocol

from predictive_editor.text import markup
from predictive_editor.text.incremental import shared_length
from predictive_editor.text.markup import Span, Style, Unmarked
from predictive_editor.text.tail import TAIL_LIMIT
from predictive_editor.text.tokeniser import typed_letters

# What stands in a sentence for maths, code or a reference. Only its class is learned, and no row offers it.
STAND_IN = "0"

# A syntax's reader goes through a text from a place, and gives each block's end and spans. It can start
# afresh at any block's end, and looks no further than the next block.
Blocks = Callable[[str, int], Iterator[tuple[int, list[Span]]]]

QUOTE_MARKS = r"[ \t]{0,3}>(?![\d=$€£])[> \t]*"  # not ">50 people"

_QUOTED_LINE = re.compile(rf"^{QUOTE_MARKS}.*", re.MULTILINE)
_SHORTEST_BLOCK = 120  # characters; shorter ones are joined
_END = attrgetter("end")


class Reading(Protocol):
    def unmarked(self, text: str, start: int = 0, end: int | None = None) -> Unmarked:
        """The prose of text[start:end], with places counted from `start`."""

    def before_caret(self, before: str) -> tuple[str, bool]:
        """The prose of a text that is being typed, and whether a word of prose can be typed at its end."""

    def after_caret(self, after: str) -> str:
        """The prose of a text that follows a caret, with what it quotes."""

    def setting(self, text: str, start: int, end: int) -> Hashable:
        """A value that changes when an edit far above makes text[start:end] read otherwise."""

    def own_prose(self, text: str, stand_in: str = STAND_IN) -> str:
        """The text's prose, less what it quotes."""

    def without_comments(self, text: str) -> str:
        """The text less the comments that an export's Markdown parser would not know."""


class MarkdownReading:
    """It takes for markup only what plain text would hardly have."""

    def unmarked(self, text: str, start: int = 0, end: int | None = None) -> Unmarked:
        return Unmarked(text[start:end])

    def before_caret(self, before: str) -> tuple[str, bool]:
        return markup.prose_before_caret(before)

    def after_caret(self, after: str) -> str:
        return Unmarked(after).text

    def setting(self, text: str, start: int, end: int) -> Hashable:
        return text.count("```", max(start - TAIL_LIMIT, 0), start) % 2

    def own_prose(self, text: str, stand_in: str = STAND_IN) -> str:
        return Unmarked(text).text

    def without_comments(self, text: str) -> str:
        return text


class PlainReading(MarkdownReading):
    """Plain text may be a reply, so its `>` lines are someone else's."""

    def unmarked(self, text: str, start: int = 0, end: int | None = None) -> Unmarked:
        text = text[start:end]
        quoted = [Span(*line.span(), Style.QUOTED) for line in _QUOTED_LINE.finditer(text)]
        return Unmarked(text, [*markup.find_markup(text), *quoted])

    def setting(self, text: str, start: int, end: int) -> Hashable:
        is_quoted = bool(_QUOTED_LINE.match(text, text.rfind("\n", 0, start) + 1, start + 8))
        return super().setting(text, start, end), is_quoted

    def own_prose(self, text: str, stand_in: str = STAND_IN) -> str:
        return super().own_prose(_QUOTED_LINE.sub("", text))


class _Block(NamedTuple):
    end: int
    spans: list[Span]
    prose: str


class _Memory:
    """The blocks of the text last read, so that only those from an edit on are read again."""

    def __init__(self, blocks: Blocks) -> None:
        self._read = blocks
        self._last: tuple[str, list[_Block]] = "", []  # replaced whole, so threads may share it

    def blocks(self, text: str, end: int) -> list[_Block]:
        """The text's blocks from its start, up to `end` at least."""
        old, blocks = self._last
        if text != old:
            blocks = blocks[: max(bisect_left(blocks, shared_length(old, text), key=_END) - 1, 0)]
        start, added, spans = blocks[-1].end if blocks else 0, [], list[Span]()
        for block_end, found in self._read(text, start) if start < end else ():
            spans += found
            if block_end - start >= _SHORTEST_BLOCK or block_end == len(text):
                added.append(_Block(block_end, spans, _part(text, spans, start, block_end).text))
                start, spans = block_end, []
                if start >= end:
                    break
        self._last = text, (blocks := blocks + added if added else blocks)
        return blocks


class BlockReading:
    """`border` finds the lines that open or close a block of code. Its group `end` matches in the latter."""

    def __init__(self, blocks: Blocks, border: re.Pattern[str] | None) -> None:
        self._blocks, self._border = blocks, border
        self._whole, self._tail = _Memory(blocks), _Memory(blocks)

    def unmarked(self, text: str, start: int = 0, end: int | None = None) -> Unmarked:
        end = len(text) if end is None else min(end, len(text))
        return _part(text, self._spans(text, start, end), start, end)

    def before_caret(self, before: str) -> tuple[str, bool]:
        border = self._border.search(before) if self._border and len(before) > TAIL_LIMIT // 2 else None
        if border and border["end"]:  # the tail was cut inside code
            before = before[border.end() :]
        probed = before + "x"  # if this letter would be prose, a word can be typed
        blocks = self._tail.blocks(probed, len(probed))
        prose = "".join([block.prose for block in blocks])
        if any(span.end == len(probed) and _is_no_prose(span) for span in blocks[-1].spans):
            return prose, False
        # A row replaces the typed letters, so they must stand as they read: not so in `na\"iv`.
        return prose[:-1], before.endswith(typed_letters(prose[:-1]) or "")

    def after_caret(self, after: str) -> str:
        return Unmarked(after, [span for _, spans in self._blocks(after, 0) for span in spans]).text

    def setting(self, text: str, start: int, end: int) -> Hashable:
        return tuple(_within(self._spans(text, start, end), start, end))

    def own_prose(self, text: str, stand_in: str = STAND_IN) -> str:
        parts, start = [], 0
        for end, spans in self._blocks(text, 0):
            parts.append(_part(text, [_as_own(span, stand_in) for span in spans], start, end).text)
            start = end
        return "".join(parts)

    def without_comments(self, text: str) -> str:
        spans = (span for _, found in self._blocks(text, 0) for span in found)
        return Unmarked(
            text, [span._replace(reads_as="") for span in spans if span.style is Style.COMMENT]
        ).text

    def _spans(self, text: str, start: int, end: int) -> list[Span]:
        blocks = self._whole.blocks(text, end)
        first, last = bisect_right(blocks, start, key=_END), bisect_left(blocks, end, key=_END)
        return [span for block in blocks[first : last + 1] for span in block.spans]


def _as_own(span: Span, stand_in: str) -> Span:
    if span.style is Style.OBJECT and span.reads_as:
        return span._replace(reads_as=span.reads_as.replace(STAND_IN, stand_in))
    return span._replace(reads_as="\n") if span.style is Style.QUOTED else span


def _is_no_prose(span: Span) -> bool:
    return span.reads_as is not None or span.style is Style.CODE


def _part(text: str, spans: list[Span], start: int, end: int) -> Unmarked:
    return Unmarked(text[start:end], _within(spans, start, end))


def _within(spans: list[Span], start: int, end: int) -> list[Span]:
    """The spans cut to text[start:end], with places counted from `start`."""
    return [
        Span(max(first, start) - start, min(last, end) - start, style, reads_as)
        for first, last, style, reads_as in spans
        if last > start and first < end
    ]
