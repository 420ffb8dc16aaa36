"""Rows that draw on the text after the caret, and on a message being answered."""

import numpy as np
import pytest

from predictive_editor.prediction.mixture.incremental_context import IncrementalContext
from predictive_editor.prediction.mixture.rescoring.rescorer import Rescorer
from predictive_editor.text import page
from predictive_editor.text.tail import AFTER_LIMIT, following_text

BODY = "Hi Tom,\n\nCould you send the Brindlecove survey to the harbour master?\n\nThanks"
FILLER = "We walked on, and then we had lunch.\n"


def quoted(body=BODY, name="Priyanka Rao"):
    lines = "".join(f"> {line}\n" for line in body.split("\n"))
    return f"\n\nOn Mon, 3 Mar 2025 at 10:12, {name} <someone@example.org> wrote:\n{lines}"


OUTLOOK = f"\n\nFrom: Rao, Priyanka\nSent: Monday, March 3, 2025 10:12 AM\nTo: Tom\nSubject: Survey\n\n{BODY}"


def words(predictor, text, limit=5):
    before, after = text.split("|")
    return [row.word for row in predictor.suggest(before, limit, after)]


def context_at(predictor, text, answering="", rescore=None):
    before, after = text.split("|")
    context = IncrementalContext(predictor.mixture, rescore)
    context.turn_to(after, answering)
    context.move_to(before)
    return context


@pytest.mark.parametrize("syntax", ["plain", "mail", "markdown"])
@pytest.mark.parametrize("mail", [quoted(), OUTLOOK], ids=["marked", "outlook"])
def test_the_sender_leads_after_a_greeting(first_day, mail, syntax):
    predictor = first_day.in_syntax(syntax)
    for before in ("Hi ", "Hi Pri", "Dear p", "Hallo ", "Thanks again, Pri"):
        assert words(predictor, f"{before}|{mail}")[0] == "Priyanka"
    assert words(predictor, f"Dear Ms. |{mail}")[0] == "Rao"
    assert words(predictor, f"{mail}\n\nHi |")[0] == "Priyanka"
    assert "Priyanka" not in words(predictor, f"I think |{mail}")[:2]


@pytest.mark.parametrize("name", ["Will", "DeShawn", "Xiaoqing", "Zoë", "O'Neil", "Siobhán"])
def test_the_name_is_written_as_the_page_has_it(first_day, name):
    mail = quoted("We will see what they will do.", f"{name} Lee")
    for typed in ("", name[0], name[0].lower()):
        assert words(first_day, f"Hi {typed}|{mail}")[0] == name


def test_a_double_name_comes_in_two_steps(first_day):
    mail = quoted(name="Anne-Sophie Lee")
    first = first_day.suggest("Hi ", 1, mail)[0]
    assert (first.word, first.suffix, words(first_day, f"Hi Anne-|{mail}")[0]) == ("Anne", "-", "Sophie")


def test_a_draft_greets_its_recipient_and_not_its_writer(first_day):
    draft = "From: Tom Lee <t@example.org>\nTo: Priyanka Rao <p@example.org>\nSubject: Re: Survey\n\nHi |"
    assert words(first_day.in_syntax("mail"), draft)[0] == "Priyanka"


def test_a_message_being_answered_counts_as_quoted(first_day):
    replying = first_day.with_page(answering=f"{BODY},\nPriyanka")
    assert words(replying, "Hi |")[0] == "Priyanka"
    assert words(replying, "I have sent the Bri|")[0] == "Brindlecove"


def test_the_pages_words_and_pairs_lead(first_day):
    assert words(first_day, f"I have sent the Bri|{quoted()}")[0] == "Brindlecove"
    assert words(first_day, f"I gave it to the harbour |{quoted()}")[0] == "master"
    assert "master" not in words(first_day, "I gave it to the harbour |")[:1]


def test_the_page_tells_the_language_of_the_first_words(first_day):
    german = quoted("Ich habe gestern lange mit meiner Mutter über das Wetter gesprochen.")
    assert first_day.with_page(german).language("") == "de"


@pytest.mark.parametrize("rest", ["", " We like Brindlecove."])
def test_the_word_at_the_caret_is_not_offered_again(first_day, rest):
    assert "Brindlecove" not in words(first_day, f"We went to Bri| Brindlecove today.{rest}", 20)


def test_the_page_ends_at_its_limit(first_day):
    lines = AFTER_LIMIT // len(FILLER)
    assert "Brindlecove" in words(first_day, f"To Brindl|\n{FILLER * (lines - 2)}To Brindlecove.")
    assert "Brindlecove" not in words(first_day, f"To Brindl|\n{FILLER * (lines + 1)}To Brindlecove.")


@pytest.mark.parametrize("text", [FILLER * 900, "word " * 9000, "字" * 30_000], ids=["lines", "words", "han"])
def test_a_text_is_cut_once(text):
    cut = following_text(text)
    assert AFTER_LIMIT * 0.8 < len(cut) < AFTER_LIMIT
    assert following_text(cut) == cut


def test_more_unknown_words_than_there_is_room_for(first_day):
    many = "".join(map(chr, range(0x4E00, 0x4E00 + 19_000)))
    assert words(first_day.in_languages(["en"]), f"{many[::-1]} Thank |\n{many}")


@pytest.mark.parametrize("before", ["", "Hi ", "I gave it to the harbour "])
def test_the_probabilities_sum_to_one(first_day, before):
    distribution = context_at(first_day, f"{before}|{quoted()}").distribution()
    assert distribution.everything().sum() + distribution.unknown == pytest.approx(1, abs=1e-3)
    assert sum(share.weight for share in distribution.shares("master")) == pytest.approx(1, abs=1e-3)


def test_the_other_components_do_not_see_the_page(first_day):
    before = "The harbour was calm at Brindlecove. Near Quillmoor we saw the "
    alone, on_page = (context_at(first_day, f"{before}|{after}").distribution() for after in ("", quoted()))
    del alone.features["last_token.capital_share"]  # the page does tell how a word is written
    assert {name: on_page.features[name] for name in alone.features} == pytest.approx(alone.features)


def test_a_distribution_does_not_depend_on_earlier_pages(first_day):
    moved = context_at(first_day, f"Quillmoor has a password: Brindlecove. |{OUTLOOK}")
    for before, after in [("Hi ", quoted()), ("Quillmoor ", ""), ("Quillmoor and the ", quoted())]:
        moved.turn_to(after)
        moved.move_to(before)
        fresh = context_at(first_day, f"{before}|{after}")
        assert np.array_equal(moved.distribution().everything(), fresh.distribution().everything())


def test_the_page_is_scanned_once_while_one_types(first_day):
    text, after = "So I have sent it.", quoted() + FILLER
    context = context_at(first_day, f"|{after}")
    cache, scanned = context.cache_in("en"), page.part_of.cache_info().misses
    for end in range(len(text)):
        context.turn_to(after)
        context.move_to(text[:end])
        assert context.cache_in("en") is cache
    assert page.part_of.cache_info().misses == scanned


def test_a_score_ignores_the_page(first_day):
    text = "I gave it to the harbour master."
    assert first_day.with_page(quoted(), BODY).score(text).perplexity == first_day.score(text).perplexity


SECRET_PAGES = [
    "Use Zorbl|" + quoted("The password is Zorblatt. Type Zorblatt twice."),
    "Use Zorbl| there.\n\nPassword: Zorblatt",
    "We chose Zorblatt. Use Zorbl|\n\nPassword: Zorblatt",
    "Password: Zorblatt\n\nUse Zorbl|\n\nFine. We chose Zorblatt for it.",
    "We chose Zorblatt. The password is | Zorblatt\n\nFine. We like Zorblatt.",
    "The pass|word is Zorblatt. We like Zorblatt.",
    "Site\tPassword\nbank\tQuillmoor|\nshop\tVellacott\nmail\tZorblatt\n",
    "Use Zorbl|" + quoted(f"We chose Zorblatt.\n{FILLER * 100}Password: Zorblatt"),
]


class Causal:
    is_causal = True


@pytest.mark.parametrize("text", SECRET_PAGES, ids=range(len(SECRET_PAGES)))
def test_a_secret_anywhere_on_the_page_is_dropped_everywhere(first_day, text):
    context = context_at(first_day, text, rescore=lambda *_: None)
    cache = context.cache_in("en")
    assert "zorblatt" not in cache.extras
    assert "Zorblatt" not in words(first_day, text, 50)
    assert "Zorblatt" not in Rescorer(None).network_text(Causal(), cache.lexicon, context.head())


def test_such_a_word_is_offered_where_it_is_no_secret(first_day):
    assert words(first_day, "Use Zorbl|" + quoted("The village is Zorblatt."))[0] == "Zorblatt"


def test_a_secret_in_the_message_being_answered(first_day):
    replying = first_day.with_page("\n\nWe like Zorblatt.", "Your password is Zorblatt")
    assert "Zorblatt" not in words(replying, "Zorblatt works. Use Zorbl|", 50)


def test_stray_and_odd_words_of_the_page_are_not_volunteered(first_day):
    mail = quoted("Try blenomble first. Then try hKwmTrsa.")
    assert "blenomble" not in words(first_day, f"Try ble|{mail}", 50)
    assert "blenomble" in words(first_day, f"Try bleno|{mail}")
    assert "hKwmTrsa" not in words(first_day, f"Then try hKwm|{mail}", 50)


@pytest.mark.parametrize("after", [" try hKwmTrsa on the door.", "\ntry hKwmTrsa on the door."])
def test_a_sentence_that_the_caret_parts_is_no_further_use_of_a_secret(learn, after):
    predictor = learn("Then we try hKwmTrsa on the door.", "Ask for hKwmTrsa.")
    assert "hKwmTrsa" not in words(predictor, f"Then hKwm|{after}", 50)
    assert "hKwmTrsa" in words(predictor, f"Then hKwm|{after} Nobody likes hKwmTrsa.", 50)


@pytest.mark.parametrize("password", ["Xkqzvtrw", "XKQZVTRW"])
def test_a_password_on_the_last_line_is_no_signature(first_day, password):
    mail = f"Hi Tom,\n\nhere it is\n{password}"
    assert "Xkqzvtrw" not in words(first_day.with_page(answering=mail), "Hi |", 50)


def test_a_network_reads_no_page_that_a_long_text_would_push_out(first_day):
    before = FILLER * 200
    assert context_at(first_day, f"{before}|{quoted()}").head() == before


def test_a_network_reads_the_page_first_without_the_carets_sentence(first_day):
    context = context_at(first_day, "We saw | the sea. It was calm.", "How was it?")
    assert context.head() == "How was it?\n\nIt was calm.\n\nWe saw "
