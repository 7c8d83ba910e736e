# wartable: compiled
"""A quick search for a win: plan whole assaults on paper, and play out only those that add up.

A trial takes one of the six spokes of the enemy core, sets a ship aside for the last shot, and
plans attacks on whatever stands on the line until that ship can finish. Most trials run out of
ships within microseconds. So where no plan adds up, the search soon says that there is very
probably no win, and `shortfall` says by how much. It proves nothing: `proof` does that.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from wartable.engine.state import Moves
from wartable.engine.stream import Stream

from ..planning.draft import Draft
from ..planning.execution import Executor
from ..planning.forces import TIERS
from ..planning.plans import ACT, amount_of, origin_of, step
from ..planning.strikes import Striker
from ..rules.geometry import NOWHERE, rival
from ..rules.notation import SHOOT
from ..rules.pieces import FULL, SHIP, has, is_covered, is_ship_of, seat_of, size_of, space_of
from ..rules.position import FIRST_SHIP, IN_PLAY, OVER
from .bounds import FLEET

HOPELESS: Final = 40
"""The shortfall where no ship can even reach a spoke."""
_COVER: Final = 5
"""What a cover adds to the shortfall, in nanobots."""
_NEAR: Final = 4
_TRIALS_AFRESH: Final = 150


def _trials_for(shortfall: i64, patience: i64) -> i64:
    if shortfall <= 1:
        return 1 << 40
    return patience if shortfall <= FULL else min(patience, 16 + patience // 8)


@final
class Assault:
    """Searches one draft, which is at rest. Asked again, it carries on."""

    def __init__(self, start: Draft, stream: Stream) -> None:
        self.stream = stream
        self.striker = Striker(start, stream)
        self.executor = Executor(start, stream)
        self.enemy: i64 = rival(start.seat)
        self.shortfalls: vec[i64] = vec[i64]([HOPELESS] * (FLEET + 1))
        """For each goal, the fewest nanobots that a trial left in the way."""
        self.plans: i64 = 0
        """How many trials added up, whether or not they could be played."""
        self.trials: i64 = 0
        self._goals = Moves()
        self._finisher = Moves()
        self._post: i64 = NOWHERE  # with `_size`, of the last shot
        self._size: i64 = 0
        for direction in range(0 if start.now.in_grace() else 6):
            if self._choose_finisher(direction) != 0:
                self._goals.add(direction)
        if start.now.stock(IN_PLAY, self.enemy) == 0:
            self._goals.add(FLEET)

    def shortfall(self) -> i64:
        least: i64 = HOPELESS
        for goal in range(FLEET + 1):
            least = min(least, self.shortfalls[goal])
        return least

    def is_near(self) -> bool:
        """Whether so little is lacking that a trick which no trial knows might make it up."""
        return self.shortfall() <= _NEAR

    def search(self, trials: i64, patience: i64) -> Draft | None:
        """A win. It gives up after `patience` trials in all, or sooner if it is far from one."""
        goals, stream = self._goals, self.stream
        for _trial in range(trials if goals.count > 0 else 0):
            if self.trials >= _trials_for(self.shortfall(), patience):
                break
            goal = goals.at(self.trials % goals.count)
            other = goals.at(stream.below(goals.count))
            first_round = self.trials < goals.count
            if not first_round and self.shortfalls[other] < self.shortfalls[goal]:
                goal = other
            self.trials += 1
            self.striker.restart(0.05 if first_round else 0.1 + 1.2 * stream.fraction() ** 2)
            left = self._against_fleet() if goal == FLEET else self._against_core(goal)
            self.shortfalls[goal] = min(self.shortfalls[goal], left)
            if left == 0:
                self.plans += 1
                berth = 0 if self.plans % 2 == 1 else 1 + stream.below(3)
                draft = self.executor.execute(self.striker.forces.plan, berth, False)
                if draft is not None and draft.is_won():
                    return draft
            if self.trials % _TRIALS_AFRESH == 0:
                draft = self._afresh()
                if draft is not None and draft.is_won():
                    return draft
        return None

    def _afresh(self) -> Draft | None:
        """Really play one attack, and search from there: it may free our ships or their paths."""
        striker = self.striker
        striker.restart(1.0)
        for _ in range(6):
            piece = striker.board.pieces[self.stream.below(striker.board.ships_end)]
            if has(piece, SHIP) and self._attack(piece):
                draft = self.executor.execute(striker.forces.plan, 0, False)
                if draft is None or draft.now.phase == OVER:
                    return draft
                return Assault(draft, self.stream).search(_TRIALS_AFRESH // 3, 12)
        return None

    def _choose_finisher(self, direction: i64) -> i64:
        """Choose the post and size of the last shot, and give the units that could fire it."""
        striker, forces, board = self.striker, self.striker.forces, self.striker.board
        post = board.board.outer(self.enemy, direction)
        best: i64 = 0
        most = -99.0
        blocked = 0.0
        for away in range(2, board.setup.top_reach + 1):
            post = board.board.step(post, direction)
            piece = board.at(post)
            if size_of(piece) > 0 and is_ship_of(piece, self.enemy):
                blocked += 0.6 if is_covered(piece) else 0.3
            elif not board.is_empty(post):
                break
            first = forces.listing(post)
            for size in range(board.setup.least_armed, FULL + 1 if forces.able.at(first) else 0):
                if board.sight(size) < away or board.shots(size) == 0:
                    continue
                for ships in range(1, TIERS + 1):
                    units = forces.able.at(first + TIERS * (size - 1) + ships)
                    if units != 0:
                        worth = 0.2 * float(board.shots(size) - ships) - blocked
                        worth += 0.05 * float(size) * (1.0 if board.setup.attrition else -0.3)
                        worth += 1.5 * striker.noise * self.stream.fraction()
                        if worth > most:
                            best, most, self._post, self._size = units, worth, post, size
        return best

    def _against_core(self, direction: i64) -> i64:
        """Plan one assault, and give its shortfall."""
        striker, plan = self.striker, self.striker.forces.plan
        if not self._reserve_finisher(direction):
            return HOPELESS
        self._finisher.count = 0
        for index in range(plan.count):
            self._finisher.add(plan.at(index))
        plan.count = 0
        core = striker.board.board.core(self.enemy)
        striker.spoke, striker.length = direction, striker.board.board.distance(core, self._post)
        if striker.noise > 0.4 and self.stream.below(3) == 0:
            self._thin_out()
        while self._left_on_line() > 0:
            if not self._clear_one():
                return self._left_on_line()
        if not self._open_way():
            return 1
        self._finish()
        return 0

    def _reserve_finisher(self, direction: i64) -> bool:
        """Most often, one that has a way to its post once the line is clear."""
        striker, forces, router = self.striker, self.striker.forces, self.striker.forces.router
        board = None if self.stream.fraction() < 0.3 * striker.noise else striker.board
        for _ in range(3):
            unit = forces.pick(self._choose_finisher(direction))
            router.core, router.spoke = striker.board.board.core(self.enemy), direction
            sent = forces.send(unit, self._post, self._size, board)
            router.spoke = NOWHERE
            if sent:
                return True
        return False

    def _open_way(self) -> bool:
        """Attack ships between the finisher and its post, until it can get there."""
        board, finisher = self.striker.board, self._finisher
        go, router = finisher.at(finisher.count - 1), self.striker.forces.router
        while router.route(board, finisher, finisher.count - 1, amount_of(go)) == 0:
            if not self._attack_between(origin_of(go), amount_of(go)):
                return False
        return True

    def _attack_between(self, origin: i64, allowance: i64) -> bool:
        board, grid = self.striker.board, self.striker.board.board
        count = board.ships_end - FIRST_SHIP
        first = self.stream.below(count)
        for offset in range(count):
            ship = board.pieces[FIRST_SHIP + (first + offset) % count]
            via = grid.distance(origin, space_of(ship)) + grid.distance(space_of(ship), self._post)
            if via <= allowance and self._attack(ship):
                return True
        return False

    def _on_line(self, away: i64) -> i64:
        """The piece so many steps out from the core."""
        board = self.striker.board
        space = board.board.core(self.enemy)
        for _step in range(away):
            space = board.board.step(space, self.striker.spoke)
        return board.at(space)

    def _left_on_line(self) -> i64:
        """The nanobots that the last ship's own shots cannot deal with."""
        board, size = self.striker.board, self._size
        shots = board.shots(size)
        core = board.core_size(self.enemy) if board.setup.attrition else 1
        left = max(i64(0), core - shots * size)
        shots -= (core + size - 1) // size
        for away in range(1, self.striker.length + 1):
            piece = self._on_line(away)
            held = size_of(piece)
            if is_covered(piece):
                left += _COVER
            elif away < self.striker.length:
                while shots > 0 and held > 0:
                    shots, held = shots - 1, max(i64(0), held - size)
            left += held
        return left

    def _clear_one(self) -> bool:
        """Attack some piece on the line: most often the outermost, and the core only last."""
        striker = self.striker
        inwards = self.stream.fraction() > 0.3 * striker.noise
        for index in range(striker.length):
            piece = self._on_line(striker.length - index if inwards else 1 + index)
            if size_of(piece) > 0 and self._attack(piece):
                return True
        core = striker.board.board.core(self.enemy)
        return striker.board.setup.attrition and self._wear_down(core)

    def _wear_down(self, core: i64) -> bool:
        left = self.striker.board.core_size(self.enemy)
        return left > self._size and self.striker.strike(core)

    def _attack(self, piece: i64) -> bool:
        striker = self.striker
        if seat_of(piece) != self.enemy:
            return False
        if not is_covered(piece):
            return striker.strike(space_of(piece))
        direct = self.stream.below(2) == 0 and striker.strike(space_of(piece))
        return direct or striker.uncover(piece)

    def _thin_out(self) -> None:
        """Attack a piece near the line, which may open a path or another line of fire."""
        board = self.striker.board
        near = space_of(self._on_line(1))
        for _ in range(6):
            piece = board.pieces[self.stream.below(board.ships_end)]
            wanted = seat_of(piece) == self.enemy and size_of(piece) > 0
            away = board.board.distance(space_of(piece), near) if wanted else FULL
            if away <= (4 if has(piece, SHIP) else 1) and piece != self._on_line(0):
                self._attack(piece)
                return

    def _finish(self) -> None:
        board, plan = self.striker.board, self.striker.forces.plan
        for index in range(self._finisher.count):
            plan.add(self._finisher.at(index))
        for away in range(self.striker.length - 1, -1, -1):
            held = size_of(self._on_line(away))
            space = space_of(self._on_line(away)) if away > 0 else board.board.core(self.enemy)
            for _ in range((held + self._size - 1) // self._size):
                plan.add(step(ACT, self._post, space, SHOOT))

    def _against_fleet(self) -> i64:
        board = self.striker.board
        while board.active(self.enemy) > 0:
            slot = FIRST_SHIP + self.stream.below(board.ships_end - FIRST_SHIP)
            if is_ship_of(board.pieces[slot], self.enemy) and not self._attack(board.pieces[slot]):
                return min(i64(HOPELESS), FULL * board.active(self.enemy))
        return 0
