"""Taking a seat, moving it, and giving it up."""

from dataclasses import replace
from hmac import compare_digest

from wartable.engine import Outcome
from wartable.engine.words import tidy_name
from wartable.table.limits import Limits
from wartable.table.matches.match import AUTOPLAY, Match
from wartable.table.matches.tokens import digest, new_token
from wartable.table.refusal import RefusalError


def read_name(name: str, limits: Limits) -> str:
    name = tidy_name(name)
    if len(name) > limits.name_characters:
        detail = f"A name has at most {limits.name_characters} characters."
        raise RefusalError("bad_input", detail)
    return name


def claim(match: Match, invite: str, name: str) -> tuple[int, str]:
    """Spend an invite on a seat and its token, which voids any earlier one."""
    proof = digest(invite)
    for number, seat in enumerate(match.standing.seats, 1):
        if seat.invite and compare_digest(seat.invite, proof):
            token = new_token()
            match.amend_seat(number, token=digest(token), invite=None, name=name or seat.name)
            match.company.hear(number)
            return number, token
    raise RefusalError("bad_invite", "That invite has been used, or is not for this match.")


def invite_again(match: Match, seat: int) -> str:
    """An invite that moves a seat to another device."""
    invite = new_token()
    match.amend_seat(seat, invite=digest(invite))
    return invite


def reclaim(match: Match, seat: int) -> None:
    match.check_open()
    if match.seat(seat).resigned:
        raise RefusalError("not_now", "You have resigned.")
    if match.seat(seat).bot:
        match.amend_seat(seat, bot=None)


def resign(match: Match, seat: int, ending: str = "resigned") -> None:
    """Give up. The last seat left wins; while more are left, a bot plays on."""
    match.check_open()
    if match.seat(seat).resigned:
        raise RefusalError("not_now", "You have resigned already.")
    entry, playing = match.variant.entry, match.seats_in
    if seat not in playing:
        raise RefusalError("not_now", "You are out of the game already.")
    left = [other for other in playing if other != seat and not match.seat(other).resigned]
    standing = match.standing.with_seat(seat, resigned=True)
    if len(left) > 1:
        standing = standing.with_seat(seat, bot=AUTOPLAY)
    else:
        cause = "resigned" if ending == "resigned" else "ran out of time"
        text = f"{entry.seat_name(seat)} {cause}."
        if left:
            text = f"{entry.seat_name(left[0])} wins: {text}"
        standing = replace(standing, verdict=Outcome(tuple(left), ending, text))
    match.amend(standing)
