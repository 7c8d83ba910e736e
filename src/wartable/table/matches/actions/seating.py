"""Taking a seat, moving it, and when a bot may stand in for its holder."""

import time
from dataclasses import replace
from hmac import compare_digest

from wartable.bots import find_bot
from wartable.engine import SPECTATOR
from wartable.engine.options import canonical
from wartable.engine.words import tidy_name
from wartable.table.limits import Limits
from wartable.table.matches.match import Match
from wartable.table.matches.settings import Status
from wartable.table.matches.tokens import derive_token, digest, new_token
from wartable.table.refusal import RefusalError

_STEPPED_OUT_SECONDS = 30


def read_name(name: str, limits: Limits) -> str:
    name = tidy_name(name)
    if len(name) > limits.name_characters:
        detail = f"A name has at most {limits.name_characters} characters."
        raise RefusalError("bad_input", detail)
    return name


def claim(
    match: Match, invite: str, name: str, key: str | None = None, organiser: bool = False
) -> tuple[int, str]:
    """Spend an invite on a seat and its token, which voids any earlier one.

    With a `key` the claim can be repeated, in case its answer is lost.
    """
    proof = digest(invite)
    token = derive_token(invite, key) if key else new_token()
    for number, seat in enumerate(match.status.seats, 1):
        if seat.invite and compare_digest(seat.invite, proof):
            take(match, number, token, name, organiser)
            return number, token
        if seat.new_link and compare_digest(seat.new_link, proof) and not match.closed:
            detail = "This link works once the seat's holder agrees, or has had time to refuse."
            raise RefusalError("not_now", detail)
    if repeated := claimed_with(match, token):
        return repeated, token
    raise RefusalError("bad_invite", "That invite has been used, or is not for this match.")


def claimed_with(match: Match, token: str) -> int | None:
    """The seat that was claimed with this token, unless it has been invited anew since."""
    proof = digest(token)
    for number, seat in enumerate(match.status.seats, 1):
        if seat.token and compare_digest(seat.token, proof) and not seat.invite:
            return number
    return None


def free_seats(match: Match) -> list[int]:
    """The people's seats that nobody has ever claimed."""
    seats = enumerate(match.status.seats, 1)
    return [number for number, seat in seats if seat.human and not seat.ever_claimed]


def take(match: Match, number: int, token: str, name: str, organiser: bool = False) -> None:
    """Give a seat to a token. A seat that only moves to another device keeps its name."""
    seat = match.seat(number)
    match.presence.hear(number)
    status = match.status.with_seat(
        number,
        token=digest(token),
        invite=None,
        name=seat.name if seat.token else seat.name or name,
        organiser=seat.organiser or organiser,
        arrived=True,
    )
    if free_seats(match) == [number] and match.settings.clock and match.settings.pace == "live":
        # The clock is about to start, but whoever went off to send the link has to be back first.
        for other in match.people:
            if not match.presence.was_here_within(other, _STEPPED_OUT_SECONDS):
                status = status.with_seat(other, arrived=False)
    match.amend(status)


def invite_again(match: Match, seat: int) -> str:
    """An invite that moves a seat to another device."""
    invite = new_token()
    match.amend_seat(seat, invite=digest(invite))
    return invite


def cut_off(match: Match, seat: int, proof: str) -> None:
    """Void a seat's token and any invite that it made, in favour of the token with this digest."""
    status, old = match.status.with_seat(seat, token=proof, invite=None), match.seat(seat)
    if old.organiser and old.token != proof:  # The same device has the organiser's own token.
        status = replace(status, organiser_cut_off=True)
    match.amend(status)


def attend(match: Match, viewer: int) -> None:
    """Note that a viewer is looking at the match."""
    match.presence.hear(viewer)
    if viewer == SPECTATOR or match.closed:
        return
    seat = match.seat(viewer)
    is_back = seat.timed_out and not seat.resigned and not match.clock.expired
    if is_back or not seat.arrived:
        try:
            match.amend_seat(viewer, arrived=True, timed_out=False)
        except RefusalError:  # A full disk must not keep anyone from looking.
            return


def with_stand_in(match: Match, status: Status, seat: int, bot: str) -> Status:
    text = f"The {bot} bot is standing in for {{}}."
    return match.noting(status.with_seat(seat, bot=bot), "stand_in", seat, text)


def fill(match: Match, seat: int, bot: str) -> None:
    """Give a bot a seat that nobody has claimed. Its invite still works, to take the seat back."""
    match.check_open()
    find_bot(match.variant.entry, bot)
    match.amend(with_stand_in(match, match.status, seat, canonical(bot)))


def reclaim(match: Match, seat: int) -> None:
    match.check_open()
    if match.seat(seat).resigned:
        raise RefusalError("not_now", "You have resigned.")
    if match.seat(seat).bot:
        status = match.status.with_seat(seat, bot=None)
        match.amend(match.noting(status, "reclaimed", seat, "{} took the seat back from the bot."))


def is_absent(match: Match, number: int) -> bool:
    """Whether the others may hand this seat to a bot. Nobody loses one with time on the clock."""
    seat, clock = match.seat(number), match.settings.clock
    if not seat.plays_in_person or match.closed:
        return False
    if not seat.ever_claimed:
        return True
    if not match.presence.is_gone(number):
        return False
    waited = time.time() - match.log.viewers[SPECTATOR].updated
    if clock and not seat.arrived:
        return waited >= clock.seconds
    if clock:
        return seat.timed_out and not (match.turn == number and match.clock.deadline)
    if match.settings.pace == "slow":
        return match.turn == number and waited >= match.limits.slow_absent_seconds
    return True


def attendance(match: Match) -> list[tuple[bool, bool]]:
    """Whether each seat is present, and whether it is absent. Time alone can change these."""
    return [(match.presence.is_present(s), is_absent(match, s)) for s in match.seat_numbers]


def why_not_absent(match: Match) -> str:
    if match.settings.clock:
        return "A player keeps the seat until their clock has run out and they have gone."
    return "That player has not been gone long enough to be replaced."
