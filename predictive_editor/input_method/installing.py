"""Sets the input method up for this user, and takes it away again. Neither needs root."""

import ast
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from predictive_editor.errors import UserError
from predictive_editor.input_method import bus
from predictive_editor.input_method.component import ENGINE_NAME, SYSTEM_FILE, TITLE, component_xml

_PATH_VARIABLE = "IBUS_COMPONENT_PATH"  # it replaces IBus's own folder, so it has to list that too
_RESTART_SECONDS = 15


class _Sources(NamedTuple):
    """A desktop's list of input sources."""

    schema: str
    key: str
    ours: object

    def read(self) -> list[Any]:
        printed = _run("gsettings", "get", self.schema, self.key)
        return list(ast.literal_eval(re.sub(r"^@\S+ ", "", printed)))  # an empty list comes with its type

    def write(self, sources: list[Any]) -> None:
        _run("gsettings", "set", self.schema, self.key, repr(sources))
        if self.read() != sources:  # gsettings only warns where it cannot store
            raise UserError("the desktop did not store its list of input sources")


_GNOME = _Sources("org.gnome.desktop.input-sources", "sources", ("ibus", ENGINE_NAME))
_IBUS = _Sources("org.freedesktop.ibus.general", "preload-engines", ENGINE_NAME)


def install() -> str:
    """Adds the engine to the user's input sources. Gives a line on what to do next."""
    is_known = _is_known()
    sources = _GNOME if "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "").split(":") else _IBUS
    listed = sources.read() or _source_in_use(sources)
    is_changed = not SYSTEM_FILE.exists() and _write_files()
    if is_changed or not is_known:
        is_known = _restart_ibus()
        listed = sources.read() or listed  # IBus's panel fills an empty list as it starts
    if sources.ours not in listed:
        sources.write([*listed, sources.ours])
    first = "Switch" if is_known else "Log out and in again, and then switch"
    return f"{TITLE} is among your input sources. {first} to it, usually with Super+Space."


def remove() -> str:
    """Undoes `install`, whether or not IBus is running."""
    was_listed = False
    for sources in (_GNOME, _IBUS):
        try:
            listed = sources.read()
        except UserError:  # this desktop has no such list
            continue
        if sources.ours in listed:
            was_listed = True
            sources.write([each for each in listed if each != sources.ours])
    files = [path for path in _files() if path.exists()]
    for path in files:
        path.unlink()
    if files:
        with suppress(UserError):  # IBus may have been uninstalled first
            _run("ibus", "write-cache")
    return f"{TITLE} is {'no longer' if was_listed or files else 'not'} among your input sources."


def _files() -> dict[Path, str]:
    """The component file, and the file that names its folder to each new session."""
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    configuration = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    component = data / "ibus/component" / SYSTEM_FILE.name
    folder = re.sub(r'["\\`]', r"\\\g<0>", str(component.parent))
    setting = f'{_PATH_VARIABLE}="${{{_PATH_VARIABLE}:-{SYSTEM_FILE.parent}}}:{folder}"\n'
    return {
        component: component_xml([sys.executable, "-P", "-m", "predictive_editor", "input-method"]),
        configuration / "environment.d" / f"60-{ENGINE_NAME}.conf": setting,
    }


def _write_files() -> bool:
    """True if any has changed."""
    if not (os.environ.get(_PATH_VARIABLE) or SYSTEM_FILE.parent.is_dir()):  # we would hide the others
        raise UserError(
            f"IBus's engines are not in {SYSTEM_FILE.parent}; set {_PATH_VARIABLE} to their folder"
        )
    files = _files()
    changed = [path for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text]
    for path in changed:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(files[path], "utf-8")
    # The daemon goes by its cache while that is current, which serves a session that lacks the variable.
    folders = [
        *(os.environ.get(_PATH_VARIABLE) or str(SYSTEM_FILE.parent)).split(":"),
        str(next(iter(files)).parent),
    ]
    _run("ibus", "write-cache", **{_PATH_VARIABLE: ":".join(dict.fromkeys(folders))})
    return bool(changed)


def _source_in_use(sources: _Sources) -> list[Any]:
    """What an empty list stands for. Without it, ours would be the only source, and could not be left."""
    with bus.connect() as connection:
        name = bus.engine_in_use(connection)
    if not name or name == ENGINE_NAME:
        raise UserError("add your keyboard's layout to the desktop's input sources first")
    if sources is _IBUS:
        return [name]
    kind, *layout = name.split(":")  # such as xkb:de:nodeadkeys:ger
    return [("xkb", "+".join(filter(None, layout[:2]))) if kind == "xkb" else ("ibus", name)]


def _is_known() -> bool:
    with bus.connect() as connection:
        return bus.has_component(connection)


def _restart_ibus() -> bool:
    """IBus reads component files only as it starts. True if it knows ours afterwards."""
    old = bus.address()
    _run("ibus", "restart")
    deadline = time.monotonic() + _RESTART_SECONDS
    while time.monotonic() < deadline:
        with suppress(bus.NotRunning, OSError):
            if bus.address() != old:
                return _is_known()
        time.sleep(0.1)
    return False


def _run(*command: str, **variables: str) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    except FileNotFoundError as error:
        raise UserError(f"the program {command[0]} is needed, and is not installed") from error
    if done.returncode:
        raise UserError(f"{' '.join(command[:2])} failed: {' '.join(done.stderr.split())}")
    return done.stdout.strip()
