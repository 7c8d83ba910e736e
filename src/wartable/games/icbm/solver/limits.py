"""What is within the solver's reach. Past a limit it refuses at once, and names the limit."""

from collections.abc import Iterable
from math import comb
from typing import Final

from wartable.engine import WartableError

from ..rules.game import RELEASE_ROW, Scenario
from .tables.stages import Leg, Stage, Timetable
from .tables.wave import count_ways

_MOST_WAVES_IN_SKY: Final = 4
_MOST_FATES: Final = 128
_MOST_STAGES: Final = 400
_MOST_ENTRIES_HELD: Final = 460_000_000
_MOST_ENTRIES: Final = 1_300_000_000


class OutOfReachError(WartableError):
    code = "out_of_reach"


def within(count: int, limit: int, what: str, advice: str) -> None:
    if count > limit:
        raise OutOfReachError(
            f"the solver's limit is {limit:,} {what}, and this game has {count:,}: try fewer "
            f"{advice}, or estimate the chance with `wartable simulate icbm --bots expert`"
        )


def choices_a_wave(scenario: Scenario) -> int:
    """The states of a wave times the placements under it, which most of the work grows with."""
    columns = scenario.grid.columns
    return count_ways(columns, scenario.warheads) * count_ways(columns, scenario.markers)


def timetable_of(scenario: Scenario) -> Timetable:
    """A scenario's timetable, unless one wave is too much already."""
    alone = scenario.waves == 1
    states = count_ways(scenario.grid.columns, scenario.warheads)
    within(states, 3500 if alone else 1000, "states of a wave", "columns or warheads")
    limit = 1_600_000 if alone else 900_000
    within(choices_a_wave(scenario), limit, "ways to aim at the states of a wave", "markers")
    in_sky = min(scenario.waves, scenario.grid.rows // (RELEASE_ROW - 1))
    within(in_sky, _MOST_WAVES_IN_SKY, "waves in the sky at once", "rows or waves")
    standing = range(scenario.must_survive, scenario.cities + 1)
    fates = sum(comb(scenario.cities, count) for count in standing)
    within(fates, _MOST_FATES, "sets of cities that may be left standing", "cities")
    return Timetable(scenario)


def collect(legs: Iterable[tuple[Stage, Leg]], most: int = _MOST_STAGES) -> dict[Stage, Leg]:
    """The legs of an attack, unless they are too many."""
    found = {}
    for stage, leg in legs:
        found[stage] = leg
        if len(found) > most:
            within(len(found), most, "stages of an attack", "waves or cities")
    return found


def check_size(timetable: Timetable, legs: dict[Stage, Leg]) -> int:
    """How many entries the tables have in all, unless they would take too much memory or time."""
    held = max(
        (leg.entries for stage, leg in legs.items() if not timetable.lands_next(stage)), default=0
    )
    within(held, _MOST_ENTRIES_HELD, "positions of a turn", "rows, waves or warheads")
    entries = sum(leg.entries for leg in legs.values())
    within(entries, _MOST_ENTRIES, "positions in all", "rows, waves or warheads")
    return entries
