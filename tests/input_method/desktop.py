"""A desktop of its own: Xvfb, a session bus, a home and a real ibus-daemon, with programs to type into."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import psutil
from jeepney import HeaderFields, MatchRule
from jeepney.io.blocking import open_dbus_connection

from predictive_editor.input_method import bus

PROGRAMS = Path(__file__).with_name("programs")
SYSTEM_PYTHON = "/usr/bin/python3"
SECONDS = 90  # for anything at all, on a loaded machine
NEEDED = ("Xvfb", "openbox", "xdotool", "dbus-daemon", "ibus-daemon", "gsettings", "setxkbmap")

_INHERITED = (
    "PATH",
    "LANGUAGE",
    "OMP_NUM_THREADS",
    "PREDICTIVE_EDITOR_CACHE",
    "PREDICTIVE_EDITOR_DICTIONARIES",
)


def missing_programs():
    return [name for name in NEEDED if not shutil.which(name)]


def wait_for(read, is_right=bool):
    """The first value of `read` that is right."""
    deadline = time.monotonic() + SECONDS
    while not is_right(value := read()):
        assert time.monotonic() < deadline, f"it stayed at {value!r}"
        time.sleep(0.02)
    return value


class Desktop:
    """Nothing of the user's own session is in its environment."""

    def __init__(self, home):
        self.home, self._started = home, []
        (home / "run").mkdir(0o700, parents=True)
        self.environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home / "run"),
            "PREDICTIVE_EDITOR_HOME": str(home / "profile"),
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "LANG": "C.UTF-8",
            "GTK_IM_MODULE": "ibus",
            "QT_IM_MODULE": "ibus",
            "NO_AT_BRIDGE": "1",
            "GIO_USE_VFS": "local",
        }

    def __enter__(self):
        try:
            display = self._first_line(
                "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x768x24"
            )
            self.environment["DISPLAY"] = f":{display}"
            session = self._first_line("dbus-daemon", "--session", "--print-address")
            self.environment |= {"DBUS_SESSION_BUS_ADDRESS": session, "DBUS_SYSTEM_BUS_ADDRESS": session}
            self.start("openbox")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in reversed(self._started):
            self.stop(process)

    def start(self, *command, **options):
        with open(self.home / "output.txt", "ab") as output:
            options = {"stdout": output, "stderr": output} | options
            process = subprocess.Popen(command, env=self.environment, start_new_session=True, **options)
        self._started.append(process)
        return process

    def stop(self, process):
        """Ends it with all that it has started."""
        self._started.remove(process)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM if process.args[0] == "Xvfb" else signal.SIGKILL)
        process.communicate()

    def run(self, *command):
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=SECONDS)

    def command(self, *words):
        return self.run(sys.executable, "-m", "predictive_editor", *words)

    def start_ibus(self, *options):
        self.ibus = self.start("ibus-daemon", "--emoji-extension=disable", *options)
        wait_for(self._address, lambda address: address.startswith("unix:"))

    def connect(self):
        return open_dbus_connection(self._address(), auth_timeout=SECONDS)

    def choose_engine(self, name):
        with self.connect() as connection:
            bus.call(connection, "SetGlobalEngine", "s", name)

    def engine_in_use(self):
        with self.connect() as connection:
            return bus.engine_in_use(connection)

    def registered_engines(self):
        """The names of those that are running, and that no file describes."""
        with self.connect() as connection:
            return [fields[2] for _, fields in bus.call(connection, "ListActiveEngines", "")[0]]

    def engine_process(self):
        children = psutil.Process(self.ibus.pid).children()
        return next(
            each
            for each in children
            if each.status() != psutil.STATUS_ZOMBIE and "input-method" in each.cmdline()
        )

    def click_first_row(self):
        panel = wait_for(lambda: self.xdotool("search", "--onlyvisible", "--class", "ibus-ui-gtk3")).split()[
            -1
        ]
        self.xdotool("mousemove", "--window", panel, 100, 10, "click", 1)

    def xdotool(self, *words):
        return self.run("xdotool", *map(str, words)).stdout.strip()

    def _address(self):
        return self.run("ibus", "address").stdout.strip()

    def _first_line(self, *command):
        return self.start(*command, stdout=subprocess.PIPE).stdout.readline().decode().strip()


class Screen:
    """What the engine has told the panel to draw."""

    def __init__(self, desktop):
        self._connection = desktop.connect()
        self._connection.bus_proxy.AddMatch(MatchRule(type="signal", interface="org.freedesktop.IBus.Engine"))
        self._rows, self._notice, self.lists_drawn = [], "", 0

    def rows(self):
        self._read()
        return self._rows

    def notice(self):
        self._read()
        return self._notice

    def close(self):
        self._connection.close()

    def _read(self):
        with suppress(TimeoutError):
            while message := self._connection.receive(timeout=0):
                match message.header.fields.get(HeaderFields.member), message.body:
                    case "UpdateLookupTable", ((_, (*_, texts, _)), _):
                        self._rows = [text for _, (_, _, text, _) in texts]
                        self.lists_drawn += bool(texts)
                    case "UpdateAuxiliaryText", ((_, (_, _, text, _)), _):
                        self._notice = text


def form_command(kind, home):
    """The command that opens the form in this kind of program; None if that is not installed."""
    if kind == "qt":  # or on a loaded machine Qt swaps keys that are milliseconds apart, even with no engine
        return ["env", "IBUS_ENABLE_SYNC_MODE=1", sys.executable, str(PROGRAMS / "qt_form.py")]
    check = [SYSTEM_PYTHON, "-c", "import gi; gi.require_version('Gtk', '3.0')"]
    if not any(Path("/usr/lib").glob("*/gtk-3.0/*/immodules/im-ibus.so")):
        return None
    if kind == "gtk":
        has_gtk = Path(SYSTEM_PYTHON).exists() and not subprocess.run(check, capture_output=True).returncode
        return [SYSTEM_PYTHON, str(PROGRAMS / "gtk_form.py")] if has_gtk else None
    return shutil.which("chromium") and [
        "chromium",
        f"--user-data-dir={home / 'chromium'}",
        "--no-sandbox",  # with it, Chromium does not start as root
        "--no-first-run",
        "--test-type",  # or a bar warns of these switches, and moves the page
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--password-store=basic",
        "--gtk-version=3",
        f"--app={(PROGRAMS / 'form.html').as_uri()}",
    ]


class Form:
    """A program with a text and a password field, which has the focus."""

    def __init__(self, desktop, command):
        self._desktop, self.process = desktop, desktop.start(*command)
        wait_for(self._activate)

    def _activate(self):
        self._desktop.xdotool("search", "--onlyvisible", "--name", "^form holds", "windowactivate")
        return self.values()

    def values(self):
        title = self._desktop.xdotool("getactivewindow", "getwindowname")
        return (
            json.loads(unquote(title.removeprefix("form holds ")))
            if title.startswith("form holds ")
            else None
        )

    def type(self, text, milliseconds=12):
        self._desktop.xdotool("type", "--delay", milliseconds, text)

    def press(self, *keys):
        self._desktop.xdotool("key", *keys)

    def wait_for(self, text, password=""):
        wait_for(self.values, lambda values: values == [text, password])
