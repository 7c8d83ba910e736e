"""What every request passes first: Host, Origin, load, rate and size. And what answers carry."""

import asyncio
from collections.abc import Awaitable

from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wartable.engine import WartableError
from wartable.engine.errors import quote
from wartable.table.api.content_policy import header_for
from wartable.table.api.origins import Site, is_loopback
from wartable.table.api.overload import Overload
from wartable.table.json_encoding import encode
from wartable.table.limits import Allowance, Limits
from wartable.table.refusal import RefusalError, describe, status_of

HAS_ARRIVED = "wartable.has_arrived"
"""A key of the scope, which a server may set once it has read the whole request."""
_HEADERS = [
    (b"content-security-policy", header_for("").encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_API_HEADERS = [*_HEADERS, (b"cache-control", b"no-store")]
_FILE_HEADERS = [*_HEADERS, (b"cache-control", b"no-cache")]
_IS_JSON = (b"content-type", b"application/json")
_ROUTES_WITH_RECORDS = ("/api/matches", "/api/records")
_SECONDS_OF_BURST = 10


class _JsonResponse(Response):
    """Starlette's own constructor considers many cases, which takes longer than our encoding."""

    background = None

    def __init__(self, body: bytes, status: int) -> None:
        self.body, self.status_code = body, status
        self.raw_headers = [(b"content-length", b"%d" % len(body)), _IS_JSON]


def answer(body: object, status: int = 200) -> Response:
    return _JsonResponse(encode(body), status)


def fault() -> Response:
    """The answer to a fault of our own or of a game's, which uvicorn logs."""
    return answer({"detail": "The table failed; its log says why.", "code": "fault"}, 500)


def refuse(error: WartableError) -> Response:
    response = answer(describe(error), status_of(error))
    if isinstance(error, RefusalError) and error.code in ("too_many", "busy"):
        response.raw_headers.append((b"retry-after", b"%d" % error.retry_after))
    if response.status_code == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response


def address_of(scope: Scope, site: Site) -> str | None:
    """Whom a request counts against; None for this machine, unless a proxy makes all look so."""
    client: str = scope["client"][0] if scope.get("client") else ""
    is_own = is_loopback(client) or client == (scope.get("server") or [None])[0]
    return None if is_own and not site.public_url else client


def _starts_match(path: str) -> bool:
    return path in _ROUTES_WITH_RECORDS or path.endswith("/rematch")


class Guard:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, site: Site, limits: Limits) -> None:
        self._app = app
        self._site = site
        self._limits = limits
        self._overload = Overload()
        rate = limits.requests_a_second
        self._requests = Allowance(rate, rate * _SECONDS_OF_BURST, f"{rate} requests a second")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._site.sub_path and "path" in scope:
            if scope["path"] == self._site.sub_path and scope["type"] == "http":
                await RedirectResponse(f"{scope['path']}/")(scope, receive, send)
                return
            scope["path"] = self._site.own_path(scope["path"])
        if scope["type"] == "http":
            await self._serve(scope, receive, send)
            return
        if scope["type"] == "websocket":
            try:
                self._admit(scope, dict(scope["headers"]))
            except RefusalError:
                await send({"type": "websocket.close"})
                return
        await self._app(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        path: str = scope["path"]
        is_api = path.startswith("/api/")

        def send_guarded(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                own = message.get("headers", ())
                # A file may have a policy, and a time to be cached for, of its own.
                message["headers"] = (
                    [*own, *_API_HEADERS] if is_api else [*dict([*_FILE_HEADERS, *own]).items()]
                )
            return send(message)

        headers = dict(scope["headers"])
        try:
            if is_api:
                self._overload.admit(scope["method"] == "POST" and _starts_match(path))
            self._admit(scope, headers)
            body = await self._read(scope, headers, receive)
        except RefusalError as error:
            await refuse(error)(scope, receive, send_guarded)
            return
        scope["body"] = body
        unread = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        # A form from another site is stopped by its Origin, so `curl -d` need not name the type.
        headers[b"content-type"] = b"application/json"
        scope["headers"], scope["authorization"] = [*headers.items()], headers.get(b"authorization")
        await self._app(scope, receive_again, send_guarded)

    def _admit(self, scope: Scope, headers: dict[bytes, bytes]) -> None:
        host = headers.get(b"host", b"").decode("latin-1")
        if not self._site.answers_to(host):
            detail = f"This table does not answer to {quote(host)}. Its host can use --public-url."
            raise RefusalError("bad_host", detail)
        origin = headers.get(b"origin")
        if origin is not None and not self._site.is_own_origin(origin.decode("latin-1"), host):
            raise RefusalError("bad_origin", "Pages of other sites may not use this table.")
        self._requests.spend(address_of(scope, self._site))

    async def _read(self, scope: Scope, headers: dict[bytes, bytes], receive: Receive) -> bytes:
        limits = self._limits
        most = limits.record_bytes if scope["path"] in _ROUTES_WITH_RECORDS else limits.body_bytes
        promised = int(headers.get(b"content-length", 0))
        body, more = bytearray(), promised > 0 or b"transfer-encoding" in headers
        if scope.get(HAS_ARRIVED) and 0 < promised <= most:  # As nearly always. It needs no timer.
            body += (await receive()).get("body", b"")
            if len(body) == promised:
                return bytes(body)
        try:
            async with asyncio.timeout(limits.body_seconds if more else None):
                while more and max(promised, len(body)) <= most:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise TimeoutError
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
        except TimeoutError:
            detail = f"A body must arrive within {limits.body_seconds} s."
            raise RefusalError("too_slow", detail) from None
        if max(promised, len(body)) > most:
            raise RefusalError("too_large", f"A body here has at most {most:,} bytes.")
        return bytes(body)
