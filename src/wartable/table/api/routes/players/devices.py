"""A player's devices, and the seats that they share. The token here is a device's, not a seat's."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from wartable.engine import WartableError
from wartable.table.api.access import NEEDS_TOKEN, table_of, token_of
from wartable.table.api.guard import address_of, answer
from wartable.table.api.routes.requests import Body, Name, Word
from wartable.table.api.routes.responses import Answer
from wartable.table.matches.actions.seating import read_name
from wartable.table.refusal import RefusalError
from wartable.table.storage.devices import Device

router = APIRouter(prefix="/api", tags=["Several devices"])
_post = partial(router.post, openapi_extra=NEEDS_TOKEN)


class TypedCode(Body):
    code: Word
    """Case, dashes and spaces do not matter."""


class SeatToken(Body):
    id: Word
    token: Word


class SeatTokens(Body):
    matches: Annotated[list[SeatToken], Field(max_length=100)]


class Registered(Answer):
    token: str
    """The device's token."""


class DeviceState(Answer):
    id: str
    name: str
    created: int
    seen: int
    """When it was last used, to ten minutes."""
    notices: bool
    this: bool
    """Whether it is the caller."""


class SharedSeat(Answer):
    id: str
    """The match."""
    key: str
    """`DEVICE_TOKEN.KEY` works in this match as the seat's token."""


class Player(Answer):
    devices: list[DeviceState]
    seats: list[SharedSeat]
    recovery: bool
    """Whether the player has a recovery code."""


class Keys(Answer):
    keys: list[str | None]
    """One for each seat that was sent; null where the token holds none."""


class NewCode(Answer):
    code: str


class LinkCode(NewCode):
    seconds: int
    """How long it lasts."""


def device_of(request: Request) -> Device:
    token = token_of(request)
    if token is None:
        raise RefusalError("no_token", "This needs a device's token: Authorization: Bearer TOKEN")
    return table_of(request).devices.find(token)


def spend_a_try(request: Request) -> None:
    """Count a request that could be a guess at a code, or that adds a row for a stranger."""
    table = table_of(request)
    table.code_tries.spend(address_of(request.scope, table.site))


def _player(request: Request) -> Response:
    table, caller = table_of(request), device_of(request)
    devices = [
        {
            "id": device.id,
            "name": device.name,
            "created": device.created,
            "seen": device.seen,
            "notices": table.devices.store.is_subscribed(device),
            "this": device.id == caller.id,
        }
        for device in table.devices.store.of(caller.player)
    ]
    seats = [{"id": seat.match, "key": seat.key} for seat in table.seats.store.of(caller.player)]
    recovery = table.devices.store.has_recovery_code(caller.player)
    return answer({"devices": devices, "seats": seats, "recovery": recovery})


@router.post("/devices", response_model=Registered)
async def register_device(request: Request, body: Name) -> Response:
    """Register a device, as a player with no seats yet."""
    table = table_of(request)
    spend_a_try(request)
    return answer({"token": table.devices.register(read_name(body.name, table.limits))})


@router.get("/player", response_model=Player, openapi_extra=NEEDS_TOKEN)
async def get_player(request: Request) -> Response:
    """The caller's player: their devices, and all their seats."""
    table_of(request).devices.note_visit(device_of(request))
    return _player(request)


@_post("/player/seats", response_model=Keys)
async def share_seats(request: Request, body: SeatTokens) -> Response:
    """Let all the player's devices play these seats. Their own tokens keep working."""
    device_of(request)
    keys: list[str | None] = []
    for seat in body.matches:
        try:
            keys.append(
                await table_of(request).seats.share(token_of(request) or "", seat.id, seat.token)
            )
        except WartableError as error:
            if error.code == "storage":
                raise
            keys.append(None)
    return answer({"keys": keys})


@_post("/player/link", response_model=LinkCode)
async def make_link_code(request: Request) -> Response:
    """A code that links one more device. It works once, and replaces any earlier one."""
    table = table_of(request)
    code = table.devices.new_link_code(device_of(request))
    return answer({"code": code, "seconds": table.limits.link_seconds})


@_post("/player/recovery", response_model=NewCode)
async def make_recovery_code(request: Request) -> Response:
    """A code that links any device, until it is replaced by another."""
    return answer({"code": table_of(request).devices.new_recovery_code(device_of(request))})


@_post("/player/join", response_model=Player)
async def use_code(request: Request, body: TypedCode) -> Response:
    """Use a link code or a recovery code. The two players' devices and seats are put together."""
    spend_a_try(request)
    table_of(request).devices.join(device_of(request), body.code)
    return _player(request)


@_post("/player/name", response_model=Player)
async def rename_device(request: Request, body: Name) -> Response:
    """Rename the calling device."""
    table = table_of(request)
    table.devices.store.update(replace(device_of(request), name=read_name(body.name, table.limits)))
    return _player(request)


@router.delete("/player/devices/{device_id}", response_model=Answer, openapi_extra=NEEDS_TOKEN)
async def cut_off_device(request: Request, device_id: str) -> Response:
    """Void a device's token and every seat token that it shared. It may be the caller itself."""
    table, caller = table_of(request), device_of(request)
    for device in table.devices.store.of(caller.player):
        if device.id == device_id:
            await table.seats.cut_off(device, is_lost=device.id != caller.id)
            return answer({})
    raise RefusalError("not_found", "You have no such device.")
