"""Quick upper bounds on a layout, which spare the poorer layouts a full study.

Put a price p <= 1 on a marker, and let each wave be fought alone with all the markers, its chance
multiplied by p for each marker used in a turn that it shares with another wave. In the real game
such a turn uses m markers at most, so the product of the waves' chances, divided by p**m for each
shared turn, is no less than the real chance, whatever p is (a Lagrangian relaxation).
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Final

import numpy as np

from ..rules.game import RELEASE_ROW
from .tables.stages import Timetable
from .tables.volleys import mean_worths
from .tables.wave import Floats

_STEEPEST: Final = 0.4
_PRICES_A_ROUND: Final = 7
_ROUNDS: Final = 5


def one_wave_chance(timetable: Timetable, cities: int, markers: int) -> float:
    """The exact chance against one wave, with no more than so many of the markers."""
    allowed = (timetable.wave.placements.totals <= markers)[:, None].astype(float)
    return min(float(_alone(timetable, cities, [allowed] * (timetable.last_row - 1))[0]), 1.0)


def promise(timetable: Timetable, cities: int) -> float:
    """A quick way to rank layouts: the chance against one wave with its share of the markers."""
    scenario, flight = timetable.scenario, timetable.last_row - 1
    turns = flight + (scenario.waves - 1) * (RELEASE_ROW - 1)
    share = round(int(scenario.markers * turns) / int(scenario.waves * flight))
    return round(one_wave_chance(timetable, cities, max(share, 1)), 14)


def ceilings(timetable: Timetable, cities: int) -> Iterator[float]:
    """Upper bounds, as the search for the best price closes in."""
    scenario = timetable.scenario
    if scenario.waves == 1 or timetable.may_come_early:
        return
    rows = range(1, timetable.last_row)
    turns = [[wave * (RELEASE_ROW - 1) + row for row in rows] for wave in range(scenario.waves)]
    shared = {turn for turn, waves in Counter(chain(*turns)).items() if waves > 1}
    patterns = Counter(tuple(turn in shared for turn in own) for own in turns)
    low, high = 0.0, _STEEPEST
    for _ in range(_ROUNDS):
        rates = np.linspace(low, high, _PRICES_A_ROUND)
        bounds = np.exp(rates * scenario.markers * len(shared))
        prices = np.exp(-rates * timetable.wave.placements.totals[:, None])
        for pattern, waves in patterns.items():
            bounds *= _alone(timetable, cities, [prices**paid for paid in pattern]) ** waves
        best = int(bounds.argmin())
        yield float(bounds[best])
        low, high = rates[max(best - 1, 0)], rates[min(best + 1, _PRICES_A_ROUND - 1)]


def _alone(timetable: Timetable, cities: int, factors: list[Floats]) -> Floats:
    """A lone wave's best chance, if each placement multiplies it by a factor.

    `factors` has a matrix for each row of the board, with a column for each case to be solved.
    """
    wave, last = timetable.wave, timetable.over_cities(cities)
    everyone = np.arange(len(wave.states))
    worth: Floats = np.outer([*[1.0] * len(last.fates), 0.0], np.ones(factors[0].shape[1]))
    for height, factor in enumerate(reversed(factors)):
        means = mean_worths(timetable.sky if height else last, everyone, worth)
        worth = (means * factor).max(axis=1)
    chances: Floats = worth[wave.arrivals].mean(axis=0)
    return chances
