"""95% intervals that fit how the games were played.

Rotating the seats fixes how many games each seating gets, so only the spread *within* a seating
is chance. Every interval starts from that spread, and adds two games' worth of doubt so that an
event which has not happened yet is not ruled out.

- A rate gets Wilson's interval at its effective number of games (Korn and Graubard, 1998), with
  the Poisson bound for up to three events (Brown, Cai and DasGupta, 2001).
- A mean of counts gets the score interval of an overdispersed Poisson, which leans to the right.
- A paired difference gets the adjusted Wald interval of Bonett and Price (2012).
- A count that is the same in every game, such as a fixed number of turns, gets no interval.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from math import erfc, hypot, sqrt
from typing import NamedTuple

Z = 1.959964
_DOUBT = 2.0
_FEWEST_FOR_A_CONSTANT = 5
_POISSON_FLOOR = (0.0, 0.0512, 0.355, 0.817)


@dataclass(frozen=True)
class Estimate:
    """A measured value with its 95% interval, and how many games it rests on."""

    value: float
    low: float
    high: float
    games: int

    @classmethod
    def exactly(cls, value: float) -> "Estimate":
        return cls(value, value, value, 0)

    @property
    def is_constant(self) -> bool:
        """Whether every game gave this very value, so that there is no spread to go by."""
        return self.games > 0 and self.low == self.high

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def scaled(self, factor: float, offset: float = 0.0) -> "Estimate":
        value, low, high = (offset + factor * end for end in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.games)

    def to_json(self) -> dict[str, float]:
        ends = {"value": self.value, "low": self.low, "high": self.high}
        return {name: round(end, 8) + 0.0 for name, end in ends.items()} | {"games": self.games}


class Moments(NamedTuple):
    """The games of one seating: how many, the sum of their values, and of the squares."""

    games: int
    total: float
    squares: float


def moments(values: Iterable[tuple[Hashable, float, int]]) -> list[Moments]:
    """The moments of each seating, from rows of a seating, a value and how often it came up."""
    sums: dict[Hashable, Moments] = defaultdict(lambda: Moments(0, 0.0, 0.0))
    for seating, value, times in values:
        games, total, squares = sums[seating]
        sums[seating] = Moments(games + times, total + value * times, squares + value**2 * times)
    return list(sums.values())


def constant(seatings: list[Moments]) -> Estimate | None:
    """The one value of all games, if they have but one and are enough to show that."""
    games, total, squares = (sum(each[at] for each in seatings) for at in range(3))
    if games < _FEWEST_FOR_A_CONSTANT or squares * games != total * total:
        return None
    return Estimate(total / games, total / games, total / games, int(games))


def spread(seatings: list[Moments]) -> float:
    """The sum of squared deviations within seatings, as if only one mean had been fitted."""
    games = sum(seating.games for seating in seatings)
    if games < 5 * len(seatings):
        seatings = [Moments(games, *(sum(each[at] for each in seatings) for at in (1, 2)))]
    within = sum(squares - total * total / count for count, total, squares in seatings)
    return max(0.0, within) * max(1, games - 1) / max(1, games - len(seatings))


def rate_interval(rate: float, games: int, deviations: float) -> Estimate:
    """For values from 0 to 1, such as a share of a win. `deviations` is their `spread`."""
    all_or_nothing = games * rate * (1 - rate)
    effective = games * max(1.0, (all_or_nothing + _DOUBT) / (deviations + _DOUBT))
    return Estimate(rate, _floor(rate, effective), 1 - _floor(1 - rate, effective), games)


def _floor(rate: float, games: float) -> float:
    events = rate * games
    wilson = (events + Z * Z / 2 - Z * sqrt(max(0.0, events * (1 - rate)) + Z * Z / 4)) / (
        games + Z * Z
    )
    if round(events) < len(_POISSON_FLOOR):
        wilson = min(wilson, _POISSON_FLOOR[round(events)] / games)
    return max(0.0, min(wilson, rate))


def mean_interval(mean: float, games: int, deviations: float) -> Estimate:
    """For counts that are never below 0."""
    dispersion = (deviations * games / max(1, games - 1) + _DOUBT) / (mean * games + _DOUBT)
    lean = _student(games) ** 2 * dispersion / games
    half = sqrt(lean * mean + lean * lean / 4)
    return Estimate(
        mean, max(0.0, min(mean, mean + lean / 2 - half)), mean + lean / 2 + half, games
    )


def gap_interval(gap: float, games: int, deviations: float, rates: bool) -> Estimate:
    """For the mean difference between paired games."""
    if not rates:
        if games == 1:  # One pair shows no spread, and the next may differ by the whole gap.
            deviations = gap * gap
        half = _student(games) * sqrt((deviations + _DOUBT) / games / max(1, games - 1))
        return Estimate(gap, gap - half, gap + half, games)
    padded = games + _DOUBT
    centre = gap * games / padded
    half = Z * sqrt(deviations + _DOUBT + _DOUBT * gap * centre) / padded
    low, high = max(-1.0, min(gap, centre - half)), min(1.0, max(gap, centre + half))
    return Estimate(gap, low, high, games)


def chance_of_noise(gap: Estimate) -> float:
    """How often chance alone would give a difference this large: its two-sided p-value."""
    if gap.is_constant:
        return float(not gap.value)
    return erfc(Z * abs(gap.low + gap.high) / (gap.high - gap.low) / sqrt(2))


def clearly_apart(one: Estimate, other: Estimate, among: int = 1) -> bool:
    """Whether two estimates differ by more than noise, as the widest gap of so many might."""
    if 1 in (one.games, other.games):
        return False
    low, high = sorted((one, other), key=lambda estimate: estimate.value)
    reach = hypot(low.high - low.value, high.value - high.low)
    return among * erfc(Z * (high.value - low.value) / (reach * sqrt(2) or 1e-12)) < 0.05


def _student(games: int) -> float:
    """Student's t at 97.5% for the mean of so many games, by Fisher's expansion."""
    freedom = max(1, games - 1)
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.556 / freedom**3 + 1.59 / freedom**4
