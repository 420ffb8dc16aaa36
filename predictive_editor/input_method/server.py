"""Serves IBus: turns its calls into the engine's, and the engine's into its signals."""

import asyncio
import gc
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

import psutil
from jeepney import DBusAddress, HeaderFields, Message, MessageType, new_method_return, new_signal
from jeepney.io.blocking import DBusConnection

from predictive_editor.input_method import bus
from predictive_editor.input_method.asking import Asker
from predictive_editor.input_method.caret import Box
from predictive_editor.input_method.engine import Engine
from predictive_editor.input_method.keyboard import Keyboard, KeyEvent
from predictive_editor.service import own_window

_INTERFACE = "org.freedesktop.IBus.Engine"
_SURROUNDING_TEXT = 1 << 5  # of IBusCapabilite
_LEFT_BUTTON = 1
_GIL_SECONDS = 0.0002  # how long a key may have to wait for a thread that reads an answer

Result = tuple[str, tuple[object, ...]] | tuple[()]  # a reply's signature and values


class Signals:
    """One engine's `Program` and `Panel`."""

    def __init__(self, connection: DBusConnection, path: str) -> None:
        self._connection, self._address = connection, DBusAddress(path, interface=_INTERFACE)

    def commit(self, text: str) -> None:
        self._emit("CommitText", "v", bus.text(text))

    def delete(self, count: int) -> None:
        self._emit("DeleteSurroundingText", "iu", -count, count)

    def forward(self, event: KeyEvent) -> None:
        self._emit("ForwardKeyEvent", "uuu", *event)

    def draw_rows(self, rows: Sequence[tuple[str, str]], highlighted: int | None) -> None:
        self._emit("UpdateLookupTable", "vb", bus.lookup_table(rows, highlighted), bool(rows))

    def draw_notice(self, text: str) -> None:
        self._emit("UpdateAuxiliaryText", "vb", bus.text(text), bool(text))

    def draw_paused(self, is_paused: bool) -> None:
        switch = bus.pause_switch(is_paused)
        self._emit("RegisterProperties", "v", bus.properties(switch))
        self._emit("UpdateProperty", "v", switch)  # GNOME reads the whole list only once

    def require_text(self) -> None:
        self._emit("RequireSurroundingText", "")

    def _emit(self, name: str, signature: str, *values: object) -> None:
        self._connection.send(new_signal(self._address, name, signature or None, values))


class Server:
    """IBus makes an engine each time that the user switches to ours, and some desktops one for each field."""

    def __init__(self, connection: DBusConnection, keyboard: Keyboard) -> None:
        self._connection, self._keyboard, self._asker = connection, keyboard, Asker()
        self._engines: dict[str, tuple[Engine, Signals]] = {}
        self._numbers = count(1)
        self._is_paused = False  # for all engines

    async def run(self) -> None:
        """Returns when the daemon has gone."""
        loop, has_ended = asyncio.get_running_loop(), asyncio.Event()
        loop.set_exception_handler(lambda _, context: self._on_bug(context.get("exception")))

        def read() -> None:
            try:
                with suppress(TimeoutError):
                    while True:
                        self.answer(self._connection.receive(timeout=0))
            except OSError:
                loop.remove_reader(self._connection.sock)
                has_ended.set()

        loop.add_reader(self._connection.sock, read)
        loop.call_soon(read)  # what came with the last reply
        await has_ended.wait()

    def answer(self, message: Message) -> None:
        if message.header.message_type is not MessageType.method_call:
            return
        path, method = (message.header.fields[name] for name in (HeaderFields.path, HeaderFields.member))
        result: Result = ("b", (False,)) if method == "ProcessKeyEvent" else ()
        engine = self._engines[path][0] if path in self._engines else None
        if engine:
            engine.is_paused = self._is_paused
        with self._surviving_bugs():  # the key must still reach its program
            result = self._call(path, method, message.body) or result
        self._connection.send(new_method_return(message, *result))
        if engine:
            self._is_paused = engine.is_paused
            with self._surviving_bugs():
                engine.after_press()

    def _call(self, path: str, method: str, arguments: tuple[Any, ...]) -> Result:
        match method:
            case "ProcessKeyEvent":
                key = self._keyboard.read(KeyEvent(*arguments))
                return "b", (key is not None and self._engines[path][0].press(key),)
            case "CreateEngine":
                return "o", (self._create(),)
            case "GetAll":
                return "a{sv}", ({},)
            case "Get":  # with FocusId, IBus names the program
                return "v", (("b", arguments[1] == "FocusId"),)
            case "Destroy" if path in self._engines:
                self._engines.pop(path)[0].focus_out()
            case "FocusIn" | "FocusInId" | "FocusOut" | "FocusOutId" | "Disable" if path in self._engines:
                self._move_focus(*self._engines[path], method.startswith("FocusIn"), arguments)
            case _ if path in self._engines:
                self._tell(self._engines[path][0], method, arguments)
        return ()

    def _create(self) -> str:
        path = f"/org/freedesktop/IBus/Engine/{next(self._numbers)}"
        signals = Signals(self._connection, path)
        engine = Engine(signals, signals, self._asker, asyncio.get_running_loop(), own_window.has_focus)
        self._engines[path] = engine, signals
        return path

    def _move_focus(self, engine: Engine, signals: Signals, is_in: bool, arguments: tuple[str, ...]) -> None:
        self._keyboard.reset()
        if is_in:
            engine.focus_in(arguments[1] if arguments else "")
            signals.require_text()
        else:
            engine.focus_out()

    def _tell(self, engine: Engine, method: str, arguments: tuple[Any, ...]) -> None:
        match method, arguments:
            case "SetSurroundingText", ((_, (_, _, text, _)), caret, anchor):
                engine.report_text(text, caret, anchor)
            case "SetCursorLocation", box:
                engine.move_caret(Box(*box))
            case "SetCapabilities", (capabilities,):
                engine.can_report = bool(capabilities & _SURROUNDING_TEXT)
            case "Set", (_, "ContentType", (_, (purpose, hints))):
                engine.set_content_type(purpose, hints)
            case "Reset", _:
                engine.reset()
            case "CandidateClicked", (row, button, _) if button == _LEFT_BUTTON:
                engine.click(row)
            case "PropertyActivate", (_, is_checked) if bool(is_checked) != engine.is_paused:
                engine.toggle_pause()

    @contextmanager
    def _surviving_bugs(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._on_bug(error)

    def _on_bug(self, error: BaseException | None) -> None:
        """Says where it happened. An error's message may quote what was typed, so that is left out."""
        for frame in traceback.extract_tb(error.__traceback__)[-1:] if error else ():
            with suppress(OSError):
                print(f"{type(error).__name__} at {frame.filename}:{frame.lineno}", file=sys.stderr)
        for engine, _ in self._engines.values():
            engine.forget()


def forbid_core_dumps() -> None:
    """A crash, here or in a child, must not write what was heard to disk.

    With a limit of 0, Linux still pipes the memory to a crash reporter. With 1 it does not (fs/coredump.c).
    """
    process = psutil.Process()
    limit = 1 if process.rlimit(psutil.RLIMIT_CORE)[1] else 0  # a hard limit cannot be raised
    process.rlimit(psutil.RLIMIT_CORE, (limit, limit))


def serve() -> None:
    """Serves a running IBus until that ends."""
    forbid_core_dumps()
    with bus.connect() as connection:
        keyboard = Keyboard()
        gc.freeze()  # so that no key waits for a collection to go over the modules
        sys.setswitchinterval(_GIL_SECONDS)
        bus.offer_engine(connection)
        asyncio.run(Server(connection, keyboard).run())
