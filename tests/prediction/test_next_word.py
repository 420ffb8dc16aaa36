"""Rows in the middle of a text."""

import pytest


@pytest.mark.parametrize(
    ("before", "after", "word"),
    [
        ("We are looking ", "to it.", "forward"),
        ("I am very ", " of you.", "proud"),
        ("It is a m", "of time", "matter"),
    ],
)
def test_rows_fit_the_word_after_the_caret(first_day, before, after, word):
    def chance(rows):
        return sum(row.probability for row in rows if row.word == word)

    rows = first_day.suggest(before, after=after)
    assert chance(rows) > 1.5 * chance(first_day.suggest(before, 40)) and sum(row[1] for row in rows) <= 1
    assert first_day.suggest(before, after="\n\n" + after)[0].word == first_day.suggest(before)[0].word


def test_the_word_that_already_follows_is_not_offered(learn):
    predictor = learn("Send the revised draft today.")
    assert predictor.suggest("Send the revised ")[0].word == "draft"
    assert "draft" not in [row.word for row in predictor.suggest("Send the revised ", after="draft today.")]


def test_a_new_sentence_may_hold_the_word_that_opens_the_next(first_day):
    after = " The rest can wait."
    assert first_day.suggest("This is one of ", after=after)[0].word == "the"
    assert "The" not in [row.word for row in first_day.suggest("It works. Th", after=after)]
