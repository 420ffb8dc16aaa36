"""A form with a text and a password, for the system's Python. Its title says what they hold."""

import json
from urllib.parse import quote

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

window, box = Gtk.Window(default_width=700, default_height=400), Gtk.VBox()
text = Gtk.TextView(accepts_tab=False, wrap_mode=Gtk.WrapMode.WORD_CHAR)
password = Gtk.Entry(visibility=False, input_purpose=Gtk.InputPurpose.PASSWORD)


def tell(*_):
    values = [text.get_buffer().props.text, password.get_text()]
    window.set_title(f"form holds {quote(json.dumps(values))}")


text.get_buffer().connect("changed", tell)
password.connect("changed", tell)
box.pack_start(text, True, True, 0)
box.pack_start(password, False, False, 0)
window.add(box)
tell()
window.show_all()
Gtk.main()
