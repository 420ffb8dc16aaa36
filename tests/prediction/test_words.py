import textwrap
import unicodedata

import pytest

from predictive_editor import Predictor
from predictive_editor.bundled import SAMPLE
from predictive_editor.text import encode


def words(predictor, before, limit=5):
    return [row.word for row in predictor.suggest(before, limit)]


def test_both_apostrophes_are_one_word(learn):
    predictor = learn("It doesn’t fit.", "It doesn't fit.")
    offered = words(predictor, "It doe", 20)
    assert offered[0] in ("doesn't", "doesn’t")
    assert [word for word in offered if word.startswith("doesn")] == offered[:1]
    assert words(predictor, "It doesn'")[0] == "doesn't"
    assert words(predictor, "It doesn’")[0] == "doesn’t"


def test_a_hyphenated_word_is_accepted_part_by_part(learn):
    predictor, text = learn("Die E-Mail-Adresse fehlt."), "„Die E-Ma"
    while not text.endswith(" "):
        row = predictor.suggest(text)[0]
        text = text[: len(text) - row.replaces] + row.word + row.suffix
    assert text == "„Die E-Mail-Adresse "


@pytest.mark.parametrize(
    ("before", "word"), [("Das ", "Essen"), ("Wir ", "essen"), ("DAS ES", "ESSEN"), ("Ja, aber wi", "wir")]
)
def test_case_follows_the_context(learn, before, word):
    assert words(learn("Wir essen gern. Das Essen ist warm."), before)[0] == word


@pytest.mark.parametrize(
    ("before", "word"),
    [("My iP", "iPhone"), ("It broke. iP", "iPhone"), ("We asked NA", "NASA"), ("We asked na", "NASA")],
)
def test_unusual_capitals_come_back_as_written(learn, before, word):
    assert words(learn("My iPhone broke.", "We asked NASA about it."), before)[0] == word


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("We went to Lond", "London"),
        ("we went to lond", "London"),
        ("and then i'", "I'm"),
        ("Wir wohnen in der Stra", "Straße"),
        ("Das ist ein schönes Hau", "Haus"),
        ("Nous avons beauc", "beaucoup"),
        ("Это очень хоро", "хорошо"),
        ("Αυτός είναι ο κόσμο", "κόσμος"),
        ("Muchas gra", "gracias"),
    ],
)
def test_the_first_day_is_useful_in_any_language(first_day, before, word):
    assert word in words(first_day, before)


def test_a_bilingual_library_serves_both(learn):
    predictor = learn(
        "We would like to thank you for the lovely flowers that you have sent to us this week. " * 3,
        "Wir möchten uns bei Ihnen für die schönen Blumen bedanken, die Sie uns geschickt haben. " * 3,
    )
    assert words(predictor, "Thank you for the lovely ")[0] == "flowers"
    assert words(predictor, "Danke für die schönen ")[0] == "Blumen"
    assert "Krankenhaus" in words(predictor, "Er liegt seit gestern im Krank")
    assert "hospital" in words(predictor, "He has been in the hosp")


def test_accents_are_one_form_and_may_be_left_out(learn):
    text = "Viele Grüße aus Köln."
    predictor = learn(text, unicodedata.normalize("NFD", text), "Die Straße ist schon schön.")
    rows = [row for row in predictor.suggest("Viele Gru") if row.word.startswith("Grü")]
    assert (rows[0].word, rows[0].replaces) == ("Grüße", 3)
    assert words(predictor, "Viele Grü", 30).count("Grüße") == 1
    assert {"schon", "schön"} <= set(words(predictor, "Die Straße ist sch"))
    assert "strasse" not in map(str.lower, words(predictor, "Die stra", 50))


def test_addresses_and_numbers_are_not_words(learn):
    predictor = learn("See https://example.org/gruesse and pay Dr. Lee 3.50 for A4 paper.")
    assert "gruesse" not in words(predictor, "See grue", 50)
    assert predictor.suggest("See https://example.org/gr") == []
    assert words(predictor, "and pay Dr. ")[0] == "Lee"
    assert words(predictor, "pay Dr. Lee 3.50 for ")[0] == "A4"


def test_chinese_runs_on_without_spaces(learn):
    row = learn("我们明天下午开会。").suggest("我们明天")[0]
    assert row.word.startswith("下午")
    assert (row.replaces, row.suffix) == (0, "")


def test_a_korean_stem_gets_an_ending_that_it_never_had(learn):
    predictor = learn("점순이는 감자를 먹었다.", "나는 점순이를 보았다.", "봉필이가 웃었다.")
    assert "점순이가" in words(predictor, "그런데 점순이")


def test_a_korean_word_leaves_room_for_its_stems_other_endings(learn):
    predictor = learn("그 녀석이 감자를 먹었다. 녀석이 웃었다. " * 5)
    (first,) = predictor.suggest("그 녀", 1)
    assert first.word == "녀석이"
    assert 0.5 < first.probability < 0.85


@pytest.mark.parametrize("scale", [1, 3])
def test_a_typo_is_not_listed(learn, scale):
    predictor = learn("I left because it rained. " * 20 + "I left becuase it rained.", times=scale)
    assert "becuase" not in words(predictor, "bec", 20)


@pytest.mark.parametrize("typed", ["recie", "erce", "recev", "rexeiv"])
def test_a_misspelt_beginning_finds_the_word(learn, typed):
    rows = learn("We received it.").suggest(f"We {typed}")
    assert ("received", True, len(typed)) in [(row.word, row.is_correction, row.replaces) for row in rows]


def test_a_stock_sentence_is_offered_as_a_phrase(learn):
    predictor = learn("If anything is unclear, please call our office.")
    assert words(predictor, "If anything is unclear, ")[0] == "please"
    assert predictor.phrase("If anything is unclear, ") == "please call our office"
    assert predictor.phrase("If anything is unclear, ple") == "ase call our office"
    assert predictor.phrase("The weather was ") == ""


def test_wrapping_changes_nothing():
    paragraphs = next(SAMPLE.iterdir()).read_text("utf-8").split("\n\n")
    wrapped = (textwrap.fill(text, 72, break_on_hyphens=False, break_long_words=False) for text in paragraphs)
    assert encode("\n\n".join(wrapped)).digest == encode("\n\n".join(paragraphs)).digest


@pytest.mark.parametrize(
    ("text", "before", "word"),
    [
        ("मुझे हिन्दी किताबें पसंद हैं।", "मुझे हिन्दी कि", "किताबें"),
        ("أُحِبُّ اللُّغَةَ العَرَبِيَّةَ.", "أُحِبُّ ", unicodedata.normalize("NFC", "اللُّغَةَ")),
        ("Bugün İstanbul çok ılık.", "Bugün ", "İstanbul"),
        ("Bugün İstanbul çok ılık.", "Bugün İstanbul çok ı", "ılık"),
        ("Ο δρόμος είναι μακρύς.", "Ο δρόμος είναι ", "μακρύς"),
    ],
)
def test_other_scripts_come_back_as_written(learn, text, before, word):
    assert words(learn(text), before)[0] == word


@pytest.mark.parametrize("before", ["Thank ", "She had a great "])
def test_the_words_just_typed_are_not_offered_back(first_day, alice, before):
    for predictor in (first_day, alice):
        assert not set(before.lower().split()) & set(map(str.lower, words(predictor, before)))


def test_a_heading_in_capitals_goes_on_in_capitals_and_teaches_none(learn):
    predictor = learn("REGISTRATION DOES NOT IMPLY A PROMISE.")
    assert words(predictor, "IT DOES NOT IMPLY A ")[0] == "PROMISE"
    assert words(predictor, "Registration does not ")[0] == "imply"


def test_a_dash_that_wrapping_brings_to_the_margin_starts_no_list():
    prose = (
        "Ich meldete ihm am Morgen, dass alles vorbereitet sei; die Gesellschaft – kein hoher Beamte durfte "
        "fehlen – ordnete sich um die Maschine; dieser Haufen Rohrsessel ist ein Rest aus jener Zeit."
    )
    assert "\n– kein" in textwrap.fill(prose, 72)
    assert encode(textwrap.fill(prose, 72)).digest == encode(prose).digest


@pytest.mark.parametrize(
    ("before", "word"), [("I don", "don't"), ("We haven", "haven't"), ("We canno", "cannot")]
)
def test_a_contraction_is_not_taken_for_a_name(first_day, before, word):
    assert words(first_day, before)[0] == word


def test_a_new_name_is_offered_once_the_document_has_it(first_day):
    assert words(first_day, "We met Zorblatt at noon. After lunch we asked Zo")[0] == "Zorblatt"


@pytest.mark.parametrize("before", ["What the fuck", "He is a nigge", "This is bullsh", "Du bist ein Arschl"])
def test_the_general_lists_volunteer_no_obscenity(first_day, before):
    typed = before.split()[-1].lower()
    assert not [word for word in words(first_day, before, 20) if word.lower().startswith(typed)]


def test_the_users_own_words_are_theirs(learn):
    assert words(learn("This is bullshit."), "This is bu")[0] == "bullshit"


def test_secrets_in_the_document_are_not_offered(first_day):
    text = "wifi password: Zq7!plum42x\nThe password is quuxfrobnicate.\nI like "
    assert not [
        word for start in ("Zq", "plum4", "quux") for word in words(first_day, text + start) if start in word
    ]


def test_forgotten_words_leave_rows_and_phrases(learn):
    predictor = learn("Please ask dear old Grimblewort about Grimblewort's E-Mail.").forgetting(
        ["GRIMBLEWORT"]
    )
    for before in ("Please ask dear old ", "Grimb", "grimb", "GRIMB", "ask Grimbel"):
        assert not [word for word in words(predictor, before, 50) if "grimblewort" in word.lower()]
    assert predictor.phrase("Please ask ") in ("dear old", "")


def test_unreadable_files_are_named_and_the_rest_learned(write):
    good, bad = (
        write("good.txt", "Ask Grimblewort today. " * 3),
        write("bad.txt", b"\x89PNG\r\n\x1a\n" + bytes(99)),
    )
    with pytest.warns(UserWarning, match=r"bad\.txt.*binary"):
        predictor = Predictor.from_documents([good, bad])
    assert words(predictor, "Ask Grim")[0] == "Grimblewort"


@pytest.mark.parametrize("word", ["ברידג׳", "ברידג'"])
def test_a_hebrew_word_keeps_its_final_geresh(learn, word):
    predictor = learn(f"הוא מנגן בקלרינט ומשחק {word} בערב.")
    assert predictor.suggest("הוא מנגן בקלרינט ומשחק בר")[0].word == word
