"""The least that a table in Python could do for a move: store a row, and send 5 kB twice.

`move_cost` runs it with uvicorn, as the yardstick for the real table.
"""

import json
import os
import sqlite3

from starlette.types import Receive, Scope, Send

_STATE = json.dumps({"version": 1, "over": False, "legal": ["pass"], "board": "x" * 5_000})
_HEADERS = [(b"content-length", b"%d" % len(_STATE))]


class Floor:
    def __init__(self) -> None:
        self._sockets: dict[str, Send] = {}
        self._database = sqlite3.connect(os.environ["FLOOR_DATABASE"], isolation_level=None)
        self._database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; "
            "CREATE TABLE moves (match, version, move)"
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        match, message = scope["path"].rpartition("/")[0], await receive()
        if scope["type"] == "websocket":
            await send({"type": "websocket.accept"})
            self._sockets[match] = send
            while (await receive())["type"] != "websocket.disconnect":
                pass
            return
        move = json.loads(message["body"])
        row = (match, move["version"], move["move"])
        self._database.execute("INSERT INTO moves VALUES (?, ?, ?)", row)
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        await send({"type": "http.response.body", "body": _STATE.encode()})
        await self._sockets[match]({"type": "websocket.send", "text": _STATE})
