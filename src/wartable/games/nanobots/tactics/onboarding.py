# wartable: compiled
"""Steady or roll, keep or reroll: whichever is expected to bring the most ships."""

from typing import Final

from mypy_extensions import i64

from ..rules.game import Battle, boosts_allowed
from ..rules.geometry import DOCKS
from ..rules.notation import FACES, KEEP, REROLL, ROLL, STEADY
from ..rules.position import BOOSTERS, IN_PLAY, KEEPING, OUT_OF_PLAY

_RECOVERED: Final = 0.7
_BOOSTER: Final = 0.5
"""What a ship brought back and a booster are worth, where a ship docked is 1."""


def choose_value(state: Battle) -> i64:
    """The move, at a point where the turn's value is still open."""
    if state.phase == KEEPING:
        return KEEP if _worth(state, state.value, True) >= _rerolled(state, state.value) else REROLL
    rolled = 0.0
    for face in range(1, FACES + 1):
        rolled += max(_worth(state, face, True), _rerolled(state, face)) / float(FACES)
    return ROLL if rolled > _worth(state, state.setup.steady_dock, False) else STEADY


def _rerolled(state: Battle, first: i64) -> float:
    total = 0.0
    for face in range(1, FACES + 1):
        total += _worth(state, (first + face) // 2, True)
    return total / float(FACES)


def _worth(state: Battle, value: i64, rolled: bool) -> float:
    seat = state.on_turn
    room: i64 = 0
    for index in range(DOCKS):
        room += i64(state.is_empty(state.board.dock(seat, index)))
    docked = min(min(value, room), state.stock(IN_PLAY, seat))
    if not rolled:
        return float(docked)
    back = min(value - docked if state.setup.shared else value, state.stock(OUT_OF_PLAY, seat))
    boosters = min(boosts_allowed(value), state.stock(BOOSTERS, seat))
    return float(docked) + _RECOVERED * float(back) + _BOOSTER * float(boosters)
