"""What may need the other people's agreement: an undo, and a bot in an absent player's seat."""

from typing import Literal

from wartable.bots import find_bot
from wartable.engine.options import canonical
from wartable.table.matches.match import Match, Proposal
from wartable.table.refusal import RefusalError


def undo_offer(match: Match, seat: int) -> Literal["free", "ask"] | None:
    """How a seat may undo, judged only by what it has seen."""
    if not seat or match.closed or not match.seat(seat).plays_in_person:
        return None
    kept = match.journal.undo_point(seat, match.terms.start)
    if kept is None:
        return None
    in_own_turn = match.turn == seat and kept == len(match.journal) - 1
    return "ask" if not in_own_turn and _rivals(match, seat) else "free"


def _rivals(match: Match, seat: int) -> list[int]:
    """The people whom an undo concerns. Whoever has yet to claim a seat has seen nothing."""
    people = (other for other in match.people if other != seat and match.seat(other).token)
    return [other for other in people if other in match.seats_in]


def undo(match: Match, seat: int, version: int) -> None:
    match.check_version(seat, version)
    match.check_open()
    offer, kept = undo_offer(match, seat), match.journal.undo_point(seat, match.terms.start)
    if offer is None or kept is None:
        detail = "You have no move to take back: undo stops at the last die or reveal."
        raise RefusalError("not_now", detail)
    if offer == "ask":
        number, others = match.proposals + 1, _rivals(match, seat)
        _propose(match, Proposal(number, "undo", seat, seat, others, kept=kept, agreed=[seat]))
    elif match.journal.is_final(kept, len(match.journal)):
        raise RefusalError("not_now", "It is too late to take that back.")
    else:
        match.rewind(kept)


def is_absent(match: Match, number: int) -> bool:
    """Whether the others may hand this seat to a bot."""
    seat = match.seat(number)
    gone = seat.token is None or match.company.is_absent(number)
    return gone and seat.plays_in_person and not match.closed


def replace_player(match: Match, by: int, seat: int, bot: str) -> None:
    match.check_open()
    find_bot(match.variant.entry, bot)
    if seat not in match.people:
        raise RefusalError("not_now", f"No person is playing seat {seat}.")
    if match.seat(by).resigned:
        raise RefusalError("not_now", "You have resigned.")
    if seat != by and not is_absent(match, seat):
        raise RefusalError("not_now", "That player has not been gone long enough to be replaced.")
    others = [other for other in match.people if other != by and not is_absent(match, other)]
    if seat != by and others:
        _propose(match, Proposal(match.proposals + 1, "replace", by, seat, others, canonical(bot)))
    else:
        match.amend_seat(seat, bot=canonical(bot))


def _propose(match: Match, proposal: Proposal) -> None:
    if match.proposal and match.proposal.by != proposal.by and not _is_stuck(match, match.proposal):
        raise RefusalError("not_now", "Another proposal is waiting for its answers.")
    match.proposal, match.proposals = proposal, proposal.id
    match.changed()


def _is_stuck(match: Match, proposal: Proposal) -> bool:
    return any(is_absent(match, seat) for seat in proposal.waiting)


def vote(match: Match, seat: int, number: int, agree: bool) -> None:
    proposal = match.proposal
    if proposal is None or proposal.id != number:
        raise RefusalError("not_now", "That proposal is no longer open.")
    if seat not in (proposal.by, proposal.seat, *proposal.waiting, *proposal.agreed):
        raise RefusalError("forbidden", "You were not asked.")
    journal = match.journal
    if not agree or (
        proposal.kind == "undo" and journal.is_final(proposal.kept, journal.known(seat))
    ):
        # One who has since rolled in secret cannot agree, and so seems merely to refuse.
        match.proposal = None
    elif proposal.waiting == [seat]:
        _carry_out(match, proposal)
        match.proposal = None
    elif seat in proposal.waiting:
        proposal.waiting.remove(seat)
        if proposal.kind == "undo":
            proposal.agreed.append(seat)
    match.changed()


def _carry_out(match: Match, proposal: Proposal) -> None:
    if proposal.kind == "replace":
        if is_absent(match, proposal.seat):
            match.amend_seat(proposal.seat, bot=proposal.bot)
    elif not match.journal.is_final(proposal.kept, len(match.journal)):
        match.rewind(proposal.kept)
