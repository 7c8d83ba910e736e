"""Bounds on the chance to win with best play: from a position, and for each layout."""

from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import Final, NamedTuple

import numpy as np

from wartable.engine.solving import Progress

from ..rules.game import PICKING_GAPS, Attack
from ..rules.geometry import letters_in
from .cache import remembered
from .induction import CLOSE, EXACT, POLICY, Method, Study
from .layouts import built, completions
from .limits import check_size, choices_a_wave, collect, timetable_of, within
from .position import Position, arrivals, best_aim
from .tables.stages import Leg, Stage, Timetable
from .upper_bounds import ceilings, one_wave_chance, promise

ROUNDING: Final = 2e-6
"""Bounds that are this close differ only by the rounding of single precision."""
_MOST_SOLVED_EXACTLY: Final = 100_000_000
_MOST_CHOICES_OF_LAYOUTS: Final = 60_000_000
_NO_BETTER: Final = 1e-9


class Bounds(NamedTuple):
    lower: float
    upper: float


class _Task:
    """One study, sized and ready to run."""

    def __init__(self, timetable: Timetable, state: Attack, large: Method) -> None:
        self.timetable, self.state = timetable, state
        starts = arrivals(state) if state.phase == PICKING_GAPS else [state]
        self.positions = [Position(start) for start in starts]
        self.stage: Stage = self.positions[0].stage
        # A warhead may fall straight, so those that have moved can stand for where they were.
        numbers = timetable.wave.states.numbers
        states = [
            np.array([numbers[position.warheads_of(row)] for position in self.positions])
            for row in self.stage.rows
        ]
        self.legs: dict[Stage, Leg] = collect(timetable.legs(self.stage, states))
        self.large = check_size(timetable, self.legs) > _MOST_SOLVED_EXACTLY
        self.method = large if self.large else EXACT

    def run(self, done: Callable[[float], None]) -> Bounds:
        tables = Study(self.timetable, self.legs, self.method).tables(done)
        table = next(table for stage, table in tables if stage == self.stage)
        waves = list(zip(self.stage.rows, self.timetable.volleys(self.stage), strict=True))
        placements, chances = self.timetable.wave.placements, []
        for position in self.positions:
            effects = [
                table.effects(index, position.chances(*wave)) for index, wave in enumerate(waves)
            ]
            chances.append(best_aim(table.core, effects, placements, position.spare)[0])
        chance = fmean(chances)
        return Bounds(*np.clip([chance - table.below, chance + table.above], 0, 1).tolist())


def position_bounds(state: Attack, progress: Progress) -> Bounds:
    """For an unfinished game whose cities are placed."""
    task = _Task(timetable_of(state.scenario), state, CLOSE)
    return task.run(lambda share: progress("Solving the position", share, 1))


def layout_bounds(state: Attack, progress: Progress, care: Method = CLOSE) -> dict[int, Bounds]:
    """For each way to finish placing the cities. Those that cannot be best get a ceiling alone.

    A game too large to be solved exactly in a few minutes is studied with this `care`, and in its
    most promising layout only.
    """
    scenario = state.scenario
    timetable, layouts = timetable_of(scenario), completions(state)
    work = len(layouts) * choices_a_wave(scenario)
    within(work, _MOST_CHOICES_OF_LAYOUTS, "ways to aim over all layouts", "columns or cities")
    # With a city to spare the ceilings are too loose for a proof about one layout to be of use.
    care = POLICY if scenario.must_survive < scenario.cities else care
    _Task(timetable, built(state, layouts[0]), care)  # so that a refusal comes at once
    promises = {}
    for count, layout in enumerate(layouts):
        progress("Ranking the layouts", count, len(layouts))
        promises[layout] = promise(timetable, layout)
    if scenario.waves == 1:  # its share is all the markers, so the promise is exact
        return {layout: Bounds(chance, chance) for layout, chance in promises.items()}

    found: dict[int, Bounds] = {}
    best, studying = 0.0, True
    for count, layout in enumerate(sorted(layouts, key=lambda layout: -promises[layout])):
        doing = f"Cities {' '.join(letters_in(layout))} (layout {count + 1} of {len(layouts)})"
        progress(doing, 0, 1)
        lower, upper = 0.0, one_wave_chance(timetable, layout, scenario.markers) ** scenario.waves
        tighter = ceilings(timetable, layout)
        while upper > best + _NO_BETTER and (ceiling := next(tighter, None)) is not None:
            upper = min(upper, ceiling)
        if studying and upper > best + _NO_BETTER:
            task = _Task(timetable, built(state, layout), care)
            question = {**scenario.options, "layout": layout, "method": task.method.name}
            lower, proved = remembered(question, partial(task.run, partial(_tell, progress, doing)))
            best, upper, studying = max(best, lower), min(upper, proved), not task.large
        found[layout] = Bounds(lower, max(lower, upper))
    return found


def _tell(progress: Progress, doing: str, share: float) -> None:
    progress(doing, share, 1)
