# wartable: compiled
"""What a rival's hold may contain, given all that the table has seen the ship do.

This is the forward pass of a hidden Markov model, so it is exact: a hold has weight if and only
if some dice and choices lead to it and agree with every roll and attack that was seen. The dice
are known odds. The choices are not, so each captain is taken to have one of three leanings (to
DFN, even, to ATK), and what attacks reveal shifts weight between them.

A ship's `trace` is its public past: ROLLED, `showed_atk(n)`, `showed_dfn(n)` and WORN, a byte each.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from wartable.engine.stream import Stream

from ..rules.game import Rules
from ..rules.ship import Ship

ROLLED: Final = 0
WORN: Final = 1
_SHOWED_ATK: Final = 64
_SHOWED_DFN: Final = 128

_LEANINGS: Final = (0.05, 0.5, 0.95)  # the chance to pick ATK for a Crew, and DFN for a loss

# A hold is one number: these two marks, then its DFN items, then its ATK items.
_STORM: Final = 1
_SHOP: Final = 2
_MARKS: Final = 4


def showed_atk(value: int) -> int:
    return _SHOWED_ATK + value


def showed_dfn(value: int) -> int:
    return _SHOWED_DFN + value


@final
class Belief:
    """The odds of each hold after one trace. It never changes, so it can be shared."""

    def __init__(self, rules: Rules, weights: list[vec[float]]) -> None:
        self.rules = rules
        self.weights = weights  # for each leaning, the weight of each hold
        self.atk_step: i64 = _MARKS * (rules.max_items + 1)
        self.holds: vec[i64] = vec[i64]()  # those that are possible
        self.running: vec[float] = vec[float]()  # their weights, summed so far
        self.total = 0.0
        for hold in range(len(weights[0])):
            weight = weights[0][hold] + weights[1][hold] + weights[2][hold]
            if weight > 0.0:
                self.total += weight
                self.holds = append(self.holds, hold)
                self.running = append(self.running, self.total)

    def _atk(self, hold: i64) -> i64:
        return 1 + hold // self.atk_step

    def _dfn(self, hold: i64) -> i64:
        return 1 + hold % self.atk_step // _MARKS

    def _guard(self, hold: i64) -> i64:
        return self._dfn(hold) - (hold & _STORM)

    def after(self, sign: i64) -> "Belief":
        """The belief once one more byte of the trace is known."""
        following = _no_weights(self.rules)
        for index in range(len(_LEANINGS)):
            old, new = self.weights[index], following[index]
            for hold in self.holds:
                weight = old[hold] / self.total
                if sign == ROLLED:
                    self._spread_roll(hold, weight / 6.0, _LEANINGS[index], new)
                elif sign == _SHOWED_ATK + self._atk(hold):
                    new[hold] += weight
                elif sign == _SHOWED_DFN + self._guard(hold):
                    new[hold & ~_STORM] += weight
                elif sign == WORN:
                    new[hold - _MARKS if self._dfn(hold) > 1 else hold] += weight
        return Belief(self.rules, following)

    def _spread_roll(self, hold: i64, face: float, to_atk: float, new: vec[float]) -> None:
        """Add to `new` all that this hold may become. `face` is the weight of one die face."""
        atk, dfn = self._atk(hold) - 1, self._dfn(hold) - 1
        room = self.rules.max_items - atk - dfn
        if room == 0 and not self.rules.roll_when_full:
            return
        atk_step, to_dfn = self.atk_step, 1.0 - to_atk
        new[hold | _SHOP] += face

        stormy = hold | _STORM
        if atk > 0:
            new[stormy - atk_step] += face * to_dfn if dfn > 0 else face
        if dfn > 0:
            new[stormy - _MARKS] += face * to_atk if atk > 0 else face
        if atk + dfn == 0:
            new[stormy] += face

        found = min(i64(2) if hold & _SHOP else i64(1), room)
        spent = hold & ~_SHOP
        if found == 2:
            new[spent + 2 * atk_step] += face * (1.0 + 2.0 * to_atk * to_atk)
            new[spent + 2 * _MARKS] += face * (1.0 + 2.0 * to_dfn * to_dfn)
            new[spent + atk_step + _MARKS] += face * 4.0 * to_atk * to_dfn
        else:
            new[spent + found * atk_step] += face * (1.0 + 2.0 * to_atk)
            new[spent + found * _MARKS] += face * (1.0 + 2.0 * to_dfn)

    def deal(self, ship: Ship, stream: Stream, by_odds: bool) -> None:
        """Give the ship a possible hold: by its odds, or with all alike."""
        index = self._pick(stream) if by_odds else stream.below(len(self.holds))
        hold = self.holds[index]
        ship.atk, ship.dfn = self._atk(hold), self._dfn(hold)
        ship.shop, ship.storm = hold & _SHOP != 0, hold & _STORM != 0

    def _pick(self, stream: Stream) -> i64:
        point = stream.fraction() * self.total
        low: i64 = 0
        high: i64 = len(self.running) - 1
        while low < high:
            middle = (low + high) >> 1
            if self.running[middle] > point:
                high = middle
            else:
                low = middle + 1
        return low

    def _chance(self, hold: i64) -> float:
        return sum([weights[hold] for weights in self.weights]) / self.total

    def chance_to_be_hit(self, atk: i64) -> float:
        """The chance that an attack of this strength would hit the ship now."""
        return sum([self._chance(hold) for hold in self.holds if atk > self._guard(hold)], 0.0)

    def chance_to_hit(self, guard: i64) -> float:
        """The chance that the ship's attack would get past this DFN now."""
        return sum([self._chance(hold) for hold in self.holds if self._atk(hold) > guard], 0.0)


def _no_weights(rules: Rules) -> list[vec[float]]:
    holds: i64 = _MARKS * (rules.max_items + 1) * (rules.max_items + 1)
    return [vec[float]([0.0] * holds) for _ in range(len(_LEANINGS))]


def at_start(rules: Rules) -> Belief:
    weights = _no_weights(rules)
    for leaning in weights:
        leaning[0] = 1.0
    return Belief(rules, weights)
