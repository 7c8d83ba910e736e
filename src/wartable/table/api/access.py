"""What a route is given: the table, and who is asking."""

from collections import Counter
from dataclasses import dataclass, field
from hmac import compare_digest
from pathlib import Path
from typing import cast
from urllib.parse import unquote

from fastapi import Request
from starlette.requests import HTTPConnection

from wartable.engine import SPECTATOR
from wartable.table.api.guard import address_of
from wartable.table.api.origins import Site
from wartable.table.api.passphrase import HEADER, Passphrase
from wartable.table.json_encoding import Json
from wartable.table.limits import Allowance, Limits
from wartable.table.matches.actions import links, seating
from wartable.table.matches.match import Match
from wartable.table.matches.registry import Registry
from wartable.table.players.devices import Devices
from wartable.table.players.seats import HeldSeats
from wartable.table.refusal import RefusalError
from wartable.table.storage.database import Store
from wartable.table.workers.pool import Workers
from wartable.table.workers.review import Reviews

NEEDS_TOKEN: Json = {"security": [{"token": []}]}
MAY_HAVE_TOKEN: Json = {"security": [{}, {"token": []}]}
"""What OpenAPI says of a route. The routes read the header themselves, which is quicker."""


@dataclass
class Table:
    """One running table."""

    folder: Path
    site: Site
    limits: Limits
    store: Store
    matches: Registry
    workers: Workers
    reviews: Reviews
    host_token: bytes = field(repr=False)
    new_matches: Allowance
    devices: Devices
    seats: HeldSeats
    code_tries: Allowance
    sockets: Counter[str | None] = field(default_factory=Counter)
    passphrase: Passphrase | None = None
    expire_after: int | None = None
    """The seconds for which a finished match is kept, if not for good."""

    def is_host(self, token: str | None) -> bool:
        return token is not None and compare_digest(token.encode(), self.host_token)

    def viewer(self, match: Match, token: str | None) -> int:
        """The seat that a token proves, be it the seat's own or a linked one; else a spectator."""
        return SPECTATOR if token is None else match.seat_of(self.seats.proof(match, token))


def table_of(connection: HTTPConnection) -> Table:
    return cast(Table, connection.scope["app"].state.table)


def token_of(request: Request) -> str | None:
    header: bytes | None = request.scope["authorization"]  # The guard has looked it up.
    if header is None:
        return None
    scheme, _, token = header.decode("latin-1").strip().partition(" ")
    if scheme.lower() != "bearer":
        raise RefusalError("bad_token", "Send the token as: Authorization: Bearer TOKEN")
    return token.strip()


def is_host(request: Request) -> bool:
    return table_of(request).is_host(token_of(request))


def check_host(request: Request) -> None:
    """Admit whoever runs the server, and nobody else, however local."""
    if not is_host(request):
        code = "no_token" if token_of(request) is None else "forbidden"
        raise RefusalError(code, "This is open only to whoever runs the table.")


def check_passphrase(request: Request) -> None:
    """Admit whoever may start a match. The host's token will do in place of the passphrase."""
    table, given = table_of(request), request.headers.get(HEADER)
    if table.passphrase is None or is_host(request):
        return
    if not table.is_host(given and unquote(given)):
        table.passphrase.check(given, address_of(request.scope, table.site))


async def identify(request: Request, match_id: str) -> tuple[Match, int]:
    """The match, and the caller's seat or SPECTATOR."""
    table = table_of(request)
    match, token = await table.matches.find(match_id), token_of(request)
    return match, SPECTATOR if table.is_host(token) else table.viewer(match, token)


async def viewing(request: Request, match_id: str) -> tuple[Match, int]:
    """The same for a caller who has opened the match, and so is present at it."""
    match, viewer = await identify(request, match_id)
    seating.attend(match, viewer)
    return match, viewer


async def organising(request: Request, match_id: str) -> Match:
    """The match, if the caller set it up or is the table's host."""
    table, token = table_of(request), token_of(request)
    match = await table.matches.find(match_id)
    if is_host(request) or (token and links.is_organiser(match, table.seats.proof(match, token))):
        return match
    detail = "Only whoever set up the match, or the table's host, can give out its seats."
    raise RefusalError("forbidden" if token else "no_token", detail)


async def seated(request: Request, match_id: str) -> tuple[Match, int]:
    """The match, and the caller's seat."""
    match, seat = await viewing(request, match_id)
    if seat == SPECTATOR:
        raise RefusalError("no_token", "This needs a seat's token: Authorization: Bearer TOKEN")
    return match, seat
