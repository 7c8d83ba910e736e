# wartable: compiled
"""Hunting for a win by probes: quick, partly random tries at a whole attack.

A core can be shot only along one of its six spokes. A probe takes a spoke, imagines it clear, and
picks a sortie that would then hit the core. It holds those ships back while others shoot, detonate
or blast what is in the way, or hit the ships whose shields lie over it. Later probes also make
detours, which do anything at all. If the enemy has no ships In-Play, some go for the whole fleet.

The hunt finds most wins early, and never proves that there is none: `proof` does that.
"""

from typing import Final, final

from mypy_extensions import i64

from wartable.engine.stream import Stream

from ..planning.draft import Draft
from ..planning.scouting import Scout
from ..planning.sorties import Sortie, carry_out, load_for, post_beside
from ..rules.geometry import NOWHERE, rival
from ..rules.notation import DETONATE, DONE, EMP, MOVE
from ..rules.pieces import (
    BOOSTED,
    CORE,
    DROID,
    FULL,
    OUTER,
    SHIP,
    cover_raised_by,
    covers_over,
    has,
    is_covered,
    is_ship_of,
    resized,
    seat_of,
    size_of,
)
from ..rules.position import COMMANDING, IN_PLAY, JOINING, MOVED, OVER, SELECTED, SHIFTING
from .bounds import FLEET, open_goals

_MOST_GROUPS: Final = 24
_PLAIN_ROUNDS: Final = 3
_MOST_MISSES: Final = 2
_LAST_LISTED: Final = 12
"""Joins and actions are listed after the many spaces that a ship can move to."""


@final
class Hunter(Scout):
    """Hunts in one position after another."""

    def __init__(self, draft: Draft, stream: Stream) -> None:
        super().__init__(draft, stream, _MOST_GROUPS)
        self._noise = 0.0
        self._whim = 0.0  # the chance of a detour at each step
        self._line: list[int] = []  # the spaces from the core out to where it will be shot from

    def hunt(self, start: Draft, work: i64) -> Draft | None:
        """A win, if about this much `work` finds one."""
        now, limit = start.now, self.work + work
        goals: list[int] = [] if now.in_grace() else [0, 1, 2, 3, 4, 5]
        if now.stock(IN_PLAY, rival(start.seat)) == 0:
            goals.append(FLEET)
        hopeful = goals.copy()
        reachable = open_goals(start.yard or now)
        goals = [goal for goal in goals if goal in reachable]
        thorough = len(goals) > 0
        rounds: i64 = 0
        while (hopeful or thorough) and (rounds == 0 or self.work < limit):
            wild = thorough and (not hopeful or (rounds >= _PLAIN_ROUNDS and rounds % 2 == 1))
            for goal in goals if wild and (not hopeful or rounds % 8 == 7) else hopeful.copy():
                self.draft = start.copy()
                self.work += 1
                self._noise = 1.0 if rounds == 0 else 2.0 + 30.0 * self.stream.fraction() ** 2
                self._whim = 0.7 * self.stream.fraction() if wild else 0.0
                self.relay = 9 if wild and self.stream.below(2) == 0 else 3
                if not self._probe(goal) and not wild and start.is_at_rest():
                    hopeful.remove(goal)
                if self.draft.is_won():
                    return self.draft
            rounds += 1
            if rounds == _PLAIN_ROUNDS:
                hopeful = [goal for goal in hopeful if goal in goals]
        return None

    def _probe(self, goal: i64) -> bool:
        """Say False if the goal is plainly out of reach."""
        self._improvise()
        self._line = []
        if goal == FLEET:
            return self._clear(FLEET)
        while self.stream.fraction() < self._whim:
            self._detour(goal)
        core = _core_left(self.draft)
        if not self._hold_finisher(goal):
            return False
        self._clear(goal)
        while self.draft.now.phase != OVER and _core_left(self.draft) < core:
            core, goal = _core_left(self.draft), self.stream.below(6)
            if self._hold_finisher(goal):
                self._clear(goal)
        return True

    def _improvise(self) -> None:
        """Scouting cannot take up a cluster or an eject halfway, so those are ended at random."""
        draft, stream = self.draft, self.stream
        busy = self._noise > 1.0 and stream.below(3) > 0
        while draft.now.phase in (JOINING, SHIFTING) or (
            busy and draft.now.phase in (SELECTED, MOVED)
        ):
            count = draft.buffer.refill(draft.now)
            choices = count if stream.below(2) == 0 else min(count, _LAST_LISTED)
            move = draft.buffer.at(count - 1 - stream.below(choices))
            draft.play(move)
            while draft.now.phase == SHIFTING and stream.below(3) > 0 and draft.play(move):
                pass

    def _spoke(self, direction: i64, length: i64) -> list[int]:
        board = self.draft.now.board
        spaces: list[int] = [board.core(rival(self.draft.seat))]
        while len(spaces) <= length and board.step(spaces[-1], direction) != board.edge:
            spaces.append(board.step(spaces[-1], direction))
        return spaces

    def _hold_finisher(self, direction: i64) -> bool:
        """Choose how the core will be shot, as if no enemy stood on this spoke."""
        draft, enemy = self.draft, rival(self.draft.seat)
        spoke = self._spoke(direction, draft.now.setup.top_reach)
        if not draft.is_at_rest():
            self._line = spoke[: 3 + self.stream.below(draft.now.setup.top_reach - 1)]
            return True
        self.draft = draft.copy()
        for space in spoke[1:]:
            piece = draft.now.at(space)
            if has(piece, OUTER):
                self.draft.now.put(resized(piece, 0))
            elif is_ship_of(piece, enemy):
                self.draft.now.remove_ship(space)
        self._line = []
        finisher = self._choose(spoke[:1])
        self.draft = draft
        if finisher is None:
            return False
        self._line = spoke[: draft.now.board.distance(spoke[0], finisher.post) + 1]
        if load_for(draft, finisher):
            draft.held = finisher.group or [finisher.origin]
        return True

    def _clear(self, goal: i64) -> bool:
        """Attack until the game is won or no way on is found. Say whether any was."""
        misses: i64 = 0
        begun = False
        while self.draft.now.phase != OVER and misses < _MOST_MISSES:
            if self.stream.fraction() < 0.5 * self._whim:
                self._detour(goal)
                continue
            targets = self.enemy_ships() if goal == FLEET else self._obstacles()
            if len(targets) == 1 and goal != FLEET:
                self.draft.held = []
            sortie = self._choose(targets)
            if sortie is not None:
                begun = True
                misses += i64(not self._take(sortie))
            elif not self.draft.is_at_rest():
                self.draft.wind_down()
            elif self.draft.held:
                self.draft.held = []
            elif not self._make_way():
                break
        return begun

    def _take(self, sortie: Sortie) -> bool:
        draft = carry_out(self.draft, sortie, self.stream)
        self.work += 2 + len(self.draft.orders) // 8
        if draft is not None:
            self.draft = draft
        return draft is not None

    def _obstacles(self) -> list[int]:
        """The enemy pieces on the line, core and all, and the ships that share in their covers."""
        now, enemy = self.draft.now, rival(self.draft.seat)
        targets: list[int] = []
        covers: i64 = 0
        for space in self._line:
            piece = now.at(space)
            if seat_of(piece) == enemy and size_of(piece) > 0:
                targets.append(space)
                covers |= covers_over(piece)
        if covers != 0:
            for space in self.enemy_ships():
                ship = now.at(space)
                if (cover_raised_by(ship) | covers_over(ship)) & covers and space not in targets:
                    targets.append(space)
        return targets

    def _choose(self, targets: list[int]) -> Sortie | None:
        self.aim(targets)
        self.forget()
        units = self.draft.units()
        for unit in units:
            self.scout(unit, False)
        if self.best is None or self.stream.fraction() * 20.0 < self._noise - 1.0:
            for unit in units:
                self.scout(unit, True)
        return self.best

    def consider(self, sortie: Sortie) -> float:
        """Harm done, with little waste, by few ships that do not end up in the way."""
        now = self.draft.now
        piece = now.at(sortie.target)
        spent = sortie.action == EMP or now.notation.verb(sortie.action) == DETONATE
        force = FULL if spent else sortie.size
        if not spent:
            force *= now.shots(sortie.size) - now.fired
        worth = 100.0 + float(min(force, size_of(piece))) - 0.2 * float(force)
        worth -= 2.0 * float(len(sortie.group))
        if force >= size_of(piece) or cover_raised_by(piece) != 0:
            worth += 3.0
        if is_covered(piece):
            worth += 5.0
        if has(piece, CORE) and self._line:
            worth += 50.0 if force >= size_of(piece) or not now.setup.attrition else 10.0
        elif has(piece, CORE):
            worth -= 0.5 * float(now.board.distance(sortie.post, sortie.target))
        elif not spent and sortie.post in self._line:
            clears = force > sortie.size >= size_of(piece) and len(self.targets) == 2
            worth += 20.0 if clears else -12.0
        return worth + self._noise * self.stream.fraction()

    def _make_way(self) -> bool:
        """Move one of our own ships off the line."""
        for space in self._line:
            if self.draft.is_unit(space) and not self.draft.now.is_empty(space):
                self._wander(space)
                return not self.draft.is_unit(space)
        return False

    def _detour(self, goal: i64) -> None:
        """Attack any enemy piece, or have any unit move off or feed another."""
        draft, stream, board = self.draft, self.stream, self.draft.now.board
        units = draft.units()
        self.work += 1
        if not units:
            return
        if stream.below(5) < 2:
            targets = self.enemy_ships()
            for direction in range(6):
                outer = board.outer(rival(draft.seat), direction)
                if size_of(draft.now.at(outer)) > 0:
                    targets.append(outer)
            if targets:
                sortie = self._choose([self._pick_near(targets, goal)])
                if sortie is not None and self._take(sortie) and stream.below(2) == 0:
                    self.draft.come_to_rest()
        elif draft.now.phase == COMMANDING:
            unit = self._pick_near(units, goal)
            if draft.is_loadable(unit):
                size = 1 + stream.below(FULL)
                boost = size >= DROID and draft.boosts() > 0 and stream.below(2) == 0
                draft.load(unit, size, boost)
            if has(draft.now.at(unit), SHIP):
                friend = self._pick_near(units, goal)
                if stream.below(3) == 0 or not self._feed(unit, friend):
                    self._wander(unit)
        else:
            draft.wind_down()

    def _pick_near(self, spaces: list[int], goal: i64) -> i64:
        """Any of the spaces, but more often one near the middle of the spoke."""
        one: i64 = spaces[self.stream.below(len(spaces))]
        other: i64 = spaces[self.stream.below(len(spaces))]
        board, middle = self.draft.now.board, self._spoke(goal % 6, 4)[-1]
        return one if board.distance(one, middle) <= board.distance(other, middle) else other

    def _feed(self, unit: i64, friend: i64) -> bool:
        draft, now = self.draft, self.draft.now
        ship, other = now.at(unit), now.at(friend)
        most = min(size_of(ship), FULL - size_of(other))
        if unit == friend or most == 0 or not has(other, SHIP):
            return False
        sortie = Sortie()
        sortie.origin, sortie.size, sortie.boosted = unit, size_of(ship), has(ship, BOOSTED)
        sortie.post = post_beside(draft, unit, friend, now.board.core(rival(draft.seat)))
        amount = most if self.stream.below(2) == 0 else 1 + self.stream.below(most)
        boost = sortie.boosted and self.stream.below(2) == 0
        sortie.action = now.notation.eject(friend, amount, boost)
        return sortie.post != NOWHERE and self._take(sortie)

    def _wander(self, unit: i64) -> None:
        draft = self.draft
        self.sortie.origin = unit
        ship = draft.now.at(unit)
        self.sortie.boosted = has(ship, BOOSTED)
        posts = self.list_posts(size_of(ship))
        post = posts.at(self.stream.below(posts.count))
        if post != unit and draft.select(unit):
            draft.play_at(MOVE, post)
            draft.play(DONE)


def _core_left(draft: Draft) -> i64:
    return draft.now.core_size(rival(draft.seat))
