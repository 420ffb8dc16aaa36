"""The grammar of labels: a label, a separator or a linking word, and the value."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from predictive_editor.text.letters import is_unspaced
from predictive_editor.text.secrets import notations
from predictive_editor.text.secrets.dictionary import is_function_word, is_listed
from predictive_editor.text.secrets.items import Item, items_before, items_from, until
from predictive_editor.text.secrets.labels import (
    REACH,
    Label,
    Role,
    Span,
    ends_line,
    is_among,
    is_strange,
)

_ITEMS_TO_VALUE = 10  # as in "password for the printer on the second floor is now X"
_ITEMS_ASIDE = 5  # that are read before a password's label, and after its sentence


def values_of(text: str, label: Label) -> Iterator[Span]:
    """The spans of what the label announces. They may overlap."""
    if label.role is Role.COMMAND:
        yield from notations.options(text, label)
        return
    yield from notations.second_of_pair(text, label)
    if label.role is Role.ACCOUNT:
        return
    yield from notations.setting(text, label)
    items = items_from(text, label)
    is_password, is_compound = label.role is Role.PASSWORD, _is_compound(label, items)
    if is_password or not is_compound:
        yield from _strange_values(text, label, items)
    if is_password and not is_compound:
        yield from _linked_value(text, label, items)
        yield from _value_before(text, label)


def suspects_near(text: str, label: Label) -> Iterator[Span]:
    """Words of no dictionary near a label, with no link to it. They may as well be names or terms."""
    items = items_from(text, label) if label.role >= Role.KEY else []
    sentence = until(items, "stop", "line")
    near = _with_next_sentence(sentence, items) if label.role is Role.PASSWORD else sentence[:2]
    for item in near[1:]:
        if (item in sentence or ends_line(text, label, item.end)) and is_strange(item.text, text, label):
            yield item.start, item.end
    if label.role is Role.PASSWORD:
        yield from _suspects_before(text, label)


def _suspects_before(text: str, label: Label) -> Iterator[Span]:
    """As in "type X at the password prompt". In "X password", X only says which password is meant."""
    sentence = until(items_before(text, label), "line", "stop")
    for item in sentence[:-1] or sentence:  # its first word is the subject: "X changed the password"
        is_apart = bool(text[item.end : label.start].strip(" -_."))
        if is_apart and is_strange(item.text, text, label) and not is_listed(item.text, label.languages):
            yield item.start, item.end


def _strange_values(text: str, label: Label, items: list[Item]) -> Iterator[Span]:
    """Words of no dictionary right after a link: "the key is X", "password X", "...password. It is now X"."""
    sentence = until(items, "stop", "line")
    if label.role is Role.PASSWORD:
        near, leads = _with_next_sentence(sentence, items), {"link", "label", "change"}
    else:
        near, leads = sentence[:_ITEMS_TO_VALUE], {"link"}
    # What a link leads to may start the next line.
    near = near[:1] + [item for last, item in pairwise(near) if (last.kind, item.kind) != ("link", "line")]
    for previous, item in pairwise(near):
        if (previous.kind in leads or previous.text == "?") and is_strange(item.text, text, label):
            yield item.start, item.end


def _with_next_sentence(sentence: list[Item], items: list[Item]) -> list[Item]:
    """The first sentence of `items`, and the opening of the second."""
    near = [*sentence, *takewhile(lambda item: item.kind in ("stop", "line"), items[len(sentence) :])]
    return near + until(items[len(near) :], "stop", "line")[:_ITEMS_ASIDE]


def _linked_value(text: str, label: Label, items: list[Item]) -> Iterator[Span]:
    """What stands in a password's own place, even if it is a dictionary word."""
    for at, (previous, item) in enumerate(pairwise(items[: _ITEMS_TO_VALUE + 1]), 1):
        if item.kind in ("stop", "break") or (item.kind == "line" and previous.kind == "word"):
            return
        if item.kind == "quoted" and previous.kind != "word":
            yield item.start, item.end
            return
        if item.kind == "word" and previous.kind in ("link", "line"):
            yield from _passphrase(text, label, items[at:], must_fill_line=previous.kind == "line")
            return
        if item.kind == "word" and at == 1 and ends_line(text, label, item.end):  # "wifi password sunshine"
            yield from _passphrase(text, label, [item], must_fill_line=False)


def _passphrase(text: str, label: Label, items: list[Item], must_fill_line: bool) -> Iterator[Span]:
    """The first words of `items`, unless they read as prose: "purple monkey", but not "on the fridge"."""
    clause = until(items, "line", "stop", "break", "quoted", "change")
    words = [*takewhile(lambda item: item.text[0].isalnum() and not is_unspaced(item.text), clause)]
    is_prose = [item.kind == "link" or is_function_word(item.text, label.languages) for item in words]
    if not words or (len(words) > 1 and is_prose[0]):
        return
    fills_line = not text[words[-1].end : label.end + REACH].partition("\n")[0].strip(" \r.*`")
    if not must_fill_line or (fills_line and not any(is_prose)):
        yield words[0].start, words[0 if any(is_prose) else -1].end


def _value_before(text: str, label: Label) -> Iterator[Span]:
    """As in "X is the new password" and "use X as your password"."""
    clause = until(items_before(text, label), "line", "stop", "break")
    for following, item in pairwise(clause[:_ITEMS_ASIDE]):
        if following.kind == "link" and is_strange(item.text, text, label):
            yield item.start, item.end


def _is_compound(label: Label, items: list[Item]) -> bool:
    """Whether an English label only describes the word that "is" speaks of: "password managers are"."""
    subject = until(items, "link", "stop", "line", "break")
    words = [item.text for item in subject if item.kind == "word"]
    is_english = any(is_among(field, items[0].text, ("en",)) for field in ("passwords", "keys"))
    has_verb = any(is_among("links", item.text, ("en",)) for item in items[len(subject) :][:1])
    return is_english and has_verb and bool(words) and not is_function_word(words[0], label.languages)
