"""Clients that speak HTTP otherwise than a browser does."""

import json
import socket
from http.client import HTTPResponse

import httpx
import pytest

from tests.serving import PATIENCE, Table

BODY = json.dumps({"game": "icbm", "seats": ["human"]}).encode()
HEAD_OF_JAVA = (
    b"POST /api/matches HTTP/1.1\r\nConnection: Upgrade, HTTP2-Settings\r\nHost: localhost\r\n"
    b"HTTP2-Settings: AAEAAEAAAAIAAAAAAAMAAAAAAAQBAAAAAAUAAEAA\r\nUpgrade: h2c\r\n"
)
SIZED = b"Content-Length: %d\r\n\r\n" % len(BODY)
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(BODY), BODY)


@pytest.mark.parametrize(
    "packets",
    [
        [HEAD_OF_JAVA + SIZED + BODY],
        [HEAD_OF_JAVA + SIZED, BODY],
        [HEAD_OF_JAVA + CHUNKED],
        [bytes([byte]) for byte in HEAD_OF_JAVA + SIZED + BODY],
    ],
    ids=["whole", "body apart", "chunked", "byte by byte"],
)
def test_a_post_that_offers_h2c_keeps_its_body(table, packets):
    with socket.create_connection(("127.0.0.1", table.port), PATIENCE) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for _ in range(2):
            for packet in packets:
                connection.sendall(packet)
            response = HTTPResponse(connection)
            response.begin()
            assert (response.status, [*json.load(response)][:2]) == (200, ["id", "invites"])


@pytest.mark.slow
def test_a_table_on_every_ipv6_address_serves_ipv4_too(tmp_path):
    with Table(tmp_path, "--host", "::") as table:
        for host in ("127.0.0.1", "[::1]"):
            assert httpx.get(f"http://{host}:{table.port}/api/table", trust_env=False).is_success
