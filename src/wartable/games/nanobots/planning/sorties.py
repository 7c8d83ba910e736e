# wartable: compiled
"""A sortie: all that it takes for one ship to act from one place, spelt out in moves."""

from typing import Final, final

from mypy_extensions import i64

from wartable.engine.stream import Stream

from ..rules.geometry import NOWHERE
from ..rules.legal import list_reach
from ..rules.notation import DONE, FIRST_SHIFT, HALT, JOIN, MOVE
from ..rules.pieces import BOOSTED, DROID, EMPTY, has, size_of
from .draft import Draft

NO_ROUTE: Final = 1
"""A route is a 1 and then an octal digit for the direction of each shift."""
LONGEST_ROUTE: Final = 19


@final
class Sortie:
    """The unit at `origin` comes to `post` with `size` nanobots, and plays `action`.

    It takes on what nanobots it lacks from other ships. With a `group` it first travels in a
    cluster with those, along `route`, while each holds at most `cargo`.
    """

    def __init__(self) -> None:
        self.origin: i64 = NOWHERE
        self.post: i64 = NOWHERE
        self.size: i64 = 0
        self.boosted = False
        self.action: i64 = DONE
        self.target: i64 = NOWHERE
        self.group: list[int] = []
        self.route: i64 = NO_ROUTE
        self.cargo: i64 = 0

    def copy(self) -> "Sortie":
        twin = Sortie()
        twin.origin, twin.post, twin.size = self.origin, self.post, self.size
        twin.boosted, twin.action, twin.target = self.boosted, self.action, self.target
        twin.group, twin.route, twin.cargo = self.group.copy(), self.route, self.cargo
        return twin


def spare_nanobots(ship: i64) -> i64:
    """How many a ship can eject and leave its booster out of it."""
    return size_of(ship) - i64(has(ship, BOOSTED))


def carry_out(before: Draft, sortie: Sortie, stream: Stream) -> Draft | None:
    """The draft with this sortie added, or None if the rules refuse some move of it."""
    draft = before.copy()
    if not load_for(draft, sortie):
        return None
    space = sortie.origin
    if sortie.group:
        if not _travel(draft, sortie):
            return None
        space = sortie.post
    if size_of(draft.now.at(space)) < sortie.size:
        _gather(draft, space, sortie.size, sortie.target, [space], stream)
    if size_of(draft.now.at(space)) != sortie.size or not draft.select(space):
        return None
    if space != sortie.post and not draft.play_at(MOVE, sortie.post):
        return None
    return draft if draft.play(sortie.action) else None


def load_for(draft: Draft, sortie: Sortie) -> bool:
    """Dock or fill those of the sortie's units that can be, with no nanobot to spare."""
    origin = sortie.origin
    if not sortie.group:
        return not draft.is_loadable(origin) or draft.load(origin, sortie.size, sortie.boosted)
    surplus = -sortie.size
    for member in sortie.group:
        surplus += load_of(draft, member, sortie)
    least: i64 = DROID if sortie.boosted else 1
    for member in reversed(sortie.group):
        if draft.is_loadable(member):
            size = max(least, sortie.cargo - surplus)
            surplus -= sortie.cargo - size
            if not draft.load(member, size, sortie.boosted):
                return False
    return True


def load_of(draft: Draft, member: i64, sortie: Sortie) -> i64:
    """The most nanobots that a member of the group brings to the ship that acts."""
    ship = draft.now.at(member)
    size = sortie.cargo if draft.is_loadable(member) else size_of(ship)
    return size - i64(member != sortie.origin and (sortie.boosted or has(ship, BOOSTED)))


def _travel(draft: Draft, sortie: Sortie) -> bool:
    if not draft.select(sortie.origin):
        return False
    for member in sortie.group[1:]:
        if not draft.play_at(JOIN, member):
            return False
    return shift_along(draft, sortie.route) and draft.play(HALT)


def shift_along(draft: Draft, route: i64) -> bool:
    return route == NO_ROUTE or (
        shift_along(draft, route >> 3) and draft.play(FIRST_SHIFT + route % 8)
    )


def supply(draft: Draft, feeder: i64, space: i64) -> i64:
    """How many nanobots a unit could bring to a space, if nothing were in its way."""
    now = draft.now
    steps = now.board.distance(feeder, space) - 1
    if draft.is_loadable(feeder):
        return now.cargo(steps, EMPTY)
    ship = now.at(feeder)
    return spare_nanobots(ship) if steps <= now.allowance_if_selected(ship) else 0


def _gather(
    draft: Draft, space: i64, size: i64, target: i64, tried: list[int], stream: Stream
) -> None:
    """Have other units eject into a ship until it has this size. They may be fed in their turn."""
    while True:
        need = size - size_of(draft.now.at(space))
        feeder = _pick_feeder(draft, space, need, tried, stream) if need > 0 else NOWHERE
        if feeder == NOWHERE:
            return
        tried.append(feeder)
        amount = min(need, supply(draft, feeder, space))
        if draft.is_loadable(feeder) and not draft.load(feeder, amount, False):
            continue
        heaviest = draft.now.cargo(
            draft.now.board.distance(feeder, space) - 1 + draft.now.shifts, 0
        )
        enough = size_of(draft.now.at(feeder)) + need - amount
        if draft.now.board.distance(feeder, space) > 1:
            enough = min(enough, heaviest)
        _gather(draft, feeder, enough, target, tried, stream)
        post = post_beside(draft, feeder, space, target)
        if post != NOWHERE and draft.select(feeder):
            amount = min(need, spare_nanobots(draft.now.at(feeder)))
            if post != feeder:
                draft.play_at(MOVE, post)
            draft.play(draft.now.notation.eject(space, amount))


def _pick_feeder(draft: Draft, space: i64, need: i64, tried: list[int], stream: Stream) -> i64:
    """Most often, one that has just what is needed."""
    best: i64 = NOWHERE
    least = 0.0
    for feeder in draft.units():
        amount = supply(draft, feeder, space)
        if amount > 0 and feeder not in tried:
            misfit = float(1 + max(amount - need, need - amount)) * stream.fraction()
            if best == NOWHERE or misfit < least:
                best, least = feeder, misfit
    return best


def post_beside(draft: Draft, origin: i64, space: i64, shunned: i64) -> i64:
    """Where a ship can stand next to `space`: where it is, or else far from `shunned`."""
    now, board = draft.now, draft.now.board
    if board.distance(origin, space) == 1:
        return origin
    reach = draft.buffer
    reach.count = 0
    list_reach(now, origin, now.allowance_if_selected(now.at(origin)), 0, reach)
    best: i64 = NOWHERE
    for index in range(reach.count):
        post = reach.at(index)
        if board.distance(post, space) == 1 and (
            best == NOWHERE or board.distance(post, shunned) > board.distance(best, shunned)
        ):
            best = post
    return best
