"""HTTP/1.1 as uvicorn speaks it, with one fault mended and a move's answer made cheaper.

Java's stock client offers `Upgrade: h2c` with every request. A server may ignore the offer
(RFC 9110, section 7.8), but uvicorn's parser stops at the end of the headers and the body is lost.
So such a request is parsed again without the offer.
"""

import asyncio
from typing import cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from wartable.table.api.guard import HAS_ARRIVED


class HttpProtocol(HttpToolsProtocol):
    plain_head = b""
    """The head of the request being parsed, without its offer, if it made one."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.parser = _Parser(self)

    def on_headers_complete(self) -> None:
        if self.parser.should_upgrade():
            offers = [value.lower() for name, value in self.headers if name == b"upgrade"]
            if offers and offers != [b"websocket"]:
                version = self.parser.get_http_version().encode()
                line = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)
                kept = (b"%b: %b" % header for header in self.headers if header[0] != b"upgrade")
                self.plain_head = b"\r\n".join([line, *kept, b"", b""])
                return
        earlier = self.cycle
        super().on_headers_complete()
        if self.cycle is not earlier and self.scope["method"] == "POST":
            self.cycle.transport = cast(asyncio.Transport, _OnePacket(self.transport))

    def on_message_complete(self) -> None:
        if not self.plain_head:
            cast(dict[str, object], self.scope)[HAS_ARRIVED] = True
            super().on_message_complete()


class _OnePacket:
    """A transport that sends a JSON answer's head together with its body, in one system call."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""

    def write(self, data: bytes) -> None:
        head, self._head = self._head, b""
        if not head and data.startswith(b"HTTP/1.1 ") and b"type: application/json\r\n" in data:
            self._head = data
        else:
            self._transport.write(head + data)

    def __getattr__(self, name: str) -> object:
        return getattr(self._transport, name)


class _Parser(httptools.HttpRequestParser):
    def __init__(self, protocol: HttpProtocol) -> None:
        super().__init__(protocol)
        self.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn's own parser.
        self._protocol = protocol

    def feed_data(self, data: bytes) -> None:  # type: ignore[override]
        protocol = self._protocol
        while True:
            try:
                return httptools.HttpRequestParser.feed_data(protocol.parser, data)
            except httptools.HttpParserUpgrade as upgrade:
                if not protocol.plain_head:
                    raise
                data, protocol.plain_head = protocol.plain_head + data[upgrade.args[0] :], b""
                protocol.parser = _Parser(protocol)
