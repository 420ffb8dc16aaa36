import inspect
import re
from pathlib import Path

import pytest
import regex
from wordfreq import available_languages

from predictive_editor.documents.formats.mail_wording import MailWording
from predictive_editor.text import tokenise
from predictive_editor.text.conventions import LANGUAGES, Conventions
from predictive_editor.text.language_files import LanguageFileError, read_part
from predictive_editor.text.secrets.wording import WORDINGS, Wording
from tools.tables.labels import Labels

DOCS = Path(__file__).parents[2] / "docs"
LISTED = (DOCS / "reference" / "languages.md").read_text("utf-8")
MANUAL = (DOCS / "development" / "language-files.md").read_text("utf-8")
PARTS = {"conventions": Conventions, "credentials": Wording, "mail": MailWording, "word_list": Labels}
START = "[conventions]\nsource = 'Ana'\nname = 'Cymraeg'\nenglish_name = 'Welsh'\n"


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_languages_patterns_and_shares_are_well_formed(code):
    language = LANGUAGES[code]
    patterns = [language.inner_marks, language.before_ordinals, language.vowel_points]
    patterns += [rf"\p{{{script}}}" for script in language.scripts.split()]
    for variety in language.varieties:
        patterns += [*variety.rules, variety.exceptions]
    for pattern in [*patterns, *language.before_capitals]:
        regex.compile(pattern)
    for followers in language.followers.values():
        assert sum(int(entry.split(":")[1]) for entry in followers.split()) <= 100
    assert all(elision.endswith("'") for elision in language.elisions.split())
    assert f"{language.english_name} `{code}`" in LISTED


@pytest.mark.parametrize("code", available_languages())
def test_each_of_a_languages_labels_hides_a_password(code):
    assert tokenise("Hello: zorblat7")[-1].key != "<secret>"
    for label in WORDINGS[code].passwords:
        assert tokenise(f"{label.replace('*', '')}: zorblat7")[-1].key == "<secret>", label


@pytest.mark.parametrize(("part", "fields"), PARTS.items())
def test_every_file_has_only_the_fields_that_the_manual_explains(part, fields):
    assert read_part(part, fields)
    assert [name for name in inspect.signature(fields).parameters if f"`{name}`" not in MANUAL] == []


def test_a_file_is_read_as_notepad_saves_it(tmp_path):
    text = START + "[[conventions.varieties]]\nrules = {'ŵ' = 'w'}\n"
    (tmp_path / "cy.toml").write_text(text, "utf-8-sig", newline="\r\n")
    assert read_part("conventions", Conventions, tmp_path)["cy"].varieties[0].rules == {"ŵ": "w"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (START + "abreviations = 'Dr'", "conventions.abreviations is not one of the fields name, "),
        (START + "abbreviations = ['Dr']", "conventions.abbreviations needs text in quotes, not ['Dr']"),
        (START + "doubles_words = 'yes'", "conventions.doubles_words needs true or false"),
        (START + "compound_links = 's'", "conventions.compound_links needs a list"),
        (START + "marks = {'?' = 1}", "conventions.marks.'?' needs text"),
        (START + "varieties = [{usual = 1}]", "conventions.varieties.rules is missing"),
        (START + "optional_letter = 'ß'", "conventions.optional_letter needs a table"),
        (START + "[male]", "male is not one of the parts"),
        (START + "elisions = 'l''", "line 5"),
        (START.replace("source = 'Ana'", ""), "conventions.source is missing"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_field(tmp_path, text, message):
    (tmp_path / "cy.toml").write_text(text + "\n", "utf-8")
    with pytest.raises(LanguageFileError, match=rf"cy\.toml.*{re.escape(message)}"):
        read_part("conventions", Conventions, tmp_path)
