"""IBus's own bus: connecting to it, and the forms in which it takes text, lists and engines."""

import subprocess
from collections.abc import Sequence
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import unwrap_msg

from predictive_editor.errors import UserError
from predictive_editor.input_method.component import BUS_NAME, COMPONENT, ENGINE, INDICATOR

Variant = tuple[str, Any]

_DAEMON = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
_SECONDS = 15
_VERTICAL = 1
_TOGGLE = 1
# The order in which IBus serialises their fields
_COMPONENT_FIELDS = ("name", "description", "version", "license", "author", "homepage", "exec", "textdomain")
_ENGINE_FIELDS = ("name", "longname", "description", "language", "license", "author", "icon", "layout")
_LATER_ENGINE_FIELDS = (
    *("hotkeys", "symbol", "setup", "layout_variant", "layout_option"),
    *("version", "textdomain", "icon_prop_key"),
)


class NotRunning(UserError):
    def __init__(self) -> None:
        super().__init__("IBus is not running, and the input method needs it")


def address() -> str:
    """The address of this session's daemon, which differs each time that it starts."""
    try:
        printed = subprocess.run(["ibus", "address"], capture_output=True, text=True).stdout.strip()
    except OSError as error:
        raise NotRunning from error
    if not printed.startswith("unix:"):
        raise NotRunning
    return printed


def connect() -> DBusConnection:
    try:
        return open_dbus_connection(address(), auth_timeout=_SECONDS)
    except OSError as error:
        raise NotRunning from error


def call(connection: DBusConnection, method: str, signature: str, *arguments: object) -> Any:
    """Calls the daemon. A call that comes in meanwhile is lost, so an engine does this only at its start."""
    message = new_method_call(_DAEMON, method, signature or None, arguments)
    return unwrap_msg(connection.send_and_get_reply(message, timeout=_SECONDS))


def has_component(connection: DBusConnection) -> bool:
    """Whether the daemon has read our component file."""
    return bool(call(connection, "GetEnginesByNames", "as", [ENGINE["name"]])[0])


def engine_in_use(connection: DBusConnection) -> str:
    """Its name; "" if there is none."""
    try:
        ((_, (_, _, name, *_)),) = call(connection, "GetGlobalEngine", "")
    except DBusErrorResponse:
        return ""
    return str(name)


def offer_engine(connection: DBusConnection) -> None:
    """Tells the daemon that this connection makes our engine."""
    if connection.bus_proxy.NameHasOwner(BUS_NAME)[0]:
        raise UserError("the input method is running already")
    if not has_component(connection):
        register(connection, ENGINE["name"])
    connection.bus_proxy.RequestName(BUS_NAME)


def register(connection: DBusConnection, name: str) -> None:
    """Offers an engine that no file describes, for as long as the connection lasts."""
    fields = ENGINE | {"name": name}
    first, later = (
        [fields.get(each, "") for each in part] for part in (_ENGINE_FIELDS, _LATER_ENGINE_FIELDS)
    )
    engine = _object("IBusEngineDesc", "ssssssssussssssss", *first, 0, *later)
    described = [COMPONENT.get(each, "") for each in _COMPONENT_FIELDS]
    call(
        connection,
        "RegisterComponent",
        "v",
        _object("IBusComponent", "ssssssssavav", *described, [], [engine]),
    )


def text(string: str) -> Variant:
    return _object("IBusText", "sv", string, _object("IBusAttrList", "av", []))


def lookup_table(rows: Sequence[tuple[str, str]], highlighted: int | None) -> Variant:
    """Each row is a label and a text. A panel would put a digit in the place of an empty label."""
    texts, labels = [text(row) for _, row in rows], [text(label or " ") for label, _ in rows]
    cursor = highlighted or 0, highlighted is not None
    return _object("IBusLookupTable", "uubbiavav", len(rows) or 1, *cursor, False, _VERTICAL, texts, labels)


def pause_switch(is_paused: bool) -> Variant:
    """An item of the panel's menu, whose symbol stands for the engine there."""
    title, symbol = text("Pause suggestions"), text("⏸" if is_paused else ENGINE["symbol"])
    parts = INDICATOR, _TOGGLE, title, "", title, True, True, int(is_paused), properties(), symbol
    return _object("IBusProperty", "suvsvbbuvv", *parts)


def properties(*items: Variant) -> Variant:
    return _object("IBusPropList", "av", list(items))


def _object(kind: str, signature: str, *fields: object) -> Variant:
    return f"(sa{{sv}}{signature})", (kind, {}, *fields)
