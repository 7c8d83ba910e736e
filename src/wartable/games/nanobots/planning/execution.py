# wartable: compiled
"""Playing a plan out under the rules."""

from typing import final

from mypy_extensions import i64

from wartable.engine.state import Moves
from wartable.engine.stream import Stream

from ..rules.geometry import NOWHERE, rival
from ..rules.legal import list_reach
from ..rules.notation import DONE, EMP, HALT, JOIN, MOVE
from ..rules.pieces import FULL, is_ready, size_of, space_of
from ..rules.position import FIRST_SHIP, OVER
from .draft import Draft
from .plans import ACT, ESCORT, FEED, GO, LOAD, amount_of, goal_of, kind_of, origin_of
from .routes import Router
from .sorties import NO_ROUTE, post_beside, shift_along, spare_nanobots


@final
class Executor:
    """Plays plans out. A plan ignores the attacker's own ready ships, so one may be in the way."""

    def __init__(self, start: Draft, stream: Stream) -> None:
        self.start = start
        self.stream = stream
        self.draft = start
        self.plan = Moves()
        self.router = Router(start.now.board)
        self._reach = Moves()

    def execute(self, plan: Moves, berth: i64, partly: bool) -> Draft | None:
        """Idle ships first leave the lines of fire, and give each path a `berth` of so many steps.

        All loading and feeding comes first, since a ship that is emptied is out of the way. If
        `partly`, a plan that fails gives the attacks that were made until then.
        """
        self.plan, self.draft = plan, self.start.copy()
        if not self._supply():
            return None
        self._make_way(berth)
        first: i64 = 0
        sound: Draft | None = None
        for index in range(plan.count):
            if kind_of(plan.at(index)) == GO:
                if not (self._go(first, index) and self._act(index + 1)):
                    return sound
                first = index + 1
                if self.draft.now.phase == OVER:
                    break
                if partly:
                    sound = self.draft.copy()
        return self.draft

    def _supply(self) -> bool:
        draft, plan = self.draft, self.plan
        for index in range(plan.count):
            load = plan.at(index)
            if kind_of(load) == LOAD and not draft.load(
                origin_of(load), amount_of(load), goal_of(load) != 0
            ):
                return False
        for index in range(plan.count):
            feed = plan.at(index)
            if kind_of(feed) == FEED and not self._feed(
                origin_of(feed), goal_of(feed), amount_of(feed)
            ):
                return False
        return True

    def _feed(self, origin: i64, goal: i64, amount: i64) -> bool:
        draft = self.draft
        shunned = draft.now.board.core(rival(draft.seat))
        post = post_beside(draft, origin, goal, shunned)
        if post == NOWHERE or not draft.select(origin):
            return False
        if post != origin:
            draft.play_at(MOVE, post)
        return draft.play(draft.now.notation.eject(goal, amount))

    def _clearance(self, space: i64) -> i64:
        """0 on a post or a line of fire, and else 1 more than the least detour that passes here."""
        board, plan = self.draft.now.board, self.plan
        least: i64 = 9
        for index in range(plan.count):
            kind = kind_of(plan.at(index))
            origin, goal = origin_of(plan.at(index)), goal_of(plan.at(index))
            if kind >= GO:
                via = board.distance(origin, space) + board.distance(space, goal)
                detour = via - board.distance(origin, goal)
                if kind == GO:
                    least = min(least, 1 + detour)
                elif detour == 0:
                    return 0
        return least

    def _is_idle(self, space: i64) -> bool:
        plan = self.plan
        for index in range(plan.count):
            if kind_of(plan.at(index)) in (ESCORT, GO) and origin_of(plan.at(index)) == space:
                return False
        return is_ready(self.draft.now.at(space), self.draft.seat)

    def _make_way(self, berth: i64) -> None:
        now = self.draft.now
        for slot in range(now.ships_end - 1, FIRST_SHIP - 1, -1):
            space = space_of(now.pieces[slot])
            if self._is_idle(space) and self._clearance(space) <= berth:
                self._step_aside(space)

    def _step_aside(self, space: i64) -> None:
        """Go where it is clearest, or else vanish by ejecting everything into an idle neighbour."""
        draft, now, reach = self.draft, self.draft.now, self._reach
        ship = now.at(space)
        reach.count = 0
        list_reach(now, space, now.speed(ship), 0, reach)
        best, most = space, self._clearance(space)
        for _ in range(min(reach.count, i64(12))):
            post = reach.at(self.stream.below(reach.count))
            if self._clearance(post) > most:
                best, most = post, self._clearance(post)
        if best != space and draft.select(space):
            draft.play_at(MOVE, best)
            draft.play(DONE)
            return
        for direction in range(6):
            beside = now.board.step(space, direction)
            if self._is_idle(beside) and size_of(now.at(beside)) + size_of(ship) <= FULL:
                if spare_nanobots(ship) == size_of(ship):
                    self._feed(space, beside, size_of(ship))
                return

    def _go(self, first: i64, index: i64) -> bool:
        """The GO at `index`, with the escorts since `first`. It leaves the ship selected."""
        draft, plan = self.draft, self.plan
        origin, post = origin_of(plan.at(index)), goal_of(plan.at(index))
        if not draft.select(origin):
            return False
        for before in range(first, index):
            escort = plan.at(before)
            if kind_of(escort) == ESCORT and not draft.play_at(JOIN, origin_of(escort)):
                return False
        if draft.now.selected == origin:
            return origin == post or draft.play_at(MOVE, post)
        route = self.router.route(draft.now, plan, index, draft.now.allowance)
        if route == 0 or not (shift_along(draft, route) and draft.play(HALT)):
            return False
        for before in range(index - 1, first - 1, -1):
            escort = plan.at(before)
            if kind_of(escort) == ESCORT:
                member, goal = (
                    self._led(origin_of(escort), route),
                    self._led(goal_of(escort), route),
                )
                eject = draft.now.notation.eject(goal, amount_of(escort))
                if not (draft.select(member) and draft.play(eject)):
                    return False
        return draft.select(post)

    def _led(self, space: i64, route: i64) -> i64:
        """Where a route leads from a space."""
        if route == NO_ROUTE:
            return space
        return self.draft.now.board.step(self._led(space, route >> 3), route & 7)

    def _act(self, index: i64) -> bool:
        draft, plan = self.draft, self.plan
        while index < plan.count and kind_of(plan.at(index)) == ACT and draft.now.phase != OVER:
            verb, goal = amount_of(plan.at(index)), goal_of(plan.at(index))
            if not (draft.play(verb) if verb <= EMP else draft.play_at(verb, goal)):
                return False
            index += 1
        draft.come_to_rest()
        return True
