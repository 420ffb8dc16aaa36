"""Nothing is cut off on a screen of 800 by 600."""

import pytest
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLabel,
    QLayout,
    QTabBar,
    QTabWidget,
    QWidget,
)

from predictive_editor.ui.inspector.perplexity import PerplexityPanel
from predictive_editor.ui.panel import Panel

WIDTH, HEIGHT = 800, 570  # less a title bar


@pytest.fixture(autouse=True)
def fonts(qapp):
    if not QFontDatabase.families():
        pytest.skip("Qt has no font: off screen it looks in the Fonts folder, which Wine leaves empty")


def cut_off(top):
    """The texts in a window that have less room than they need."""
    found = []
    for widget in top.findChildren(QWidget):
        if not widget.isVisible() or widget.window() is not top:
            continue
        if isinstance(widget, QLabel) and widget.wordWrap():
            fits = widget.heightForWidth(widget.width()) <= widget.height()
        elif isinstance(widget, QLabel | QAbstractButton) and widget.text():
            fits = widget.minimumSizeHint().width() <= widget.width()
        elif isinstance(widget, QTabBar) and isinstance(widget.parent(), QTabWidget):
            fits = widget.sizeHint().width() <= widget.width()
        else:
            continue
        seen = widget.visibleRegion().boundingRect()  # empty if it is scrolled out of view
        if not fits or 0 < seen.width() < widget.width():
            found.append(widget.text() if hasattr(widget, "text") else widget.tabText(0))
    return found


def shrink(top):
    top.resize(WIDTH, HEIGHT)
    for _ in range(5):  # a layout takes a turn of the event loop for each level
        QApplication.processEvents()
    assert top.width() <= WIDTH and top.height() <= HEIGHT
    assert QLayout.closestAcceptableSize(top, top.size()) == top.size()  # all that Windows would allow


def show_page(page):
    inner = page
    while outer := inner.parentWidget():
        if isinstance(outer.parentWidget(), QTabWidget):
            outer.parentWidget().setCurrentWidget(inner)
        inner = outer


def test_the_panels_give_way_before_the_text_and_nothing_is_cut_off(launch):
    user = launch()
    user.editor.load("It was very hot. She took a small cake from the table.")
    panel = user.find(PerplexityPanel)
    user.wait_for(panel.results.isVisible)
    user.window.resize(1200, 700)
    user.wait_for(lambda: panel.width() >= 300)
    shrink(user.window)
    assert panel.width() < 260 < 540 < user.editor.width()
    assert cut_off(user.window) == []
    library = user.window.findChild(Panel, "Library")
    library.show()
    shrink(user.window)
    assert (panel.isVisible(), cut_off(user.window)) == (False, [])
    library.close()
    assert panel.isVisible()
    library.show()
    user.window.resize(1400, 700)
    user.wait_for(lambda: panel.isVisible() and library.isVisible() and panel.width() >= 300)


def test_a_full_status_bar_drops_a_figure_and_does_not_widen_the_window(user):
    user.window.status.add_keys_saved(5)
    user.wait_for(user.window.status.saved.text)
    user.workspace.add_status_widget(stage := QLabel("A stage of some work"))
    stage.setFixedWidth(580)
    shrink(user.window)
    user.wait_for(user.window.status.saved.isHidden)
    shrink(user.window)
    assert cut_off(user.window) == []
    stage.hide()
    user.wait_for(user.window.status.saved.isVisible)


@pytest.mark.parametrize(
    "item",
    ["Model lab…", "Evaluate…", "Inspect this sentence", "Settings…", "Keys", "About Predictive Editor"],
)
def test_no_dialog_cuts_anything_off(launch, item):
    user = launch()
    user.pick(item)
    dialog = next(each for each in user.window.findChildren(QDialog) if each.isVisible())
    pages = [tabs.widget(at) for tabs in dialog.findChildren(QTabWidget) for at in range(tabs.count())]
    for page in pages or [dialog]:
        show_page(page)
        shrink(dialog)
        assert cut_off(dialog) == []


def test_the_fixed_bar_does_not_grow_the_window(user):
    shrink(user.window)
    user.pick("Fixed bar")
    user.wait_for(lambda: user.rows)
    assert user.window.height() <= HEIGHT


def test_the_figures_give_way_to_a_notice(user):
    user.window.status.add_keys_saved(5)
    user.wait_for(user.window.status.saved.text)
    shrink(user.window)
    user.workspace.notify("Copied, ready to paste. Undo brings it back. " * 4)
    user.wait_for(user.window.status.saved.isHidden)
    user.window.statusBar().clearMessage()
    user.wait_for(user.window.status.saved.isVisible)
