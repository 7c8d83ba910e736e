# wartable: compiled
"""Which wins are out of reach for certain. Every estimate here errs in the attacker's favour.

Nothing is in any ship's way, and a ship may be wanted twice. What is left to count is range and
nanobots. Until it acts a ship only grows. To go further than its final size allows it must shift
in a cluster, whose members are all light enough for that distance and bring all its nanobots. A
ship ejects once, so no two attackers share a feeder. Where house rules make a ship slower than a
larger one, it is given that one's speed.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..rules.game import Battle
from ..rules.geometry import DOCKS, rival
from ..rules.pieces import (
    BOOSTED,
    DESTROYER,
    EMPTY,
    FINISHED,
    FULL,
    LOADED,
    MEMBER,
    NUKE,
    cover_raised_by,
    covers_over,
    has,
    is_covered,
    is_ship_of,
    resized,
    seat_of,
    size_of,
    space_of,
)
from ..rules.position import BOOSTERS, COMMANDING, DOCKING, FIRST_SHIP, IN_PLAY

FLEET: Final = 6
"""The goals are the core by each of its six spokes, numbered as the directions are, and this."""
_NEVER: Final = 999


@final
class _Unit:
    """A ship that has yet to have its go, or a dock that could take one."""

    def __init__(self, space: i64, least: i64, most: i64, shifted: i64, clustered: bool) -> None:
        self.space = space
        self.least = least  # the sizes that it can have with no help
        self.most = most
        self.shifted = shifted
        self.clustered = clustered
        self.pool: i64 = most  # the size that it can be fed to
        self.cargoes: vec[i64] = vec[i64]([-1] * (FULL + 1))  # see Outlook._cargo


@final
class _Target:
    """What could be done to one enemy piece."""

    def __init__(self, units: int) -> None:
        self.damage: vec[i64] = vec[i64]([0] * units)  # the most that each unit could do
        self.ships: vec[i64] = vec[i64]([_NEVER] * (FULL + 1))  # the fewest to remove so many
        self.ships[0] = 0
        self.blasted = False  # an EMP could go off beside it


@final
class Outlook:
    """Bounds for a position in which ships are being docked, or none is selected."""

    def __init__(self, state: Battle) -> None:
        self.state = state
        self.enemy: i64 = rival(state.on_turn)
        self.units: list[_Unit] = []
        self.ships: i64 = 0
        self.boost: i64 = EMPTY  # BOOSTED if a booster is about: then any ship may get it
        self._targets: dict[int, _Target] = {}
        self._muster()
        self._speeds: vec[i64] = vec[i64]([0] * (FULL + 2))
        for size in range(FULL, 0, -1):
            self._speeds[size] = max(self._speeds[size + 1], state.speed(size | self.boost))
        for unit in self.units:
            if unit.most < FULL:
                self._pool(unit)

    def _muster(self) -> None:
        state, seat = self.state, self.state.on_turn
        docking = state.phase == DOCKING
        for slot in range(FIRST_SHIP, state.ships_end):
            ship = state.pieces[slot]
            if is_ship_of(ship, seat) and not has(ship, FINISHED):
                space, size, member = space_of(ship), size_of(ship), has(ship, MEMBER)
                if docking and state.board.is_dock(space, seat) and not has(ship, LOADED):
                    self.units.append(_Unit(space, 1, FULL, 0, False))
                else:
                    self.units.append(_Unit(space, size, size, state.shifts * i64(member), member))
                self.boost |= ship & BOOSTED
        self.ships = len(self.units)
        if docking and state.docks_left() > 0:
            self.ships += state.docks_left()
            if state.boosts_left > 0 and state.stock(BOOSTERS, seat) > 0:
                self.boost = BOOSTED
            for index in range(DOCKS):
                if state.is_empty(state.board.dock(seat, index)):
                    self.units.append(_Unit(state.board.dock(seat, index), 1, FULL, 0, False))

    def _allowance(self, unit: _Unit, size: i64) -> i64:
        return max(i64(0), self._speeds[size] - unit.shifted)

    def _pool(self, unit: _Unit) -> None:
        fed = [unit]
        for eater in fed:
            for other in self.units:
                steps = self.state.board.distance(other.space, eater.space) - 1
                if steps <= self._allowance(other, other.least) and other not in fed:
                    fed.append(other)
                    unit.pool += other.most
                    if unit.pool >= FULL:
                        return

    def _cargo(self, unit: _Unit, heaviest: i64) -> i64:
        """How many nanobots a cluster around this unit could hold, with no ship heavier."""
        if unit.cargoes[heaviest] < 0:
            group = [unit]
            cargo: i64 = 0
            for member in group:
                cargo += min(heaviest, member.pool)
                if cargo >= FULL:
                    break
                for other in self.units:
                    beside = self.state.board.distance(other.space, member.space) == 1
                    if beside and other.least <= heaviest and other not in group:
                        group.append(other)
            unit.cargoes[heaviest] = cargo
        return unit.cargoes[heaviest]

    def _ships_for(self, unit: _Unit, size: i64, steps: i64) -> i64:
        """The fewest ships that it takes for a unit to act at this size, so many steps away."""
        if not unit.least <= size <= unit.pool:
            return _NEVER
        if steps <= self._allowance(unit, size):
            return 1 if size <= unit.most else 2
        heaviest = size - 1
        while heaviest >= unit.least and self._allowance(unit, heaviest) < steps:
            heaviest -= 1
        if unit.clustered or heaviest < unit.least or self._cargo(unit, heaviest) < size:
            return _NEVER
        return (size + heaviest - 1) // heaviest

    def _steps_to_see(self, unit: _Unit, space: i64, sight: i64) -> i64:
        board = self.state.board
        steps: i64 = _NEVER
        for direction in range(6):
            post = space
            for _step in range(sight):
                post = board.step(post, direction)
                if post != board.edge:
                    steps = min(steps, board.distance(unit.space, post))
        return steps

    def _target(self, space: i64) -> _Target:
        """As if it were not covered."""
        if space in self._targets:
            return self._targets[space]
        target = self._targets[space] = _Target(len(self.units))
        for index, unit in enumerate(self.units):
            away = self.state.board.distance(unit.space, space)
            for size in range(self.state.setup.least_armed, FULL + 1):
                if self._ships_for(unit, size, away - self.state.sight(size)) > self.ships:
                    continue
                steps = self._steps_to_see(unit, space, self.state.sight(size))
                damage = self.state.shots(size) * size
                self._note(target, index, damage, self._ships_for(unit, size, steps))
                ships = self._ships_for(unit, size, away - 1)
                if size in (NUKE, DESTROYER) and ships <= self.ships:
                    self._note(target, index, FULL if size == NUKE else _NEVER, ships)
                    target.blasted = target.blasted or size == DESTROYER
        for left in range(2, FULL + 1):
            for part in range(1, left):
                both = target.ships[part] + target.ships[left - part]
                target.ships[left] = min(target.ships[left], both)
        return target

    def _note(self, target: _Target, index: i64, damage: i64, ships: i64) -> None:
        if ships <= self.ships:
            target.damage[index] = max(target.damage[index], damage)
            for left in range(1, min(damage, i64(FULL)) + 1):
                target.ships[left] = min(target.ships[left], ships)

    def _may_uncover(self, ship: i64) -> bool:
        state, covers = self.state, covers_over(ship)
        for slot in range(FIRST_SHIP, state.ships_end):
            other = state.pieces[slot]
            if (covers_over(other) | cover_raised_by(other)) & covers != 0:
                target = self._target(space_of(other))
                exposed = cover_raised_by(other) & covers & ~covers_over(other) != 0
                if target.blasted or (exposed and target.ships[1] < _NEVER):
                    return True
        return False

    def _may_destroy(self, pieces: list[int], busy: i64, ships: i64, head_start: i64) -> bool:
        """With so many ships, without the unit numbered `busy`, and some damage given free."""
        damages = vec[i64]([0] * len(self.units))
        left = -head_start
        for piece in pieces:
            target = self._target(space_of(piece))
            if target.ships[max(i64(0), size_of(piece) - head_start)] > ships:
                return False
            if is_covered(piece) and not self._may_uncover(piece):
                return False
            left += size_of(piece)
            for index in range(len(damages)):
                damages[index] = max(damages[index], target.damage[index])
        for index in range(len(damages)):
            left -= 0 if index == busy else damages[index]
        return left <= 0

    def may_reach(self, goal: i64) -> bool:
        state = self.state
        if goal != FLEET:
            return not state.in_grace() and self._may_shoot_core(goal)
        if state.stock(IN_PLAY, self.enemy) > 0:
            return False
        fleet = [ship for ship in state.ships() if seat_of(ship) == self.enemy]
        return self._may_destroy(fleet, -1, self.ships, 0)

    def _may_shoot_core(self, direction: i64) -> bool:
        """Whether some unit could fire the last shot from some post on this spoke."""
        state, board = self.state, self.state.board
        post = board.core(self.enemy)
        core = state.at(post)
        obstacles: list[int] = []
        away: i64 = 0
        while board.step(post, direction) != board.edge:
            post, away = board.step(post, direction), away + 1
            if seat_of(state.at(post)) == self.enemy and size_of(state.at(post)) > 0:
                obstacles.append(state.at(post))
            for size in range(self.state.setup.least_armed, FULL + 1):
                if 1 < away <= state.sight(size) and state.shots(size) > 0:
                    left = size_of(core) - size if state.setup.attrition else 0
                    pieces = [*obstacles, resized(core, left)] if left > 0 else obstacles
                    if self._may_finish(post, size, pieces):
                        return True
        return False

    def _may_finish(self, post: i64, size: i64, pieces: list[int]) -> bool:
        first_shot = (self.state.shots(size) - 1) * size
        for index, unit in enumerate(self.units):
            ships = self._ships_for(unit, size, self.state.board.distance(unit.space, post))
            spare = self.ships - ships
            if spare >= 0 and self._may_destroy(pieces, index, spare, first_shot):
                return True
        return False


def open_goals(state: Battle) -> list[int]:
    """The goals that the bounds do not rule out. In the middle of a ship's go, that is all."""
    if state.phase not in (DOCKING, COMMANDING):
        return list(range(FLEET + 1))
    outlook = Outlook(state)
    return [goal for goal in range(FLEET + 1) if outlook.may_reach(goal)]
