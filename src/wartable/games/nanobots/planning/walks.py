# wartable: compiled
"""How many steps lie between two spaces, around gaps and motherships but through ships."""

from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from wartable.engine.state import Moves

from ..rules.geometry import BLUE, RED, Board

FAR: Final = 99
_FARTHEST: Final = 13


@final
class Walks:
    """A table whose rows are filled in when they are first wanted."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.width: i64 = board.spaces + 1
        self.steps: vec[u8] = vec[u8]([FAR] * (self.width * self.width))

    def row(self, origin: i64) -> i64:
        """Where the row of this space begins in `steps`."""
        row = origin * self.width
        if self.steps[row + origin] != 0:
            self._fill(origin, row)
        return row

    def _fill(self, origin: i64, row: i64) -> None:
        board, steps, queue = self.board, self.steps, Moves()
        steps[row + origin] = 0
        queue.add(origin)
        index: i64 = 0
        while index < queue.count and steps[row + queue.at(index)] < _FARTHEST:
            space = queue.at(index)
            index += 1
            for direction in range(6):
                step = board.step(space, direction)
                if steps[row + step] == FAR and self._is_open(step):
                    steps[row + step] = steps[row + space] + 1
                    queue.add(step)

    def _is_open(self, space: i64) -> bool:
        board = self.board
        return (
            space != board.edge
            and board.distance(space, board.core(RED)) > 1
            and board.distance(space, board.core(BLUE)) > 1
        )


@lru_cache(maxsize=8)
def walks_of(board: Board) -> Walks:
    return Walks(board)
