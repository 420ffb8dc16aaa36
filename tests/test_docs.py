"""The docs' links lead somewhere, and so do the code's pointers to the docs."""

import re
import tomllib
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCES = ["pyproject.toml", "LICENSE", "predictive_editor/**/*.py", "tools/**/*.py", "resources/**/*.toml"]


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    tokens = parse(page)
    titles = (tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """The file and the anchor of each relative link and picture."""
    for token in (child for block in parse(page) for child in block.children or ()):
        if address := token.attrGet("href") or token.attrGet("src"):
            scheme, _, path, _, anchor = urlsplit(address)
            if not scheme:
                yield (page.parent / unquote(path) if path else page).resolve(), unquote(anchor)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    broken = [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_and_picture_is_linked():
    linked = {file for page in PAGES for file, _ in links(page) if file != page.resolve()}
    assert {file.resolve() for file in (ROOT / "docs").rglob("[!.]*.*")} - linked == set()


def test_the_pages_that_the_code_names_exist():
    named = {
        (file.name, page)
        for pattern in SOURCES
        for file in ROOT.glob(pattern)
        for page in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text("utf-8"))
    }
    assert named
    assert {(file, page) for file, page in named if not (ROOT / page).exists()} == set()


def test_the_wheel_holds_all_that_the_manual_links_to():
    hook = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]
    shipped = [(ROOT / path).resolve() for path in hook["wheel"]["hooks"]["custom"]["manual"]]
    linked = {file for page in PAGES if page.name != "CHANGELOG.md" for file, _ in links(page)}
    assert {file for file in linked if not any(map(file.is_relative_to, shipped))} == set()
