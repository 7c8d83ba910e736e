# wartable: compiled
"""A board's spaces as numbers, and where the motherships stand on it. `maps` gives its shape.

A space has axial coordinates (q, r), and is named by a letter for q and a number for r. Spaces are
numbered by letter and then by number. One more number, `Board.edge`, stands for every gap and
everywhere off the board, so that a step needs no test.

      nw  ne          j9  k9
    w   .   e      i10  j10  k10
      sw  se         i11  j11
"""

from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64, u8

from wartable.engine.options import Options

from .maps import STEPS, Map, map_of

RED: Final = 1
BLUE: Final = 2
DIRECTIONS: Final = ("e", "ne", "nw", "w", "sw", "se")
"""Anticlockwise, so that the opposite of direction d is (d + 3) % 6."""
DOCKS: Final = 12
"""How many docks a mothership has, unless a drawn map leaves some out."""
NOWHERE: Final = -1


def rival(seat: i64) -> i64:
    return RED + BLUE - seat


@final
class Board:
    """The spaces of one map."""

    def __init__(self, shape: Map) -> None:
        axial = list(shape.points)
        numbers = {point: space for space, point in enumerate(axial)}
        edge = len(axial)
        self.spaces: i64 = edge
        self.edge: i64 = edge
        self.axial: list[tuple[int, int]] = axial
        self.names: list[str] = shape.names()
        self.numbers: dict[str, int] = {name: space for space, name in enumerate(self.names)}
        self._q: vec[i16] = vec[i16]([q for q, _ in axial])
        self._r: vec[i16] = vec[i16]([r for _, r in axial])
        self._distances: vec[vec[u8]] = vec[vec[u8]]([vec[u8]() for _ in axial])
        steps = [numbers.get((q + dq, r + dr), edge) for q, r in axial for dq, dr in STEPS]
        self._steps: vec[i16] = vec[i16](steps + [edge] * 6)

        self.dark: list[int] = [numbers[point] for point in shape.dark]
        """The dark-grey spaces."""
        self.centre: i64 = numbers[shape.centre()]
        self._red_core: i64 = numbers[shape.cores[0]]
        self._blue_core: i64 = numbers[shape.cores[1]]
        rings = [numbers.get(point, edge) for q, r in shape.cores for point in _ring(q, r)]
        self._docks: vec[i16] = vec[i16](rings)
        docks = [space for space in rings if space != edge]
        self._red_docks: i64 = DOCKS - rings[:DOCKS].count(edge)
        self.dock_count: i64 = len(docks)
        """Of both motherships together."""
        places = [docks.index(space) if space in docks else NOWHERE for space in range(edge + 1)]
        self._dock_numbers: vec[i16] = vec[i16](places)

    def step(self, space: i64, direction: i64) -> i64:
        """The next space that way, or `edge`."""
        return i64(self._steps[space * 6 + direction])

    def distance(self, one: i64, other: i64) -> i64:
        dq = i64(self._q[one]) - i64(self._q[other])
        dr = i64(self._r[one]) - i64(self._r[other])
        return (_magnitude(dq) + _magnitude(dr) + _magnitude(dq + dr)) >> 1

    def distances(self, origin: i64) -> vec[u8]:
        """To every space."""
        if len(self._distances[origin]) == 0:
            row: list[int] = [self.distance(origin, space) for space in range(self.spaces)]
            self._distances[origin] = vec[u8](row)
        return self._distances[origin]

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
        """One of the twelve spaces around a mothership, in order: a dock, or `edge`."""
        return i64(self._docks[(seat - 1) * DOCKS + index])

    def dock_number(self, space: i64) -> i64:
        """Red's docks are numbered from 0 and blue's follow. Any other space has NOWHERE."""
        return i64(self._dock_numbers[space])

    def is_dock(self, space: i64, seat: i64) -> bool:
        number = self.dock_number(space)
        return 0 <= number < self._red_docks if seat == RED else number >= self._red_docks

    def name(self, space: i64) -> str:
        """Such as "j10"."""
        return self.names[space]

    def outers(self, seat: int) -> list[int]:
        return [self.outer(seat, direction) for direction in range(6)]

    def docks(self, seat: int) -> list[int]:
        ring = [self.dock(seat, index) for index in range(DOCKS)]
        return [space for space in ring if space != self.edge]

    def neighbours(self, space: int) -> list[int]:
        steps = [self.step(space, direction) for direction in range(6)]
        return [step for step in steps if step != self.edge]


def _magnitude(number: i64) -> i64:
    return -number if number < 0 else number


def _ring(q: int, r: int) -> list[tuple[int, int]]:
    """The points two steps from (q, r), anticlockwise from the east."""
    ring = []
    for direction, (dq, dr) in enumerate(STEPS):
        next_q, next_r = STEPS[(direction + 1) % 6]
        ring += [(q + 2 * dq, r + 2 * dr), (q + dq + next_q, r + dr + next_r)]
    return ring


@lru_cache(maxsize=16)
def _board(radius: int, layout: str, drawn: str, motherships: str) -> Board:
    return Board(map_of(radius, layout, drawn, motherships))


def board_of(options: Options) -> Board:
    """Raises OptionError if the map or the motherships are not valid."""
    drawn, motherships = options.text("map"), options.text("motherships")
    return _board(options.number("radius"), options.choice("layout"), drawn, motherships)
