"""Backward induction over the stages of an attack, for one layout of the cities."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from ..rules.game import RELEASE_ROW
from .tables.exhaustive import try_every_aim
from .tables.shortlist import Shortlist, contenders, favourites
from .tables.stages import Leg, Sequel, Stage, Timetable
from .tables.table import Axis, Source, Table, sketch, tabulate, tabulate_packed
from .tables.turn import best_chances
from .tables.wave import EMPTY, Floats, Numbers, pooled


@dataclass(frozen=True)
class Method:
    """How much care a study takes."""

    name: str
    sifting: float | None
    """How much a placement may gain and yet be dropped. None keeps one, with no upper bound."""
    packing: float = 0.0
    """How far a packed entry may be from the one that was computed."""
    rank: int = 0
    """If not 0, tables are only sketched, with this rank, and nothing is proved."""


EXACT: Final = Method("exact", sifting=1e-10, packing=1e-10)
CLOSE: Final = Method("close", sifting=2e-5, packing=5e-4)
POLICY: Final = Method("policy", sifting=None, packing=2e-4)
SKETCH: Final = Method("sketch", sifting=None, rank=6)

_MOST_STATES_SIFTED: Final = 200
"""Of a wave, when two are in the sky and there is a city to spare."""


class _Turn(NamedTuple):
    """A stage's chances before the aiming, and how far below or above them the truth may be."""

    best_chances: Source
    below: float
    above: float


class Study:
    """Works out the table of each stage: the chance to win after each outcome of its turn."""

    def __init__(self, timetable: Timetable, legs: dict[Stage, Leg], method: Method) -> None:
        self.timetable, self.legs, self.method = timetable, legs, method
        self._turns: dict[Stage, _Turn] = {}

    def tables(self, done: Callable[[float], None]) -> Iterator[tuple[Stage, Table]]:
        """Each stage's table, the last stage first. `done` is told the share that is done."""
        sequels = {
            stage: [sequel.stage for sequel in self.timetable.all_sequels(stage)]
            for stage in self.legs
        }
        users = Counter(sequel for each in sequels.values() for sequel in each)
        total, spent = sum(map(_effort, self.legs.values())), 0

        def report(size: int, share: float) -> None:
            done((spent + share * size) / total)

        for stage, leg in reversed(self.legs.items()):
            table = self._tabulate(stage, partial(report, _effort(leg)))
            spent += _effort(leg)
            table.below += max((self._turns[each].below for each in sequels[stage]), default=0.0)
            table.above += max((self._turns[each].above for each in sequels[stage]), default=0.0)
            for sequel in sequels[stage]:
                users[sequel] -= 1
                if not users[sequel]:
                    del self._turns[sequel]
            if users[stage]:
                self._turns[stage] = self._turn(stage, table)
            yield stage, table

    def _turn(self, stage: Stage, table: Table) -> _Turn:
        if not self._tries_every_aim(stage):
            shortlists = self._sift(stage, table)
            slack = sum(shortlist.slack for shortlist in shortlists)
            return _Turn(partial(best_chances, table, shortlists), table.below, table.above + slack)
        before = self.legs[stage].before
        chances = try_every_aim(table, self.timetable.sky, before)

        def look_up(states: Sequence[Numbers]) -> Floats:
            return chances[np.ix_(*map(np.searchsorted, before, states))]

        return _Turn(look_up, table.below, table.above)

    def _tries_every_aim(self, stage: Stage) -> bool:
        timetable = self.timetable
        return (
            self.method.sifting is not None
            and len(stage.rows) == 2
            and stage.cities.bit_count() > timetable.scenario.must_survive
            and len(timetable.wave.states) > _MOST_STATES_SIFTED
            and not (timetable.lands(stage) or timetable.may_come_early)
        )

    def axes(self, stage: Stage) -> list[Axis]:
        """The axes of a stage's table, as yet without a basis."""
        leg = self.legs[stage]
        return [
            Axis(after, stand_ins, pooled(stand_ins, volley.typical, len(stand_ins))[after])
            for after, stand_ins, volley in zip(
                leg.after, leg.stand_ins, self.timetable.volleys(stage), strict=True
            )
        ]

    def _tabulate(self, stage: Stage, done: Callable[[float], None]) -> Table:
        axes, method, timetable = self.axes(stage), self.method, self.timetable
        source = partial(self._after_dice, stage)
        if len(axes) == 1:
            axes[0].basis = source([axes[0].outcomes]).reshape(-1, 1)
            return Table(np.ones(1), axes)
        if method.rank:
            return sketch(source, axes, method.rank)
        if timetable.lands(stage):
            # Defeat, the last outcome, is worth nothing and needs no slice of the core.
            first = axes[0]
            living = Axis(first.outcomes[:-1], first.stand_ins, first.typical[:-1])
            core = tabulate(source, [living, *axes[1:]], done).core
            first.basis = np.eye(len(first), len(living), dtype=core.dtype)
            return Table(core, axes)
        if timetable.lands_next(stage) and not self._tries_every_aim(stage):
            # A wave that is about to land can do so little that its axis packs well.
            return tabulate_packed(source, axes, done, method.packing)
        return tabulate(source, axes, done)

    def _sift(self, stage: Stage, table: Table) -> list[Shortlist]:
        timetable, tolerance = self.timetable, self.method.sifting
        distances, shortlists = timetable.wave.distances(stage.cities), []
        for index, volley in enumerate(timetable.volleys(stage)):
            row, states = stage.rows[index], self.legs[stage].before[index]
            if tolerance is None or len(stage.rows) == 1:
                shortlists.append(favourites(table, index, volley, states))
            else:
                targets = (distances < timetable.last_row - row) | (row + 1 < RELEASE_ROW)
                shortlists.append(contenders(table, index, volley, states, targets, tolerance))
        return shortlists

    def _after_dice(self, stage: Stage, outcomes: Sequence[Numbers]) -> Floats:
        if not self.timetable.lands(stage):
            return self._after_impact(stage, stage.cities, outcomes)
        fates = self.timetable.fates(stage)
        chances = np.zeros([len(some) for some in outcomes])
        for place, fate in enumerate(outcomes[0]):
            if fate < len(fates):
                chances[place] = self._after_impact(stage, fates[fate], outcomes[1:])
        return chances

    def _after_impact(self, stage: Stage, cities: int, states: Sequence[Numbers]) -> Floats:
        usual, *early = self.timetable.sequels(stage, cities)
        chances = self._before_aiming(usual, states)
        if early:
            chances[..., states[-1] == EMPTY] = self._before_aiming(early[0], states)[..., None]
        return chances

    def _before_aiming(self, sequel: Sequel, states: Sequence[Numbers]) -> Floats:
        stage, kept = sequel
        if not stage.rows:
            return np.ones(())
        timetable = self.timetable
        states = [*states[:kept], timetable.wave.arrivals]
        threats = [
            timetable.threats(stage.cities, row)[some]
            for row, some in zip(stage.rows, states, strict=False)
        ]
        chances = self._turns[stage].best_chances(threats)
        return chances if kept == len(stage.rows) else np.asarray(chances.mean(axis=-1))


def _effort(leg: Leg) -> int:
    """Roughly the work of a stage: its entries, and the sifting of each wave's placements."""
    return leg.entries + 5 * len(leg.after) * sum(len(outcomes) ** 2 for outcomes in leg.after)
