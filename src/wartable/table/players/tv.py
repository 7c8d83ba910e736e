"""The one code from which everyone round a TV takes a free seat.

Only the organiser can make it, and it opens nothing but seats that nobody has ever held.
"""

from wartable.table.matches.actions import seating
from wartable.table.matches.match import Match
from wartable.table.matches.registry import Registry
from wartable.table.matches.tokens import derive_token, new_token
from wartable.table.players.codes import code_digest, new_code
from wartable.table.refusal import RefusalError
from wartable.table.storage.held_seats import SeatStore


def new_tv_code(store: SeatStore, match: Match) -> str:
    code = new_code(groups=3)
    store.set_tv_code(match.id, code_digest(code))
    return code


async def match_on_tv(store: SeatStore, matches: Registry, code: str) -> Match:
    """The match that the code was made for or, once it has had rematches, the latest of them."""
    first = store.match_of_tv_code(code_digest(code))
    if first is None:
        detail = "This table has no such code for a TV. It may be mistyped or replaced."
        raise RefusalError("bad_invite", detail)
    return [match async for match in matches.series(first)][-1]


def take_free_seat(match: Match, code: str, name: str, claim: str | None) -> tuple[int, str]:
    """The first free seat and its token. The same `claim` gives the same seat again."""
    token = derive_token(code_digest(code), claim) if claim else new_token()
    if repeated := seating.claimed_with(match, token):
        return repeated, token
    match.check_open()
    free = [number for number in seating.free_seats(match) if number in match.people]
    if not free:
        raise RefusalError("not_now", "Every seat has been taken.")
    seating.take(match, free[0], token, name)
    return free[0], token
