# wartable: compiled
"""Finding a way across the board for one ship, or for a cluster."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i32, i64

from wartable.engine.state import Moves

from ..rules.geometry import NOWHERE, Board
from ..rules.pieces import EMPTY, SHIP, has
from ..rules.position import Position
from .plans import ESCORT, GO, goal_of, kind_of, origin_of
from .sorties import LONGEST_ROUTE, NO_ROUTE


@final
class Router:
    """Searches depth first, straight for the goal, so an open way costs next to nothing."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.core: i64 = NOWHERE
        self.spoke: i64 = NOWHERE
        """Ships on this line out of `core` are taken to be gone."""
        self._trail = Moves()
        self._width: i64 = 0
        self._visit: i64 = 0
        self._seen: vec[i32] = vec[i32]([0] * (board.spaces + 1))  # `_visit` and the steps left

    def route(self, position: Position, plan: Moves, index: i64, allowance: i64) -> i64:
        """For the GO at this index of a plan, with its escorts: a route, or 0 if there is none."""
        trail = self._trail
        trail.count = 0
        trail.add(origin_of(plan.at(index)))
        before = index - 1
        while before >= 0 and kind_of(plan.at(before)) < GO:
            if kind_of(plan.at(before)) == ESCORT:
                trail.add(origin_of(plan.at(before)))
            before -= 1
        return self._start(position, goal_of(plan.at(index)), allowance)

    def reaches(self, position: Position, origin: i64, goal: i64, allowance: i64) -> bool:
        self._trail.count = 0
        self._trail.add(origin)
        return self._start(position, goal, allowance) != 0

    def _start(self, position: Position, goal: i64, allowance: i64) -> i64:
        self._width = self._trail.count
        self._visit += 32
        return self._search(position, goal, NO_ROUTE, min(allowance, i64(LONGEST_ROUTE)))

    def _search(self, position: Position, goal: i64, route: i64, left: i64) -> i64:
        """The trail begins with where the group stood, and ends with where it stands."""
        board, trail, width = self.board, self._trail, self._width
        end = trail.count
        here = trail.at(end - width)
        if here == goal:
            return route
        away = board.distance(here, goal)
        for most in range(min(away, left), min(away + 2, left) + 1):
            for direction in range(6):
                lead = board.step(here, direction)
                if lead == board.edge or i64(self._seen[lead]) >= self._visit + left:
                    continue
                if board.distance(lead, goal) < most:
                    self._seen[lead] = i32(self._visit + left)
                    trail.count = end
                    if self._shift(position, direction):
                        found = self._search(position, goal, route << 3 | direction, left - 1)
                        if found != 0:
                            return found
        return 0

    def _shift(self, position: Position, direction: i64) -> bool:
        trail = self._trail
        end = trail.count
        for index in range(end - self._width, end):
            space = self.board.step(trail.at(index), direction)
            piece = position.at(space)
            if piece != EMPTY and not (has(piece, SHIP) and self._is_vacated(space)):
                return False
            trail.add(space)
        return True

    def _is_vacated(self, space: i64) -> bool:
        for index in range(self._width):
            if self._trail.at(index) == space:
                return True
        return self.spoke != NOWHERE and self.board.direction(self.core, space) == self.spoke
