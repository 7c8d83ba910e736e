"""How a match has ended, where resignations make that differ from the rules' own result.

A bot plays on in earnest for a seat that has resigned or forfeited, so that the game stays fair to
the others. But that seat never wins, and the match ends when only one of the others is left.
"""

from collections.abc import Sequence

from wartable.engine import NOBODY, Outcome, State, Variant
from wartable.engine.state import winning_seats
from wartable.engine.view import announce_end
from wartable.engine.words import listed
from wartable.table.matches.settings import Seat


def contenders(variant: Variant, state: State, seats: Sequence[Seat]) -> list[int]:
    seats_in = variant.entry.hooks.view.seats_in(state)
    return [number for number in seats_in if not seats[number - 1].resigned]


def outcome_by_rules(variant: Variant, state: State) -> Outcome | None:
    if state.to_move != NOBODY:
        return None
    return Outcome(tuple(winning_seats(state)), state.ending, announce_end(variant, state))


def verdict_on(variant: Variant, state: State, seats: Sequence[Seat]) -> Outcome | None:
    """The end that resignations bring about in this position, if they bring one."""
    gone = [number for number, seat in enumerate(seats, 1) if seat.resigned]
    if not gone:
        return None
    left, winners = contenders(variant, state, seats), winning_seats(state)
    if state.to_move == NOBODY and not set(winners) & set(gone):
        return None
    if state.to_move != NOBODY and len(left) > 1:
        return None
    winners = [seat for seat in winners if seat not in gone] or (left if len(left) == 1 else [])
    name = variant.entry.seat_name
    resigned = [name(number) for number in gone if not seats[number - 1].timed_out]
    late = [name(number) for number in gone if seats[number - 1].timed_out]
    causes = [f"{listed(resigned)} resigned"] if resigned else []
    causes += [f"{listed(late)} ran out of time"] if late else []
    cause = ", and ".join(causes)
    if winners:
        verb = "wins" if len(winners) == 1 else "share the win"
        text = f"{listed([name(seat) for seat in winners])} {verb}: {cause}."
    elif state.to_move == NOBODY:
        text = f"A draw: a stand-in bot came first, and cannot win after {cause}."
    else:
        text = f"{cause}."
    return Outcome(tuple(winners), "resigned" if resigned else "timeout", text)
