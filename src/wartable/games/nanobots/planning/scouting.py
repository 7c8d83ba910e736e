# wartable: compiled
"""Finding the sorties that attack given targets.

A ship alone strikes as far as its speed and reach together, at its own size or at one that others
feed it to. A cluster strikes further: its ships travel small and fast, and merge on arrival.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i16, i64, u8

from wartable.engine.state import Moves
from wartable.engine.stream import Stream

from ..rules.geometry import NOWHERE, rival
from ..rules.legal import list_reach
from ..rules.notation import DETONATE, EMP, SHOOT
from ..rules.pieces import (
    BOOSTED,
    CORE,
    DESTROYER,
    DROID,
    EMPTY,
    FULL,
    NUKE,
    blocks_sight,
    has,
    is_covered,
    is_ship_of,
    resized,
    size_of,
    space_of,
)
from ..rules.position import COMMANDING, FIRED, FIRST_SHIP
from .draft import Draft
from .sorties import LONGEST_ROUTE, NO_ROUTE, Sortie, load_of, supply

_FAR: Final = 99


class Scout:
    """Shows each sortie to `consider`, which says what it is worth, and keeps the `best`."""

    def __init__(self, draft: Draft, stream: Stream, most_groups: i64) -> None:
        self.draft = draft
        self.stream = stream
        self.most_groups = most_groups  # tried for each unit and number of shifts
        self.relay: i64 = 3  # how far off a ship is still hoped to pass nanobots on through others
        self.work: i64 = 0  # how many times a unit or a group has been walked over the board
        self.sortie = Sortie()
        self.best: Sortie | None = None
        self.best_worth = 0.0
        self.targets: list[int] = []
        self.reach = Moves()
        spaces = draft.now.board.spaces + 1
        self._no_ranges: vec[i64] = vec[i64]([0] * spaces)
        self._ranges: vec[i64] = self._no_ranges  # four bits for each line that crosses here
        self._sighted: vec[i16] = vec[i16]([0] * (6 * spaces))
        self._no_marks: vec[u8] = vec[u8]([0] * spaces)
        self._gaps: vec[u8] = self._no_marks
        self._trail = Moves()
        self._groups_left: i64 = 0

    def consider(self, sortie: Sortie) -> float:
        raise NotImplementedError

    def forget(self) -> None:
        """From here on keep the best sortie that is worth more than nothing."""
        self.best, self.best_worth = None, 0.0

    def offer(self, worth: float) -> None:
        if worth > self.best_worth and self.sortie.size != self.draft.shunned:
            self.best, self.best_worth = self.sortie.copy(), worth

    def aim(self, targets: list[int]) -> None:
        """Trace the lines of fire out from these pieces, as the board now stands."""
        now, board = self.draft.now, self.draft.now.board
        self.targets = targets
        self.work += 1 + len(targets) // 2
        ranges = self._ranges = self._no_ranges[: board.spaces + 1]
        sighted, self._gaps = self._sighted, self._no_marks[: board.spaces + 1]
        for target in targets:
            longest: i64 = 1 if is_covered(now.at(target)) else now.setup.top_reach
            for direction in range(6):
                space: i64 = target
                for steps in range(1, longest + 1):
                    space = board.step(space, direction)
                    ranges[space] |= steps << 4 * direction
                    sighted[space * 6 + direction] = i16(target)
                    if blocks_sight(now.at(space)):
                        break

    def enemy_ships(self) -> list[int]:
        now, enemy = self.draft.now, rival(self.draft.seat)
        ships: list[int] = []
        for slot in range(FIRST_SHIP, now.ships_end):
            if is_ship_of(now.pieces[slot], enemy):
                ships.append(space_of(now.pieces[slot]))
        return ships

    def in_sight(self, post: i64, direction: i64, size: i64) -> i64:
        """The target whose line that way reaches a ship of this size at `post`, or NOWHERE."""
        steps = self._ranges[post] >> 4 * direction & 15
        if 0 < steps <= self.draft.now.sight(size):
            return i64(self._sighted[post * 6 + direction])
        return NOWHERE

    def scout(self, unit: i64, merging: bool) -> None:
        """Consider a unit's attacks: on its own, and if `merging` with the help of others too."""
        draft, sortie = self.draft, self.sortie
        ship, gap = draft.now.at(unit), self._gap(unit)
        loadable = draft.is_loadable(unit)
        merging = merging and draft.now.phase == COMMANDING
        sortie.origin, sortie.boosted = unit, has(ship, BOOSTED)
        armed = draft.now.setup.least_armed
        least = armed if loadable else size_of(ship)
        most = FULL if loadable else least
        if merging and most < FULL and gap <= self._strike_range(ship):
            most = min(i64(FULL), most + self._supplies(unit))
        for size in range(max(least, armed), most + 1):
            self._alone(size, gap)
        if merging and draft.is_at_rest():
            self._clusters(gap, False)
        if has(ship, BOOSTED) or (ship == EMPTY and draft.boosts() > 0):
            sortie.boosted = True
            if ship == EMPTY:
                for size in range(DROID, FULL):
                    self._alone(size, gap)
            if merging and draft.is_at_rest():
                self._clusters(gap, True)

    def list_posts(self, size: i64) -> Moves:
        """Where the sortie's unit could stand at this size, its own space among them."""
        now, sortie, reach = self.draft.now, self.sortie, self.reach
        self.work += 1
        reach.count = 0
        list_reach(now, sortie.origin, self._allowance(size), 0, reach)
        reach.add(sortie.origin)
        return reach

    def _allowance(self, size: i64) -> i64:
        now = self.draft.now
        if now.phase != COMMANDING:
            return now.allowance
        return now.allowance_if_selected(resized(BOOSTED if self.sortie.boosted else EMPTY, size))

    def _strike_range(self, ship: i64) -> i64:
        """How far a ship could strike, at its own size or a larger one."""
        now = self.draft.now
        farthest: i64 = 0
        for size in range(max(size_of(ship), i64(1)), FULL + 1):
            farthest = max(farthest, now.speed(resized(ship, size)) + now.sight(size))
        return farthest

    def _gap(self, space: i64) -> i64:
        """How far it is to the nearest target."""
        gap = i64(self._gaps[space])
        if gap == 0:
            gap, board = _FAR, self.draft.now.board
            for target in self.targets:
                gap = min(gap, board.distance(space, target))
            self._gaps[space] = u8(gap)
        return gap

    def _supplies(self, unit: i64) -> i64:
        draft = self.draft
        total: i64 = 0
        self.work += 1
        for feeder in draft.units():
            if feeder != unit:
                near = draft.now.board.distance(feeder, unit) <= self.relay
                total += max(supply(draft, feeder, unit), size_of(draft.now.at(feeder)) * i64(near))
        return total

    def _alone(self, size: i64, gap: i64) -> None:
        if gap <= self._allowance(size) + self.draft.now.sight(size):
            posts = self.list_posts(size)
            for index in range(posts.count):
                if self._ranges[posts.at(index)] != 0:
                    self._attacks(posts.at(index), size)

    def _attacks(self, post: i64, size: i64) -> None:
        now, sortie = self.draft.now, self.sortie
        sortie.post, sortie.size = post, size
        for direction in range(6):
            target = self.in_sight(post, direction, size)
            if target == NOWHERE:
                continue
            piece = now.at(target)
            sortie.target = target
            if not is_covered(piece) and now.shots(size) > 0:
                self._try(now.notation.at(SHOOT, target))
            beside = now.board.distance(post, target) == 1
            if beside and not has(piece, CORE) and now.phase != FIRED:
                if size == DESTROYER:
                    self._try(EMP)
                elif size == NUKE and not is_covered(piece):
                    self._try(now.notation.at(DETONATE, target))

    def _try(self, action: i64) -> None:
        self.sortie.action = action
        self.offer(self.consider(self.sortie))

    def _clusters(self, gap: i64, boosted: bool) -> None:
        """For each number of shifts, the groups that are light enough to make that many."""
        draft, sortie = self.draft, self.sortie
        alone, sortie.boosted = sortie.boosted, boosted
        for shifts in range(max(i64(1), gap - draft.now.setup.top_reach), LONGEST_ROUTE + 1):
            sortie.cargo = draft.now.cargo(shifts, BOOSTED if boosted else EMPTY)
            if sortie.cargo < (DROID if boosted else 1):
                break
            if sortie.cargo != draft.shunned and self._may_join(sortie.origin):
                self._groups_left = self.most_groups
                sortie.group.append(sortie.origin)
                fringe = self._fringe(sortie.origin, [sortie.origin])
                self._grow(fringe, 1, load_of(draft, sortie.origin, sortie), shifts, gap)
                sortie.group.pop()
        sortie.boosted = alone

    def _may_join(self, space: i64) -> bool:
        draft, sortie = self.draft, self.sortie
        ship = draft.now.at(space)
        if (size_of(ship) > sortie.cargo or ship == EMPTY) and not draft.is_loadable(space):
            return False
        if not draft.is_unit(space):
            return False
        if ship == EMPTY:
            fresh: i64 = 0
            for member in sortie.group:
                fresh += i64(draft.now.is_empty(member))
            return fresh < draft.room() and (fresh < draft.boosts() or not sortie.boosted)
        if draft.is_loadable(space):
            return has(ship, BOOSTED) == sortie.boosted
        return has(ship, BOOSTED) or not sortie.boosted

    def _fringe(self, member: i64, known: list[int]) -> list[int]:
        fringe = known.copy()
        board = self.draft.now.board
        for direction in range(6):
            space = board.step(member, direction)
            if space != board.edge and self._may_join(space) and space not in known:
                fringe.append(space)
        return fringe

    def _grow(self, fringe: list[int], first: i64, load: i64, shifts: i64, gap: i64) -> None:
        """Add each of `fringe[first:]` in turn, which makes every connected group once."""
        sortie = self.sortie
        for index in range(first, len(fringe)):
            member: i64 = fringe[index]
            if self._groups_left > 0 and self._may_join(member):
                self._groups_left -= 1
                more = load + load_of(self.draft, member, sortie)
                sortie.group.append(member)
                least = max(max(load, sortie.cargo) + 1, self._least_to_reach(gap - shifts))
                if least <= more:
                    self._travel(shifts, least, min(more, i64(FULL)))
                if more < FULL:
                    self._grow(self._fringe(member, fringe), index + 1, more, shifts, gap)
                sortie.group.pop()

    def _least_to_reach(self, away: i64) -> i64:
        now = self.draft.now
        size = now.setup.least_armed
        while size <= FULL and now.sight(size) < away:
            size += 1
        return size

    def _travel(self, shifts: i64, least: i64, most: i64) -> None:
        """Walk the group breadth first. A stop on the trail is its route and then its spaces."""
        now, board, sortie, trail = self.draft.now, self.draft.now.board, self.sortie, self._trail
        self.work += shifts
        width: i64 = len(sortie.group) + 1
        seen, vacated = self._no_marks[: board.spaces + 1], self._no_marks[: board.spaces + 1]
        trail.count = 0
        trail.add(NO_ROUTE)
        for member in sortie.group:
            trail.add(member)
            vacated[member] = 1
        seen[sortie.origin] = 1
        seen[board.edge] = 1
        stop: i64 = 0
        made: i64 = 0
        sight: i64 = 0
        for size in range(least, most + 1):
            sight = max(sight, now.sight(size))
        while stop < trail.count and trail.at(stop) >> 3 * shifts == 0:
            made += i64(trail.at(stop) >> 3 * made != 0)
            for direction in range(6):
                lead = board.step(trail.at(stop + 1), direction)
                if seen[lead] == 0:
                    seen[lead] = 1
                    if self._gap(lead) > sight + shifts - made:
                        continue
                    end = trail.count
                    trail.add(trail.at(stop) << 3 | direction)
                    for index in range(stop + 1, stop + width):
                        space = board.step(trail.at(index), direction)
                        if not now.is_empty(space) and vacated[space] == 0:
                            trail.count = end
                            break
                        trail.add(space)
            stop += width
        while stop < trail.count:
            if self._ranges[trail.at(stop + 1)] != 0:
                sortie.route = trail.at(stop)
                for size in range(least, most + 1):
                    self._attacks(trail.at(stop + 1), size)
            stop += width
