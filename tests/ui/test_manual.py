from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCharFormat, QTextDocument

from predictive_editor.bundled import GUIDE
from predictive_editor.ui.shell.manual import Manual


@pytest.fixture
def manual(user):
    user.pick("Guide")
    return user.find(Manual)


def fragments(pages):
    block = pages.document().begin()
    while block.isValid():
        yield from (QTextCharFormat(each.format) for each in block.textFormats())
        block = block.next()


def test_help_opens_the_guide_with_its_pictures(manual):
    assert manual.isVisible() and manual.pages.toPlainText().startswith("A writer's guide\n")
    names = [each.toImageFormat().name() for each in fragments(manual.pages) if each.isImageFormat()]
    load = manual.pages.document().resource
    assert names and all(load(QTextDocument.ResourceType.ImageResource, QUrl(name)).width() for name in names)


def test_a_link_opens_its_page_and_back_returns(manual, qtbot):
    assert not manual.back.isEnabled()
    manual.pages.focusNextPrevChild(True)
    qtbot.keyClick(manual.pages, Qt.Key.Key_Return)
    assert manual.pages.toPlainText().startswith("Installing\n")
    manual.back.click()
    assert manual.pages.toPlainText().startswith("A writer's guide\n")


def test_every_link_leads_to_its_page_and_heading(manual):
    pages, waiting, anchors, wanted = manual.pages, [GUIDE], {}, set()
    while waiting:
        if (page := waiting.pop()) in anchors:
            continue
        pages.setSource(QUrl.fromLocalFile(page))
        assert pages.toPlainText().strip(), page
        formats = list(fragments(pages))
        anchors[page] = {"", *(name for each in formats for name in each.anchorNames())}
        for link in (pages.source().resolved(QUrl(each.anchorHref())) for each in formats):
            if link.isLocalFile():
                waiting.append(Path(link.toLocalFile()))
                wanted.add((waiting[-1], link.fragment()))
    assert set(GUIDE.parent.rglob("*.md")) <= set(anchors)
    assert {(page, anchor) for page, anchor in wanted if anchor not in anchors[page]} == set()
