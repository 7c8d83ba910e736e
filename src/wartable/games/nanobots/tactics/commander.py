# wartable: compiled
"""Giving a whole turn's orders, greedily: always the sortie that gains most.

Ships attack first, alone and then with help. Those that are left take up positions or merge, and
last the big ones raise covers over them.
"""

from typing import Final, final

from mypy_extensions import i64

from wartable.engine.stream import Stream

from ..planning.draft import Draft
from ..planning.scouting import Scout
from ..planning.sorties import Sortie, carry_out, post_beside, spare_nanobots
from ..rules.geometry import NOWHERE
from ..rules.notation import DETONATE, DONE, EMP, END, MEGASHIELD, SHIELD
from ..rules.pieces import (
    BOOSTED,
    DEFENDER,
    DESTROYER,
    DROID,
    EMPTY,
    FULL,
    SHIP,
    cover_raised_by,
    has,
    is_covered,
    is_exposed,
    seat_of,
    size_of,
    space_of,
)
from ..rules.position import COMMANDING, FIRED, FIRST_SHIP, IN_PLAY, JOINING, OVER, SHIFTING
from ..solver.threats import Threat
from .field import Field
from .style import Style

_ATTACKING: Final = 0
_COMBINING: Final = 1
_MOVING: Final = 2
_COVERING: Final = 3
_MOST_GROUPS: Final = 5
_URGENCY: Final = 4.0
_NEAR_ENOUGH: Final = 0.9
"""A sortie is taken when it gains this share of what any other unit last hoped to."""


@final
class Commander(Scout):
    """Finishes drafts in a style, misjudging each sortie by up to `noise`."""

    def __init__(self, draft: Draft, stream: Stream, style: Style) -> None:
        super().__init__(draft, stream, _MOST_GROUPS)
        self.style = style
        self.noise = 0.0
        self.lapses = 0.0  # the chance that it overlooks a ship when it looks for attacks
        self.combines = True  # whether it thinks of clusters and of feeding a ship
        self.rally: i64 = NOWHERE  # a space that the ships are drawn to
        self.threat: Threat | None = None  # a win of the enemy's to be stopped
        self.field = Field(draft.now, style, NOWHERE)
        self._stake = 0.0  # what the unit under appraisal is worth as it is

    def finish(self, draft: Draft, style: Style, noise: float) -> Draft:
        """The draft, played on to the end of the turn."""
        self.draft, self.style, self.noise = draft.copy(), style, noise
        self.draft.held = []
        while not self.draft.is_at_rest():
            if self.draft.now.phase not in (JOINING, SHIFTING):
                self._command()
            if not self.draft.is_at_rest():
                self.draft.wind_down()
        if self.draft.now.phase != OVER:
            self._command()
            self.draft.play(END)
        return self.draft

    def _survey(self) -> None:
        self.field = Field(self.draft.now, self.style, self.rally)
        threat = self.threat
        if threat is not None:
            self.field.man(threat.line)

    def _command(self) -> None:
        self._survey()
        haven = self._hold_anchor()
        self.aim(self.enemy_ships())
        given = len(self.draft.orders)
        covers: i64 = -1
        while covers != self.draft.now.covers:  # a cover that drops gives every unit new targets
            covers = self.draft.now.covers
            self._work_through(_ATTACKING)
            if self.combines:
                self._work_through(_COMBINING)
        if len(self.draft.orders) > given:
            self._survey()
            if haven != NOWHERE:
                self.field.plan_haven(haven)
        self._work_through(_MOVING)
        self.draft.held = []
        if haven != NOWHERE:
            self._survey()
        self._work_through(_COVERING)

    def _hold_anchor(self) -> i64:
        """Keep back the unit best placed to raise a megashield, and say where it would."""
        draft, field, board = self.draft, self.field, self.draft.now.board
        if not draft.is_at_rest() or draft.now.spare_megashields(draft.seat) == 0:
            return NOWHERE
        units = draft.units()
        anchor: i64 = NOWHERE
        haven: i64 = NOWHERE
        most = self.style.anchor
        for unit in units:
            size = DEFENDER if draft.is_loadable(unit) else size_of(draft.now.at(unit))
            if size < DEFENDER:
                continue
            self.sortie.origin, self.sortie.boosted = unit, False
            posts = self.list_posts(size)
            for index in range(posts.count):
                post = posts.at(index)
                escort: i64 = 0
                for other in units:
                    escort += i64(board.distance(post, other) <= DROID)
                worth = float(min(escort, i64(FULL))) * (field.risk[post] + field.ground[post])
                worth += self.noise * self.stream.fraction()
                if worth > most:
                    anchor, haven, most = unit, post, worth
        if anchor == NOWHERE:
            return NOWHERE
        if draft.is_loadable(anchor):
            draft.load(anchor, DEFENDER, has(draft.now.at(anchor), BOOSTED))
        draft.held = [anchor]
        field.plan_haven(haven)
        return haven

    def _work_through(self, stage: i64) -> None:
        """A unit's gain seldom grows as others act, so only the most hopeful is looked at again."""
        units = self.draft.units()
        if stage <= _COMBINING and self.lapses > 0.0:
            units = [unit for unit in units if self.stream.fraction() >= self.lapses]
        hopes = [self._appraise(unit, stage) for unit in units]
        while units and self.draft.now.phase != OVER:
            hope = max(hopes)
            if hope <= 0.0:
                return
            index = hopes.index(hope)
            gain = self._appraise(units[index], stage)
            hopes[index] = 0.0
            if gain < _NEAR_ENOUGH * max(hopes):
                hopes[index] = gain
            elif gain > 0.0:
                self._order(stage)

    def _order(self, stage: i64) -> None:
        sortie = self.best
        assert sortie is not None
        draft = carry_out(self.draft, sortie, self.stream)
        if draft is None or (draft.now.active(draft.seat) == 0 and not draft.is_won()):
            return
        self.draft = draft
        if stage <= _COMBINING:
            self.aim(self.enemy_ships())
            while draft.now.phase == FIRED:
                self._appraise(sortie.post, _ATTACKING)
                second = self.best
                if second is None or not draft.play(second.action):
                    draft.play(DONE)
                self.aim(self.enemy_ships())
        if sortie.group and not draft.is_at_rest():
            draft.wind_down()
        if not draft.now.is_empty(sortie.post):
            self.field.settle(sortie.post)

    def _appraise(self, unit: i64, stage: i64) -> float:
        """What the unit's best sortie at this stage gains. The sortie is left in `best`."""
        self.forget()
        draft, style = self.draft, self.style
        if not draft.is_unit(unit):
            return 0.0
        ship = draft.now.at(unit)
        if ship == EMPTY:
            waiting = draft.room() + draft.now.stock(IN_PLAY, draft.seat)
            self._stake = style.reserve + style.last_reserve / float(waiting)
        else:
            nerve = style.nerve if stage <= _COMBINING else 1.0
            self._stake = self.field.worth(size_of(ship), unit, nerve)
        if stage <= _COMBINING:
            self.scout(unit, stage == _COMBINING)
        else:
            self._manoeuvres(unit, stage)
        return self.best_worth

    def consider(self, sortie: Sortie) -> float:
        now, style, size = self.draft.now, self.style, sortie.size
        if now.phase == FIRED:
            return 1.0 + max(0.0, self._hit(now.at(sortie.target), size))
        if sortie.action == EMP:
            worth = style.sizes[0] + self._blast(sortie.post)
        elif now.notation.verb(sortie.action) == DETONATE:
            worth = style.sizes[0] + self._hit(now.at(sortie.target), FULL)
        else:
            worth = self.field.worth(size, sortie.post, style.nerve)
            worth += self._volley(sortie)
        if sortie.group:
            worth -= style.helper * float(len(sortie.group) - 1)
        elif size != size_of(now.at(sortie.origin)) and not self.draft.is_loadable(sortie.origin):
            worth -= style.helper
        return self._gain(worth - style.attack)

    def _gain(self, worth: float) -> float:
        if self.sortie.boosted and self.draft.now.is_empty(self.sortie.origin):
            worth -= self.style.booster
        return worth - self._stake + self.noise * (self.stream.fraction() - 0.5)

    def _hit(self, ship: i64, damage: i64) -> float:
        style, board, size = self.style, self.draft.now.board, size_of(ship)
        worth = style.damage * float(min(size, damage))
        if damage >= size:
            worth += style.capture
        if size >= self.field.armed > size - damage:
            worth += style.disarm
        if cover_raised_by(ship) != 0:
            worth += style.uncover
        if self.draft.now.scores_at(space_of(ship)):
            worth += style.evict * (1.0 if damage >= size else 0.5)
        threat = self.threat
        if threat is not None and space_of(ship) in threat.ships:
            worth *= _URGENCY
        inside = self.field.reach + 3 - board.distance(space_of(ship), board.core(self.draft.seat))
        return worth * (1.0 + style.intruder * float(min(max(inside, i64(0)), i64(3))))

    def _volley(self, sortie: Sortie) -> float:
        """A ship's shots: all at one ship, or the last at the best other in sight."""
        now, size = self.draft.now, sortie.size
        first, shots = now.at(sortie.target), now.shots(size)
        if shots == 1:
            return self._hit(first, size)
        last = 0.0
        for direction in range(6):
            other = self.in_sight(sortie.post, direction, size)
            if other != NOWHERE and other != sortie.target and not is_covered(now.at(other)):
                last = max(last, self._hit(now.at(other), size))
        return max(self._hit(first, (shots - 1) * size) + last, self._hit(first, shots * size))

    def _blast(self, post: i64) -> float:
        now = self.draft.now
        worth = 0.0
        for direction in range(6):
            ship = now.at(now.board.step(post, direction))
            if not has(ship, SHIP) or space_of(ship) == self.sortie.origin:
                continue
            if seat_of(ship) == self.draft.seat:
                worth += self.style.sizes[0] - self.field.worth(size_of(ship), space_of(ship), 1.0)
                continue
            if is_covered(ship):
                worth += self.style.uncover
            if now.setup.emp_pierces or not is_covered(ship):
                worth += self._hit(ship, FULL)
        return worth

    def _manoeuvres(self, unit: i64, stage: i64) -> None:
        draft, sortie = self.draft, self.sortie
        ship, loadable = draft.now.at(unit), draft.is_loadable(unit)
        sortie.origin, sortie.boosted = unit, has(ship, BOOSTED)
        least = (DROID if sortie.boosted else 1) if loadable else size_of(ship)
        most = FULL if loadable else least
        for size in range(least, most + 1):
            if size >= DEFENDER and (loadable or stage == _COVERING):
                self._covers(size, stage)
            if (size < DEFENDER or loadable) if stage == _MOVING else size >= DEFENDER:
                self._marches(size)
        if ship == EMPTY and draft.boosts() > 0 and stage == _MOVING:
            sortie.boosted = True
            for size in range(DROID, DESTROYER):
                self._marches(size)
        elif not loadable and draft.now.phase == COMMANDING and stage == _MOVING:
            self._mergers(ship)

    def _propose(self, post: i64, size: i64, action: i64, worth: float) -> None:
        gain = self._gain(worth)
        if gain > self.best_worth:
            self.sortie.post, self.sortie.size, self.sortie.action = post, size, action
            self.offer(gain)

    def _marches(self, size: i64) -> None:
        posts, field = self.list_posts(size), self.field
        best = self.sortie.origin
        most = field.worth(size, best, 1.0)
        for index in range(posts.count):
            worth = field.worth(size, posts.at(index), 1.0)
            if worth > most:
                best, most = posts.at(index), worth
        if best != self.sortie.origin or size != size_of(self.draft.now.at(best)):
            self._propose(best, size, DONE, most)

    def _mergers(self, ship: i64) -> None:
        """Eject everything into a friend, or some into a neighbour."""
        draft, field, now = self.draft, self.field, self.draft.now
        origin, size = space_of(ship), size_of(ship)
        for slot in range(FIRST_SHIP, now.ships_end):
            friend = now.pieces[slot]
            space, held = space_of(friend), size_of(friend)
            steps = now.board.distance(origin, space) - 1
            if not is_exposed(friend, draft.seat) or not 0 <= steps <= now.speed(ship):
                continue
            for amount in range(size if steps else 1, min(spare_nanobots(ship), FULL - held) + 1):
                worth = field.worth(held + amount, space, 1.0) - field.worth(held, space, 1.0)
                left = size - amount
                worth += field.worth(left, origin, 1.0) if left else self.style.sizes[0]
                if worth - self._stake > self.best_worth:
                    post = post_beside(draft, origin, space, space)
                    if post != NOWHERE:
                        self._propose(post, size, now.notation.eject(space, amount), worth)

    def _covers(self, size: i64, stage: i64) -> None:
        """Shields, and in the last stage, when the others have had their go, megashields."""
        now, field, seat, origin = self.draft.now, self.field, self.draft.seat, self.sortie.origin
        shields, late = now.spare_shields(seat) != 0, stage == _COVERING
        posts = self.list_posts(size)
        for index in range(posts.count):
            post = posts.at(index)
            worth = field.worth(size, post, 1.0) - self.style.cover
            covered = worth + field.shelter(size, post)
            if shields:
                self._propose(post, size, now.notation.at(SHIELD, post), covered)
            if not late:
                continue
            escorted = False
            for direction in range(6):
                friend = now.sighted(post, direction, now.sight(size))
                space = space_of(friend)
                if has(friend, SHIP) and is_exposed(friend, seat) and space != origin:
                    shelter = field.shelter(size_of(friend), space)
                    if shields:
                        self._propose(post, size, now.notation.at(SHIELD, space), worth + shelter)
                    if space == now.board.step(post, direction):
                        escorted, covered = True, covered + shelter
            if escorted and now.spare_megashields(seat) != 0:
                self._propose(post, size, MEGASHIELD, covered)
