# wartable: compiled
"""The spaces of the sky, and how a warhead falls through them.

Columns count from 0 and rows from 1, at the top. Spaces are numbered in the order in which the
rules take them: the row nearest the cities first, left to right. So a space in the last row has
the number of its column.

         a   b   c
    1    9  10  11
    2    6   7   8
    3    3   4   5
    4    0   1   2    <- cities
"""

from typing import Final, final

from mypy_extensions import i64

LETTERS: Final = "abcdefghijkl"
FACES: Final = 6


def drift(column: i64, face: i64, columns: i64) -> i64:
    """The column after a move: left on 1-2, right on 5-6, but never off the board."""
    if face <= 2 and column > 0:
        return column - 1
    if face >= 5 and column < columns - 1:
        return column + 1
    return column


def columns_in(mask: i64) -> list[int]:
    """The columns of a set that is kept as one bit a column."""
    return [column for column in range(len(LETTERS)) if mask >> column & 1]


def letters_in(mask: i64) -> list[str]:
    return [LETTERS[column] for column in columns_in(mask)]


@final
class Grid:
    """A board of one size."""

    def __init__(self, columns: i64, rows: i64) -> None:
        self.columns: i64 = columns
        self.rows: i64 = rows
        self.spaces: i64 = columns * rows

    def space(self, column: i64, row: i64) -> i64:
        return (self.rows - row) * self.columns + column

    def column(self, space: i64) -> i64:
        return space % self.columns

    def row(self, space: i64) -> i64:
        return self.rows - space // self.columns

    def name(self, space: i64) -> str:
        """Such as "c2"."""
        return f"{LETTERS[self.column(space)]}{self.row(space)}"

    def landing(self, space: i64, face: i64) -> i64:
        """Where this roll takes a warhead that is above the last row."""
        column = self.column(space)
        return space - self.columns - column + drift(column, face, self.columns)
