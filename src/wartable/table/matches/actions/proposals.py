"""What needs the others' agreement: an undo, a draw, and a bot in an absent player's seat.

One proposal is open at a time. One refusal ends it, and it lapses when the players change.
"""

from dataclasses import replace
from typing import Literal

from wartable.bots import find_bot
from wartable.engine import CHANCE, SPECTATOR, Outcome
from wartable.engine.options import canonical
from wartable.table.matches.actions import seating
from wartable.table.matches.match import Match
from wartable.table.matches.settings import Proposal, Status
from wartable.table.refusal import RefusalError

_DECLINED = {
    "undo": "{} does not agree to the undo.",
    "draw": "{} declines the draw.",
    "replace": "{} does not agree to hand the seat to a bot.",
}
_DRAW = Outcome((), "agreed", "A draw: the players agreed to it.")


def undo_offer(match: Match, seat: int) -> Literal["free", "ask"] | None:
    """How a seat may undo, judged only by what it has seen."""
    if not seat or match.closed or not match.seat(seat).plays_in_person:
        return None
    history = match.history
    kept = history.undo_point(seat, match.settings.start)
    if kept is None:
        return None
    is_own_last_move = kept == len(history) - 1 and history.movers[kept] == seat == match.turn
    return "ask" if not is_own_last_move and _rivals(match, seat) else "free"


def why_no_undo(match: Match, seat: int) -> str:
    """The reason, for a seat to which `undo_offer` gives nothing."""
    history, start = match.history, match.settings.start
    if match.closed:
        return "The game is over."
    if not match.seat(seat).plays_in_person:
        return "A bot is playing your seat."
    if seat not in history.movers[start:]:
        return "You have made no move to take back."
    if match.variant.entry.has_secrets:
        return "A move cannot be taken back after a secret roll or a reveal."
    return "A move cannot be taken back once the table has rolled a die."


def _rivals(match: Match, seat: int) -> tuple[int, ...]:
    """The people whom an undo concerns. Whoever has yet to claim a seat has seen nothing."""
    people = [other for other in match.people if other != seat and match.seat(other).token]
    return tuple(other for other in people if other in match.contenders)


def undo(match: Match, seat: int, version: int) -> None:
    match.check_version(seat, version)
    offer, kept = undo_offer(match, seat), match.history.undo_point(seat, match.settings.start)
    if offer is None or kept is None:
        raise RefusalError("not_now", why_no_undo(match, seat))
    if offer == "ask":
        _propose(match, Proposal(0, "undo", seat, seat, _rivals(match, seat), (seat,), kept=kept))
    elif match.history.is_final(kept):
        raise RefusalError("not_now", "It is too late to take that back.")
    else:
        match.rewind(kept, match.status)


def undoes_a_die(match: Match, proposal: Proposal) -> bool:
    """Whether an undo is of a typed die. In a game with secrets, that is not told."""
    if proposal.kind != "undo" or match.variant.entry.has_secrets:
        return False
    return match.history.movers[proposal.kept] == CHANCE


def offer_draw(match: Match, seat: int) -> None:
    """Offer a draw to all who may still win, or accept the one that is on offer."""
    match.check_in_person(seat)
    others = tuple(other for other in match.contenders if other != seat)
    if seat not in match.contenders:
        raise RefusalError("not_now", "You are out of the game.")
    if not others:
        raise RefusalError("not_now", "There is nobody to agree a draw with.")
    proposal = match.status.proposal
    if proposal and proposal.kind == "draw":
        vote(match, seat, proposal.id, agree=True)
    elif match.seat(seat).draw_declined_at == match.version(SPECTATOR):
        raise RefusalError("not_now", "Your draw was declined. Offer again after the next move.")
    else:
        _propose(match, Proposal(0, "draw", seat, seat, others, (seat,)))


def bot_to_answer(match: Match) -> int | None:
    """The seat of a bot that is to answer a draw. Bots answer last, so that theirs is not stale."""
    proposal = match.status.proposal
    if proposal and proposal.kind == "draw" and all(match.seat(s).bot for s in proposal.waiting):
        return proposal.waiting[0]
    return None


def replace_player(match: Match, by: int, seat: int, bot: str) -> None:
    match.check_open()
    find_bot(match.variant.entry, bot)
    if seat not in match.people:
        raise RefusalError("not_now", f"No person is playing seat {seat}.")
    if match.seat(by).resigned:
        raise RefusalError("not_now", "You have resigned.")
    if seat != by and not seating.is_absent(match, seat):
        raise RefusalError("not_now", seating.why_not_absent(match))
    present = (other for other in match.people if not seating.is_absent(match, other))
    others = tuple(other for other in present if other != by)
    if seat != by and others:
        _propose(match, Proposal(0, "replace", by, seat, others, bot=canonical(bot)))
    else:
        match.amend(seating.with_stand_in(match, match.status, seat, canonical(bot)))


def _propose(match: Match, proposal: Proposal) -> None:
    standing = match.status.proposal
    if standing and standing.by != proposal.by and not _is_stuck(match, standing):
        raise RefusalError("not_now", "Another proposal is waiting for its answers.")
    number = match.status.proposals + 1
    match.amend(replace(match.status, proposal=replace(proposal, id=number), proposals=number))


def _is_stuck(match: Match, proposal: Proposal) -> bool:
    return any(seating.is_absent(match, seat) for seat in proposal.waiting)


def vote(match: Match, seat: int, number: int, agree: bool) -> None:
    proposal, history = match.status.proposal, match.history
    if proposal is None or proposal.id != number:
        raise RefusalError("not_now", "That proposal is no longer open.")
    if seat not in (proposal.by, proposal.seat, *proposal.waiting, *proposal.agreed):
        raise RefusalError("forbidden", "You were not asked.")
    if match.seat(seat).resigned:
        raise RefusalError("not_now", "You have resigned.")
    settled = replace(match.status, proposal=None)
    # One who has since rolled in secret cannot agree to an undo, and so seems merely to refuse.
    cannot = proposal.kind == "undo" and history.is_final(proposal.kept, history.known(seat))
    if not agree or cannot:
        match.amend(_declined(match, settled, proposal, seat))
    elif proposal.waiting == (seat,):
        _carry_out(match, settled, proposal)
    elif seat in proposal.waiting:
        waiting = tuple(other for other in proposal.waiting if other != seat)
        proposal = replace(proposal, waiting=waiting, agreed=(*proposal.agreed, seat))
        match.amend(replace(match.status, proposal=proposal))


def _declined(match: Match, status: Status, proposal: Proposal, seat: int) -> Status:
    if seat == proposal.by:
        return status
    if proposal.kind == "draw":
        status = status.with_seat(proposal.by, draw_declined_at=match.version(SPECTATOR))
    return match.noting(status, "declined", seat, _DECLINED[proposal.kind])


def _carry_out(match: Match, status: Status, proposal: Proposal) -> None:
    if proposal.kind == "draw":
        match.amend(replace(status, verdict=_DRAW))
    elif proposal.kind == "undo" and not match.history.is_final(proposal.kept):
        status = match.noting(status, "undone", proposal.by, "{} used Undo, with consent.")
        match.rewind(proposal.kept, status)
    elif proposal.bot and seating.is_absent(match, proposal.seat):
        match.amend(seating.with_stand_in(match, status, proposal.seat, proposal.bot))
    else:
        match.amend(status)
