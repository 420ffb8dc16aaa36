"""Whom a reply is for: the sender of the mail that it quotes, and the places where a greeting names them."""

import re
from email.utils import parseaddr
from itertools import dropwhile, takewhile
from typing import NamedTuple

import regex

from predictive_editor.documents.formats.mail_wording import MAIL_WORDING
from predictive_editor.documents.formats.replies import (
    ADDRESS,
    CLOSING,
    FIELD,
    FROM_LABEL,
    PARTICLE,
    SUBJECT_LABEL,
    WROTE,
)
from predictive_editor.text.secrets.spelling import may_be_password

_LONGEST_LINE = 300  # of an attribution or a header
_HEADER_LINES = 6  # that are looked at below a "From" line
_MOST_WORDS = 4  # of a name

_TITLES = "|".join(MAIL_WORDING.titles)
_GREETINGS = "|".join(MAIL_WORDING.greetings)
_TITLE = re.compile(rf"(?:{_TITLES})\.?", re.I)
_GREETING = re.compile(rf"\s*¡?(?:{_GREETINGS})\s+", re.I)
_UP_TO_TITLE = re.compile(rf"{_GREETING.pattern}(?:{_TITLE.pattern}\s+)+", re.I)
_NAME_WORD = regex.compile(r"[\p{L}\p{M}]+(?:[-'’.][\p{L}\p{M}]+)*\.?")
_ROLE = re.compile(rf"(?<![^\W_])(?:{'|'.join(MAIL_WORDING.roles)})(?![^\W_])", re.I)
_ON_BEHALF = re.compile(rf"\b(?:{'|'.join(MAIL_WORDING.on_behalf)})\s", re.I)
# What follows a name: "via Dev List", "| Acme", ", PhD".
_AFFILIATION = regex.compile(
    rf"(?<=\p{{Lu}}[\p{{L}}\p{{M}}]*\p{{Ll}}'?)\s+(?:[-–—|/@]|(?!(?:{PARTICLE.pattern})\s)\p{{Ll}}+)\s[^\d,]+$"
    r"|(?<=\p{Ll} \p{Lu}\p{Ll}+), (?:\p{Lu}\p{Ll}?\.?){2,4}$"
)
_TIME = re.compile(r"\d:\d\d")
_QUOTES = re.compile(r"""["“”]|(?<!\w)'|'(?!\w)""")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\*")
_DOTTED_NAME = re.compile(r"([^\W\d_]{2,})[._]([^\W\d_]{2,})\d*@")
_ADDRESSED_TO = re.compile(r"^to:(.*)", re.I | re.M)


class Name(NamedTuple):
    given: str = ""
    family: str = ""


def greeted_part(before: str) -> str:
    """The field of `Name` that comes next after a line such as "Hi " or "Dear Ms "; "" after any other."""
    above, _, line = before[-_LONGEST_LINE:].rpartition("\n")
    if len(line) == _LONGEST_LINE or (above[-1:].isalpha() and line.islower()):  # it may be a wrapped one
        return ""
    return "family" if _UP_TO_TITLE.fullmatch(line) else "given" if _GREETING.fullmatch(line) else ""


def recipient(headers: str) -> Name | None:
    """The first person in the `To` header of a draft."""
    header = _ADDRESSED_TO.search(headers)
    return _in_header(header[1][:_LONGEST_LINE]) if header else None


def sender_of(message: str) -> Name | None:
    """Who wrote a message: by the header or attribution at its top, or else by its signature."""
    lines = [line.strip() for line in message.splitlines()]
    return _sender(_unquoted(lines) if message.lstrip().startswith(">") else lines)


def sender_of_quoted(text: str) -> Name | None:
    """Who wrote the first message that a text quotes."""
    lines = [line.strip() for line in text.splitlines()]
    for at, line in enumerate(lines):
        if line.startswith(">"):
            return _sender(_unquoted(lines[at:]))
        if (name := _announced(lines, at)) is not None:
            return name if any(name) else _signed_below(lines, at)
    return None


def opens_with_greeting(text: str) -> bool:
    """Whether it is a message of its own, as a mail is that was pasted without marks or headers."""
    return bool(_GREETING.match(text[:_LONGEST_LINE]))


def _sender(lines: list[str]) -> Name | None:
    own: list[str] = []
    for at, line in enumerate(lines):
        if (name := _announced(lines, at)) is not None:
            if not all(FIELD.match(each) or each.startswith(("-", "_")) for each in own):
                break  # it announces an earlier message
            if any(name):
                return name
        if line.startswith(">") or line == "--":
            break
        own += [line] * bool(line)
    return _signed(own)


def _signed_below(lines: list[str], at: int) -> Name | None:
    """Who signed the message that this line announces without a person's name."""
    below = [*dropwhile(lambda line: not line, lines[at + 1 :])]
    return _sender(_unquoted(below) if below and below[0].startswith(">") else lines[at:])


def _unquoted(lines: list[str]) -> list[str]:
    """The quotation that the lines start with, less one level of its marks."""
    return [line[1:].lstrip() for line in takewhile(lambda line: line[:1] in ("", ">"), lines)]


def _announced(lines: list[str], at: int) -> Name | None:
    """The name in this line, if it ends an attribution or is a "From" line. It is empty if no person's."""
    line = lines[at]
    if len(line) > _LONGEST_LINE or not (":" in line or "：" in line):
        return None
    if (field := FIELD.match(line)) and FROM_LABEL.fullmatch(field[1]):
        below = [*filter(None, map(FIELD.match, lines[at + 1 : at + _HEADER_LINES]))]
        is_dated = below and re.search(r"\d", below[0][2])
        is_mail = is_dated or ADDRESS.search(line) or any(SUBJECT_LABEL.fullmatch(each[1]) for each in below)
        return (_in_header(field[2]) or Name()) if is_mail else None  # or else it may be a journey's
    if not line.endswith((":", "：")):
        return None
    above = lines[at - 1] if at else ""
    is_wrapped = len(above) < _LONGEST_LINE and re.search(r"\d", above) and not re.search(r"\d:\d", line)
    return _in_attribution(f"{above} {line}" if is_wrapped and not above.endswith(".") else line)


def _in_attribution(line: str) -> Name | None:
    """The name stands right before the address, or else beside the verb."""
    line = _QUOTES.sub("", _ASIDE.sub(" ", line[:-1]))
    address, verb = ADDRESS.search(line), WROTE.search(line)
    if address and (verb or "<" in line):
        before = line[: address.start()].rstrip("<, ")
        if verb and verb.end() < len(before):
            before = before[verb.end() :]
        return _person(_ending(before, address[0]), address[0]) or Name()
    if not verb:
        return None
    after = line[verb.end() :]
    is_name = all(map(_is_name_word, _unaffiliated(after).replace(",", " ").split()))
    return (_in_header(after) if is_name else None) or _ending(line[: verb.start()])


def _ending(text: str, address: str = "") -> Name | None:
    """The name that ends a text. "AM" and "CET" before it belong to a time."""
    is_by_program = address or _TIME.search(text)  # or else "morning" in "On Monday morning" would be a "via"
    *earlier, last = (_unaffiliated(text) if is_by_program else text).split(",")
    words = [*takewhile(_is_name_word, reversed(last.split()))][::-1]
    if re.search(r"\d", last):
        is_shouted = all(map(str.isupper, words))
        words = [*dropwhile(lambda word: word.isupper() and (len(word) < 3 or not is_shouted), words)]
    family = earlier[-1].split()[-1] if earlier and earlier[-1].strip() else ""
    follows_time = _TIME.search(",".join(earlier))  # so it is no month or weekday
    is_family = family.istitle() and (follows_time or family.lower() in address.lower())
    is_inverted = is_family and len([word for word in words if "." not in word]) == 1
    return _named([*words, family] if is_inverted else words)


def _unaffiliated(shown: str) -> str:
    return _AFFILIATION.sub("", " ".join(shown.split()))


def _in_header(value: str) -> Name | None:
    value = _ON_BEHALF.split(value)[-1]
    shown = _ASIDE.sub(" ", re.split("[<;]", value)[0])
    shown = _unaffiliated(_QUOTES.sub("", parseaddr(value)[0] if ADDRESS.search(shown) else shown))
    family, comma, given = shown.partition(",")
    is_inverted = comma and len([word for word in family.split() if not PARTICLE.fullmatch(word)]) == 1
    words = (f"{given} {family}" if is_inverted else family).split()
    name = _named([word.title() for word in words] if shown.islower() else words)
    return _person(name, address[0]) if (address := ADDRESS.search(value)) else name


def _person(name: Name | None, address: str) -> Name | None:
    """The name shown, or else that in the address, unless the mailbox is a role's or the name a firm's."""
    mailbox, _, domain = address.lower().partition("@")
    if _ROLE.search(mailbox):
        return None
    if name:
        given = name.given.lower()
        return None if given in domain.split(".")[:-1] and given not in mailbox else name
    found = _DOTTED_NAME.match(address)
    return Name(found[1].title(), found[2].title()) if found else None


def _signed(lines: list[str]) -> Name | None:
    """The name below the last closing, or alone on the last line."""
    for at in reversed(range(1, len(lines))):
        if len(lines[at - 1]) < _LONGEST_LINE and CLOSING.fullmatch(lines[at - 1]):
            return _named(lines[at].split())
    last = lines[-1].lstrip("-–—~ ") if len(lines) > 1 else ""
    if last.endswith(".") or CLOSING.fullmatch(last[:_LONGEST_LINE]) or not (name := _named(last.split())):
        return None
    # A password is often sent on a line of its own, too.
    return None if any(may_be_password(word, ("en",)) for word in name) else name


def _is_name_word(word: str) -> bool:
    return bool(_NAME_WORD.fullmatch(word)) and (not word.islower() or bool(PARTICLE.fullmatch(word)))


def _named(words: list[str]) -> Name | None:
    words = [*dropwhile(lambda word: word.islower() or _TITLE.fullmatch(word), words)]
    if not 0 < len(words) <= _MOST_WORDS or not all(map(_is_name_word, words)):
        return None
    if any(_ROLE.fullmatch(word.rstrip(".")) for word in words):
        return None
    is_shouted = [word.isupper() and len(word) > 2 and "." not in word for word in words]
    if is_shouted[0] and not is_shouted[-1]:  # "MARTIN Élodie"
        words, is_shouted = words[::-1], is_shouted[::-1]
    words = [word.title() if shouts else word for word, shouts in zip(words, is_shouted, strict=True)]
    given = "" if "." in words[0] or len(words[0]) < 2 else words[0]
    start = next((at for at, word in enumerate(words) if word.islower()), len(words) - 1)  # "van Dijk"
    family = " ".join(words[start:]) if start and "." not in words[-1] else ""
    return Name(given, family) if given or family else None
