"""Asks the profile's host to open the quick page. It imports no Qt, so that the command returns quickly.

The host is the one process that holds the profile's host lock. It listens on a local socket, whose address
it leaves in the profile. A call is one line, and so is the answer.
"""

import os
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

from predictive_editor.errors import UserError
from predictive_editor.library.profile import QUICK, profile_folder
from predictive_editor.progress import Progress, no_progress
from predictive_editor.storage.locks import Lock
from predictive_editor.system import IS_WINDOWS

ADDRESS_FILE = "address"
OPEN, OPENED = b"open", b"opened\n"
TOKEN_VARIABLE = "XDG_ACTIVATION_TOKEN"  # on Wayland, the right to take the focus

_PATIENCE_SECONDS = 15
_POLL_SECONDS = 0.1


def quick_folder() -> Path:
    """The quick page's folder in the profile, created if need be."""
    folder = profile_folder() / QUICK
    folder.mkdir(0o700, exist_ok=True)
    return folder


def host_lock() -> Lock:
    return Lock(quick_folder() / "host.lock")


def call_or_claim(lock: Lock, progress: Progress = no_progress) -> bool:
    """True once the host has opened the page. False if there is none: the caller then holds `lock`."""
    address_file, deadline = quick_folder() / ADDRESS_FILE, time.monotonic() + _PATIENCE_SECONDS
    answered = threading.Event()
    while time.monotonic() < deadline:
        # In a thread, since reading a Windows pipe has no time limit
        call = threading.Thread(target=_call, args=(address_file, answered), daemon=True)
        call.start()
        while call.is_alive() and time.monotonic() < deadline:
            progress("Opening the quick page", 0.0)
            call.join(_POLL_SECONDS)
        if answered.is_set():
            return True
        if lock.acquire(_POLL_SECONDS):  # or else a host is starting, or ending
            return False
    raise UserError("the editor that has the quick page does not answer; close it, or try again")


def _call(address_file: Path, answered: threading.Event) -> None:
    request = OPEN + b" " + os.fsencode(os.environ.get(TOKEN_VARIABLE, "")) + b"\n"
    with suppress(OSError, ValueError):  # the address may be that of a host that has died
        if _exchange(os.fsdecode(address_file.read_bytes()), request) == OPENED:
            answered.set()


def _exchange(address: str, request: bytes) -> bytes:
    if IS_WINDOWS:
        from predictive_editor.ui.quick.win32 import Desktop

        Desktop().let_others_come_forward()
        with open(address, "r+b", buffering=0) as pipe:
            pipe.write(request)
            return pipe.read(len(OPENED))
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        connection.sendall(request)
        return connection.recv(len(OPENED))
