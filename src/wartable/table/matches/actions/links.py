"""A new link for a seat whose holder has lost it, given by the organiser or the table's host.

The organiser is usually a rival, and whoever has the link can take the seat and see its secrets.
So a seat that has moved or seen a secret changes hands only if its holder agrees, or does not
refuse during a wait that everyone is told of.
"""

import time
from hmac import compare_digest

from wartable.engine import CHANCE
from wartable.table.matches.match import Match
from wartable.table.matches.settings import Status
from wartable.table.matches.tokens import digest, new_token
from wartable.table.refusal import RefusalError


def is_organiser(match: Match, proof: str) -> bool:
    """Whether this is the digest of the organiser's own token, or of the token of their seat."""
    if is_organisers_own(match, proof):
        return True
    seats = enumerate(match.status.seats, 1)
    return any(
        seat.token and compare_digest(seat.token, proof) and organises(match, number)
        for number, seat in seats
    )


def is_organisers_own(match: Match, proof: str) -> bool:
    """Whether this is the digest of the token that came with the match, which holds no seat."""
    own = match.settings.organiser
    return own is not None and compare_digest(own, proof) and not match.status.organiser_cut_off


def organises(match: Match, seat: int) -> bool:
    """Whether a seat's holder may give links. In a match that has no organiser, everyone may."""
    return match.seat(seat).organiser or match.settings.organiser is None


def give(match: Match, number: int) -> str:
    """A new invite for a seat. It works at once, unless the seat now has a `new_link` waiting."""
    match.check_open()
    if number not in match.seat_numbers or not match.seat(number).human:
        raise RefusalError("bad_input", f"Seat {number} is not a person's seat in this match.")
    invite, seat = new_token(), match.seat(number)
    if seat.token and (seat.new_link or _is_guarded(match, number)):
        status = match.status.with_seat(number, new_link=digest(invite))
        text = "A new link was asked for the seat of {}, who can refuse it."
        match.amend(match.noting(status, "link_asked", number, text))
    else:
        match.amend(_granted(match, number, digest(invite)))
    return invite


def seconds_to_refuse(match: Match, seat: int) -> float | None:
    """How long the holder still has to refuse a new link, if one is waiting."""
    deadline = match.link_deadlines.get(seat)
    return deadline and max(0.0, round(deadline - time.monotonic(), 1))


def answer(match: Match, number: int, agree: bool) -> None:
    """The holder's answer, or the end of the wait, which counts as agreement."""
    match.check_open()
    invite = match.seat(number).new_link
    if invite is None:
        raise RefusalError("not_now", "Nobody is asking for a new link for your seat.")
    if agree:
        match.amend(_granted(match, number, invite))
    else:
        status = match.status.with_seat(number, new_link=None)
        match.amend(match.noting(status, "link_refused", number, "{} keeps the seat."))


def _granted(match: Match, number: int, invite: str) -> Status:
    arrived = not match.seat(number).ever_claimed
    status = match.status.with_seat(
        number, token=None, invite=invite, new_link=None, arrived=arrived
    )
    text = "The seat of {} has a new link, and the old one no longer works."
    return match.noting(status, "new_link", number, text)


def _is_guarded(match: Match, seat: int) -> bool:
    """Whether the seat has moved or may have seen a secret. In doubt, it has."""
    history = match.history
    if seat in history.movers[match.settings.start :]:
        return True
    if not match.variant.entry.has_secrets:
        return False
    if seat in history.movers or history.movers[:1].tolist() == [CHANCE]:  # a deal
        return True
    steps = history.steps(match.log.viewers[seat].moves)
    return any(event.only == seat for _, step in steps for event in step.events)
