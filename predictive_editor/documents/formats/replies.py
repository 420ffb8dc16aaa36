"""Telling what a mail's sender wrote from what they quote, forward, or have added to every message.

Quotations are known by their shape, so in any language. In doubt, a line is the sender's and stays.
"""

import re
from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from predictive_editor.documents.formats.answers import without_asked_passwords
from predictive_editor.documents.formats.mail_wording import MAIL_WORDING
from predictive_editor.documents.formats.paragraphs import single_blank_lines

ADDRESS = re.compile(r"(?<![\w.+=-])[\w.+=-]+(?:'[\w.+=-]+)?@[\w-]+(?:\.[\w-]+)*")

_DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d|\d\d?[./-]\d\d?[./-]\d\d)(?!\d)")
_TIME = re.compile(r"(?<![\d.])\d\d?(?::|\.| ?h ?|[时時시] ?)\d\d(?!\d|\.\d\d\d)")
FIELD = re.compile(r"\*?([^\W\d][^:：.,!?*]{0,24}?)\s?\*?[:：]\*?(?!//)\s*(.*)")
_LONGEST_LINE = 300  # of an attribution, a closing or a marker
_MOST_HEADER_LINES = 30

FROM_LABEL = re.compile("|".join(map(re.escape, MAIL_WORDING.from_labels)), re.I)
SUBJECT_LABEL = re.compile("|".join(map(re.escape, MAIL_WORDING.subject_labels)), re.I)
WROTE = re.compile("|".join(map(re.escape, MAIL_WORDING.wrote)))
_RULE = re.compile(r"[-_=—]{5,}|[-—]{2,}[^-—].{0,60}[-—]{2,}")
_FORWARD_MARKER = re.compile(
    r"Begin forwarded message:|-{2,} ?(?:(?:Original|Forwarded|Reply) message|Forwarded by .*"
    r"|(?:Ursprüngliche|Weitergeleitete) Nachricht|Message d'origine|Mensaje original|原始邮件) ?-{2,}",
    re.I,
)
_LIST_FOOTER = re.compile(  # what stands right below its rule
    r"(?=(?s:.*)(?:@|://))\s*(?:\S+ mailing list\b|(?:.*mailing list.*\n(?:.*\n)?)?\S*/listinfo/"
    r"|To unsubscribe\b|You received this message because)"
)
_DEVICE_NOTE = re.compile(
    "(?:Sent(?= from| with| via| using)|Get(?= Outlook)|Von meine|Gesendet|Envoyé|Enviado|Inviato"
    "|Verzonden|Verstuurd|Skickat|Wysłane|Отправлено|发自|從我的|나의|(?=iP.*から送信))"
    r"[^,.!?]{0,30}(?:iPhone|iPad|Android|Galaxy|Samsung|BlackBerry|Outlook for|Yahoo Mail|Proton ?Mail"
    r"|Mail for Windows|(?<=from )Outlook|(?<=from my )(?:mobile|smart)?phone)"
    r"(?: ?(?:[A-Z0-9]\w*+|iOS|for|on|gesendet|smartphone|device|secure email"
    r"|から送信|에서 보냄|傳送))*\.?(?: ?<.*>)?"
)
CLOSING = re.compile(f"(?:{'|'.join(MAIL_WORDING.closings)})[,.!]?", re.I)
_POSTSCRIPT = re.compile(r"P\.? ?(?:P\.? ?)?[SD]\b")
_FINISHED = re.compile(r"(?<!\bLtd)(?<!\bInc)(?<!\bCo)(?<!\bCorp)(?<!\.\w)[.!?…。！？]$")
_FIRST_PERSON = re.compile(r"(?<![\w@.<-])(?:I|my|[Ii]ch)(?![\w@-]|\.[\w ])")
# A legal notice speaks of the message itself, to a stranger who got it by mistake.
_NOTICE_SIGNS = [
    re.compile(r"\b(?:this|diese)\s(?:e-?mail|message|communication|transmission|nachricht)", re.I),
    re.compile(r"\b(?:confidential|privileged|vertraulich)", re.I),
    re.compile(
        r"\b(?:not\s(?:the|an)\s(?:intended|named|addressee)|individual\sor\sentity|irrtümlich\serhalten"
        r"|if\syou\s(?:have\s)?received?\s[^.]{0,60}(?:in\serror|by\smistake)"
        r"|(?:only|solely|exclusively)\s[^.]{0,40}(?:addressee|recipient|addressed))",
        re.I,
    ),
]
_SENTENCE_START = re.compile(r"(?<=[.!?]\s)")
_LIST_ITEM = re.compile(r"\s*(?:[-*•–+]|\d\d?[.)])\s")
_COMPARISON = re.compile(r">[\d=$€£]")  # as in ">50 people"
# The words in lower case that a name, a title or an address may have
PARTICLE = re.compile("of|and|for|at|the|van|von|de[lrns]?|d[aiou]|la|und|für|et|[ye]")


class Envelope(NamedTuple):
    """What the message's own headers say. The header of a message that it answers repeats some of it."""

    addresses: Collection[str] = ()
    subject: str = ""


def own_words(body: str, envelope: Envelope) -> str:
    lines = [
        line if line == "-- " else line.strip(" \xa0") if line.strip() else "" for line in body.split("\n")
    ]
    passages = _between_quotations(lines, envelope)
    own = {line for passage in passages for line in passage}
    quoted = [envelope.subject, *(line for line in lines if line not in own)]
    text = single_blank_lines("\n\n".join("\n".join(_without_signature(each)) for each in passages))
    text = "\n\n".join(filter(None, map(_without_notice, text.split("\n\n"))))
    return without_asked_passwords(text, quoted)


def _without_notice(paragraph: str) -> str:
    """The sentences of a paragraph that come before a legal notice, if it has one."""
    if not all(sign.search(paragraph) for sign in _NOTICE_SIGNS):
        return paragraph
    sentences = _SENTENCE_START.split(paragraph)
    own = "".join(takewhile(lambda each: not any(sign.search(each) for sign in _NOTICE_SIGNS), sentences))
    return paragraph if _FIRST_PERSON.search(paragraph, len(own)) else own.rstrip()


def _is_marked(lines: list[str], at: int) -> bool:
    if _COMPARISON.match(lines[at]):  # unless it stands in a quotation
        return sum(line.startswith(">") for line in lines[max(at - 1, 0) : at + 2]) > 1
    return lines[at].lstrip().startswith(">")


def _between_quotations(lines: list[str], envelope: Envelope) -> list[list[str]]:
    """Text after a quotation marked with ">" is the sender's again; an unmarked one runs to the end."""
    passages: list[list[str]] = [[]]
    at, is_announced = 0, False
    while at < len(lines):
        line, kept, step = lines[at], passages[-1], 1
        if _is_marked(lines, at):
            if not is_announced:
                _drop_attribution(kept, above_marks=True)
            passages += [[]] if kept else []
            is_announced = False
        elif size := _quoted_header_size(lines, at, envelope) or bool(_FORWARD_MARKER.fullmatch(line)):
            while kept and (not kept[-1] or _RULE.fullmatch(kept[-1])):
                kept.pop()
            step, is_announced = size, True
        elif is_announced and line:
            break
        elif len(line) > _LONGEST_LINE or not _DEVICE_NOTE.fullmatch(line):
            kept.append(line)
            is_announced = is_announced or (bool(line) and _drop_attribution(kept, above_marks=False))
        at += step
    return passages


def _quoted_header_size(lines: list[str], start: int, envelope: Envelope) -> int:
    """How many lines from `start` are the `Label: value` lines of a quoted message; 0 if they are not."""
    labels: list[str] = []
    values: list[str] = []
    size = 0
    for at in range(start, min(start + _MOST_HEADER_LINES, len(lines))):
        line = lines[at]
        if field := FIELD.match(line):
            labels.append(field[1])
            values.append(field[2])
            size = at - start + 1
        elif labels and at == start + size and _is_wrapped_value(values[-1], *lines[at : at + 2]):
            values[-1] += line
            size += 1
        elif line or not labels:
            break
    dates = [value for value in values if _DATE.search(value)]
    if len(labels) < 2 or not dates:
        return 0
    senders = {address.lower() for address in ADDRESS.findall(values[0])}
    has_subject = any(map(SUBJECT_LABEL.fullmatch, labels)) or any(
        len(value) > 3 and envelope.subject.endswith(f": {value}") for value in values
    )
    if FROM_LABEL.fullmatch(labels[0]):  # with neither, it may be a journey's "From", "To" and "Date"
        return size if senders or has_subject else 0
    # An invitation's "Contact", "When" and "Where" has an address and a date too.
    with_address = sum(bool(ADDRESS.search(value)) for value in values)
    is_between_people = (senders and with_address > 1) or (
        len(labels) > 3 and (senders.intersection(envelope.addresses) or (with_address and has_subject))
    )
    return size if len(labels) > 2 and any(map(_TIME.search, dates)) and is_between_people else 0


def _is_wrapped_value(value: str, line: str, following: str = "") -> bool:
    return line[:1] not in ("", ">") and bool(not value or "@" in line or FIELD.match(following))


def _drop_attribution(kept: list[str], above_marks: bool) -> bool:
    """Drops a last line such as "On 1 June 2026 at 9:12, Ann <ann@example.org> wrote:", wrapped or not."""
    while above_marks and kept and not kept[-1]:
        kept.pop()
    if not kept or len(kept[-1]) > _LONGEST_LINE or not kept[-1].endswith((":", "：")):
        return False
    size = 1
    for longer, line in enumerate(reversed(kept[-3:]), 1):
        if not line or len(line) > _LONGEST_LINE or _FINISHED.search(line):
            break
        if _DATE.search(line) and (longer == 1 or _TIME.search(" ".join(kept[-longer:]))):
            size = longer
            break
    if is_attribution := _is_attribution(" ".join(kept[-size:]), above_marks):
        del kept[-size:]
    return is_attribution


def _is_attribution(text: str, above_marks: bool) -> bool:
    verb, has_date, has_address = WROTE.search(text), _DATE.search(text), ADDRESS.search(text)
    has_time, has_sender = has_date and _TIME.search(text), has_address and "<" in text
    # A mail program's line never says "I", and comes to the date or the name at once.
    opening = re.split(r"\d", text[: verb.start() if verb else None])[0].split()
    if _FIRST_PERSON.search(text) or (not has_address and sum(map(str.islower, opening)) > 2):
        return False
    if (has_time and text.endswith((">:", ">："))) or (verb and has_date and has_sender):
        return True
    if has_time and verb and (above_marks or has_address or _has_name_at(verb)):
        return True
    if not above_marks:  # all that follows would be dropped, so weaker signs will not do
        return False
    if verb:
        return bool(has_date or has_address) or all(
            word[0].isupper() for word in text[: verb.start()].split()
        )
    return bool(has_sender or (has_time and (has_address or text[0].isdigit() or text.split()[-1].istitle())))


def _has_name_at(verb: re.Match[str]) -> bool:
    """Unlike in "the council wrote:" or "Carol wrote this agenda:"."""
    before, after = verb.string[: verb.start()].split(), verb.string[verb.end() :].split()
    return not any(word.isalpha() and word.islower() for word in before[-1:]) and not any(
        len(word) > 3 and word.isalpha() and word.islower() for word in (each.strip(":") for each in after)
    )


def _without_signature(lines: list[str]) -> list[str]:
    """The closing and the name are typed, and worth learning. Titles and addresses below them are not."""
    last_sentence = max((at for at, line in enumerate(lines) if _is_sentence(line)), default=-1)
    for at, line in enumerate(lines):
        is_rule = line == "--" or _RULE.fullmatch(line)
        is_footer = is_rule and len(lines) - at < 10 and _LIST_FOOTER.match("\n".join(lines[at + 1 :]))
        if (
            line in ("-- ", "-----BEGIN PGP SIGNATURE-----")
            or is_footer
            or (line == "--" and at > last_sentence and _is_detail(next(filter(None, lines[at + 1 :]), "")))
        ):
            postscript = next(
                (to for to in range(at, len(lines)) if _POSTSCRIPT.match(lines[to])), len(lines)
            )
            return [*_without_contact_details(lines[:at]), "", *lines[postscript:]]
    return _without_contact_details(["" if line == "--" else line for line in lines])


def _without_contact_details(lines: list[str]) -> list[str]:
    written = [number for number, line in enumerate(lines) if line]
    for place in reversed(range(len(written))):
        line = lines[written[place]]
        if len(line) < _LONGEST_LINE and CLOSING.fullmatch(line):
            below = written[place + 1 :]
            if not below or lines[below[0]].endswith(":") or not _is_detail(lines[below[0]]):
                break
            details = {number for number in below[1:] if _is_detail(lines[number])}
            return [line for number, line in enumerate(lines) if number not in details]
        if _is_sentence(line):
            break
    return lines


def _is_detail(line: str) -> bool:
    """Whether it can only be a name, a title or an address: no list's item, and no word without a capital."""
    words = (word for word in line.replace(",", " ").replace("，", " ").split() if word.isalpha())
    return not _LIST_ITEM.match(line) and all(
        word != word.lower() or PARTICLE.fullmatch(word) for word in words
    )


def _is_sentence(line: str) -> bool:
    """Unlike a name, a title or an address, it has a full stop, or a run of words in lower case."""
    cases = "".join("a" if word.strip(",'").isalpha() and word.islower() else " " for word in line.split())
    return bool(_FINISHED.search(line) or _POSTSCRIPT.match(line)) or "aaa" in cases or cases[1:] == "aa"
