"""The plainest web host, on this machine, for trying the static edition."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

SUB_PATH = "/games/my%20table/"


class StaticHost(ThreadingHTTPServer):
    """Serves `folder` under a sub-path, with no special headers. A test may change its fields."""

    request_queue_size = 128

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + SUB_PATH
        self.is_down = False


class _Handler(SimpleHTTPRequestHandler):
    server: StaticHost

    def do_GET(self) -> None:
        if self.server.is_down:
            return  # The connection closes with no answer.
        with suppress(ConnectionError):
            if self.path.startswith(SUB_PATH):
                self.directory = str(self.server.folder)
                self.path = "/" + self.path.removeprefix(SUB_PATH)
                super().do_GET()
            else:
                self.send_error(404)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def hosted(folder: Path) -> Iterator[StaticHost]:
    with StaticHost(folder) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
