"""HTTP/1.1 as uvicorn speaks it, but declining upgrades to anything other than a WebSocket.

Java's stock client offers `Upgrade: h2c` with every request. A server may ignore the offer
(RFC 9110, section 7.8), but uvicorn's parser stops at the end of the headers and the body is lost.
So such a request is parsed again without the offer.
"""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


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
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.plain_head:
            super().on_message_complete()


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
