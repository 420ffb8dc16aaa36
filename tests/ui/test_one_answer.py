"""One table of cases gives the same rows and marks through the window, the server and the command line."""

import json
from functools import partial

import pytest

from predictive_editor.cli.main import main
from predictive_editor.library import Library
from predictive_editor.library.snippets import SnippetStore
from predictive_editor.ui.spelling.underlines import Underlines
from tests.lsp import client as lsp

RECEIVED = "".join(f"We recieved the {thing}.\n" for thing in ("cake", "book", "mail", "keys", "news"))
FILM = "Gestern sahen wir The Lord of the Rings im Freiluftkino.\n"


@pytest.mark.parametrize(
    ("text", "is_learned", "settings", "row", "marked"),
    [
        (f"{RECEIVED}Thank y", True, {}, "you", ["recieved"] * 5),
        ("Hello, my freind.\nThank y", False, {}, "you", ["freind"]),
        ("Th", False, {"language.written": ["de"]}, "Thomas", []),
        ("Hi Ana, h", False, {}, "how", []),
        (f"{FILM}Es war sehr sch", False, {}, "schön", []),
        ("Write to me at Quenby Ha", False, {}, "Quenby Hall", []),
    ],
    ids=["a learned file", "another file", "my languages", "a name", "a title", "a snippet"],
)
def test_every_front_end_agrees(
    launch, home, write, capsys, monkeypatch, text, is_learned, settings, row, marked
):
    path, library = write("note.txt", text), Library()
    SnippetStore().add("Quenby Hall")
    (home / "settings.json").write_text(json.dumps({"version": 1, **settings}), encoding="utf-8")
    if is_learned:
        library.add([path])
        library.train()

    main(["suggest", text, "--json"])
    rows = [each["word"] for each in json.loads(capsys.readouterr().out)]
    main(["check", str(path), "--json"])
    marks = [each["word"] for each in json.loads(capsys.readouterr().out) if each["end"] < len(text)]
    assert row in rows and marks == marked

    monkeypatch.setattr(lsp, "URI", path.as_uri())
    client = lsp.Client().start()
    try:
        client.open(f"{text[:-1]}|")
        client.type(text[-1])
        assert [item["label"] for item in client.complete()] == rows
        published = client.wait_for(lambda message: message.get("params", {}).get("version") == 2)
        assert [each["message"].split("”")[0][1:] for each in published["params"]["diagnostics"]] == marks
    finally:
        client.close()

    user = launch(paths=[path])
    user.editor.select(len(text) - 1, len(text))
    user.type(text[-1])
    user.wait_for(lambda: user.rows == rows)
    underlines = user.find(Underlines)
    user.wait_for(lambda: underlines.is_current)
    assert [each.cursor.selectedText() for each in user.editor.extraSelections()] == marks


@pytest.mark.parametrize(
    ("change", "word"),
    [(Library.erase, "Zorblatt"), *((partial(Library.forget, word=w), w) for w in ("Zorblatt", "harbour"))],
    ids=["erased", "a forgotten row", "a word of the phrase"],
)
def test_what_another_program_takes_out_leaves_the_open_list(launch, write, qtbot, change, word):
    library = Library()
    library.add([write("a.txt", "".join(f"We met Zorblatt near harbour {n}.\n" for n in "ABCD"))])
    library.train()
    user = launch()
    user.type("We met Zorb")
    user.wait_for(lambda: user.rows == ["Zorblatt"] and "harbour" in user.display.phrase)
    qtbot.wait(500)  # by now it has been read
    change(library)
    user.wait_for(lambda: word not in " ".join([*user.rows, user.display.phrase]))


@pytest.mark.parametrize(("before", "row"), [("Hi Pri", "Priyanka"), ("We sent the Bri", "Brindlecove")])
def test_every_front_end_reads_the_mail_below_the_caret(launch, write, capsys, before, row):
    filler = "> We walked on, and then we had lunch.\n" * 300
    after = f"\n\nOn Monday, Priyanka Rao wrote:\n{filler}> Send the Brindlecove survey.\n{filler}"
    main(["suggest", before, "--after", after, "--json"])
    rows = [each["word"] for each in json.loads(capsys.readouterr().out)]
    assert rows[0] == row

    client = lsp.Client().start()
    try:
        client.open(f"{before}|{after}")
        assert [item["label"] for item in client.complete()] == rows
    finally:
        client.close()

    user = launch(paths=[write("reply.txt", before + after)])
    user.editor.select(len(before) - 1, len(before))
    user.type(before[-1])
    user.wait_for(lambda: user.rows == rows)
