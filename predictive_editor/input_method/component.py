"""The component file, which tells IBus of the engine and how to start it."""

import shlex
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

ENGINE_NAME = "predictive-editor"
TITLE = "Predictive Editor"
BUS_NAME = "org.freedesktop.IBus.PredictiveEditor"
SYSTEM_FILE = Path("/usr/share/ibus/component", f"{ENGINE_NAME}.xml")  # where a package puts it

_DESCRIPTION = "Suggests your next word, from your own documents"


def component_xml(command: Sequence[str]) -> str:
    """The file's text. `command` is the whole command line that runs `predictive-editor input-method`."""
    shared = {"description": _DESCRIPTION, "author": TITLE, "license": "MIT"}
    component = _element(
        "component",
        name=BUS_NAME,
        exec=shlex.join(command),
        version=version(ENGINE_NAME),
        homepage="",
        textdomain="",
        **shared,
    )
    # The layout "default" leaves the keyboard as the user has it.
    engine = _element(
        "engine",
        name=ENGINE_NAME,
        longname=TITLE,
        language="other",
        layout="default",
        icon=ENGINE_NAME,
        symbol="Pe",
        rank="0",
        **shared,
    )
    ElementTree.SubElement(component, "engines").append(engine)
    ElementTree.indent(component)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(component, "unicode")}\n'


def _element(tag: str, /, **children: str) -> ElementTree.Element:
    element = ElementTree.Element(tag)
    for name, text in children.items():
        ElementTree.SubElement(element, name).text = text
    return element
