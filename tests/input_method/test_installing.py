"""The cases of setting up that the real desktop of `test_desktop` does not have."""

import shlex
from contextlib import nullcontext
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from predictive_editor.errors import UserError
from predictive_editor.input_method.component import component_xml

pytest.importorskip("jeepney")

from predictive_editor.input_method import bus, installing


@pytest.fixture
def session(monkeypatch, tmp_path):
    """A GNOME session whose IBus knows our engine."""
    session = SimpleNamespace(
        sources="[('xkb', 'fr')]", engine="xkb:us::eng", knows=True, stores=True, ibus=[]
    )

    def run(program, verb, *words, **_):
        if program == "ibus":
            session.ibus.append(verb)
        elif verb == "set" and session.stores:
            session.sources = words[-1]
        return session.sources

    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setattr(installing, "SYSTEM_FILE", tmp_path / "predictive-editor.xml")
    monkeypatch.setattr(installing, "_run", run)
    monkeypatch.setattr(bus, "address", lambda: len(session.ibus))
    monkeypatch.setattr(bus, "connect", nullcontext)
    monkeypatch.setattr(bus, "has_component", lambda _: session.knows)
    monkeypatch.setattr(bus, "engine_in_use", lambda _: session.engine)
    return session


def test_with_a_system_wide_component_only_the_source_is_added(session, tmp_path):
    installing.SYSTEM_FILE.touch()
    installing.install()
    assert session.sources == "[('xkb', 'fr'), ('ibus', 'predictive-editor')]"
    assert (session.ibus, (tmp_path / "home").exists()) == ([], False)


def test_ibus_is_restarted_only_when_something_has_changed(session):
    assert installing.install() == installing.install()
    assert session.ibus.count("restart") == 1


def test_it_says_when_a_new_log_in_is_needed(session):
    session.knows = False
    assert "Log out and in again" in installing.install()


def test_an_empty_list_keeps_the_layout_in_use(session):
    session.sources, session.engine = "@a(ss) []", "xkb:de:nodeadkeys:deu"
    installing.install()
    assert session.sources == "[('xkb', 'de+nodeadkeys'), ('ibus', 'predictive-editor')]"


def test_a_source_that_is_added_during_the_restart_is_kept(session, monkeypatch):
    def restart():
        session.sources = "[('xkb', 'fr'), ('xkb', 'ru')]"

    monkeypatch.setattr(installing, "_restart_ibus", restart)
    installing.install()
    assert session.sources == "[('xkb', 'fr'), ('xkb', 'ru'), ('ibus', 'predictive-editor')]"


def test_nothing_is_changed_where_the_other_engines_would_be_hidden(session, monkeypatch, tmp_path):
    monkeypatch.delenv("IBUS_COMPONENT_PATH", raising=False)
    monkeypatch.setattr(installing, "SYSTEM_FILE", tmp_path / "absent" / "predictive-editor.xml")
    with pytest.raises(UserError, match="IBUS_COMPONENT_PATH"):
        installing.install()
    assert (session.sources, session.ibus, (tmp_path / "home").exists()) == ("[('xkb', 'fr')]", [], False)


def test_a_list_that_is_not_stored_is_an_error(session):
    session.stores = False
    with pytest.raises(UserError, match="did not store"):
        installing.install()


def test_the_component_keeps_an_odd_path_whole():
    command = ["/opt/R&D's <tools>/python", "input-method"]
    assert shlex.split(ElementTree.fromstring(component_xml(command).encode()).findtext("exec")) == command
