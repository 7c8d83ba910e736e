"""Making a match, and taking a seat in it."""

import time
from dataclasses import replace
from datetime import date

from fastapi import APIRouter, Request, Response

from wartable.bots import find_bot
from wartable.engine import NotationError, Variant, WartableError, find_entry
from wartable.engine.bot import HUMAN
from wartable.engine.errors import quote
from wartable.engine.options import canonical
from wartable.engine.words import tidy_name
from wartable.table.api.access import Table, check_passphrase, table_of
from wartable.table.api.guard import address_of, answer
from wartable.table.api.routes.files import TAKES_TOML
from wartable.table.api.routes.requests import Claim, NewMatch, Source
from wartable.table.api.routes.responses import Invitation, Opened, Seated
from wartable.table.matches.actions import links, seating
from wartable.table.matches.moves.dice import daily_variant
from wartable.table.matches.settings import Seat, Settings, TimeControl
from wartable.table.matches.store import Batch
from wartable.table.matches.tokens import digest, new_token
from wartable.table.workers import match_jobs

router = APIRouter(prefix="/api", tags=["Starting a match"])

_COST_OF_PRACTICE = 0.1
_SLOW_CLOCK_SECONDS = 3_600
_LONGEST_QUICK_SET_UP = 1_500
"""Characters of moves. More are checked by a worker."""


@router.post("/matches", response_model=Invitation)
async def create_match(request: Request, body: NewMatch) -> Response:
    """Make a match. Give each person one of the invites."""
    table = _spend_a_match(request, _COST_OF_PRACTICE if body.practice else 1)
    variant, opening, warnings = await _starting_position(table, body)
    if len(body.seats) != variant.seats:
        raise WartableError(
            f"seats must list {variant.seats} for {variant.entry.title} with these options, "
            f"not {len(body.seats)}"
        )
    invites: list[str | None] = []
    seats = []
    for player in map(canonical, body.seats):
        invite = new_token() if player == HUMAN else None
        if invite is None:
            find_bot(variant.entry, player)
        invites.append(invite)
        seats.append(Seat(True, invite=digest(invite)) if invite else Seat(False, player))
    if body.dice == "real" and not any(invites):
        raise WartableError("real dice need a person to roll them")
    clock, organiser = body.clock if variant.seats > 1 else None, new_token()
    source = await table.matches.find(body.source.match) if body.source and any(invites) else None
    settings = replace(
        _settings(variant, opening),
        clock=TimeControl(clock.seconds, clock.timeout) if clock else None,
        pace=body.pace if not clock else "slow" if clock.seconds >= _SLOW_CLOCK_SECONDS else "live",
        organiser=digest(organiser),
        dice=body.dice or (source.settings.dice if source else "server"),
        hints=body.hints and body.daily is None,
        daily=body.daily and _read_date(body.daily).isoformat(),
        practice=body.practice,
        rolls=tuple(_read_roll(variant, roll) for roll in body.rolls or ()),
    )
    match = await table.matches.create(settings, seats, opening)
    return answer(
        {"id": match.id, "invites": invites, "organiser": organiser, "warnings": warnings}
    )


@router.post("/matches/{match_id}/seats", response_model=Seated)
async def claim_seat(request: Request, match_id: str, body: Claim) -> Response:
    """Spend an invite on a seat and its token. The organiser sends their own token with it."""
    table = table_of(request)
    name = seating.read_name(body.name or "", table.limits)
    match = await table.matches.find(match_id)
    bearer = request.headers.get("authorization", "").rpartition(" ")[2]
    organiser = links.is_organisers_own(match, digest(bearer))
    seat, token = seating.claim(match, body.invite, name, body.claim, organiser)
    return answer({"seat": seat, "token": token})


@router.post("/records", response_model=Opened, openapi_extra=TAKES_TOML)
async def open_record(request: Request) -> Response:
    """Open a record, sent as the body in any encoding, to review it or to play on from it."""
    table = _spend_a_match(request)
    record = await table.workers.reading.run(match_jobs.open_record, await request.body())
    variant, opening, most = record.variant, record.opening, table.limits.name_characters
    names = record.players or [""] * variant.seats
    seats = [Seat(False, name=tidy_name(name[:most])) for name in names]
    settings = replace(_settings(variant, opening), opened=True)
    match = await table.matches.create(settings, seats, opening, record.verdict)
    game, moves = variant.entry.name, len(opening.moves)
    return answer({"id": match.id, "game": game, "moves": moves, "warnings": record.warnings})


def _spend_a_match(request: Request, cost: float = 1) -> Table:
    check_passphrase(request)
    table = table_of(request)
    table.new_matches.spend(address_of(request.scope, table.site), cost)
    return table


def _settings(variant: Variant, opening: Batch) -> Settings:
    name, options = variant.entry.name, dict(variant.options)
    return Settings(name, variant.preset, options, int(time.time()), start=len(opening.moves))


async def _starting_position(table: Table, body: NewMatch) -> tuple[Variant, Batch, list[str]]:
    """The variant, the moves to start after, and any warnings about a record."""
    if sum(given is not None for given in (body.game, body.source, body.record)) != 1:
        raise WartableError("give one of game, source and record")
    pool = table.workers.reading
    if body.daily is not None:
        own = (body.preset, body.options, body.moves, body.rolls, body.dice == "real")
        if body.game is None or any(own):
            raise WartableError("a daily game takes a game, and brings its own rules and dice")
        variant = daily_variant(find_entry(body.game), _read_date(body.daily))
        return variant, match_jobs.set_up(variant, ""), []
    if body.game is not None:
        variant = Variant.of(body.game, body.preset, body.options)
        moves = ";".join(body.moves) if isinstance(body.moves, list) else body.moves or ""
        if len(moves) > _LONGEST_QUICK_SET_UP:
            return variant, await pool.run(match_jobs.set_up, variant, moves), []
        return variant, match_jobs.set_up(variant, moves), []
    if body.preset or body.options or body.moves:
        raise WartableError("a source or a record brings its own preset, options and moves")
    if body.source is not None:
        return *await _position_in(table, body.source), []
    record = await pool.run(match_jobs.open_record, body.record or "")
    return record.variant, record.opening, record.warnings


async def _position_in(table: Table, source: Source) -> tuple[Variant, Batch]:
    match = await table.matches.find(source.match)
    match.check_revealed()
    history = match.history
    kept = len(history) if source.moves is None else source.moves
    if kept > len(history):
        raise WartableError(f"that match has {len(history)} moves, not {kept}")
    moves, marks = history.moves[:kept], history.marks[:kept]
    return match.variant, Batch.of(match.variant, 0, moves, marks, history.position(kept))


def _read_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise WartableError(f"daily takes a date such as 2030-01-31, not {quote(text)}") from None


def _read_roll(variant: Variant, roll: str) -> str:
    if canonical(roll) not in variant.numbers:
        raise NotationError(f"{quote(roll)} is no roll of {variant.entry.title}")
    return canonical(roll)
