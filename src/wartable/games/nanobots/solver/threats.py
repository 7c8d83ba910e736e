# wartable: compiled
"""What the enemy could do to us, if we ended the turn as things stand."""

from typing import final

from mypy_extensions import i64

from wartable.engine.stream import Stream

from ..rules.game import Battle, boosts_allowed
from ..rules.geometry import rival
from ..rules.notation import (
    DETONATE,
    DOCK,
    EJECT,
    FACES,
    FIRST_FACE,
    JOIN,
    ROLL,
    SELECT,
    SHOOT,
)
from ..rules.pieces import CORE, has, is_ship_of
from ..rules.position import BOOSTERS, CHOOSING
from .search import Search


@final
class Threat:
    """A win for the seat whose turn begins in `start`, by `moves` from `chosen`."""

    def __init__(self, start: Battle, chosen: Battle, moves: list[int]) -> None:
        self.roll: i64 = 0  # the least value that it takes; 0 if `steady` will do
        self.ships: list[int] = []  # where those that take part stand, or will dock
        self.targets: list[int] = []
        self.line: list[int] = []  # from the core's dock out to where the last shot is fired
        notation, board = start.notation, start.board
        state, seat = chosen.copy(), start.on_turn
        docked: i64 = 0
        boosted: i64 = 0
        for move in moves:
            verb, space = notation.verb(move), notation.space(move)
            taking_part = verb in (SELECT, JOIN, EJECT) and is_ship_of(start.at(space), seat)
            if (verb == DOCK or taking_part) and space not in self.ships:
                self.ships.append(space)
            elif verb in (SHOOT, DETONATE) and space not in self.targets:
                self.targets.append(space)
            if verb == SHOOT and has(state.at(space), CORE):
                self.line = _line(state, board.core(rival(seat)), state.selected)
            docked += i64(verb == DOCK)
            boosted += i64(verb == DOCK and notation.boosts(move))
            state.play(move)
        self.ending = state.ending
        if chosen.rolled and (boosted > 0 or docked > start.setup.steady_dock):
            self.roll = docked
            while boosts_allowed(self.roll) < boosted:
                self.roll += 1

    def chance(self) -> float:
        """That the value is high enough, with a reroll after any roll that is not."""
        enough: i64 = 0
        for first in range(1, FACES + 1):
            for second in range(1, FACES + 1):
                enough += i64(max(first, (first + second) // 2) >= self.roll)
        return float(enough) / float(FACES * FACES)


def _line(state: Battle, core: i64, post: i64) -> list[int]:
    direction = state.board.direction(core, post)
    space = state.board.step(core, direction)
    line: list[int] = []
    while space != post:
        space = state.board.step(space, direction)
        line.append(space)
    return line


def with_roll(start: Battle, face: i64) -> Battle:
    """The position after a turn has begun with this roll."""
    state = start.copy()
    state.play(ROLL)
    state.play(FIRST_FACE + face - 1)
    return state


def find_threat(start: Battle, stream: Stream, work: i64) -> Threat | None:
    """The likeliest win that about this much work finds, for a turn that is about to begin."""
    if start.phase != CHOOSING:
        return None
    threat = _threat(start, start, stream, work // 2)
    value: i64 = FACES if threat is None else 0
    while value > start.setup.steady_dock or (value > 0 and start.stock(BOOSTERS, start.on_turn)):
        likelier = _threat(start, with_roll(start, value), stream, work // 2)
        if likelier is None:
            break
        threat, value, work = likelier, likelier.roll - 1, work // 2
    return threat


def _threat(start: Battle, chosen: Battle, stream: Stream, work: i64) -> Threat | None:
    search = Search(chosen, stream)
    search.advance(work * 3 // 4, work // 4)
    return None if search.win is None else Threat(start, chosen, search.win)
