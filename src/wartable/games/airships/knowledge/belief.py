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
from .holds import LEANINGS, Holds, holds_of

ROLLED: Final = 0
WORN: Final = 1
_SHOWED_ATK: Final = 64
_SHOWED_DFN: Final = 128


def showed_atk(value: int) -> int:
    return _SHOWED_ATK + value


def showed_dfn(value: int) -> int:
    return _SHOWED_DFN + value


@final
class Belief:
    """The odds of each hold after one trace. It never changes, so it can be shared."""

    def __init__(self, table: Holds, weights: list[vec[float]]) -> None:
        self.table = table
        self.weights = weights  # for each leaning, the weight of each hold
        self.holds: vec[i64] = vec[i64]()  # those that are possible
        self.running: vec[float] = vec[float]()  # their weights, summed so far
        self.total = 0.0
        for hold in range(len(weights[0])):
            weight = weights[0][hold] + weights[1][hold] + weights[2][hold]
            if weight > 0.0:
                self.total += weight
                self.holds = append(self.holds, hold)
                self.running = append(self.running, self.total)

    def after(self, sign: i64) -> "Belief":
        """The belief once one more byte of the trace is known."""
        table = self.table
        following = _no_weights(table)
        for leaning in range(len(LEANINGS)):
            old, new = self.weights[leaning], following[leaning]
            for hold in self.holds:
                weight = old[hold] / self.total
                if sign == ROLLED:
                    for turn in table.item_turns[hold]:
                        new[turn.hold] += weight * turn.odds[leaning]
                elif (kept := after_attack(table, hold, sign)) >= 0:
                    new[kept] += weight
        return Belief(table, following)

    def deal(self, ship: Ship, stream: Stream, by_odds: bool) -> None:
        """Give the ship a possible hold: by its odds, or with all alike."""
        index = self._pick(stream) if by_odds else stream.below(len(self.holds))
        self.table.load(ship, self.holds[index])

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

    def chance(self, hold: i64) -> float:
        return sum([weights[hold] for weights in self.weights]) / self.total

    def chance_to_be_hit(self, atk: i64) -> float:
        """The chance that an attack of this strength would hit the ship now."""
        return sum([self.chance(hold) for hold in self.holds if atk > self.table.guard[hold]], 0.0)

    def chance_to_hit(self, guard: i64) -> float:
        """The chance that the ship's attack would get past this DFN now."""
        return sum([self.chance(hold) for hold in self.holds if self.table.atk[hold] > guard], 0.0)


def after_attack(table: Holds, hold: i64, sign: i64) -> i64:
    """What an attack's sign leaves of a hold, or -1 if that hold would not have shown it."""
    if sign == _SHOWED_ATK + table.atk[hold]:
        return hold
    if sign == _SHOWED_DFN + table.guard[hold]:
        return table.attacked[hold]
    return table.worn[hold] if sign == WORN else -1


def _no_weights(table: Holds) -> list[vec[float]]:
    return [vec[float]([0.0] * len(table.atk)) for _ in range(len(LEANINGS))]


def at_start(rules: Rules) -> Belief:
    table: Holds = holds_of(rules)
    weights = _no_weights(table)
    for leaning in weights:
        leaning[0] = 1.0
    return Belief(table, weights)
