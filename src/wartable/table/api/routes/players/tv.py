"""Playing round a TV: the code that it shows, and taking a seat with it."""

from fastapi import APIRouter, Request, Response

from wartable.table.api.access import NEEDS_TOKEN, organising, table_of
from wartable.table.api.guard import answer
from wartable.table.api.routes.players.devices import NewCode, TypedCode, spend_a_try
from wartable.table.api.routes.requests import ClaimKey
from wartable.table.api.routes.responses import Made, Seated
from wartable.table.matches.actions.seating import read_name
from wartable.table.players import tv

router = APIRouter(prefix="/api", tags=["Round a TV"])


class TvClaim(TypedCode):
    name: str | None = None
    claim: ClaimKey | None = None
    """A random key of your own. With the same key, the request can be repeated."""


class TvSeat(Made, Seated):
    pass


@router.post("/matches/{match_id}/tv", response_model=NewCode, openapi_extra=NEEDS_TOKEN)
async def make_tv_code(request: Request, match_id: str) -> Response:
    """For the organiser: a code that gives out the free seats. It replaces any earlier one."""
    match = await organising(request, match_id)
    return answer({"code": tv.new_tv_code(table_of(request).seats.store, match)})


@router.post("/tv", response_model=Made)
async def find_tv_match(request: Request, body: TypedCode) -> Response:
    """The match of a code, or its latest rematch."""
    table = table_of(request)
    spend_a_try(request)
    return answer({"id": (await tv.match_on_tv(table.seats.store, table.matches, body.code)).id})


@router.post("/tv/seats", response_model=TvSeat)
async def take_free_seat(request: Request, body: TvClaim) -> Response:
    """Take the first seat that nobody has held."""
    table = table_of(request)
    spend_a_try(request)
    name = read_name(body.name or "", table.limits)
    match = await tv.match_on_tv(table.seats.store, table.matches, body.code)
    seat, token = tv.take_free_seat(match, body.code, name, body.claim)
    return answer({"id": match.id, "seat": seat, "token": token})
