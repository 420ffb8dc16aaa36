"""The style sheet for Qt's rich text, in the preview and on paper."""

from PySide6.QtWidgets import QApplication

STYLE = """
a {{ color: {link}; }}
blockquote {{ color: {muted}; margin-left: {indent}px; margin-right: {indent}px; }}
pre {{ white-space: pre-wrap; }}
pre, code {{ background-color: {shade}; }}
table {{ border-collapse: collapse; margin: 8px 0; }}
th, td {{ border: 1px solid {line}; padding: 3px 8px; }}
"""


def screen_style() -> str:
    """The style sheet in the theme's colours."""
    colours = QApplication.palette()
    return STYLE.format(
        indent=16,
        link=colours.link().color().name(),
        muted=colours.placeholderText().color().name(),
        shade=colours.window().color().name(),
        line=colours.mid().color().name(),
    )
