# wartable: compiled
"""Play by rule of thumb: score each space and each action from it, and take the best pair.

Scores are in hull: a sure hit on the strongest rival is worth about 1. A captain reads its own
cargo and what the table has seen, so it plays fair in a playout too, where every secret is at hand.
"""

from dataclasses import astuple, dataclass
from typing import Any, Final, final

from mypy_extensions import i64

from wartable.engine.stream import Stream

from ..rules.game import ACT, CREW, Airships
from ..rules.notation import ATTACK, CREW_ATK, CREW_DFN, ITEM, LOSE_ATK, LOSE_DFN, PASS
from ..rules.ship import OUT, Ship
from .rival_estimate import Hunch

_PASS_WORTH: Final = 0.02  # so that a hopeless shot is not fired
_CHURN_WORTH: Final = 0.05  # of a roll with a full hold, which only a Storm can change
_FLIGHT_COST: Final = 0.01
_TIE_BREAK: Final = 0.02


@final
@dataclass(frozen=True)
class Style:
    """A captain's character."""

    atk_share: float  # the part of its hold that it wants on ATK: its Crew policy
    greed: float  # what a roll is worth with an empty hold
    sated: float  # how much less as the hold fills
    grind: float  # with `wear`, a shot that bounces off, as a part of one that hits
    envy: float  # how much less a hit is worth on a rival far weaker than the strongest
    bulk: float  # with `wear`, how much hull a rival's DFN item counts for in its strength
    finish: float  # how much more a hit is worth that puts a rival out
    spite: float  # how much more on a rival that can hit back
    fear: float  # the cost of ending a turn where a rival can come and hit
    chase: float  # the pull towards a target that is worth more than a roll
    whim: float  # how far chance may inflate a target's worth

    def __reduce__(self) -> tuple[Any, ...]:
        return Style, astuple(self)


@final
class Rival:
    """What a captain makes of another ship, for one turn."""

    def __init__(self) -> None:
        self.at: i64 = OUT
        self.threat = 0.0  # the chance that its attack would hit
        self.strength = 0.0  # its hull, and what must be worn away first
        self.prize = 0.0  # what attacking it is worth


@final
class Captain:
    def __init__(self, style: Style, stream: Stream) -> None:
        self.style = style
        self.stream = stream
        self.hunch = Hunch()
        self.rivals = [Rival(), Rival(), Rival(), Rival()]  # by seat, its own being OUT
        self.roll_worth = 0.0
        self.urgency = 0.0  # from 0 to 1, as a stall that it would not win comes near
        self.action: i64 = PASS  # what to do on the space that `plan` gave

    def choose(self, state: Airships) -> i64:
        if state.step != ACT:
            return self.stow(state)
        space = self.plan(state)
        return self.action if space == state.captain.at else state.rules.fly + space

    def stow(self, state: Airships) -> i64:
        """Where a Crew goes or what a Storm takes, to keep near the wanted share of ATK."""
        ship = state.captain
        items = float(ship.items()) + (1.0 if state.step == CREW else -1.0)
        lack = self.style.atk_share * items - float(ship.atk - 1)
        lack += (self.stream.fraction() - 0.5) * _TIE_BREAK
        if state.step == CREW:
            return CREW_ATK if lack > 0.5 else CREW_DFN
        return LOSE_DFN if ship.atk == 1 or (ship.dfn > 1 and lack > -0.5) else LOSE_ATK

    def plan(self, state: Airships) -> i64:
        """The space to act from. `action` is then what to do there."""
        self._size_up(state)
        best = state.captain.at
        best_score = self._score(state, best) + _FLIGHT_COST
        if not state.flown:
            for space in state.rules.sky.neighbours[best]:
                if state.is_empty(space):
                    score = self._score(state, space)
                    if score > best_score:
                        best, best_score = space, score
        self.action = self._best_action(state, best)
        return best

    def _size_up(self, state: Airships) -> None:
        """Work out what a roll and each attack are worth in this turn."""
        ship, style, rules = state.captain, self.style, state.rules
        content = rules.most_hull_wins and not any(
            other is not ship and other.hull >= ship.hull for other in state.ships
        )
        calm = float(state.quiet) / float(rules.quiet_turns)
        self.urgency = 0.0 if content else min(1.0, 3.0 * calm)
        strongest = 0.0
        for other in state.ships:
            rival = self.rivals[other.seat - 1]
            rival.at = OUT if other is ship else other.at
            if rival.at != OUT:
                self._guess(state, other, rival)
                strongest = max(strongest, rival.strength)
        for other in state.ships:
            rival = self.rivals[other.seat - 1]
            if rival.at != OUT:
                behind = strongest - rival.strength
                worth = 1.0 - style.envy * behind / (behind + 2.0)
                worth += style.finish / float(other.hull - 1) + style.spite * rival.threat
                rival.prize *= worth * (1.0 + style.whim * self.stream.fraction())
        if state.room(ship) > 0:
            filled = float(ship.items()) / float(rules.max_items)
            self.roll_worth = style.greed - style.sated * filled
        else:
            self.roll_worth = _CHURN_WORTH if state.may_roll(ship) and not content else 0.0

    def _guess(self, state: Airships, other: Ship, rival: Rival) -> None:
        hunch = self.hunch
        hunch.form(other, state.rules)
        rival.threat = hunch.chance_to_hit(state.captain.guard())
        rival.prize = hunch.chance_to_be_hit(state.captain.atk)
        rival.strength = float(other.hull)
        if state.rules.wear and hunch.guard > 1.0:
            grind = self.style.grind + (1.0 - self.style.grind) * self.urgency
            rival.prize += (1.0 - rival.prize) * grind
            rival.strength += self.style.bulk * (hunch.guard - 1.0)

    def _best_action(self, state: Airships, space: i64) -> i64:
        best: i64 = ITEM if self.roll_worth > _PASS_WORTH else PASS
        worth = max(self.roll_worth, _PASS_WORTH)
        for other in state.ships:
            rival = self.rivals[other.seat - 1]
            if rival.at != OUT and rival.prize > worth and state.in_range(space, other):
                best, worth = ATTACK + other.seat, rival.prize
        return best

    def _score(self, state: Airships, space: i64) -> float:
        rules = state.rules
        gain = at_ease = max(self.roll_worth, _PASS_WORTH)
        danger = lure = 0.0
        for rival in self.rivals:
            if rival.at != OUT:
                beyond = rules.sky.distance(space, rival.at) - rules.range
                if beyond <= 0:
                    gain = max(gain, rival.prize)
                flights = float(max(beyond, i64(1)))  # before either ship can fire
                danger += rival.threat * (1.0 if beyond <= 1 else 0.3 / flights)
                lure = max(lure, (rival.prize - at_ease) / flights)
        pull = (self.style.chase + self.urgency) * lure
        dread = self.style.fear * (1.0 - self.urgency) * danger
        return gain + pull - dread + _TIE_BREAK * self.stream.fraction()
