# wartable: compiled
"""Which units it takes to bring a ship of some size to a space.

A ship that is fast enough at that size goes alone, after others have fed it. Otherwise it travels
in a cluster of light ships, which may be fed first too, and which merge on arrival. Feeders may be
fed in their turn. Sets of units are bits of one number, so a unit is never spent twice.

Paths are judged on a board from which the units are lifted, as if they kept out of the way.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64, u8

from wartable.engine.state import Moves
from wartable.engine.stream import Stream

from ..rules.game import Battle
from ..rules.geometry import DOCKS, rival
from ..rules.pieces import BOOSTED, DROID, EMPTY, FULL, is_ready, size_of, space_of
from ..rules.position import FIRST_SHIP
from .draft import Draft
from .plans import ESCORT, FEED, GO, LOAD, step
from .routes import Router
from .sorties import spare_nanobots
from .walks import walks_of

TIERS: Final = 3
"""An attack takes one ship, two, or more."""
_MOST_UNITS: Final = 62
_MOST_STEPS: Final = 12
_NEVER: Final = 9
_NOBODY: Final = -1


@final
class Forces:
    """The units of a draft that is at rest, and the `plan` for those that are no longer `free`."""

    def __init__(self, draft: Draft, stream: Stream) -> None:
        now = draft.now
        self.now = now
        self.stream = stream
        self.walks = walks_of(now.board)
        self.router = Router(now.board)
        self.lifted = now.copy()
        self.shunned: i64 = draft.shunned
        self.spaces = Moves()
        self.ships = Moves()  # EMPTY for a dock
        self._rows = Moves()
        self._top_speeds = Moves()
        self.loadable: i64 = 0
        self.fresh: i64 = 0  # the empty docks
        self.most_room: i64 = draft.room()
        self.most_boosts: i64 = draft.boosts()
        for index in range(DOCKS if self.most_room > 0 else 0):
            dock = now.board.dock(draft.seat, index)
            if now.is_empty(dock) and draft.is_loadable(dock):
                self._enlist(dock, True)
        for slot in range(FIRST_SHIP, now.ships_end):
            if is_ready(now.pieces[slot], draft.seat) and self.spaces.count < _MOST_UNITS:
                space = space_of(now.pieces[slot])
                self._enlist(space, draft.is_loadable(space))
        self.count: i64 = self.spaces.count
        self.all: i64 = (1 << self.count) - 1
        self.free: i64 = self.all
        self.room: i64 = self.most_room
        self.boosts: i64 = self.most_boosts
        self.noise = 0.0
        self.plan = Moves()
        self._goal: i64 = now.board.core(rival(draft.seat))
        self._near: vec[i64] = vec[i64]([-1] * (2 * self.count))
        self._gaps: vec[u8] = vec[u8]([0] * (self.count * self.count))
        self._allowance: i64 = 0  # of the ship or cluster that was last recruited
        self._costs: vec[u8] = vec[u8]([0] * (self.count * 8 * (_MOST_STEPS + 1)))
        self._listed: vec[i16] = vec[i16]([0] * (now.board.spaces + 1))
        self.able = Moves()
        """For each post: who can act from there at all, and then who at each size and tier."""
        self._members: vec[i64] = vec[i64]([0] * (3 * FULL))

    def _enlist(self, space: i64, loadable: bool) -> None:
        ship, bit = self.now.at(space), 1 << self.spaces.count
        self.loadable |= bit if loadable else 0
        self.fresh |= bit if ship == EMPTY else 0
        if ship != EMPTY:
            self.lifted.remove_ship(space)
        self.spaces.add(space)
        self.ships.add(ship)
        self._rows.add(self.walks.row(space))
        boost = BOOSTED if ship == EMPTY and self.most_boosts > 0 else ship & BOOSTED
        top: i64 = 0
        for size in range(1 if loadable else size_of(ship), FULL + 1):
            top = max(top, self.now.speed(size | boost))
        self._top_speeds.add(min(top, i64(_MOST_STEPS)))

    def reset(self, noise: float) -> None:
        self.free, self.room, self.boosts = self.all, self.most_room, self.most_boosts
        self.plan.count = 0
        self.noise = noise

    def available(self) -> i64:
        return self.free if self.room > 0 else self.free & ~self.fresh

    def steps(self, unit: i64, space: i64) -> i64:
        return i64(self.walks.steps[self._rows.at(unit) + space])

    def may_reach(self, space: i64) -> bool:
        """False if a piece there is plainly out of every unit's range."""
        now = self.now
        for unit in range(self.count):
            away = now.board.distance(self.spaces.at(unit), space)
            if away <= self._top_speeds.at(unit) + now.setup.top_reach:
                return True
        return False

    def listing(self, post: i64) -> i64:
        """Where this post's sets begin in `able`. They hold while all the units are free."""
        if self._listed[post] == 0:
            self._listed[post] = i16(self.able.count + 1)
            self._list(post)
        return i64(self._listed[post]) - 1

    def able_at(self, post: i64, size: i64) -> i64:
        """The available units that could be at a post with this size."""
        first = self.listing(post) + TIERS * (size - 1)
        units: i64 = 0
        for tier in range(1, TIERS + 1):
            units |= self.able.at(first + tier)
        return units & self.available()

    def _list(self, post: i64) -> None:
        first = self.able.count
        for _entry in range(1 + TIERS * FULL):
            self.able.add(0)
        able = self.able.slots
        for unit in range(self.count):
            steps = self.steps(unit, post)
            if steps <= self._top_speeds.at(unit):
                least = 1 if self.loadable >> unit & 1 else size_of(self.ships.at(unit))
                for size in range(max(least, self.now.setup.least_armed), FULL + 1):
                    cost = self._cost(unit, size, steps)
                    if cost < _NEVER and size != self.shunned:
                        able[first] |= 1 << unit
                        able[first + TIERS * (size - 1) + min(cost, i64(TIERS))] |= 1 << unit

    def _cost(self, unit: i64, size: i64, steps: i64) -> i64:
        """About the fewest units that it takes. A greedy try that nearly works is tried again."""
        index = (unit * 8 + size) * (_MOST_STEPS + 1) + steps
        if self._costs[index] == 0:
            free, room, boosts, noise = self.free, self.room, self.boosts, self.noise
            planned = self.plan.count
            cost: i64 = _NEVER
            for attempt in range(3):
                self.free, self.room, self.boosts = self.all, self.most_room, self.most_boosts
                self.noise = 3.0 * float(attempt)
                found = self._recruit(unit, size, steps)
                taken = count_bits(self.all ^ self.free)
                cost = min(taken, i64(_NEVER - 1)) if found else _NEVER
                if found or (taken < 3 and self.most_boosts == 0):
                    break
            self.free, self.room, self.boosts, self.noise = free, room, boosts, noise
            self.plan.count = planned
            self._costs[index] = u8(cost)
        return i64(self._costs[index])

    def pick(self, units: i64) -> i64:
        """Any one of a set."""
        for _skipped in range(self.stream.below(count_bits(units))):
            units &= units - 1
        return count_bits((units & -units) - 1)

    def send(self, unit: i64, post: i64, size: i64, board: Battle | None) -> bool:
        """Plan for a unit to be at a post with this size, by a way that is open on any `board`."""
        free, room, boosts, plan = self.free, self.room, self.boosts, self.plan
        planned, steps = plan.count, self.steps(unit, post)
        while steps <= self._top_speeds.at(unit) and self._recruit(unit, size, steps):
            plan.add(step(GO, self.spaces.at(unit), post, self._allowance))
            if board is None or self.router.route(board, plan, plan.count - 1, self._allowance):
                return True
            self.free, self.room, self.boosts, plan.count = free, room, boosts, planned
            steps = self._allowance + 1
        self.free, self.room, self.boosts, plan.count = free, room, boosts, planned
        return False

    def _recruit(self, unit: i64, size: i64, steps: i64) -> bool:
        now, boost = self.now, self.ships.at(unit) & BOOSTED
        may_boost = self.fresh >> unit & 1 == 1 and self.boosts > 0 and size >= DROID
        if may_boost and steps > now.speed(size) and self._wobble() < 0.7 * self.noise + 0.1:
            boost = BOOSTED
        self._allowance = max(steps, now.speed(size | boost))
        if steps > now.speed(size | boost):
            return self._cluster(unit, size, steps, boost)
        held = self._take(unit, size, boost)
        return held == size or (held < size and held + self._feed(unit, size - held) == size)

    def _wobble(self) -> float:
        return self.noise * self.stream.fraction()

    def _take(self, unit: i64, wanted: i64, boost: i64) -> i64:
        """Spend a unit, and say how many nanobots it holds. A loadable one holds those wanted."""
        ship = self.ships.at(unit)
        self.free &= ~(1 << unit)
        if self.loadable >> unit & 1 == 0:
            return size_of(ship)
        if ship == EMPTY:
            self.room -= 1
            self.boosts -= i64(boost != 0)
        else:
            boost = ship & BOOSTED
        size = max(wanted, i64(DROID)) if boost != 0 else wanted
        self.plan.add(step(LOAD, self.spaces.at(unit), i64(boost != 0), size))
        return size

    def _around(self, unit: i64, feeders: i64) -> i64:
        """The units beside this one; or with `feeders` 1, those that can get beside it."""
        index = 2 * unit + feeders
        if self._near[index] < 0:
            found: i64 = 0
            for other in range(self.count):
                steps = self.steps(other, self.spaces.at(unit)) - 1
                most = feeders * self._top_speeds.at(other)
                while 0 < steps <= most and not self.router.reaches(
                    self.lifted, self.spaces.at(other), self.spaces.at(unit), steps + 1
                ):
                    steps += 1
                if 0 <= steps <= most:
                    found |= 1 << other
                    self._gaps[other * self.count + unit] = u8(steps)
            self._near[index] = found
        return self._near[index]

    def _load_of(self, feeder: i64, eater: i64) -> i64:
        """The most nanobots with which a feeder can get beside a unit."""
        steps = i64(self._gaps[feeder * self.count + eater])
        return self.now.cargo(steps, self.ships.at(feeder) & BOOSTED)

    def _cluster(self, unit: i64, size: i64, steps: i64, boost: i64) -> bool:
        """`_members` has three numbers for each: the unit, whom it ejects into, and how many."""
        cargo, members = min(self.now.cargo(steps, boost), size - 1), self._members
        if cargo < (DROID if boost != 0 else 1) or self._brings(unit, cargo, boost) == 0:
            return False
        total = self._take(unit, cargo, boost)
        members[0], members[2] = unit, total
        each = cargo - i64(boost != 0)
        fringe = self._around(unit, 0)
        count: i64 = 1
        while total < size:
            roomy = cargo + (count - 1) * each >= size
            member = self._pick_member(fringe, cargo, boost, size - total)
            if member == _NOBODY or (roomy and self.noise > 0.0 and self.stream.below(4) == 0):
                if not roomy:
                    return False
                break
            boosted = i64(boost != 0 or self.ships.at(member) & BOOSTED != 0)
            held = self._take(member, min(cargo, size - total + boosted), boost) - boosted
            parent: i64 = 0
            while self._around(members[3 * parent], 0) >> member & 1 == 0:
                parent += 1
            held = min(held, size - total)
            members[3 * count], members[3 * count + 1] = member, parent
            members[3 * count + 2] = held
            total, count, fringe = total + held, count + 1, fringe | self._around(member, 0)
        for index in range(count):
            need = min(size - total, (each if index > 0 else cargo) - members[3 * index + 2])
            fed = self._feed(members[3 * index], need)
            members[3 * index + 2] += fed
            total += fed
        if total == size:
            self._merge(count)
        return total == size

    def _merge(self, count: i64) -> None:
        members, spaces = self._members, self.spaces
        for index in range(count - 1, 0, -1):
            members[3 * members[3 * index + 1] + 2] += members[3 * index + 2]
        for index in range(1, count):
            origin, goal = members[3 * index], members[3 * members[3 * index + 1]]
            self.plan.add(step(ESCORT, spaces.at(origin), spaces.at(goal), members[3 * index + 2]))

    def _brings(self, unit: i64, cargo: i64, boost: i64) -> i64:
        """How many nanobots a unit brings to such a cluster; 0 if it cannot join."""
        ship = self.ships.at(unit)
        if boost != 0 and ship & BOOSTED == 0 and (ship != EMPTY or self.boosts == 0):
            return 0
        if self.loadable >> unit & 1 == 1:
            return 0 if ship & BOOSTED != 0 and cargo < DROID else cargo
        return size_of(ship) if size_of(ship) <= cargo else 0

    def _pick_member(self, fringe: i64, cargo: i64, boost: i64, need: i64) -> i64:
        best: i64 = _NOBODY
        most = -99.0
        fringe &= self.available()
        while fringe != 0:
            unit = count_bits((fringe & -fringe) - 1)
            fringe &= fringe - 1
            brings = self._brings(unit, cargo, boost)
            worth = float(min(brings, need)) - 0.1 * float(self.fresh >> unit & 1) + self._wobble()
            if brings > 0 and worth > most:
                best, most = unit, worth
        return best

    def _feed(self, eater: i64, need: i64) -> i64:
        """Plan for others to eject up to so many nanobots into a unit, and say how many."""
        fed: i64 = 0
        space = self.spaces.at(eater)
        while fed < need:
            feeder = self._pick_feeder(eater, need - fed)
            if feeder == _NOBODY:
                break
            kept = i64(self.ships.at(feeder) & BOOSTED != 0)
            wanted = min(need - fed + kept, self._load_of(feeder, eater))
            held = self._take(feeder, wanted, EMPTY)
            if held < wanted and self._wobble() <= 0.6 * self.noise:
                held += self._feed(feeder, wanted - held)
            amount = min(held - kept, need - fed)
            if amount > 0:
                self.plan.add(step(FEED, self.spaces.at(feeder), space, amount))
                fed += amount
        return fed

    def _pick_feeder(self, eater: i64, need: i64) -> i64:
        """Most often, one that has just what is needed and is far from the fight."""
        best: i64 = _NOBODY
        most = -99.0
        feeders = self._around(eater, 1) & self.available()
        while feeders != 0:
            unit = count_bits((feeders & -feeders) - 1)
            feeders &= feeders - 1
            held = spare_nanobots(self.ships.at(unit))
            if self.loadable >> unit & 1 == 1:
                held = min(need, self._load_of(unit, eater))
            worth = float(min(held, need)) - 0.3 * float(max(held - need, i64(0))) + self._wobble()
            worth += 0.05 * float(self.now.board.distance(self.spaces.at(unit), self._goal))
            if held > 0 and worth > most:
                best, most = unit, worth
        return best


def count_bits(bits: i64) -> i64:
    """For a number that is not negative."""
    bits -= bits >> 1 & 0x1555555555555555
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F
    bits += bits >> 8
    bits += bits >> 16
    return (bits + (bits >> 32)) & 127
