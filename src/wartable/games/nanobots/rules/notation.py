# wartable: compiled
"""The moves and their numbers.

A move is a verb, and for some verbs a space, an amount and the word `boost`. The moves that name
no space come first and have the same numbers on every board. Each of STEADY to EMP is both a verb
and the number of its one move.
"""

from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from wartable.engine.options import Options

from .geometry import BLUE, DIRECTIONS, RED, Board, board_of
from .pieces import DROID, FULL

STEADY: Final = 0
ROLL: Final = 1
KEEP: Final = 2
REROLL: Final = 3
LAUNCH: Final = 4
END: Final = 5
DONE: Final = 6
HALT: Final = 7
RELEASE: Final = 8
MEGASHIELD: Final = 9
EMP: Final = 10
D12: Final = 11
SHIFT: Final = 12
SELECT: Final = 13
MOVE: Final = 14
JOIN: Final = 15
SHOOT: Final = 16
DETONATE: Final = 17
SHIELD: Final = 18
EJECT: Final = 19
DOCK: Final = 20
FILL: Final = 21
VERBS: Final = (
    *("steady", "roll", "keep", "reroll", "launch", "end", "done", "halt", "release"),
    *("megashield", "emp", "d12", "shift", "select", "move", "join", "shoot", "detonate"),
    *("shield", "eject", "dock", "fill"),
)

FACES: Final = 12
FIRST_FACE: Final = EMP + 1
FIRST_SHIFT: Final = FIRST_FACE + FACES
"""`shift e`. The other directions follow in their order."""
_FIRST_AT: Final = FIRST_SHIFT + 6
_MOST_EJECTED: Final = FULL - 1
_BOOSTED_SIZES: Final = FULL - DROID + 1


@final
class Notation:
    """Turns moves into numbers and back, for one board."""

    def __init__(self, board: Board, boosters: bool) -> None:
        self.board = board
        self.spaces: i64 = board.spaces
        spaces, sizes = range(board.spaces), range(1, FULL + 1)
        docks = board.docks(RED) + board.docks(BLUE)
        moves = [(verb, 0, 0, 0) for verb in range(EMP + 1)]
        moves += [(D12, 0, face, 0) for face in range(1, FACES + 1)]
        moves += [(SHIFT, 0, direction, 0) for direction in range(6)]
        moves += [(verb, space, 0, 0) for verb in range(SELECT, EJECT) for space in spaces]
        self._first_eject: i64 = len(moves)
        moves += [(EJECT, space, amount, 0) for space in spaces for amount in range(1, FULL)]
        self._first_dock: i64 = len(moves)
        moves += [
            (verb, dock, size, 0) for verb in (DOCK, FILL) for dock in docks for size in sizes
        ]
        self._first_boosted_eject: i64 = len(moves)
        self._first_boosted_dock: i64 = len(moves) + board.spaces * _MOST_EJECTED
        if boosters:
            moves += [(EJECT, space, amount, 1) for space in spaces for amount in range(1, FULL)]
            moves += [(DOCK, dock, size, 1) for dock in docks for size in range(DROID, FULL + 1)]
        self.count: i64 = len(moves)
        self._parts: vec[i32] = vec[i32](
            [verb | amount << 5 | boost << 9 | space << 10 for verb, space, amount, boost in moves]
        )

    def at(self, verb: i64, space: i64) -> i64:
        """The number of `select`, `move`, `join`, `shoot`, `detonate` or `shield` at a space."""
        return _FIRST_AT + (verb - SELECT) * self.spaces + space

    def eject(self, space: i64, amount: i64, boost: bool = False) -> i64:
        first = self._first_boosted_eject if boost else self._first_eject
        return first + space * _MOST_EJECTED + amount - 1

    def dock(self, space: i64, size: i64, boost: bool = False) -> i64:
        dock = self.board.dock_number(space)
        if boost:
            return self._first_boosted_dock + dock * _BOOSTED_SIZES + size - DROID
        return self._first_dock + dock * FULL + size - 1

    def fill(self, space: i64, size: i64) -> i64:
        return self.dock(space, size) + self.board.dock_count * FULL

    def verb(self, move: i64) -> i64:
        return i64(self._parts[move]) & 31

    def space(self, move: i64) -> i64:
        return i64(self._parts[move]) >> 10

    def amount(self, move: i64) -> i64:
        """The nanobots of `dock`, `fill` or `eject`; the face of `d12`; the way of `shift`."""
        return i64(self._parts[move]) >> 5 & 15

    def boosts(self, move: i64) -> bool:
        return i64(self._parts[move]) >> 9 & 1 == 1

    def spell(self, move: i64) -> str:
        verb = self.verb(move)
        words = [VERBS[verb]]
        if verb == SHIFT:
            words.append(DIRECTIONS[self.amount(move)])
        if verb >= SELECT:
            words.append(self.board.name(self.space(move)))
        if verb == D12 or verb >= EJECT:
            words.append(str(self.amount(move)))
        if self.boosts(move):
            words.append("boost")
        return " ".join(words)


@lru_cache(maxsize=32)
def _notation(board: Board, boosters: bool) -> Notation:
    return Notation(board, boosters)


def notation_of(options: Options) -> Notation:
    return _notation(board_of(options), options.number("boosters") > 0)


def vocabulary(options: Options) -> list[str]:
    notation = notation_of(options)
    return [notation.spell(move) for move in range(notation.count)]
