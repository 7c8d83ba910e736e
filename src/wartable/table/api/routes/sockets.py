"""The socket that tells a viewer of each change.

It has no queue. It sends whatever is new when it is free to, so a slow reader holds up nobody.
"""

import asyncio
import sys
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from wartable.engine import SPECTATOR, WartableError
from wartable.table.api.access import Table, table_of
from wartable.table.api.guard import address_of
from wartable.table.api.routes.requests import Greeting
from wartable.table.json_encoding import Json, encode
from wartable.table.limits import Allowance
from wartable.table.matches.actions import seating
from wartable.table.matches.match import Match
from wartable.table.matches.moves.frames import MOST_FRAMES
from wartable.table.matches.states import encoded_state, fingerprint
from wartable.table.refusal import RefusalError, describe, status_of

router = APIRouter()

_GREETING_SECONDS = 10
_FEW_SPECTATORS = 5
_CLOSED = (WebSocketDisconnect, RuntimeError)
"""Starlette raises RuntimeError on a send after the close."""


@router.websocket("/api/matches/{match_id}/socket")
async def follow(socket: WebSocket, match_id: str) -> None:
    table = table_of(socket)
    address = address_of(socket.scope, table.site)
    table.sockets[address] += 1
    try:
        with suppress(*_CLOSED):
            await socket.accept()
            try:
                _check_room(table, address)
                greeting = await _greeting(socket)
                await _attend(socket, await table.matches.find(match_id), greeting)
            except WartableError as error:
                await _send(socket, {"type": "refusal", **describe(error)})
                await socket.close(4000 + status_of(error))
    finally:
        table.sockets[address] -= 1
        if not table.sockets[address]:
            del table.sockets[address]


def _check_room(table: Table, address: str | None) -> None:
    limits = table.limits
    if table.sockets.total() > limits.sockets:
        raise RefusalError("too_many", f"This table takes at most {limits.sockets:,} sockets.")
    if address is not None and table.sockets[address] > limits.sockets_an_address:
        detail = f"One address may hold {limits.sockets_an_address} sockets."
        raise RefusalError("too_many", detail)


async def _send(socket: WebSocket, message: Json) -> None:
    await socket.send({"type": "websocket.send", "text": encode(message).decode()})


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _greeting(socket: WebSocket) -> Greeting:
    try:
        async with asyncio.timeout(_GREETING_SECONDS):
            return Greeting.model_validate_json(await _receive(socket))
    except (TimeoutError, ValidationError):
        raise WartableError('The first message must be {"token": TOKEN or null}.') from None


async def _attend(socket: WebSocket, match: Match, greeting: Greeting) -> None:
    viewer = table_of(socket).viewer(match, greeting.token)
    bell = match.presence.join(viewer)
    seating.attend(match, viewer)
    tasks = [
        asyncio.create_task(_tell(socket, match, viewer, greeting, bell)),
        asyncio.create_task(_answer_pings(socket)),
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for failure in [task.exception() for task in done]:
            if failure:
                raise failure
    finally:
        for task in tasks:
            task.cancel()
        match.presence.leave(viewer, bell)


async def _answer_pings(socket: WebSocket) -> None:
    pings = Allowance(5, 50, "5 messages a second on a socket")
    while True:
        await _receive(socket)
        pings.spend("")
        await _send(socket, {"type": "pong"})


async def _tell(
    socket: WebSocket, match: Match, viewer: int, greeting: Greeting, bell: asyncio.Event
) -> None:
    told, rewinds, last = greeting.frames, greeting.rewinds or 0, None
    seen, status, watching = match.log.viewers[viewer], None, 0
    while await bell.wait():
        bell.clear()
        if match.dropped:
            raise RefusalError("not_found", "This match has been deleted.")
        frames = []
        if told is not None and rewinds == seen.rewinds:
            first = max(told, len(seen.moves) - MOST_FRAMES) + 1
            frames = await match.frames.seen_by(viewer, first, sys.maxsize - first)
        if status is not match.status:
            status = match.status
            table_of(socket).viewer(match, greeting.token)  # Refuses a token that is now void.
        now = fingerprint(match, viewer)
        if now != last or _is_news(viewer, watching, match.presence.spectators):
            watching = match.presence.spectators
            frames = frames[-MOST_FRAMES:] if rewinds == seen.rewinds else []
            told, rewinds, last = len(seen.moves), seen.rewinds, now
            state = encoded_state(match, viewer, now)
            await _send(socket, {"type": "state", "state": state, "frames": frames})


def _is_news(viewer: int, told: int, spectators: int) -> bool:
    """Whether the count of spectators alone is worth a whole state.

    A crowd hears of it only when it has doubled or halved. So N who arrive are sent about 2N
    states in all, where telling each of every newcomer would take N²/2.
    """
    least, most = sorted((told, spectators))
    return least != most and (viewer != SPECTATOR or most <= _FEW_SPECTATORS or most >= 2 * least)
