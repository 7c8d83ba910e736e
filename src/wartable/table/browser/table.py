"""The server's own application, called directly where a server would have a network."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from fastapi import FastAPI
from starlette.types import Message, Scope

from wartable.bots import roster
from wartable.engine import catalogue
from wartable.table.api.core import create_core, create_table, running
from wartable.table.api.origins import Site
from wartable.table.browser import transfer
from wartable.table.browser.disk import MemoryDisk
from wartable.table.limits import Limits
from wartable.table.matches.tokens import new_token
from wartable.table.storage.database import Store
from wartable.table.workers.pool import InlineWorker, Worker, Workers

# A phone may take ten times as long as a server over a job.
_LIMITS = Limits(body_bytes=transfer.MOST_BYTES, job_seconds=900)
_HERE = ("127.0.0.1", 0)


@cache
def _application() -> FastAPI:
    app = create_core(Site(), _LIMITS)
    app.include_router(transfer.router)
    return app


def prepare() -> None:
    """Do what every start would repeat, before a snapshot is made. It must not use the loop."""
    for route in _application().routes:
        route.matches(_scope("http", "/", {}) | {"method": "GET"})  # FastAPI builds it only now.
    for entry in catalogue():
        if entry.package.startswith("wartable."):  # Another game's bots may import numpy.
            roster(entry)


@dataclass
class Reply:
    status: int = 500
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""


class BrowserTable:
    """A table on the database in `folder`, from `open` until `close`. One is open at a time."""

    def __init__(self, folder: Path, new_worker: Callable[[], Worker]) -> None:
        self._app = _application()
        self._folder = folder
        self._new_worker = new_worker
        self._opened = AsyncExitStack()
        self._is_closed = False
        self._calls: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        store = self._opened.enter_context(closing(Store(self._folder, MemoryDisk())))
        workers = Workers(_LIMITS, self._new_worker)
        # Rule pages and records take less time than starting another Python for them.
        workers.reading = Workers(_LIMITS, InlineWorker).reading
        self._app.state.table = create_table(Site(), _LIMITS, store, workers, new_token())
        await self._opened.enter_async_context(running(self._app))

    async def close(self) -> None:
        """Stop at once. Requests that are under way get the status 503."""
        self._is_closed = True
        for call in self._calls:
            call.cancel()
        await asyncio.gather(*self._calls, return_exceptions=True)
        await self._opened.aclose()

    async def request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes
    ) -> Reply:
        reply, inbox = Reply(), asyncio.Queue[Message]()
        inbox.put_nowait({"type": "http.request", "body": body})

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                reply.status = message["status"]
                reply.headers = {name.decode(): text.decode() for name, text in message["headers"]}
            else:
                reply.body += message.get("body", b"")

        scope = _scope("http", url, {**headers, "content-length": str(len(body))})
        call = self._call(scope | {"method": method}, inbox, send)
        await asyncio.wait([call])
        return Reply(503) if call.cancelled() else reply

    def connect(self, url: str, tell: Callable[[str, str | int], None]) -> Callable[[str], None]:
        """Open a socket. `tell` hears "open", "message" and "close", with the text or the code.

        The function given back sends a text, or closes the socket if the text is empty.
        """
        inbox = asyncio.Queue[Message]()
        inbox.put_nowait({"type": "websocket.connect"})

        async def send(message: Message) -> None:
            if message["type"] == "websocket.accept":
                tell("open", "")
            elif message["type"] == "websocket.send":
                tell("message", message["text"])
            else:
                tell("close", message.get("code", 1000))

        def hear(text: str) -> None:
            kind = "websocket.receive" if text else "websocket.disconnect"
            inbox.put_nowait({"type": kind, "text": text, "code": 1000})

        call = self._call(_scope("websocket", url, {}), inbox, send)
        call.add_done_callback(lambda _: tell("close", 1012))
        return hear

    def _call(
        self,
        scope: Scope,
        inbox: asyncio.Queue[Message],
        send: Callable[[Message], Awaitable[None]],
    ) -> asyncio.Task[None]:
        call = asyncio.create_task(self._app(scope, inbox.get, send))
        if self._is_closed:  # By now the application may be serving the next table.
            call.cancel()
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        return call


def _scope(kind: str, url: str, headers: Mapping[str, str]) -> dict[str, Any]:
    path, _, query = url.partition("?")
    given = {**headers, "host": _HERE[0]}
    return {
        "type": kind,
        "asgi": {"version": "3.0"},
        "http_version": "1.1",
        "scheme": "http" if kind == "http" else "ws",
        "path": unquote(path),
        "root_path": "",
        "query_string": query.encode(),
        "headers": [(name.lower().encode(), text.encode()) for name, text in given.items()],
        "client": _HERE,
        "server": _HERE,
    }
