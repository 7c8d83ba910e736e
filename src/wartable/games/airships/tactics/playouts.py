# wartable: compiled
"""Games played on by captains, and what they say of a position."""

from collections.abc import Callable
from typing import Final, cast

from mypy_extensions import i64

from wartable.engine.state import NOBODY, State, score
from wartable.engine.stream import Stream

from ..rules.game import ACT, ROLL, Airships
from ..rules.notation import D6, PASS
from .heuristic import Captain

HORIZON: Final = 300
"""The most turns that a playout looks ahead."""
SET_UP: Final = 10
"""What starting a playout costs, in turns."""
_IDLE_TURNS: Final = 24


def play_on(state: Airships, captains: list[Captain], dice: list[Stream], turns: i64) -> i64:
    """Play at most this many turns, with a captain and dice for each seat. Says how many it did.

    Once everybody has only passed for a while, the rest of the quiet is skipped.
    """
    first = state.turn
    idle: i64 = 0
    while state.to_move != NOBODY and state.turn < first + turns:
        seat = state.captain.seat
        captain = captains[seat - 1]
        if state.step == ACT:
            space = captain.plan(state)
            idle = idle + 1 if captain.action == PASS else 0
            if idle > _IDLE_TURNS and captain.urgency == 1.0:
                state.quiet = state.rules.quiet_turns
            take_turn(state, space, captain.action)
        elif state.step == ROLL:
            state.play(D6 + 1 + dice[seat - 1].below(6))
        else:
            state.play(captain.stow(state))
    return state.turn - first


def take_turn(state: Airships, space: i64, move: i64) -> None:
    """Fly to the space, unless the ship is on it, and make the move."""
    if space != state.captain.at:
        state.play(state.rules.fly + space)
    state.play(move)


def standing(state: Airships, seat: i64) -> float:
    """A seat's score, or in an unfinished game a guess at it that favours the most hull."""
    if state.to_move == NOBODY:
        return score(state, seat)
    total = 0.0
    for ship in state.ships:
        total += float(ship.hull - 1) ** 4
    return float(state.ship(seat).hull - 1) ** 4 / total


def mean_standings(sample: Callable[[Stream], State], captain: Captain, work: i64) -> list[float]:
    """Each seat's mean standing over playouts of about `work` turns in all, each from a sample."""
    standings: list[list[float]] = []
    while work > 0:
        state = cast(Airships, sample(captain.stream))
        captains, dice = [captain] * state.seats, [captain.stream] * state.seats
        work -= SET_UP + play_on(state, captains, dice, HORIZON)
        standings.append([standing(state, ship.seat) for ship in state.ships])
    return [sum(column) / len(column) for column in zip(*standings, strict=True)]
