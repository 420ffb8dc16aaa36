"""A mailbox (RFC 4155), or one message of one: what its owner sent, and never Spam, Trash or Drafts.

The owner is the address found in most messages' From, To, Cc and Delivered-To, and is never a mailing list.
The sender of a message that is labelled Sent counts too, and so do those of a Sent mailbox beside this one.
"""

import plistlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from email.message import Message
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple
from xml.parsers.expat import ExpatError

from predictive_editor.documents.encoding import NotText
from predictive_editor.documents.formats.mail import addresses, as_sent, header, parse, prose_from_message
from predictive_editor.documents.formats.mail_folders import (
    DRAFTS,
    SENT,
    UNWANTED,
    account_folder,
    has_unwanted_flag,
    holder_names,
    is_sent,
    mailbox_names,
    mailboxes_of,
)
from predictive_editor.documents.kinds import HEAD_BYTES, MAILBOX_START, Prose
from predictive_editor.documents.unreadable import Refused

# Deleted messages stay in the file until it is compacted. These bits mark them.
_DELETED_BITS = {"x-mozilla-status": 0x8, "x-mozilla-status2": 0x200000, "x-evolution": 0x2}
_APPLE_UNWANTED_BITS = 1 << 1 | 1 << 6 | 1 << 24  # deleted, draft, junk (jwz.org/blog/2005/07/emlx-flags)
_MARKED = "it is marked as spam, deleted, unsent or automatic"

_DATED_SEPARATOR = re.compile(rb"From \S+ +\w{3},? .*\d\d:\d\d")
_END_OF_HEADERS = re.compile(rb"\n\r?\n")
_SAMPLE = 100  # messages of each mailbox in an account, which tell its owner's addresses
_LONGEST_HEAD = 1 << 16  # bytes


class _Summary(NamedTuple):
    sender: str
    recipients: frozenset[str]
    delivered_to: frozenset[str]
    lists: frozenset[str]  # the addresses of the mailing lists that passed it on
    is_from_a_list: bool
    is_labelled_sent: bool
    is_unwanted: bool


class _Owner(NamedTuple):
    """Whose an account is."""

    addresses: frozenset[str] = frozenset()
    has_sent_mail: bool = False  # in this account


def read(file: BinaryIO) -> Prose:
    path, file = Path(file.name), as_sent(file)
    _refuse_unwanted(names := mailbox_names(path))
    summaries = _summaries(_messages(file), is_in_sent=bool(names & SENT))
    if not summaries:
        raise Refused("it has no mail headers")
    mail, owner = list(summaries.values()), _Owner() if names & SENT else _owner_of(account_folder(path))
    known = owner.addresses if owner.has_sent_mail else frozenset()
    senders = {summary.sender for summary in mail} - {""}
    is_to_owner = _is_most([bool(known & summary.recipients) for summary in mail])
    owners = {summary.sender for summary in mail if summary.is_labelled_sent}
    if names & SENT:
        owners |= _senders_of_sent_mail(mail)
    elif is_to_owner:
        owners |= known
    elif (likeliest := _likeliest_owner(mail)) in senders:
        owners |= {likeliest, *known}
    owners &= senders
    chosen = {number for number, summary in summaries.items() if summary.sender in owners}
    is_delivered = _is_most([bool(summary.delivered_to) and not summary.is_from_a_list for summary in mail])
    if not chosen and owner.has_sent_mail and (is_to_owner or is_delivered or "inbox" in names):
        raise Refused("it holds only mail that was received; what was sent is in a mailbox beside it")
    wanted = {number for number in chosen or summaries if not summaries[number].is_unwanted}
    if not wanted:
        raise Refused("all that could be learned from it is spam, deleted, unsent or automatic")
    bodies: dict[str | int, str] = {}  # by message id: exports hold a message once for each of its labels
    file.seek(0)
    for number, data in enumerate(_messages(file)):
        if number in wanted:
            # One damaged message must not cost the others.
            with suppress(NotText, ValueError, LookupError, RecursionError):
                message = parse(data)
                bodies.setdefault(header(message, "message-id") or number, prose_from_message(message))
    note = _note(len(bodies), len(summaries), owners)
    return Prose("\n\n".join(filter(None, bodies.values())), note)


def read_message(file: BinaryIO) -> str:
    return _single(Path(file.name), parse(as_sent(file).read()))


def read_apple_message(file: BinaryIO) -> str:
    """Apple Mail's .emlx: the message's length on a line, the message, and a list of properties."""
    message = parse(file.read(int(file.readline(20))))
    with suppress(ValueError, ExpatError, AttributeError, TypeError):  # without the list, it has no flags
        if plistlib.loads(file.read().strip()).get("flags", 0) & _APPLE_UNWANTED_BITS:
            raise Refused(_MARKED)
    return _single(Path(file.name), message)


def _single(path: Path, message: Message) -> str:
    if not message.keys():
        raise Refused("it has no mail headers")
    _refuse_unwanted(names := holder_names(path))
    if (summary := _summary(message, is_in_sent=bool(names & SENT))).is_unwanted or has_unwanted_flag(path):
        raise Refused(_MARKED)
    known = _owner_of(account_folder(path)).addresses if names and not names & SENT else frozenset()
    was_delivered = known & summary.recipients or summary.delivered_to or "inbox" in names
    if known and summary.sender not in known and was_delivered:
        raise Refused("it was received, and only what the account's owner sent is learned")
    return prose_from_message(message)


def _refuse_unwanted(names: set[str]) -> None:
    if names & UNWANTED:
        raise Refused("it is in a Spam or Trash mailbox, and those are never learned")
    if names & DRAFTS:
        raise Refused("it is in a Drafts mailbox, and unsent mail is not learned")


def _is_most(answers: list[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def _note(learned: int, total: int, senders: set[str]) -> str:
    share = f"{learned:,} of {total:,} message{'s' * (total != 1)}"
    if senders:
        return f"learned only what {' or '.join(sorted(senders)[:3])} sent: {share}"
    return f"learned whole, as its owner sent nothing: {share}"


def _messages(file: BinaryIO) -> Iterator[bytes]:
    """The standard mailbox module opens the file for writing, and splits at any line that starts "From "."""
    lines: list[bytes] = []
    for line in file:
        if line.startswith(b"From "):
            place = file.tell()
            ahead = file.read(4096)
            file.seek(place)
            if _DATED_SEPARATOR.match(line) or MAILBOX_START.match(line + ahead):
                yield b"".join(lines).lstrip()
                lines = []
                continue
        lines.append(line[1:] if line.startswith(b">From ") else line)
    yield b"".join(lines).lstrip()


def _summaries(messages: Iterable[bytes], is_in_sent: bool) -> dict[int, _Summary]:
    heads = (parse(_END_OF_HEADERS.split(data, maxsplit=1)[0]) for data in messages)
    return {number: _summary(head, is_in_sent) for number, head in enumerate(heads) if head.keys()}


def _summary(head: Message, is_in_sent: bool) -> _Summary:
    def mailboxes(*names: str) -> list[str]:
        return [re.sub(r"\+[^@]*", "", address) for address in addresses(head, *names)]  # ann+news@ is ann@

    labels = header(head, "x-gmail-labels", "x-folder", "x-label").split(",")
    labels += header(head, "x-mozilla-keys", "x-keywords").replace(",", " ").split()
    names = {re.split(r"[/\\]", label.strip(' "'))[-1].casefold() for label in labels}
    # A mail program may leave a draft's headers on the message that it sends.
    is_unsent = bool(names & DRAFTS) or (
        _has_draft_headers(head) and not is_in_sent and "received" not in head
    )
    return _Summary(
        sender="".join(mailboxes("from")[-1:]),
        recipients=frozenset(mailboxes("to", "cc", "delivered-to")),
        delivered_to=frozenset(mailboxes("delivered-to") or (mailboxes("to") if "received" in head else ())),
        lists=frozenset(mailboxes("list-post", "x-beenthere", "x-mailing-list")),
        is_from_a_list=bool(
            header(head, "list-id", "list-post", "mailing-list", "x-beenthere", "x-mailing-list")
        ),
        is_labelled_sent=bool(names & SENT),
        is_unwanted=bool(names & UNWANTED or (is_unsent and not names & SENT))
        or _is_flagged(head)
        or _is_automatic(head),
    )


def _has_draft_headers(head: Message) -> bool:
    return (
        "x-mozilla-draft-info" in head
        or header(head, "x-unsent") == "1"  # Outlook
        or header(head, "x-uniform-type-identifier") == "com.apple.mail-draft"
        or "T" in header(head, "x-status")  # IMAP's draft flag
    )


def _is_automatic(head: Message) -> bool:
    """Whether a program wrote it, as an out-of-office reply (RFC 3834) or a receipt (RFC 6522)."""
    return (
        header(head, "auto-submitted").lower().startswith("auto")
        or header(head, "precedence").lower() == "auto_reply"
        or "x-autoreply" in head
        or head.get_content_type() == "multipart/report"
    )


def _is_flagged(head: Message) -> bool:
    """Whether a status header marks it as spam or deleted."""
    for name, bit in _DELETED_BITS.items():
        with suppress(ValueError):
            if int(header(head, name).rpartition("-")[2], 16) & bit:
                return True
    verdicts = (header(head, name).lower() for name in ("x-spam-flag", "x-spam-status", "x-spam"))
    return "D" in header(head, "status", "x-status") or any(v.startswith(("yes", "true")) for v in verdicts)


def _likeliest_owner(summaries: list[_Summary]) -> str:
    """The address found in most messages. A list's archive has none, and gives ""."""
    found = Counter(address for summary in summaries for address in {summary.sender, *summary.recipients})
    sent = Counter(summary.sender for summary in summaries if not summary.is_unwanted)
    delivered = Counter(address for summary in summaries for address in summary.delivered_to)
    lists = {address for summary in summaries for address in summary.lists}
    del found[""]

    def rank(address: str) -> tuple[int, int, bool, int, str]:
        is_like_a_list = address in lists or (len(sent) > 1 and not sent[address])
        return found[address], delivered[address], is_like_a_list, sent[address], address

    if any(summary.recipients for summary in summaries):  # archives on the web leave them out
        top = max(found, key=rank)
        if top not in lists and found[top] >= min(2, len(summaries)):
            return top
    return ""


def _senders_of_sent_mail(summaries: list[_Summary]) -> set[str]:
    """All its senders, but for those who only answer its owner: replies may be filed with what was sent."""
    owner = _likeliest_owner(summaries)
    senders = Counter(summary.sender for summary in summaries)
    owner = owner if owner in senders else max(senders, key=senders.__getitem__, default="")
    return {owner, *(summary.sender for summary in summaries if owner not in summary.recipients)} - {""}


def _owner_of(account: Path) -> _Owner:
    mailboxes = []
    with suppress(OSError):
        mailboxes = [(path, path.stat().st_mtime_ns) for path in mailboxes_of(account) if path.exists()]
    return _owner_among(tuple(mailboxes))


@lru_cache(maxsize=16)
def _owner_among(mailboxes: tuple[tuple[Path, int], ...]) -> _Owner:
    """The senders of the mailboxes named Sent or, failing those, the address found in most of all the mail.

    Each mailbox comes with the time of its last change, so that the cache does not outlive it.
    """
    paths = [path for path, _ in mailboxes]
    sent = list(filter(is_sent, paths))
    if senders := {sender for path in sent for sender in _senders_of_sent_mail(_sample(path))}:
        return _Owner(frozenset(senders), has_sent_mail=True)
    mail = [summary for path in paths for summary in _sample(path)]
    owner = _likeliest_owner(mail)
    has_sent_mail = bool(sent) or (bool(owner) and any(summary.sender == owner for summary in mail))
    return _Owner(frozenset({owner} - {""}), has_sent_mail)


def _sample(mailbox: Path) -> list[_Summary]:
    """The first messages of a mailbox, or none if it is some other file."""
    heads: list[bytes] = []
    with suppress(OSError, NotText):
        if (whole := mailbox / "mbox" if mailbox.is_dir() else mailbox).is_file():
            with whole.open("rb") as file:
                if mailbox.suffix or is_sent(mailbox) or MAILBOX_START.match(file.read(HEAD_BYTES)):
                    file.seek(0)
                    heads += (data[:_LONGEST_HEAD] for data in islice(_messages(as_sent(file)), _SAMPLE))
        for single in filter(Path.is_file, islice(mailbox.rglob("*.emlx"), _SAMPLE)):
            with single.open("rb") as file:
                heads.append(file.read(_LONGEST_HEAD).partition(b"\n")[2])
        for single in filter(Path.is_file, islice(mailbox.glob("*.[eE][mM][lL]"), _SAMPLE)):
            with single.open("rb") as file:
                heads.append(as_sent(file).read(_LONGEST_HEAD))
    return list(_summaries(heads, is_sent(mailbox)).values())
