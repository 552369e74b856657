"""JSON objects between two of the user's processes: over a Unix socket, a named pipe or a child's streams."""

from __future__ import annotations

import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

MAX_SOCKET_PATH_BYTES = 100  # the kernel's limit is 104 on macOS, and 108 on Linux
PIPE_PREFIX = r"\\.\pipe\skill-router-"


class Channel:
    def __init__(
        self, read: Callable[[], bytes], write: Callable[[bytes], object], close: Callable[[], None]
    ) -> None:
        self._read, self._write, self.close = read, write, close

    @classmethod
    def of_streams(cls, incoming: IO[bytes], outgoing: IO[bytes]) -> Channel:
        def write(data: bytes) -> None:
            outgoing.write(data)
            outgoing.flush()

        def close() -> None:
            with incoming:
                outgoing.close()

        return cls(incoming.readline, write, close)

    def send(self, **message: object) -> None:
        self._write(f"{json.dumps(message)}\n".encode())

    def receive(self) -> dict[str, Any]:
        try:
            message: dict[str, Any] = json.loads(self._read())
        except (EOFError, ValueError) as error:
            raise ConnectionError("the other process has gone") from error
        return message


class NamedPipe:
    """Any user can open one, or take its name, so both ends prove that they can read a key in this file."""

    def __init__(self, path: str) -> None:
        self.path = path

    def listen(self) -> Callable[[], Channel]:
        from multiprocessing.connection import Listener

        name, key = PIPE_PREFIX + os.urandom(8).hex(), os.urandom(32)
        listener = Listener(name, authkey=key)
        with open(self.path, "wb") as file:
            file.write(key + name.encode())
        return lambda: self._channel(listener.accept)

    def connect(self) -> Channel:
        from multiprocessing.connection import Client

        with open(self.path, "rb") as file:
            key, name = file.read(32), file.read().decode()
        if not name:  # it is being written
            raise ConnectionRefusedError
        return self._channel(lambda: Client(name, authkey=key))

    def _channel(self, meet: Callable[[], Any]) -> Channel:
        from multiprocessing import AuthenticationError

        try:
            pipe = meet()
        except (AuthenticationError, EOFError) as error:
            raise ConnectionRefusedError from error
        return Channel(pipe.recv_bytes, pipe.send_bytes, pipe.close)


if sys.platform == "win32":
    Endpoint = NamedPipe
else:

    class UnixSocket:
        """Only those who can enter its folder can reach it."""

        def __init__(self, path: str) -> None:
            self.path = path

        def listen(self) -> Callable[[], Channel]:
            import socket

            listener = socket.socket(socket.AF_UNIX)
            self._at_path(listener.bind)
            os.chmod(self.path, 0o600)
            listener.listen()
            return lambda: self._channel(listener.accept()[0].detach())

        def connect(self) -> Channel:
            import _socket  # importing `socket`, which wraps it, would be a tenth of the hook's time

            connection = _socket.socket(_socket.AF_UNIX)
            try:
                self._at_path(connection.connect)
                return self._channel(connection.detach())
            finally:
                connection.close()

        def _at_path(self, act: Callable[[str], None]) -> None:
            if len(os.fsencode(self.path)) <= MAX_SOCKET_PATH_BYTES:
                return act(self.path)
            from contextlib import chdir

            folder, name = os.path.split(self.path)
            with chdir(folder):
                return act(name)

        def _channel(self, descriptor: int) -> Channel:
            return Channel.of_streams(os.fdopen(os.dup(descriptor), "rb"), os.fdopen(descriptor, "wb"))

    Endpoint = UnixSocket
