"""A quick and close reading of any position, from sketched tables: for the expert and the coach."""

from functools import cache, lru_cache
from statistics import fmean
from typing import Final

from ..rules.game import AIMING, BUILDING, MOVING, PICKING_GAPS, Attack, Scenario
from .layouts import built, completions
from .limits import OutOfReachError, choices_a_wave, timetable_of
from .position import Position, Row, arrivals, best_aim, row_of
from .sketches import promise_of, tables_of
from .tables.stages import Stage, Timetable
from .tables.table import Table
from .tables.wave import Floats

_MOST_RANKING: Final = 40_000_000
"""Layouts times rows times the choices of a wave."""
_MOST_LAYOUTS: Final = 40
_MOST_EFFECTS_KEPT: Final = 1_000_000


class Outlook:
    """The sketched tables of one layout."""

    def __init__(self, timetable: Timetable, layout: int) -> None:
        self.timetable = timetable
        self._tables = tables_of(timetable, layout)
        self._find = cache(self._stage_like)
        self._fresh: dict[tuple[Stage, int, Row], Floats] = {}

    def read(self, state: Attack) -> tuple[float, list[int]]:
        """The chance to win, and the best spaces for the markers that are still in hand."""
        chance, spaces = self._best(state)
        return min(max(chance, 0.0), 1.0), spaces

    def _best(self, state: Attack) -> tuple[float, list[int]]:
        position = Position(state)
        stage = self._find(position.stage)
        table, placements = self._tables[stage], self.timetable.wave.placements
        effects = [self._effects(position, stage, table, at) for at in range(len(stage.rows))]
        chance, plan = best_aim(table.core, effects, placements, position.spare)
        spaces = [
            state.grid.space(column, row + 1)
            for row, placement in zip(stage.rows, plan, strict=True)
            for column, count in enumerate(placements.counts[placement].tolist())
            for _ in range(count)
        ]
        return chance, spaces

    def luck(self, fired: Attack, rolled: Attack) -> float:
        """What a turn's dice did to the chance: the entry for their outcome, less its mean."""
        stage = self._find(Position(fired).stage)
        table, numbers = self._tables[stage], self.timetable.wave.states.numbers
        lands, fates = self.timetable.lands(stage), self.timetable.fates(stage)
        sky = bytes(rolled.warheads)
        outcomes = [numbers[row_of(rolled.grid, sky, row + 1)] for row in stage.rows[lands:]]
        if lands:
            outcomes.insert(0, fates.index(rolled.cities) if rolled.cities in fates else len(fates))
        places = [axis.places()[[each]] for axis, each in zip(table.axes, outcomes, strict=True)]
        return float(table.entries(places).item()) - self._best(fired)[0]

    def _stage_like(self, seen: Stage) -> Stage:
        """A stage that differs from this one at most by older waves, which are empty."""
        return next(
            stage
            for stage in self._tables
            if (*stage[:2], stage.rows[-1]) == (*seen[:2], seen.rows[-1])
            and set(seen.rows) <= set(stage.rows)
        )

    def _effects(self, position: Position, stage: Stage, table: Table, index: int) -> Floats:
        """A wave's effects. Those at the start of a turn are asked for again and again."""
        row = stage.rows[index]
        fresh = position.state.phase == AIMING and not position.state.placed
        key = (stage, row, position.warheads_of(row))
        if fresh and key in self._fresh:
            return self._fresh[key]
        effects = table.effects(index, position.chances(row, self.timetable.volleys(stage)[index]))
        if fresh and len(self._fresh) * len(effects) < _MOST_EFFECTS_KEPT:
            self._fresh[key] = effects
        return effects


@lru_cache(maxsize=8)
def _timetable(scenario: Scenario) -> Timetable | None:
    try:
        return timetable_of(scenario)
    except OutOfReachError:
        return None


@lru_cache(maxsize=24)
def _outlook(scenario: Scenario, layout: int) -> Outlook | None:
    timetable = _timetable(scenario)
    try:
        return Outlook(timetable, layout) if timetable else None
    except OutOfReachError:
        return None


def best_layout(state: Attack) -> int:
    """The way to finish placing the cities that has most promise.

    If that is too much to work out, it is the leftmost: a block at an edge has one flank to guard.
    """
    timetable, layouts = _timetable(state.scenario), completions(state)
    work = len(layouts) * state.grid.rows * choices_a_wave(state.scenario)
    if not timetable or not 1 < len(layouts) <= _MOST_LAYOUTS or work > _MOST_RANKING:
        return layouts[0]
    return max(layouts, key=lambda layout: promise_of(timetable, layout))


def best_spaces(state: Attack) -> list[int] | None:
    """Where to aim the markers that are still in hand; None if the game is too large to sketch."""
    outlook = _outlook(state.scenario, state.cities | state.ruins)
    return outlook.read(state)[1] if outlook else None


def chance_to_win(state: Attack) -> float | None:
    """In an unfinished game, with best play from here on; None if it is too large to sketch."""
    if state.phase == BUILDING:
        return chance_to_win(built(state, best_layout(state)))
    outlook = _outlook(state.scenario, state.cities | state.ruins)
    if outlook is None:
        return None
    starts = arrivals(state) if state.phase == PICKING_GAPS else [state]
    return fmean(outlook.read(start)[0] for start in starts)


def luck(fired: Attack, rolled: Attack) -> float:
    """What the dice between two positions did to the chance; 0 unless they were a turn's."""
    outlook = _outlook(fired.scenario, fired.cities | fired.ruins)
    return outlook.luck(fired, rolled) if outlook and fired.phase == MOVING else 0.0
