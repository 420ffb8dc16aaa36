"""A mail as an editor has it: perhaps headers, and then a body with quotations and a signature."""

import re
from functools import partial

from predictive_editor.text.markup import Span, Style
from predictive_editor.text.syntax.message import own_lines
from predictive_editor.text.syntax.paragraphs import Block, each_block, hidden, line_end, mark
from predictive_editor.text.syntax.reading import QUOTE_MARKS

_HEADERS = re.compile(r"(?:[A-Za-z][\w-]*:.*\n?(?:[ \t]+\S.*\n?)*)+(?:--text follows this line--)?")
_ADDRESSED = re.compile(r"^(?:from|to|subject):", re.MULTILINE | re.IGNORECASE)
_NEW_SUBJECT = re.compile(r"^subject: *+(?!\w{2,3}:)(.+)", re.MULTILINE | re.IGNORECASE)
_OTHER = re.compile(
    rf"(?P<quotation>{QUOTE_MARKS})"
    # It names a date or an address, may be wrapped once, and stands above a quotation.
    r"|(?P<attribution>(?=.{0,200}(?:\d:\d\d|\d{4}|@|wrote:))(?:.{0,200}[^.!?\r\n]\r?\n(?=.{0,60}$))??.{0,200}:"
    rf"[ \t\r]*\n(?=(?:[ \t\r]*\n)?{QUOTE_MARKS}))"
    r"|(?P<signature>-- \r?\n(?:(?![ \t]*>).+\n?)*)"
    r"|(?P<earlier>-{2,} ?(?i:original|forwarded) (?i:message) ?-{2,}|From: .*\n(?:Sent|Date): )",
    re.MULTILINE,
)


def own_headers(text: str) -> str:
    """The headers that a mail starts with, if any."""
    found = _HEADERS.match(text)
    return found[0] if found and _ADDRESSED.search(found[0]) else ""


def _block(text: str, at: int) -> Block:
    if at == 0 and (headers := own_headers(text)):
        end = len(headers)
        if subject := _NEW_SUBJECT.search(headers):
            rest = [mark(subject.end(), end, "\n\n")] if subject.end() < end else []
            return end, [mark(0, subject.start(1)), *rest]
        return hidden(0, end)
    if not (found := _OTHER.match(text, at)):
        return own_lines(text, at, _OTHER)
    if found["earlier"]:
        return len(text), [Span(at, len(text), Style.QUOTED)]
    if not found["quotation"]:
        return hidden(at, found.end())
    end = line_end(text, at)
    is_last = text[end - 1] == "\n" and not re.match(QUOTE_MARKS, text[end : end + 8])
    ending = [mark(end - 1, end, "\n\n")] if is_last else []
    return end, [mark(at, found.end()), Span(found.end(), end, Style.QUOTED), *ending]


blocks = partial(each_block, _block)
