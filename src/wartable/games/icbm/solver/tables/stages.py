"""The timetable of an attack: which rows hold waves at each turn, and what may follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import prod
from typing import NamedTuple

import numpy as np

from ...rules.game import RELEASE_ROW, Scenario
from .volleys import CityVolley, SkyVolley, Volley
from .wave import Numbers, wave_of


class Stage(NamedTuple):
    """All of a position at the start of a turn except the states of its waves."""

    cities: int
    arrived: int
    rows: tuple[int, ...]
    """Of each wave in the sky, the oldest first. None is left once the game is won."""


class Sequel(NamedTuple):
    """A stage that follows a turn."""

    stage: Stage
    kept: int
    """How many of the waves that did not land fly on in it. Any other wave in it is new."""


@dataclass
class Leg:
    """A stage that can be reached, with the states that its waves can be in."""

    before: list[Numbers]
    after: list[Numbers]
    """The outcomes of each wave's volley that the stage's table holds."""
    stand_ins: list[Numbers]
    """For each wave and each outcome at all, the outcome in `after` that stands for it."""

    @property
    def entries(self) -> int:
        return prod(map(len, self.after))


class Timetable:
    """The stages of one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.last_row = scenario.grid.rows
        self.wave = wave_of(scenario.grid.columns, scenario.warheads, scenario.markers)
        self.may_come_early = scenario.markers >= scenario.warheads
        self.sky = SkyVolley(self.wave, scenario.hit)
        self.over_cities = cache(self._over_cities)
        self.threats = cache(self._threats)

    def _over_cities(self, cities: int) -> CityVolley:
        scenario = self.scenario
        return CityVolley(self.wave, scenario.hit, scenario.mirv, cities, scenario.must_survive)

    def _threats(self, cities: int, row: int) -> Numbers:
        """For each state of a wave in this row, the part of it that matters."""
        if row < RELEASE_ROW:  # even a harmless warhead holds the next wave back
            return np.arange(len(self.wave.states))
        return self.wave.threats(cities, self.last_row - row)

    def lands(self, stage: Stage) -> bool:
        """Whether the oldest wave reaches the ground in this turn."""
        return stage.rows[0] + 1 == self.last_row

    def lands_next(self, stage: Stage) -> bool:
        return stage.rows[0] + 2 == self.last_row

    def volleys(self, stage: Stage) -> list[Volley]:
        first = self.over_cities(stage.cities) if self.lands(stage) else self.sky
        return [first, *[self.sky for _ in stage.rows[1:]]]

    def fates(self, stage: Stage) -> list[int]:
        return self.over_cities(stage.cities).fates if self.lands(stage) else [stage.cities]

    def sequels(self, stage: Stage, cities: int) -> list[Sequel]:
        """What follows if these cities stand: as a rule, and then if the newest wave is wiped
        out so soon that the next comes early."""
        rows = tuple(row + 1 for row in stage.rows if row + 1 < self.last_row)
        to_come = stage.arrived < self.scenario.waves
        if to_come and rows[-1] >= RELEASE_ROW:
            return [Sequel(Stage(cities, stage.arrived + 1, (*rows, 1)), len(rows))]
        sequels = [Sequel(Stage(cities, stage.arrived, rows), len(rows))]
        if to_come and self.may_come_early:
            sequels.append(Sequel(Stage(cities, stage.arrived + 1, (*rows[:-1], 1)), len(rows) - 1))
        return sequels

    def all_sequels(self, stage: Stage) -> list[Sequel]:
        """Every sequel in which the game goes on."""
        sequels = (each for cities in self.fates(stage) for each in self.sequels(stage, cities))
        return [sequel for sequel in sequels if sequel.stage.rows]

    def legs(self, first: Stage, states: list[Numbers]) -> Iterator[tuple[Stage, Leg]]:
        """Each stage that can follow from these states, in the order of play."""
        waiting = {first: states}
        while waiting:
            stage = min(waiting, key=lambda stage: (stage.arrived, stage.rows[-1]))
            leg = self._leg(stage, waiting.pop(stage))
            yield stage, leg
            flying = leg.after[self.lands(stage) :]
            for sequel, kept in self.all_sequels(stage):
                found = [*flying[:kept], self.wave.arrivals][: len(sequel.rows)]
                known = waiting.get(sequel, found)
                waiting[sequel] = [np.union1d(*both) for both in zip(found, known, strict=True)]

    def _leg(self, stage: Stage, states: list[Numbers]) -> Leg:
        leg = Leg([], [], [])
        for index, (row, volley) in enumerate(zip(stage.rows, self.volleys(stage), strict=True)):
            leg.before.append(np.unique(self.threats(stage.cities, row)[states[index]]))
            if isinstance(volley, CityVolley):
                stand_ins = reached = np.arange(len(volley.typical))
            else:
                stand_ins = self.threats(stage.cities, row + 1)
                reached = self.wave.reach(leg.before[-1])
            leg.after.append(np.unique(stand_ins[reached]))
            leg.stand_ins.append(stand_ins)
        return leg
