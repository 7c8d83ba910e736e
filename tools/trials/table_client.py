"""A light client for trials, which share the machine with the table that they measure."""

import asyncio
import re
import sys
from typing import Any

import msgspec

_LENGTH = re.compile(rb"content-length: (\d+)")


def quick_runner() -> asyncio.Runner:
    """On uvloop, where there is one."""
    if sys.platform == "win32":
        return asyncio.Runner()
    import uvloop

    return asyncio.Runner(loop_factory=uvloop.new_event_loop)


class RefusedError(Exception):
    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"{status} {body.decode()}")
        self.code: str = msgspec.json.decode(body)["code"]


class Client:
    """One connection to a table on loopback. After an OSError, the next call connects again."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, path: str, body: object = None, token: str | None = None) -> Any:
        """The JSON answer to a GET, or to a POST if there is a body."""
        return msgspec.json.decode(await self.fetch(path, body, token))

    async def fetch(self, path: str, body: object = None, token: str | None = None) -> bytes:
        sent = b"" if body is None else msgspec.json.encode(body)
        proof = f"Authorization: Bearer {token}\r\n" if token else ""
        head = (
            f"{'POST' if sent else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n"
            f"{proof}Content-Length: {len(sent)}\r\n\r\n"
        )
        try:
            status, answer = await self._exchange(head.encode() + sent)
        except (OSError, EOFError) as error:
            self.close()
            raise ConnectionError(error) from None
        if status != 200:
            raise RefusedError(status, answer)
        return answer

    async def _exchange(self, request: bytes) -> tuple[int, bytes]:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        if length is None:  # With nothing listening, a loopback socket can connect to itself.
            raise ConnectionError("no table answered")
        return int(head.split()[1]), await reader.readexactly(int(length[1]))

    async def start_match(self, **terms: object) -> tuple[str, dict[int, str]]:
        """Make a match and claim its seats. Gives its path, and each person's token."""
        made = await self.call("/api/matches", terms)
        path = f"/api/matches/{made['id']}"
        invites = filter(None, made["invites"])
        claims = [await self.call(f"{path}/seats", {"invite": invite}) for invite in invites]
        return path, {claim["seat"]: claim["token"] for claim in claims}

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None
