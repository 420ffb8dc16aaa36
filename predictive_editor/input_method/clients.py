"""How IBus's clients differ in counting and deleting text. Each goes by the name that it gives IBus."""

from predictive_editor.input_method.field import Edit
from predictive_editor.input_method.writer import Deleting

QT = "QIBusInputContext"
GNOME_SHELL = "gnome-shell"  # it speaks for every program on Wayland
UNKNOWN = ""  # before IBus 1.5.27, and at an engine's first focus


def caret_indices(client: str, text: str, caret: int) -> set[int]:
    """The indices in the text that a client may mean. Qt counts UTF-16 units, and some of GNOME's bytes."""
    units = {"utf-16-le": 2} if client == QT else {"utf-32-le": 4}
    if client in (GNOME_SHELL, UNKNOWN):
        units |= {"utf-8": 1, "utf-16-le": 2}
    encoded = [(name, text.encode(name), caret * size) for name, size in units.items()]
    return {len(data[:end].decode(name, "ignore")) for name, data, end in encoded if end <= len(data)}


def deleting(client: str, edit: Edit) -> Deleting:
    """The safe way to make an edit's deletion."""
    if not edit.follows_report:  # a browser counts back from where it last knew its caret to be
        return Deleting.BY_BACKSPACE
    if client not in (GNOME_SHELL, UNKNOWN):
        return Deleting.AT_ONCE
    return Deleting.WITH_PAUSE if edit.deleted.isascii() else Deleting.BY_BACKSPACE  # it may count bytes
