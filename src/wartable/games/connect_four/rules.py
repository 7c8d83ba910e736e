# wartable: compiled
"""The rules of Connect Four. A move is a column, counted from 0.

A set of discs is one integer with a bit for each space. Each column has a spare bit on top, which
is never set, so that a line cannot run on into the next column:

    5 12 19 26 33 40 47
    4 11 18 25 32 39 46
    3 10 17 24 31 38 45
    2  9 16 23 30 37 44
    1  8 15 22 29 36 43
    0  7 14 21 28 35 42
"""

from typing import Any, Final, final

from mypy_extensions import i64

from wartable.engine.state import Moves, State

COLUMNS: Final = 7
ROWS: Final = 6
_UP: Final = 1
_RIGHT: Final = ROWS + 1
_TOP_ROW: Final = 0b0100000_0100000_0100000_0100000_0100000_0100000_0100000


def _space(column: i64, row: i64) -> i64:
    return 1 << (column * _RIGHT + row)


def _four_along(discs: i64, step: i64) -> bool:
    pairs = discs & (discs >> step)
    return pairs & (pairs >> 2 * step) != 0


def _has_four(discs: i64) -> bool:
    return (
        _four_along(discs, _UP)
        or _four_along(discs, _RIGHT)
        or _four_along(discs, _RIGHT + _UP)
        or _four_along(discs, _RIGHT - _UP)
    )


@final
class ConnectFour(State):
    def __init__(self) -> None:
        super().__init__(2, 1)
        self.filled: i64 = 0
        self.red: i64 = 0
        self.dropped: i64 = 0

    def list_moves(self, moves: Moves) -> None:
        if self.filled & _TOP_ROW == 0:
            moves.add_range(0, COLUMNS)
            return
        for column in range(i64(COLUMNS)):
            if self.filled & _space(column, ROWS - 1) == 0:
                moves.add(column)

    def play(self, move: i64) -> None:
        # Adding the column's lowest bit carries up through its discs to the first empty space.
        disc = (self.filled + _space(move, 0)) & ~self.filled
        self.filled |= disc
        self.dropped += 1
        seat = self.to_move
        if seat == 1:
            self.red |= disc
        if _has_four(self.red if seat == 1 else self.filled ^ self.red):
            self.win(seat, "four")
        elif self.dropped == COLUMNS * ROWS:
            self.end("full")
        else:
            self.to_move = 3 - seat

    def copy(self) -> "ConnectFour":
        twin = ConnectFour()
        twin.follow(self)
        twin.filled, twin.red, twin.dropped = self.filled, self.red, self.dropped
        return twin

    def snapshot(self) -> dict[str, Any]:
        rows = [
            " ".join([self._disc(_space(column, row)) for column in range(COLUMNS)])
            for row in range(ROWS - 1, -1, -1)
        ]
        return {"grid": rows}

    def _disc(self, space: i64) -> str:
        return "R" if self.red & space else "Y" if self.filled & space else "."
