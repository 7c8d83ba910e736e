# wartable: compiled
"""What it is worth to stand on each space: the ground gained, less the risk of being shot."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..rules.geometry import rival
from ..rules.pieces import (
    DEFENDER,
    DROID,
    FIGHTER,
    FINISHED,
    FULL,
    has,
    is_covered,
    is_ship_of,
    size_of,
    space_of,
)
from ..rules.position import FIRST_SHIP, IN_PLAY, Position
from .style import Style

_CLUSTER_REACH: Final = 3
_CALL: Final = 2.0


@final
class Field:
    """The board as the seat on turn sees it."""

    def __init__(self, position: Position, style: Style) -> None:
        self.style = style
        self.board = position.board
        self.seat: i64 = position.on_turn
        blank = vec[float]([0.0] * (position.board.spaces + 1))
        self.ground: vec[float] = blank[:]
        self.risk: vec[float] = blank[:]
        self.guard: vec[float] = blank
        self._chart_fire(position)
        self._chart_guards()
        self._chart_ground(position)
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
        besieging = size >= DROID and board.distance(space, board.core(rival(self.seat))) <= FULL
        return worth + style.spearhead if besieging else worth

    def settle(self, space: i64) -> None:
        """Note that a ship will stay here: it is company, and its line needs no other guard."""
        board = self.board
        for direction in range(6):
            self.ground[board.step(space, direction)] += self.style.company
        core = board.core(self.seat)
        if self.guard[space] != 0.0:
            direction, post = board.direction(core, space), core
            for _ in range(FULL):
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
                size = size_of(ship)
                fire = style.small_fire if size < DROID else 2.0 if size == FIGHTER else 1.0
                self._add_fire(
                    position, space_of(ship), position.speed(ship) + position.sight(ship), fire
                )
        waiting = min(position.stock(IN_PLAY, enemy), position.setup.steady_dock)
        self._add_fire(position, self.board.core(enemy), FULL + 2, style.dock_fire * float(waiting))

    def _add_fire(self, position: Position, origin: i64, reach: i64, fire: float) -> None:
        board, style, risk = self.board, self.style, self.risk
        targets = 0.0
        for slot in range(FIRST_SHIP, position.ships_end):
            ship = position.pieces[slot]
            if is_ship_of(ship, self.seat) and board.distance(origin, space_of(ship)) <= reach:
                targets += 1.0
        fire = abs(fire) / (1.0 + abs(style.crowd) * targets)
        long_shot, beyond = fire * abs(style.long_shot), fire * abs(style.beyond)
        for space in range(board.spaces):
            spare = reach - board.distance(origin, space)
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

    def _chart_ground(self, position: Position) -> None:
        board, style, enemy = self.board, self.style, rival(self.seat)
        goal, middle = board.core(enemy), board.spaces // 2
        span = board.distance(board.core(self.seat), goal)
        for space in range(board.spaces):
            away = board.distance(space, goal)
            ground = style.advance * float(span - away) - style.centre * float(
                board.distance(space, middle)
            )
            if away <= FULL:
                ground += style.siege
            if board.is_dock(space, self.seat):
                ground += style.berth
            self.ground[space] = ground
            self.risk[space] = style.risk * self.risk[space] / (1.0 + self.risk[space])
