# wartable: compiled
"""The hexagon of hexes, and where the motherships stand on it.

A space has axial coordinates (q, r), and is named by the letter q + radius and the number
r + radius + 1. Spaces are numbered by letter and then by number. One more number, `Board.edge`,
stands for everywhere off the board, so that a step needs no test.

      nw  ne          j9  k9
    w   .   e      i10  j10  k10
      sw  se         i11  j11
"""

from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from wartable.engine.options import Options

RED: Final = 1
BLUE: Final = 2
LETTERS: Final = "abcdefghijklmnopqrstuvwxy"
DIRECTIONS: Final = ("e", "ne", "nw", "w", "sw", "se")
"""Anticlockwise, so that the opposite of direction d is (d + 3) % 6."""
STEPS: Final = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
DOCKS: Final = 12
"""How many docks a mothership has."""
NOWHERE: Final = -1


def rival(seat: i64) -> i64:
    return RED + BLUE - seat


@final
class Board:
    """A board of one size and layout."""

    def __init__(self, radius: int, flank: bool) -> None:
        span = range(-radius, radius + 1)
        axial = [(q, r) for q in span for r in span if abs(q + r) <= radius]
        numbers = {point: space for space, point in enumerate(axial)}
        edge = len(axial)
        self.radius: i64 = radius
        self.spaces: i64 = edge
        self.edge: i64 = edge
        self.axial: list[tuple[int, int]] = axial
        self.names: list[str] = [f"{LETTERS[q + radius]}{r + radius + 1}" for q, r in axial]
        self.numbers: dict[str, int] = {name: space for space, name in enumerate(self.names)}
        self._q: vec[i16] = vec[i16]([q for q, _ in axial])
        self._r: vec[i16] = vec[i16]([r for _, r in axial])
        steps = [numbers.get((q + dq, r + dr), edge) for q, r in axial for dq, dr in STEPS]
        self._steps: vec[i16] = vec[i16](steps + [edge] * 6)

        corners = [numbers[dq * (radius - 2), dr * (radius - 2)] for dq, dr in STEPS]
        self.dark: list[int] = [numbers[0, 0], *corners]
        """The dark-grey spaces."""
        self._red_core: i64 = corners[DIRECTIONS.index("w")]
        self._blue_core: i64 = corners[DIRECTIONS.index("ne" if flank else "e")]
        cores = [axial[self._red_core], axial[self._blue_core]]
        docks = [space for q, r in cores for space in _ring(numbers, q, r)]
        self._docks: vec[i16] = vec[i16](docks)
        places = [docks.index(space) if space in docks else NOWHERE for space in range(edge)]
        self._dock_numbers: vec[i16] = vec[i16](places)

    def step(self, space: i64, direction: i64) -> i64:
        """The next space that way, or `edge`."""
        return i64(self._steps[space * 6 + direction])

    def distance(self, one: i64, other: i64) -> i64:
        dq = i64(self._q[one]) - i64(self._q[other])
        dr = i64(self._r[one]) - i64(self._r[other])
        return (_magnitude(dq) + _magnitude(dr) + _magnitude(dq + dr)) >> 1

    def direction(self, origin: i64, target: i64) -> i64:
        """The direction in which a straight line leads from one space to another, or NOWHERE."""
        dq = i64(self._q[target]) - i64(self._q[origin])
        dr = i64(self._r[target]) - i64(self._r[origin])
        if dr == 0:
            return NOWHERE if dq == 0 else 0 if dq > 0 else 3
        if dq == 0:
            return 5 if dr > 0 else 2
        if dq + dr == 0:
            return 1 if dq > 0 else 4
        return NOWHERE

    def core(self, seat: i64) -> i64:
        return self._red_core if seat == RED else self._blue_core

    def outer(self, seat: i64, direction: i64) -> i64:
        return self.step(self.core(seat), direction)

    def dock(self, seat: i64, index: i64) -> i64:
        """One of a seat's twelve docks, in order around the mothership."""
        return i64(self._docks[(seat - 1) * DOCKS + index])

    def dock_number(self, space: i64) -> i64:
        """0 to 11 for red's docks, 12 to 23 for blue's, NOWHERE for any other space."""
        return i64(self._dock_numbers[space])

    def is_dock(self, space: i64, seat: i64) -> bool:
        return (seat - 1) * DOCKS <= self.dock_number(space) < seat * DOCKS

    def name(self, space: i64) -> str:
        """Such as "j10"."""
        return self.names[space]

    def outers(self, seat: int) -> list[int]:
        return [self.outer(seat, direction) for direction in range(6)]

    def docks(self, seat: int) -> list[int]:
        return [self.dock(seat, index) for index in range(DOCKS)]

    def neighbours(self, space: int) -> list[int]:
        steps = [self.step(space, direction) for direction in range(6)]
        return [step for step in steps if step != self.edge]


def _magnitude(number: i64) -> i64:
    return -number if number < 0 else number


def _ring(numbers: dict[tuple[int, int], int], q: int, r: int) -> list[int]:
    """The spaces two steps from (q, r), anticlockwise from the east."""
    ring = []
    for direction, (dq, dr) in enumerate(STEPS):
        next_q, next_r = STEPS[(direction + 1) % 6]
        ring += [numbers[q + 2 * dq, r + 2 * dr], numbers[q + dq + next_q, r + dr + next_r]]
    return ring


@lru_cache(maxsize=16)
def _board(radius: int, flank: bool) -> Board:
    return Board(radius, flank)


def board_of(options: Options) -> Board:
    return _board(options.number("radius"), options.choice("layout") == "flank")
