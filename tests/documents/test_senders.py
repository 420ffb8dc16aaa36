"""Who wrote a quoted mail, and where a greeting names them."""

import pytest

from predictive_editor.documents.formats.senders import greeted_part, recipient, sender_of, sender_of_quoted

EARLIER = "On 3 May 2025, Tom Lee <tom@example.org> wrote:"
GMAIL = "On Mon, Mar 3, 2025 at 10:12\u202fAM"


def spelt(name):
    return "|".join(name) if name else None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("On Mon, Mar 3, 2025 at 10:12 AM Priyanka Rao <p@example.org> wrote:", "Priyanka|Rao"),
        ("On Mon, 3 Mar 2025 at 10:12, Priyanka Rao <\np@example.org> wrote:", "Priyanka|Rao"),
        ("On Mon, Mar 3, 2025 at 10:12 AM Priyanka Rao <p@example.org>\r\nwrote:\r\n", "Priyanka|Rao"),
        ('On 3/3/25 10:12 AM, "Rao, Priyanka" <priyanka.rao@example.org> wrote:', "Priyanka|Rao"),
        ("> On 3 May 2025, at 10:12, Priyanka Rao <p@example.org> wrote:\n>\n> Yes", "Priyanka|Rao"),
        ("On Monday, Priyanka wrote:", "Priyanka|"),
        ("Am 03.03.25 um 10:12 schrieb Jürgen Müller:", "Jürgen|Müller"),
        ("Jürgen Müller <j@example.org> schrieb am Mo., 3. März 2025, 10:12:", "Jürgen|Müller"),
        ("Le 3 mars 2025 à 10:12, MARTIN Élodie <e@example.org> a écrit :", "Élodie|Martin"),
        ("El lun, 3 mar 2025 a las 10:12, José García (<j@example.org>) escribió:", "José|García"),
        ("Op ma 3 mrt 2025 om 10:12 schreef Jan van Dijk <j@example.org>:", "Jan|van Dijk"),
        ("пн, 3 мар. 2025 г. в 10:12, Иван Петров <i@example.org>:", "Иван|Петров"),
        ("-----Original Message-----\nFrom: Rao, Priyanka [mailto:p@example.org]", "Priyanka|Rao"),
        ("*From:* PRIYANKA RAO\nSent: Monday\nTo: Tom\nSubject: Plans", "Priyanka|Rao"),
        ("From: Dr. P. Rao\nSent: 3 March 2025", "|Rao"),
        ("From: priyanka.rao@example.org", "Priyanka|Rao"),
        ("From: info@example.org\n\nIt has shipped.\n\nThanks,\nPriyanka\nSales", "Priyanka|"),
        (f"> Hi Tom,\n> Yes.\n>\n> Best,\n> Priyanka\n>\n> {EARLIER}\n>> Well?", "Priyanka|"),
        (f"{GMAIL} <list@example.org> wrote:", None),
        (f"{GMAIL} no.reply@example.org wrote:\n> Hi\n> {EARLIER}", None),
        (f"{GMAIL} Example Bank <post@example.org> wrote:", None),
        (f"{GMAIL} Acme <info@example.org> wrote:\n\n> Done.\n> Thanks,\n> Priyanka", "Priyanka|"),
        ("From: Acme <noreply@example.org>\n\nDone.\n\nThanks,\nThe Acme Team", None),
        (f"{GMAIL} 'Priyanka Rao' via Dev List <dev@example.org> wrote:", "Priyanka|Rao"),
        (f"{GMAIL} Priyanka Rao | Acme <p@example.org> wrote:", "Priyanka|Rao"),
        (f"{GMAIL} Priyanka Rao, PhD <p@example.org> wrote:", "Priyanka|Rao"),
        (f"{GMAIL} Rao, Priyanka K. (Finance) <p@example.org> wrote:", "Priyanka|Rao"),
        (f"{GMAIL} प्रियंका राव <p@example.org> wrote:", "प्रियंका|राव"),
        ("On Tue, 4 Mar 2025, 09:12 Priyanka Rao, <p@example.org> wrote:", "Priyanka|Rao"),
        ("On Monday morning Priyanka wrote:", "Priyanka|"),
        ("Am 03.03.25 um 10:12 schrieb Müller, Jürgen:", "Jürgen|Müller"),
        ("From: Priyanka from Acme <p@example.org>", "Priyanka|"),
        ("From: dev <dev-bounces@example.org> On Behalf Of Priyanka Rao", "Priyanka|Rao"),
        ("> ________\n> From: Priyanka Rao <p@example.org>", "Priyanka|Rao"),
        ("From: London\nTo: Paris", None),
        ("as she wrote:\nnothing", None),
        ("See you.\n\nBest,\nTom", None),  # the writer's own signature
        pytest.param("> " * 5000, None, id="nested"),
    ],
)
def test_the_sender_of_a_quoted_mail(text, name):
    assert spelt(sender_of_quoted(f"\n\n{text}")) == name


@pytest.mark.parametrize(
    ("message", "name"),
    [
        ("Date: Monday\nFrom: Priyanka Rao <p@example.org>\n\nHi", "Priyanka|Rao"),
        (f"Hi Tom,\n\nYes.\n\nPriyanka\n\n{EARLIER}\n> Well?", "Priyanka|"),
        (f"Yes, I can.\n{EARLIER}\n> Well?", None),
        ("> Can you come?\n> Priyanka", "Priyanka|"),
        ("Can you come?\nThanks", None),
    ],
)
def test_a_message_is_not_from_those_whom_it_quotes(message, name):
    assert spelt(sender_of(message)) == name


def test_a_draft_is_for_its_first_recipient():
    headers = "From: Tom Lee <t@example.org>\nTo: Priyanka Rao <p@example.org>, Ana <a@example.org>\n"
    assert spelt(recipient(headers)) == "Priyanka|Rao"


@pytest.mark.parametrize(
    ("before", "part"),
    [
        ("Hi ", "given"),
        ("> Well?\n\ngood morning ", "given"),
        ("Good morning, ", "given"),
        ("Dear Ms. ", "family"),
        ("Sehr geehrte Frau Dr. ", "family"),
        ("Sehr geehrte ", ""),
        ("Hi", ""),
        ("I think ", ""),
        ("Miss ", ""),
        ("It was my\ndear ", ""),
    ],
)
def test_the_part_of_a_name_that_a_greeting_calls_for(before, part):
    assert greeted_part(before) == part
