"""Reads the page for a caret: what follows it, what is being answered, and whom a greeting is for."""

from functools import lru_cache
from typing import NamedTuple

from predictive_editor.documents.formats import senders
from predictive_editor.documents.formats.senders import Name
from predictive_editor.text.page import Page, Seam, page_of, part_of
from predictive_editor.text.syntax import Syntax
from predictive_editor.text.syntax.mail import own_headers


class PageReader:
    """The page beyond the text before the caret. It is read once, however much is typed at the caret."""

    def __init__(self, after: str, answering: str, syntax: Syntax) -> None:
        self.texts, self._syntax = (after, answering), syntax
        self.following, self._answered = part_of(after, syntax), part_of(answering, Syntax.PLAIN)
        self.values = self.following.values | self._answered.values
        self._sender = _sender(after, answering)

    def greeted(self, before: str) -> "Greeted":
        """Whom a word that starts where `before` ends would name."""
        if not (part := senders.greeted_part(before)):
            return Greeted(self._sender)
        # A draft's own "From" is the writer.
        headers = own_headers(before) if self._syntax is Syntax.MAIL else ""
        name = senders.recipient(headers) or self._sender or senders.sender_of_quoted(before[len(headers) :])
        return Greeted(name, getattr(name, part, ""))

    def page(self, name: Name | None, values: frozenset[str], seam: Seam) -> Page:
        """`values` are all the secrets that have been recognised, on either side of the caret."""
        named = part_of(" ".join(name or ()), Syntax.PLAIN)
        return page_of(self.following, self._answered, named, values, seam)


class Greeted(NamedTuple):
    name: Name | None  # of the person who is being answered, if the page tells
    word: str = ""  # the part of it that is due, after a greeting


@lru_cache(4)
def _sender(after: str, answering: str) -> Name | None:
    if answering:
        return senders.sender_of(answering)
    rest = after.partition("\n")[2]
    return senders.sender_of(rest) if senders.opens_with_greeting(rest) else senders.sender_of_quoted(after)
