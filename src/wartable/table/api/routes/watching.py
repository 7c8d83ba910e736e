"""Reading a match, as a seat or as a spectator, and reviewing it once it is over."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from wartable.engine import SPECTATOR, WartableError
from wartable.table.api.access import (
    MAY_HAVE_TOKEN,
    NEEDS_TOKEN,
    identify,
    seated,
    table_of,
    viewing,
)
from wartable.table.api.guard import answer
from wartable.table.api.routes import responses
from wartable.table.api.routes.files import Svg, Toml
from wartable.table.api.routes.requests import Summaries
from wartable.table.matches.match import Match
from wartable.table.matches.missed import last_frame_known
from wartable.table.matches.moves.frames import MOST_FRAMES
from wartable.table.matches.records import write_record
from wartable.table.matches.states import state, summary
from wartable.table.refusal import RefusalError, describe
from wartable.table.workers import match_jobs
from wartable.table.workers.match_jobs import Play

Number = Annotated[int, Query(ge=0, lt=2**31)]
FrameCount = Annotated[int, Query(ge=0, le=MOST_FRAMES)]

router = APIRouter(prefix="/api", tags=["Following a match"])
_read = partial(router.get, openapi_extra=MAY_HAVE_TOKEN)


@_read("/matches/{match_id}", response_model=responses.MatchState)
async def get_state(request: Request, match_id: str) -> Response:
    """The state as the caller may know it."""
    return answer(state(*await viewing(request, match_id)))


@_read("/matches/{match_id}/frames", response_model=responses.Frames)
async def get_frames(
    request: Request, match_id: str, first: Number = 0, count: FrameCount = 100
) -> Response:
    """The steps that the caller was told of, each with its events and the board after it."""
    match, viewer = await viewing(request, match_id)
    frames, seen = await match.frames.seen_by(viewer, first, count), match.log.viewers[viewer]
    return answer({"frames": frames, "total": len(seen.moves), "rewinds": seen.rewinds})


@router.get(
    "/matches/{match_id}/missed", response_model=responses.Frames, openapi_extra=NEEDS_TOKEN
)
async def get_missed_frames(
    request: Request,
    match_id: str,
    frame: Annotated[int | None, Query(ge=0)] = None,
    rewinds: Number = 0,
) -> Response:
    """The frames from the last that a seat has seen: its own last move, or a later `frame`."""
    match, seat = await seated(request, match_id)
    first = last_frame_known(
        match, seat, frame if rewinds == match.log.viewers[seat].rewinds else None
    )
    return await get_frames(request, match_id, first, MOST_FRAMES)


@_read("/matches/{match_id}/history", response_model=responses.History)
async def get_history(
    request: Request, match_id: str, before: Number = 2**31 - 1, count: FrameCount = 100
) -> Response:
    """The events of the frames before frame `before`."""
    match, viewer = await viewing(request, match_id)
    return answer({"history": match.frames.history(viewer, before, count)})


@_read("/matches/{match_id}/picture.svg", response_class=Svg)
async def get_picture(request: Request, match_id: str) -> Response:
    """The position as a picture. Lists of games show these, so it does not count as a visit."""
    match, viewer = await identify(request, match_id)
    pool = table_of(request).workers.reading
    return Svg(await pool.run(match_jobs.picture, Play.of(match, viewer), viewer))


@_read("/matches/{match_id}/record", response_class=Toml)
async def get_record(request: Request, match_id: str) -> Response:
    """The TOML record. It is refused while it would give a secret away."""
    match, _ = await viewing(request, match_id)
    match.check_revealed()
    record = write_record(match.id, match.settings, match.status, match.history)
    text = await asyncio.to_thread(str, record)
    return Toml(text, name=f"{match.settings.game}-{match.id}.toml")


@router.post("/summaries", response_model=responses.SummaryList)
async def summarise(request: Request, body: Summaries) -> Response:
    """A few facts of each of several matches, for a list of games."""
    summaries = []
    for wanted in body.matches:
        try:
            match = await table_of(request).matches.find(wanted.id)
            summaries.append(summary(match, table_of(request).viewer(match, wanted.token)))
        except WartableError as error:
            summaries.append({"id": wanted.id, **describe(error)})
    return answer({"matches": summaries})


@router.get("/matches/{match_id}/review/frames", response_model=responses.ReviewFrames)
async def get_review_frames(
    request: Request,
    match_id: str,
    first: Number = 0,
    count: FrameCount = 100,
    seat: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    """The position after each move, with nothing hidden."""
    match = await _closed_match(request, match_id)
    if seat and seat not in match.seat_numbers:
        raise WartableError(f"the seats are 1 to {match.variant.seats}")
    frames = await match.frames.for_review(seat, first, count)
    if match.status.verdict and frames and frames[-1]["frame"] == len(match.history):
        frames[-1]["prompt"] = match.status.verdict.text
    return answer({"frames": frames, "total": len(match.history)})


@_read("/matches/{match_id}/review", response_model=responses.Analysis)
async def get_review(request: Request, match_id: str) -> Response:
    """Win chances, luck and skill, and mistakes, the caller's first. Ask again until `done`."""
    match, viewer = await _closed_match(request, match_id), SPECTATOR
    with suppress(RefusalError):  # The review is open to all, whatever their token.
        match, viewer = await identify(request, match_id)
    return answer(table_of(request).reviews.report(match, viewer))


async def _closed_match(request: Request, match_id: str) -> Match:
    match = await table_of(request).matches.find(match_id)
    match.check_revealed()
    if not match.closed:
        raise RefusalError("not_now", "The review opens when the game is over.")
    return match
