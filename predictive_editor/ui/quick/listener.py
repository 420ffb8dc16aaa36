"""The host's end of `calling`: a local socket that only this user can reach."""

import os
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from predictive_editor.storage.atomic import replacing
from predictive_editor.system import IS_WINDOWS, delete
from predictive_editor.ui.quick.calling import ADDRESS_FILE, OPEN, OPENED, TOKEN_VARIABLE

_PREFIX = "predictive-editor-"
_LONGEST_FOLDER = 60  # bytes; a socket's whole path has at most 104
_LONGEST_CALL = 1024  # bytes


class Listener(QObject):
    called = Signal()

    def __init__(self, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._address_file = folder / ADDRESS_FILE
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)

    def listen(self) -> None:
        """For the holder of the host lock alone. Raises OSError."""
        with suppress(FileNotFoundError):
            old = Path(os.fsdecode(self._address_file.read_bytes()))
            if old.name.startswith(_PREFIX):  # its host has died
                QLocalServer.removeServer(str(old))
        if not self._server.listen(_new_address()):
            raise OSError(0, self._server.errorString())
        with replacing(self._address_file) as file:
            file.write(os.fsencode(self._server.fullServerName()))

    def close(self) -> None:
        if self._server.isListening():
            self._server.close()
            with suppress(OSError):
                delete(self._address_file)

    def _accept(self) -> None:
        while caller := self._server.nextPendingConnection():
            caller.setReadBufferSize(_LONGEST_CALL)
            caller.disconnected.connect(caller.deleteLater)
            caller.readyRead.connect(partial(self._answer, caller))
            self._answer(caller)

    def _answer(self, caller: QLocalSocket) -> None:
        if not caller.canReadLine() and caller.bytesAvailable() < _LONGEST_CALL:
            return
        word, _, token = bytes(caller.readLine().data()).strip().partition(b" ")
        if word == OPEN:
            if token and token.isascii() and token.decode().isprintable():
                os.environ[TOKEN_VARIABLE] = token.decode()  # Qt takes it from there
            self.called.emit()
            caller.write(OPENED)
        caller.disconnectFromServer()


def _new_address() -> str:
    """A name that nobody can have taken. The profile's own path may be too long for a socket."""
    name = _PREFIX + uuid.uuid4().hex[:16]
    if IS_WINDOWS:
        return name
    folder = os.environ.get("XDG_RUNTIME_DIR", "")
    is_usable = len(os.fsencode(folder)) <= _LONGEST_FOLDER and os.access(folder, os.W_OK)
    return os.path.join(folder if is_usable else "/tmp", name)
