# wartable: compiled
"""Beginnings for the commander to finish: a raid, a bastion, a merger, or part of another turn."""

from typing import Final, final

from mypy_extensions import i64

from wartable.engine.state import Moves
from wartable.engine.stream import Stream

from ..planning.draft import Draft
from ..planning.execution import Executor
from ..planning.raids import Raid
from ..planning.strikes import Striker
from ..rules.geometry import rival
from ..rules.notation import DONE, EJECT, END, JOIN, LAUNCH, MEGASHIELD, SELECT, SHIELD
from ..rules.pieces import DEFENDER, DESTROYER, EMPTY, FIGHTER, size_of
from ..rules.position import COMMANDING, OVER

_MOST_ATTACKS: Final = 9


@final
class Openings:
    """All begin from `start`. One that does not work out is `start` itself."""

    def __init__(self, start: Draft, stream: Stream) -> None:
        self.start = start
        self.stream = stream
        self._striker: Striker | None = Striker(start, stream) if start.is_at_rest() else None
        self._executor = Executor(start, stream)

    def raid(self) -> Draft:
        striker, stream = self._striker, self.stream
        if striker is None:
            return self.start
        Raid(striker, 0.05 + 0.5 * stream.fraction(), 1 + stream.below(_MOST_ATTACKS))
        return self._played(striker)

    def siege(self) -> Draft:
        """Under attrition: open a line to the core, and shoot at it."""
        striker, board = self._striker, self.start.now.board
        if striker is None or self.start.now.in_grace():
            return self.start
        enemy = rival(self.start.seat)
        for _ in range(12):
            striker.restart(0.4)
            outer = board.outer(enemy, self.stream.below(6))
            while size_of(striker.board.at(outer)) > 0 and striker.strike(outer):
                pass
            if striker.strike(board.core(enemy)):
                return self._played(striker)
        return self.start

    def bastion(self) -> Draft:
        """A Defender under a cover, perhaps with escorts: about the centre if that scores."""
        striker, stream, now = self._striker, self.stream, self.start.now
        if striker is None:
            return self.start
        striker.restart(0.1 + 0.6 * stream.fraction())
        post = now.board.centre if now.setup.centre > 0 else self._outpost(striker)
        if now.setup.centre > 0 and stream.below(4) > 0:
            post = now.board.step(post, stream.below(6))
        if not striker.destroy(post):
            return self._played(striker)
        escorts: i64 = 0
        for _ in range(stream.below(7) if now.spare_megashields(self.start.seat) != 0 else 0):
            escorts += i64(self._escort(striker, now.board.step(post, stream.below(6))))
        verb: i64 = MEGASHIELD if escorts > 0 else SHIELD
        for _ in range(3):
            units = striker.forces.able_at(post, DEFENDER)
            if units != 0 and striker.station(striker.forces.pick(units), post, DEFENDER, verb):
                break
        return self._played(striker)

    def _outpost(self, striker: Striker) -> i64:
        """Of some spaces that a Defender could get to, the nearest to the enemy core."""
        board = self.start.now.board
        goal = board.core(rival(self.start.seat))
        best = board.centre
        least: i64 = 99
        for _ in range(24):
            space = self.stream.below(board.spaces)
            away = board.distance(space, goal)
            if away < least and striker.forces.able_at(space, DEFENDER) != 0:
                best, least = space, away
        return best

    def _escort(self, striker: Striker, post: i64) -> bool:
        """Send some unit to a post as it is, or as large as it can be docked for the way."""
        forces = striker.forces
        for _ in range(4 if forces.available() != 0 else 0):
            unit = forces.pick(forces.available())
            size = size_of(forces.ships.at(unit))
            cargo = forces.now.cargo(forces.steps(unit, post), EMPTY)
            size = cargo if forces.loadable >> unit & 1 == 1 else size
            if 0 < size <= cargo and striker.station(unit, post, size, DONE):
                return True
        return False

    def merger(self) -> Draft:
        """Feed a ship on the board up to a size that can raise a cover or hit hard."""
        striker, stream = self._striker, self.stream
        if striker is None or striker.forces.all == striker.forces.loadable:
            return self.start
        forces = striker.forces
        striker.restart(0.5)
        unit = forces.pick(forces.all & ~forces.loadable)
        size = DEFENDER if stream.below(3) > 0 else FIGHTER if stream.below(2) == 0 else DESTROYER
        if not forces.send(unit, forces.spaces.at(unit), size, None):
            return self.start
        forces.plan.count -= 1  # it is fed, and keeps its go
        return self._executor.execute(forces.plan, -1, False) or self.start

    def _played(self, striker: Striker) -> Draft:
        draft = self._executor.execute(striker.forces.plan, -1, True)
        return draft if draft is not None and _can_go_on(draft) else self.start

    def part_of(self, turn: Draft) -> Draft:
        """A finished turn with some of its goes left out, and those that depended on them."""
        if not self.start.is_at_rest():
            return self.start
        stream, notation, orders = self.stream, turn.now.notation, turn.orders
        starts = _starts_of_goes(self.start, turn)
        count = starts.count - 1
        share = (0.6 + 3.0 * stream.fraction() * stream.fraction()) / float(max(count, i64(2)))
        surely = stream.below(count + 1)
        kept: list[list[int]] = []
        freed: list[int] = []
        for index in range(count):
            go = orders[starts.at(index) : starts.at(index + 1)]
            odds = 0.4 if go[-1] == MEGASHIELD else share
            if index != surely and stream.fraction() >= odds:
                kept.append(go)
            else:
                for move in go:
                    if notation.verb(move) in (SELECT, JOIN, EJECT):
                        freed.append(notation.space(move))
        draft = self.start.copy()
        for move in turn.loading[len(draft.loading) :]:
            space = notation.space(move)
            if space not in freed and stream.fraction() >= 0.3 * share:
                draft.load(space, notation.amount(move), notation.boosts(move))
        for go in kept:
            longer = draft.copy()
            if _plays(longer, go):
                draft = longer
        return draft


def _starts_of_goes(start: Draft, turn: Draft) -> Moves:
    """The index in its orders at which each ship's or cluster's go begins, and then their end."""
    yard, starts = turn.yard, Moves()
    state = (start.now if yard is None else yard).copy()
    if yard is not None:
        state.play(LAUNCH)
    for index in range(len(turn.orders)):
        if state.phase == COMMANDING and not state.cluster_open:
            starts.add(index)
        state.play(turn.orders[index])
    if turn.orders[-1] != END:
        starts.add(len(turn.orders))
    return starts


def _plays(draft: Draft, go: list[int]) -> bool:
    for move in go:
        if not draft.play(move):
            return False
    return draft.is_at_rest() and _can_go_on(draft)


def _can_go_on(draft: Draft) -> bool:
    """A seat that ends its turn with no active ships loses."""
    return draft.now.active(draft.seat) > 0 or draft.now.phase == OVER
