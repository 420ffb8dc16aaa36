"""The one parse, by markdown-it, from which everything that goes out is written."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis, strikethrough
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.footnote import footnote_plugin

from predictive_editor.documents.dialect import first_line, markdown_parser, only_where
from predictive_editor.documents.export import message
from predictive_editor.documents.export.addresses import Addresses
from predictive_editor.documents.export.comments import find_comments, without_comments
from predictive_editor.documents.export.footnotes import split_footnotes
from predictive_editor.text import lines
from predictive_editor.text.markup import FRONT_MATTER, MATHS, end_of_cut_code
from predictive_editor.text.syntax import Syntax

_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")  # which XML cannot hold
_LINE_BREAK = re.compile(r"(?<=[^\s\\])[ \t]?\n[ \t]*(?=(\S+))")
_BOXES = {"[ ] ": "☐ ", "[x] ": "☒ ", "[X] ": "☒ "}
_PADDED_NUMBER = re.compile(r"0\d")
_DISPLAYED_MATHS = re.compile(rf"(?=\$\$)(?:{MATHS})[ \t]*$", re.MULTILINE)
_DEEPEST = 60  # levels of tokens. At its own limit, markdown-it drops the text.


class Markup(Enum):
    """How much of a text's markup counts."""

    MARKDOWN = auto()
    MESSAGE = auto()  # only what is plainly meant as markup
    NONE = auto()

    @classmethod
    def of_file(cls, path: Path) -> "Markup":
        return cls.MARKDOWN if Syntax.of(path) is Syntax.MARKDOWN else cls.MESSAGE


class Document(NamedTuple):
    """A parsed text. If any of it runs from right to left, each block has the attribute `dir`."""

    body: list[Token]
    notes: list[list[Token]]  # the footnotes, which count from 1
    markup: Markup

    def paragraphs(self) -> list[str]:
        return [words_of(token) for token in self.body if token.type == "inline"]

    def inline_tokens(self) -> Iterator[Token]:
        for tokens in (self.body, *self.notes):
            yield from (child for token in tokens for child in token.children or ())


def parse(text: str, markup: Markup) -> Document:
    """HTML in the text stays text. Comments and front matter are the writer's own, and are left out."""
    text = _CONTROL.sub(" ", text)
    if markup is not Markup.NONE:
        rest = _without_front_matter(text, markup)
        shown = without_comments(rest, _parser(markup))
        text = _without_front_matter(shown, markup) if rest == text else shown  # it may follow a comment
    tokens = _with_typed_numbers(_parser(markup).parse(text), markup)
    for token in (child for inline in tokens for child in inline.children or ()):
        token.content = _CONTROL.sub(" ", token.content)  # which an entity may have spelt
    _unlink_empty_links(tokens)
    _mark_directions(tokens)
    return Document(*split_footnotes(tokens), markup)


def parse_stretch(text: str, markup: Markup, start: int, end: int) -> Document:
    """Parses a part of a text, with "…" where it is cut. A comment across a cut stays a comment."""
    for first, last in find_comments(text, _parser(markup)) if markup is not Markup.NONE else ():
        start, end = last if first < start < last else start, first if first < end < last else end
    start += end_of_cut_code(text[start:end]) if start else 0
    return parse("…\n\n" * (start > 0) + text[start:end] + "\n\n…" * (end < len(text)), markup)


def uncommented(text: str, markup: Markup) -> str:
    """The text as it was typed, less the comments that `parse` leaves out."""
    return text if markup is Markup.NONE else without_comments(text, _parser(markup))


def words_of(inline: Token) -> str:
    """The text of a paragraph, a heading or a cell, without its code."""
    return " ".join(child.content for child in inline.children or () if child.type == "text")


def _without_front_matter(text: str, markup: Markup) -> str:
    """In a message, "Date: Monday" between two rules is for its reader, unlike "draft: yes"."""
    found = FRONT_MATTER.match(text)
    if found and (markup is Markup.MARKDOWN or next(filter(str.isalpha, found[0]), "").islower()):
        return text[found.end() :]
    return text


def _parser(markup: Markup) -> MarkdownIt:
    if markup is Markup.NONE:
        return MarkdownIt("zero").use(message.keep_layout)
    parser = markdown_parser(with_html=False, keeps_unused_links=True)
    parser.use(footnote_plugin, inline=False, move_to_end=False).use(anchors_plugin, max_level=6)
    parser.options["linkify"] = True
    parser.linkify = Addresses()
    parser.normalizeLinkText = lambda link: link  # type: ignore[method-assign]
    parser.enable("linkify")
    only_where(parser, "footnote_def", _may_be_note)
    only_where(parser, "blockquote", lambda state, _: state.level < _DEEPEST)
    only_where(parser, "list", _may_be_item)
    only_where(parser, "fence", lambda state, line: "~" not in first_line(state, line).lstrip("~"))
    parser.block.ruler.before("lheading", "maths", _displayed_maths, {"alt": ["paragraph"]})
    parser.inline.ruler.before("strikethrough", "marks", partial(_emphasis_marks, markup))
    parser.core.ruler.before("inline", "boxes", _draw_boxes)
    if markup is Markup.MESSAGE:
        return parser.use(message.keep_layout).use(message.keep_doubtful_marks)
    parser.core.ruler.before("inline", "line_breaks", _keep_line_breaks)
    return parser


def _may_be_note(state: StateBlock, line: int) -> bool:
    """A footnote is inside no other block, though it may end one."""
    return state.level == 0 or state.sCount[line] < state.blkIndent


def _may_be_item(state: StateBlock, line: int) -> bool:
    return state.level < _DEEPEST and not _PADDED_NUMBER.match(first_line(state, line))


def _displayed_maths(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Makes it one paragraph, since a line of it may start with "-" or be only "="."""
    found = _DISPLAYED_MATHS.match(state.src, state.bMarks[line] + state.tShift[line])
    if not found or not line < (last := bisect_left(state.eMarks, found.end())) < end:
        return False
    if not silent:
        state.line = last + 1
        state.push("paragraph_open", "p", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.children = state.getLines(line, state.line, state.blkIndent, False), []
        state.push("paragraph_close", "p", -1)
    return True


def _emphasis_marks(markup: Markup, state: StateInline, silent: bool) -> bool:
    """Reads a run of stars, underscores or tildes, and amends markdown-it's view of what it can do."""
    start, known = state.pos, len(state.delimiters)
    if not (strikethrough.tokenize(state, silent) or emphasis.tokenize(state, silent)):
        return False
    text, end = state.src, state.pos
    left, right = text[start - 1 : start] or " ", text[end : end + 1] or " "
    may_open = not (left == "/" and (text[start] == "_" or right in "/."))  # a path
    may_open &= markup is Markup.MARKDOWN or message.may_open_emphasis(text, start, end)
    for mark in state.delimiters[known:]:
        # Beside a bracket Markdown wants a space on the other side, which Chinese and Japanese never have.
        if text[start] != "_":
            mark.open |= _is_wide_letter(left) and not right.isspace()
            mark.close |= (_is_wide_letter(right) or _is_wide(left)) and not left.isspace()
        mark.open &= may_open
    return True


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _is_wide_letter(character: str) -> bool:
    return character.isalpha() and _is_wide(character)


def _draw_boxes(state: StateCore) -> None:
    for item, token in zip(state.tokens, state.tokens[2:], strict=False):
        if item.type == "list_item_open" and token.type == "inline" and token.content[:4] in _BOXES:
            token.content = _BOXES[token.content[:4]] + token.content[4:]


def _keep_line_breaks(state: StateCore) -> None:
    """Keeps the line breaks that are not mere wrapping, as in "Regards,⏎Ann"."""

    def line_break(found: re.Match[str]) -> str:
        return "\n" if lines.is_wrapped(found.string, *found.span(), found[1]) else "  \n"

    for token in state.tokens:
        if token.type == "inline":
            token.content = _LINE_BREAK.sub(line_break, token.content)


def _with_typed_numbers(tokens: list[Token], markup: Markup) -> list[Token]:
    """Starts a new list where the numbers jump. In Markdown, "1. 1. 1." is a way to have them counted."""
    lists: list[list[int]] = []  # of each open list, where its items start
    jumps: set[int] = set()
    for at, token in enumerate(tokens):
        if token.type == "ordered_list_open":
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(at)
        elif token.type == "ordered_list_close":
            starts = lists.pop()
            numbers = [int(tokens[start].info) for start in starts]
            if markup is not Markup.MARKDOWN or set(numbers) != {1}:
                steps = zip(starts[1:], numbers, numbers[1:], strict=False)
                jumps.update(start for start, last, number in steps if number != last + 1)
    result = []
    for at, token in enumerate(tokens):
        if at in jumps:
            result.append(Token("ordered_list_close", "ol", -1, block=True))
            start: dict[str, str | int | float] = {"start": int(token.info)}
            result.append(Token("ordered_list_open", "ol", 1, start, markup=token.markup, block=True))
        result.append(token)
    return result


def _unlink_empty_links(tokens: list[Token]) -> None:
    """A link without an address is only its text, and one without text shows its address."""
    for inline in filter(lambda token: token.children, tokens):
        kept: list[Token] = []
        address = ""
        for token in inline.children or ():
            if token.type == "link_open":
                address = str(token.attrs["href"])
            elif token.type == "link_close" and address and kept[-1].type == "link_open":
                kept.append(Token("text", "", 0, content=address))
            if address or token.tag != "a":
                kept.append(token)
        inline.children = kept


def _mark_directions(tokens: list[Token]) -> None:
    """A block runs the way of its first letter, as in Unicode's bidirectional algorithm (rule P2)."""
    directions: list[tuple[Token, str]] = []
    undecided: list[Token] = []
    for token in tokens:
        if token.nesting > 0:
            undecided.append(token)
        elif token.nesting < 0:
            directions += [(block, "ltr") for block in undecided[-1:]]
            del undecided[-1:]
        elif letter := next(filter(str.isalpha, words_of(token)), ""):
            way = "rtl" if unicodedata.bidirectional(letter) in ("R", "AL") else "ltr"
            directions += [(block, way) for block in undecided]
            undecided.clear()
    if any(way == "rtl" for _, way in directions):
        for block, way in directions:
            block.attrs["dir"] = way
