# wartable: compiled
"""What it is worth to stand on each space: the ground gained, less the risk of being shot."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..rules.geometry import NOWHERE, rival
from ..rules.pieces import (
    DEFENDER,
    FINISHED,
    FULL,
    has,
    is_covered,
    is_ship_of,
    space_of,
)
from ..rules.position import FIRST_SHIP, IN_PLAY, Position
from .style import Style

_CLUSTER_REACH: Final = 3
_CALL: Final = 2.0
_PULL: Final = 0.08
_RALLY_RADIUS: Final = 7


def _strike_range(position: Position) -> i64:
    """How far the best ship strikes on its own."""
    farthest: i64 = 0
    for size in range(position.setup.least_armed, FULL + 1):
        farthest = max(farthest, position.speed(size) + position.sight(size))
    return farthest


@final
class Field:
    """The board as the seat on turn sees it."""

    def __init__(self, position: Position, style: Style, rally: i64) -> None:
        self.style = style
        self.board = position.board
        self.seat: i64 = position.on_turn
        self.reach: i64 = position.setup.top_reach
        self.point = 0.0  # what it is worth to score one
        if position.setup.centre > 0:
            behind = float(position.points_behind(self.seat)) / float(position.setup.centre)
            self.point = style.hold * (1.0 + max(behind, 0.0))
        self.armed: i64 = position.setup.least_armed
        blank = vec[float]([0.0] * (position.board.spaces + 1))
        self.ground: vec[float] = blank[:]
        self.risk: vec[float] = blank[:]
        self.guard: vec[float] = blank
        self._chart_fire(position)
        self._chart_guards()
        self._chart_ground(rally)
        for slot in range(FIRST_SHIP, position.ships_end):
            ship = position.pieces[slot]
            if is_ship_of(ship, self.seat) and (has(ship, FINISHED) or is_covered(ship)):
                self.settle(space_of(ship))

    def worth(self, size: i64, space: i64, nerve: float) -> float:
        """Of a ship of this size on this space, heeding `nerve` of its risk."""
        standing = self.style.sizes[size] + self.ground[space] + self.guard[space]
        return standing - nerve * self.peril(size, space)

    def peril(self, size: i64, space: i64) -> float:
        return self.risk[space] * (1.0 - self.style.bulk if size >= DEFENDER else 1.0)

    def shelter(self, size: i64, space: i64) -> float:
        """What a cover adds to the worth of a ship."""
        style, board = self.style, self.board
        worth = style.trust * self.peril(size, space) + style.bulwark * self.guard[space]
        near = board.distance(space, board.core(rival(self.seat))) <= self.reach
        return worth + style.spearhead if near and size >= self.armed else worth

    def settle(self, space: i64) -> None:
        """Note that a ship will stay here: it is company, and its line needs no other guard."""
        board = self.board
        for direction in range(6):
            self.ground[board.step(space, direction)] += self.style.company
        core = board.core(self.seat)
        if self.guard[space] != 0.0:
            direction, post = board.direction(core, space), core
            for _step in range(self.reach):
                post = board.step(post, direction)
                if post != space:
                    self.guard[post] = 0.0

    def man(self, line: list[int]) -> None:
        """Call for a guard on these spaces of a line to our core."""
        for space in line:
            self.guard[space] += _CALL

    def plan_haven(self, centre: i64) -> None:
        """Note that a megashield will go up here, so this space must be left free."""
        self.ground[centre] -= 9.0
        for direction in range(6):
            self.risk[self.board.step(centre, direction)] *= 1.0 - self.style.haven

    def _chart_fire(self, position: Position) -> None:
        enemy, style = rival(self.seat), self.style
        for slot in range(FIRST_SHIP, position.ships_end):
            ship = position.pieces[slot]
            if is_ship_of(ship, enemy):
                shots = position.shots(ship)
                fire = float(shots) if shots > 0 else style.small_fire
                self._add_fire(
                    position, space_of(ship), position.speed(ship) + position.sight(ship), fire
                )
        waiting = min(position.stock(IN_PLAY, enemy), position.setup.steady_dock)
        reach = 2 + _strike_range(position)
        self._add_fire(position, self.board.core(enemy), reach, style.dock_fire * float(waiting))

    def _add_fire(self, position: Position, origin: i64, reach: i64, fire: float) -> None:
        board, style, risk = self.board, self.style, self.risk
        targets = 0.0
        for slot in range(FIRST_SHIP, position.ships_end):
            ship = position.pieces[slot]
            if is_ship_of(ship, self.seat) and board.distance(origin, space_of(ship)) <= reach:
                targets += 1.0
        fire = abs(fire) / (1.0 + abs(style.crowd) * targets)
        long_shot, beyond = fire * abs(style.long_shot), fire * abs(style.beyond)
        distances = board.distances(origin)
        for space in range(board.spaces):
            spare = reach - i64(distances[space])
            if spare >= -_CLUSTER_REACH:
                risk[space] += fire if spare > 1 else long_shot if spare >= 0 else beyond

    def _chart_guards(self) -> None:
        board, style = self.board, self.style
        core = board.core(self.seat)
        for direction in range(6):
            dock = board.step(board.step(core, direction), direction)
            is_long = board.step(dock, direction) != board.edge
            fire = self.risk[dock] / (1.0 + self.risk[dock])
            worth = (style.guard if is_long else style.rear_guard) * (1.0 + style.alarm * fire)
            self.guard[dock] = self.guard[board.step(dock, direction)] = worth

    def _chart_ground(self, rally: i64) -> None:
        board, style, enemy = self.board, self.style, rival(self.seat)
        goal, middle = board.core(enemy), board.centre
        span = board.distance(board.core(self.seat), goal)
        aways, outwards = board.distances(goal), board.distances(middle)
        for space in range(board.spaces):
            away = i64(aways[space])
            ground = style.advance * float(span - away) - style.centre * float(outwards[space])
            if away <= self.reach:
                ground += style.siege
            if outwards[space] < 2:
                ground += self.point
            if rally != NOWHERE:
                ground += _PULL * float(max(i64(0), _RALLY_RADIUS - board.distance(space, rally)))
            if board.is_dock(space, self.seat):
                ground += style.berth
            self.ground[space] = ground
            self.risk[space] = style.risk * self.risk[space] / (1.0 + self.risk[space])
