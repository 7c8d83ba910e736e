"""What a seat can do. Unless a route says otherwise, it answers with the state."""

from functools import partial

from fastapi import APIRouter, Request, Response

from wartable.engine import CHANCE, SPECTATOR
from wartable.table.api.access import NEEDS_TOKEN, organising, seated, table_of, token_of
from wartable.table.api.guard import address_of, answer
from wartable.table.api.routes.requests import (
    Consent,
    Move,
    Name,
    Replacement,
    SeatNumber,
    Version,
    Vote,
)
from wartable.table.api.routes.responses import Advice, Hint, Invite, Made, MatchState, NewLink
from wartable.table.matches.actions import endings, links, proposals, seating
from wartable.table.matches.match import Match
from wartable.table.matches.states import encoded_state, fingerprint, state
from wartable.table.matches.tokens import digest
from wartable.table.refusal import RefusalError
from wartable.table.workers import match_jobs
from wartable.table.workers.match_jobs import Play

router = APIRouter(prefix="/api/matches/{match_id}", tags=["Playing"])
_ask = partial(router.post, openapi_extra=NEEDS_TOKEN)
_act = partial(_ask, response_model=MatchState)


@_act("/moves")
async def make_move(request: Request, match_id: str, body: Move) -> Response:
    """Answers once the move and its dice are stored. 409 if `version` is stale."""
    match, seat = await seated(request, match_id)
    match.move(seat, body.version, body.move)
    return answer(encoded_state(match, seat, fingerprint(match, seat)))


@_act("/undo")
async def undo(request: Request, match_id: str, body: Version) -> Response:
    """Take back your last move: at once within your turn, and by a proposal beyond it."""
    match, seat = await seated(request, match_id)
    proposals.undo(match, seat, body.version)
    return answer(state(match, seat))


@_act("/replace")
async def replace_player(request: Request, match_id: str, body: Replacement) -> Response:
    """Hand a seat to a bot: your own at once, and an absent player's by a proposal.

    With the organiser's own token, a seat that nobody has claimed goes at once.
    """
    match = await table_of(request).matches.find(match_id)
    is_organiser = links.is_organisers_own(match, digest(token_of(request) or ""))
    if is_organiser and body.seat in seating.free_seats(match):
        seating.fill(match, body.seat, body.bot)
        return answer(state(match, SPECTATOR))
    match, seat = await seated(request, match_id)
    proposals.replace_player(match, seat, body.seat, body.bot)
    return answer(state(match, seat))


@_act("/reclaim")
async def reclaim_seat(request: Request, match_id: str) -> Response:
    """Take your seat back from the bot."""
    match, seat = await seated(request, match_id)
    seating.reclaim(match, seat)
    return answer(state(match, seat))


@_act("/votes")
async def vote(request: Request, match_id: str, body: Vote) -> Response:
    """Answer a proposal. One refusal ends it."""
    match, seat = await seated(request, match_id)
    proposals.vote(match, seat, body.proposal, body.agree)
    return answer(state(match, seat))


@_act("/resign")
async def resign(request: Request, match_id: str) -> Response:
    """Give up. While two or more seats are left, a bot plays on for you, but cannot win."""
    match, seat = await seated(request, match_id)
    endings.resign(match, seat)
    return answer(state(match, seat))


@_act("/draw")
async def offer_draw(request: Request, match_id: str) -> Response:
    """Offer a draw by a proposal, or accept the one that is on offer."""
    match, seat = await seated(request, match_id)
    proposals.offer_draw(match, seat)
    return answer(state(match, seat))


@_act("/name")
async def set_name(request: Request, match_id: str, body: Name) -> Response:
    """Set your display name."""
    match, seat = await seated(request, match_id)
    match.amend_seat(seat, name=seating.read_name(body.name, table_of(request).limits))
    return answer(state(match, seat))


@_ask("/invites", response_model=Invite)
async def move_seat(request: Request, match_id: str) -> Response:
    """Gives an `invite` for your own seat. Once it is claimed, your token is void."""
    match, seat = await seated(request, match_id)
    return answer({"invite": seating.invite_again(match, seat)})


@_ask("/links", response_model=NewLink)
async def give_link(request: Request, match_id: str, body: SeatNumber) -> Response:
    """For the organiser or the host: a new `invite` for a seat, which its holder may refuse."""
    match = await organising(request, match_id)
    invite = links.give(match, body.seat)
    return answer({"invite": invite, "wait": links.seconds_to_refuse(match, body.seat)})


@_act("/links/answer")
async def answer_link(request: Request, match_id: str, body: Consent) -> Response:
    """Refuse a new link for your seat, or agree to it. If you agree, your token is void."""
    match, seat = await seated(request, match_id)
    links.answer(match, seat, body.agree)
    return answer(state(match, SPECTATOR if body.agree else seat))


@_ask("/rematch", response_model=Made)
async def rematch(request: Request, match_id: str) -> Response:
    """Gives the `id` of the next match, where your token holds your seat too."""
    match, _ = await seated(request, match_id)
    table = table_of(request)
    if match.over and not match.status.rematch:
        table.new_matches.spend(address_of(request.scope, table.site))
    return answer({"id": table.matches.rematch(match)})


@_ask("/hint", response_model=Hint)
async def hint(request: Request, match_id: str) -> Response:
    """The expert's moves, up to the next die or seat. Everyone sees how many hints you had."""
    match, seat = await seated(request, match_id)
    _check_help_allowed(match)
    match.check_mover(seat)
    if match.history.state.to_move == CHANCE:
        raise RefusalError("not_now", "A die is awaited, so there is nothing to choose.")
    version = match.version(seat)
    found = await table_of(request).workers.advice.run(match_jobs.hint, Play.of(match), version)
    match, seat = await seated(request, match_id)
    match.amend_seat(seat, hints=match.seat(seat).hints + 1)
    return answer({"version": version, **found})


@_ask("/coach", response_model=Advice)
async def coach(request: Request, match_id: str) -> Response:
    """Advice on your position. Everyone sees that you were coached."""
    match, seat = await seated(request, match_id)
    _check_help_allowed(match)
    version = match.version(seat)
    advice = await table_of(request).workers.advice.run(
        match_jobs.coach, Play.of(match, seat), seat
    )
    match, seat = await seated(request, match_id)
    if not match.seat(seat).coached:
        match.amend_seat(seat, coached=True)
    return answer({**advice, "version": version})


def _check_help_allowed(match: Match) -> None:
    match.check_open()
    if not match.settings.hints:
        raise RefusalError("forbidden", "This match is played without hints or coaching.")
