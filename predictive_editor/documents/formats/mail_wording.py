"""The words of mail programs in every language, from the `mail` part of its file."""

from typing import NamedTuple

from predictive_editor.text.language_files import read_part


class MailWording(NamedTuple):
    sent_folders: tuple[str, ...] = ()
    drafts_folders: tuple[str, ...] = ()  # and those of mail that waits to be sent
    unwanted_folders: tuple[str, ...] = ()  # spam and trash
    from_labels: tuple[str, ...] = ()  # in a quoted header
    subject_labels: tuple[str, ...] = ()
    wrote: tuple[str, ...] = ()  # as in "On Monday, Ana wrote:"
    closings: tuple[str, ...] = ()  # patterns for lines such as "Best regards"
    greetings: tuple[str, ...] = ()  # patterns for what opens a mail, right before a given name or a title
    titles: tuple[str, ...] = ()  # patterns for what stands before a family name, without its dot
    roles: tuple[str, ...] = ()  # patterns for words in the name or address of a sender that is no person
    on_behalf: tuple[str, ...] = ()  # what stands between a mailing list and the author in a quoted header


# A mailbox does not say which language it is in, so each field holds the entries of them all.
MAIL_WORDING = MailWording(
    *(sum(field, ()) for field in zip(*read_part("mail", MailWording).values(), strict=True))
)
