"""A TCP proxy in front of a test's table that can swallow traffic, as a dead network does."""

import socket
import threading
from contextlib import suppress


class Proxy:
    """Stands in for a table: a `Screen` that is given this one goes through it.

    `swallow` names the directions in which bytes vanish: "requests", "answers" or both. A
    connection that has lost bytes stays silent for good, and is never closed.
    """

    def __init__(self, table):
        self.table, self.swallow, self._sockets = table, set(), []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._dead = set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for end in self._listener, *self._sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def cut(self):
        """Silence the connections that are open now. New ones work."""
        self._dead.update(self._sockets)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self.table.port))
                self._sockets += [near, far]
                for way in (near, far, "requests"), (far, near, "answers"):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, direction):
        with suppress(OSError):
            while data := source.recv(65536):
                if direction in self.swallow:
                    self._dead.update((source, sink))
                if source not in self._dead:
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)
