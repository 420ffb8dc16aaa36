"""Reads the text around a label as the items that its grammar speaks of: words, links and stops."""

import re
from itertools import islice, takewhile
from typing import NamedTuple

import regex

from predictive_editor.text import lines
from predictive_editor.text.letters import UNSPACED, is_hangul
from predictive_editor.text.secrets.dictionary import is_common
from predictive_editor.text.secrets.labels import REACH, WORD, Label, is_among

_MOST_ITEMS = 20
_NEARBY = 40  # characters around a label, in which "changed" makes a link of "to"

_INSIDE = rf"""[^\s:=|<>"“”«»()\[\]{{}}，。、：；！？「」（）{UNSPACED}]"""
_WORD = rf"[\p{{L}}\p{{N}}](?:{_INSIDE}*(?![{UNSPACED}])[\p{{L}}\p{{M}}\p{{N}}])?"
_ITEM = regex.compile(
    r"(?P<line>[^\S\n]*\n\s*)"
    r"""|(?<![\w"'])(?:"(?P<quoted>\w[^"\n]{0,80})"|['‘`](?P<quoted>\w[^'’`\n]{0,80})['’`](?!\w))"""
    r"|[“„«「『] ?(?P<quoted>\w[^“”»」』\n]{0,80}?) ?[“”»」』]"
    r"|(?:\([^()\n]*\) ?)?(?P<link>[:=：＝>→⇒|\t–—]|(?<=\s)-+(?=\s))"
    rf"|(?P<word>[{UNSPACED}]|{_WORD})"
    r"|(?P<stop>[.!?।۔؟][\"”’»)]*(?!\S)|[。！？]|(?<=\n)#)|(?P<break>[,;，、；،])"
)


class Item(NamedTuple):
    kind: str  # "label", "change" (a verb such as "reset"), or a group of _ITEM
    text: str
    start: int
    end: int


def items_from(text: str, label: Label) -> list[Item]:
    """The label, and the items after it."""
    return [_opening(text, label), *_items(text, label, label.end, label.end + REACH)]


def items_before(text: str, label: Label) -> list[Item]:
    """The items before the label, nearest first. A word that is only partly in reach is left out."""
    start = max(label.start - _NEARBY, 0)
    items = _items(text, label, start, label.start)[::-1]
    return [item for item in items if item.start > start or not text[start - 1 : start].strip()]


def until(items: list[Item], *kinds: str) -> list[Item]:
    """The items before the first one of these kinds."""
    return [*takewhile(lambda item: item.kind not in kinds, items)]


def _opening(text: str, label: Label) -> Item:
    """The label as an item. It is its own link in `--password X`, and where it ends in a Korean particle."""
    written = text[label.start : label.end]
    is_option = re.search(r"(?<!\S)--(?:\w+-)*$", text[max(label.start - 16, 0) : label.start])
    has_particle = is_hangul(written) and is_among("links", written[-1], label.languages)
    return Item("link" if is_option or has_particle else "label", written, label.start, label.end)


def _items(text: str, label: Label, start: int, end: int) -> list[Item]:
    """The first words and marks in a span. A line break that only wraps a sentence is left out."""
    nearby = WORD.findall(text[max(label.start - _NEARBY, 0) : label.end + _NEARBY])
    has_change = any(is_among("changes", word, label.languages) for word in nearby)
    items: list[Item] = []
    for match in islice(_ITEM.finditer(text, start, end), _MOST_ITEMS):
        group = match.lastgroup or ""
        following = text[match.end() : end].split(None, 1) if group == "line" else []
        # After "is", a sentence goes on, however short its line.
        is_open = following and items and items[-1].kind == "link" and items[-1].text.isalpha()
        if is_open and lines.breaks_in(match[0]) == 1:
            continue
        if not (following and lines.is_wrapped(text, *match.span(), following[0])):
            kind = _kind_of(match[0], label, has_change) if group == "word" else group
            items.append(Item(kind, match[group], *match.span(group)))
    return items


def _kind_of(word: str, label: Label, has_change: bool) -> str:
    if is_among("links", word, label.languages) or (has_change and is_among("into", word, label.languages)):
        return "link"
    if is_among("breaks", word, label.languages):
        return "break"
    is_change = is_among("changes", word, label.languages) and is_common(word, label.languages, end=None)
    return "change" if is_change else "word"
