# wartable: compiled
"""The sky: a stack of square levels. A space is a number, and is named column, row and level.

Spaces count along a row, then row by row, then level by level. With `size` 3:

    level 1        level 2
    3 | 6 7 8      3 | 15 16 17
    2 | 3 4 5      2 | 12 13 14      space 13 is b2/2
    1 | 0 1 2      1 |  9 10 11
        a b c           a  b  c
"""

from functools import cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from wartable.engine.options import Options

COLUMNS: Final = "abcdef"

Place = tuple[int, int, int]
"""Column, row and level, each counted from 0."""


def name_place(column: int, row: int, level: int) -> str:
    return f"{COLUMNS[column]}{row + 1}/{level + 1}"


@final
class Sky:
    """The spaces of one board, with every distance and neighbour worked out once."""

    def __init__(self, size: int, levels: int, diagonals: bool) -> None:
        self.size = size
        self.levels = levels
        self.diagonals = diagonals
        self.places: list[Place] = [
            (column, row, level)
            for level in range(levels)
            for row in range(size)
            for column in range(size)
        ]
        self.names = [name_place(column, row, level) for column, row, level in self.places]
        self.numbers = {name: space for space, name in enumerate(self.names)}
        self.spaces: i64 = len(self.places)
        self.distances: vec[i64] = vec[i64](
            [_measure(here, there, diagonals) for here in self.places for there in self.places]
        )
        self.neighbours: vec[vec[i64]] = vec[vec[i64]](
            [self._one_step_from(space) for space in range(self.spaces)]
        )

    def distance(self, here: i64, there: i64) -> i64:
        return self.distances[here * self.spaces + there]

    def corners(self, players: int) -> list[int]:
        """Where each seat starts. Ruling: round level 1, and opposite each other if only two."""
        size = self.size
        corners = [0, size - 1, size * size - 1, size * (size - 1)]
        return corners[::2] if players == 2 else corners[:players]

    def _one_step_from(self, here: i64) -> vec[i64]:
        return vec[i64]([there for there in range(self.spaces) if self.distance(here, there) == 1])


def _measure(here: Place, there: Place, diagonals: bool) -> int:
    """Ruling: distance is counted along grid lines, unless `diagonals` is on."""
    columns, rows = abs(here[0] - there[0]), abs(here[1] - there[1])
    levels = abs(here[2] - there[2])
    return max(columns, rows, levels) if diagonals else columns + rows + levels


@cache
def _sky(size: int, levels: int, diagonals: bool) -> Sky:
    return Sky(size, levels, diagonals)


def sky_of(options: Options) -> Sky:
    """The board that these options describe. It is shared, so leave it unchanged."""
    return _sky(options.number("size"), options.number("levels"), options.switch("diagonals"))
