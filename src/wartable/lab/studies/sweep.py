"""`sweep`: every value of one option, or every pair of values of two, on the same seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from math import prod
from typing import Any

from wartable.engine import OptionError, Variant, WartableError
from wartable.engine.options import spell_value
from wartable.engine.words import counted, listed
from wartable.lab.running.batch import Batch, Bots
from wartable.lab.running.job import Job
from wartable.lab.running.replay_measures import games_to_follow
from wartable.lab.running.runner import Runner
from wartable.lab.statistics.formatting import figures, lower, spell
from wartable.lab.statistics.intervals import Estimate, clearly_apart
from wartable.lab.statistics.measures import Measure, choose_measures, is_costly, is_share
from wartable.lab.statistics.results import Results
from wartable.lab.studies.findings import doubt, headline_measures, say, unlike_seats
from wartable.lab.studies.ranges import (
    Range,
    ScalarValue,
    Vary,
    read_ranges,
    values_in,
    varied,
    vary_flags,
)
from wartable.lab.studies.sample_size import SampleSize
from wartable.lab.studies.study import Step, Study, TextTable
from wartable.lab.studies.wording import batch_flags, command_line, describe_players, settings

Cell = tuple[ScalarValue, ...]
MOST_CELLS = 400


@dataclass(frozen=True)
class SweepOver:
    base: Variant
    ranges: tuple[Range, ...]
    batches: tuple[Batch, ...]
    size: SampleSize
    details: bool = False
    chosen: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """Why each combination that the rules do not allow was refused."""

    @classmethod
    def of(
        cls,
        base: Variant,
        vary: Vary,
        bots: Bots,
        seed: int,
        size: SampleSize,
        details: bool = False,
        measures: Sequence[str] = (),
    ) -> "SweepOver":
        ranges = read_ranges(base, vary)
        if len(ranges) > 2:
            raise WartableError("sweep varies one or two options; tune searches among more")
        if (cells := prod(len(each.values) for each in ranges)) > MOST_CELLS:
            advice = "name fewer values, or a step, as in 10..90:20"
            raise WartableError(
                f"that is {cells:,} variants, and {MOST_CELLS} is the limit: {advice}"
            )
        batches, left_out = [], []
        for cell in product(*(each.values for each in ranges)):
            try:
                batches.append(Batch.of(varied(base, ranges, cell), bots, seed))
            except OptionError as error:
                left_out.append(str(error))
        if not batches:
            raise WartableError(f"the rules allow none of these variants: {left_out[0]}")
        chosen = choose_measures(measures, batches[-1])
        details = details or any(map(is_costly, chosen))
        return cls(base, ranges, tuple(batches), size, details, chosen, tuple(left_out))

    def answer(self, runner: Runner) -> Iterator["Sweep"]:
        # One variant at a time, since a bot may have to solve each before it can play.
        done: tuple[Results, ...] = ()
        for at, batch in enumerate(self.batches):
            job = Job((batch,), self.details, games_to_follow(self.chosen, usual=0))
            for results, goal in self.size.read(runner, job):
                doing = f"Variant {at + 1} of {len(self.batches)}"
                step = Step(doing, at + results.games / goal, len(self.batches))
                yield Sweep(step, self, (*done, results) if results.games else done)
            done += (results,)
        yield Sweep(None, self, done)


@dataclass(frozen=True, repr=False)
class Sweep(Study):
    """The answer of `sweep`. `study[4]` or `study[4, True]` gives the results at those values."""

    question: SweepOver
    played: tuple[Results, ...]

    kind = "sweep"

    @property
    def readings(self) -> tuple[Results, ...]:
        return self.played

    @cached_property
    def cells(self) -> dict[Cell, Results]:
        return {values_in(each.variant, self.question.ranges): each for each in self.played}

    def __getitem__(self, values: ScalarValue | Cell) -> Results:
        return self.cells[values if isinstance(values, tuple) else (values,)]

    @cached_property
    def measures(self) -> list[Measure]:
        """Those that the summary and the report show."""
        known = {name: r.measures[name] for r in self.played for name in r.estimates}
        names = self.question.chosen or headline_measures(self.played)
        return [known[name] for name in names if name in known]

    @property
    def title(self) -> str:
        base, names = self.question.base, listed([each.name for each in self.question.ranges])
        return f"{base.entry.title}: {base.label}, varying {names}"

    @property
    def method(self) -> str:
        sizes = sorted({results.games for results in self.played}) or [0]
        games = f"{sizes[0]:,} to " * (len(sizes) > 1) + counted(sizes[-1], "game")
        variants = counted(len(self.played), "variant")
        return f"{variants}, each with {games} {describe_players(self.question.batches[0])}"

    @property
    def command(self) -> str:
        asked = self.question
        flags = batch_flags(asked.batches[0], asked.size, asked.details, asked.chosen)
        return command_line("sweep", asked.base, vary_flags(asked.ranges), flags)

    @property
    def findings(self) -> list[str]:
        if not self.played:
            return []
        found = list(self._compared() if len(self.played) > 1 else self._alone())
        found += unlike_seats(self.played, list(map(self.name_of, self.cells)))
        if waiting := len(self.question.batches) - len(self.played):
            found.append(f"Not yet played: {counted(waiting, 'variant')}.")
        if left_out := self.question.left_out:
            variants = counted(len(left_out), "variant")
            found.append(f"Left out: {variants} that the rules do not allow ({left_out[0]}).")
        margin = max(results.margin for results in self.played)
        short = self.question.size.shortfall(margin) if self.complete else []
        return [*found, *doubt(min(self.played, key=lambda each: each.games)), *short]

    def _alone(self) -> Iterator[str]:
        ((cell, results),) = self.cells.items()
        yield f"Only {self.name_of(cell)} was played, so there is nothing to compare it with."
        yield from (f"{each.label}: {say(results, each.name)}." for each in self.measures)

    def _compared(self) -> Iterator[str]:
        flat, fixed, lone = [], [], []
        for measure in self.measures:
            values = self.values_of(measure.name).values()
            if not self._pairs(measure.name):
                lone.append(lower(measure.label))
            elif trend := self._trend(measure):
                yield trend
            elif all(each.is_constant for each in values):
                fixed.append(f"{measure.label}: {spell(measure, next(iter(values)))}.")
            else:
                flat.append(lower(measure.label))
        if flat:
            yield f"These variants differ by no more than noise in {listed(flat)}."
        yield from fixed
        if lone:
            yield f"No two of these variants can be compared in {listed(lone)}."

    def _pairs(self, name: str) -> list[tuple[Cell, Cell]]:
        """The variants that can be compared in a measure. One game shows no spread."""
        cells = [cell for cell, each in self.values_of(name).items() if each.games > 1]
        seats = {cell: is_share(name) and self.cells[cell].variant.seats for cell in cells}
        return [(a, b) for a, b in combinations(cells, 2) if seats[a] == seats[b]]

    def _trend(self, measure: Measure) -> str:
        """The widest gap in a measure that is no noise, if there is one, and which way it runs."""
        name = measure.name
        values, pairs = self.values_of(name), self._pairs(name)
        apart = [(a, b) for a, b in pairs if clearly_apart(values[a], values[b], len(pairs))]
        if not apart:
            return ""
        widest = max(apart, key=lambda pair: abs(values[pair[0]].value - values[pair[1]].value))
        low, high = sorted(widest, key=lambda cell: values[cell].value)
        trends = []
        for axis, each in enumerate(self.question.ranges):
            rises = {
                values[b].value > values[a].value
                for a, b in apart
                if a[:axis] + a[axis + 1 :] == b[:axis] + b[axis + 1 :]
            }
            if rises and not each.ordered:
                trends.append(f"changes with {each.name}")
            elif rises:
                ways = [way for up, way in ((True, "rises"), (False, "falls")) if up in rises]
                trends.append(f"{'both ' * (len(ways) > 1)}{listed(ways)} with {each.name}")
        ends = [f"{say(self.cells[cell], name)} at {self.name_of(cell)}" for cell in (low, high)]
        trend = f" It {', and '.join(trends)}." if trends else ""
        return f"{measure.label}: from {ends[0]} to {ends[1]}.{trend}"

    def values_of(self, name: str) -> dict[Cell, Estimate]:
        """A measure in each variant where it has a value."""
        return {cell: each[name] for cell, each in self.cells.items() if name in each.estimates}

    def name_of(self, cell: Cell) -> str:
        names = (each.name for each in self.question.ranges)
        return ", ".join(settings(zip(names, cell, strict=True)))

    def tables(self) -> list[TextTable]:
        down, *across = self.question.ranges
        if across:
            return [self._grid(measure, down, across[0]) for measure in self.measures]
        return [
            TextTable(
                [down.name, *(measure.label for measure in some)],
                [
                    [spell_value(cell[0]), *(say(results, measure.name) for measure in some)]
                    for cell, results in self.cells.items()
                ],
            )
            for at in range(0, len(self.measures), 3)
            if (some := self.measures[at : at + 3])
        ]

    def _grid(self, measure: Measure, down: Range, across: Range) -> TextTable:
        values = self.values_of(measure.name)
        like = max(values.values(), key=lambda each: each.margin)

        def entry(cell: Cell) -> str:
            return (
                "{} ({})".format(*figures(measure, values[cell], like=like))
                if cell in values
                else ""
            )

        return TextTable(
            [measure.label, *settings((across.name, value) for value in across.values)],
            [
                [*settings([(down.name, row)]), *(entry((row, value)) for value in across.values)]
                for row in down.values
            ],
        )

    def facts(self) -> dict[str, Any]:
        return {
            "seed": self.question.batches[0].seed,
            "vary": {each.name: list(each.values) for each in self.question.ranges},
            "variants": [results.to_json() for results in self.played],
        }
