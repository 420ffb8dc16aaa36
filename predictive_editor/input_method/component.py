"""The component file, which tells IBus of the engine and how to start it."""

import shlex
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

ENGINE_NAME = "predictive-editor"
TITLE = "Predictive Editor"
BUS_NAME = "org.freedesktop.IBus.PredictiveEditor"
SYSTEM_FILE = Path("/usr/share/ibus/component", f"{ENGINE_NAME}.xml")  # where a package puts it
INDICATOR = "InputMode"  # the property whose symbol a panel shows; GNOME knows no other name

_ABOUT = {
    "description": "Suggests your next word, from your own documents",
    "author": TITLE,
    "license": "MIT",
}
COMPONENT = {"name": BUS_NAME, "homepage": "", "textdomain": "", **_ABOUT}
ENGINE = {
    "name": ENGINE_NAME,
    "longname": TITLE,
    "language": "other",
    "layout": "default",  # which leaves the keyboard as the user has it
    "icon": ENGINE_NAME,
    "symbol": "Pe",
    "icon_prop_key": INDICATOR,
    **_ABOUT,
}


def component_xml(command: Sequence[str]) -> str:
    """The file's text. `command` is the whole command line that runs `predictive-editor input-method`."""
    component = _element(
        "component", COMPONENT | {"exec": shlex.join(command), "version": version(ENGINE_NAME)}
    )
    ElementTree.SubElement(component, "engines").append(_element("engine", ENGINE))
    ElementTree.indent(component)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(component, "unicode")}\n'


def _element(tag: str, children: Mapping[str, str]) -> ElementTree.Element:
    element = ElementTree.Element(tag)
    for name, text in children.items():
        ElementTree.SubElement(element, name).text = text
    return element
