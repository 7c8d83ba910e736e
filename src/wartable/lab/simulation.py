"""`simulate`: one variant, many games."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from wartable.bots import LEVELS
from wartable.engine import Game, WartableError
from wartable.lab.batch import Batch
from wartable.lab.bench import Bench
from wartable.lab.findings import describe, tables_of
from wartable.lab.intervals import Estimate
from wartable.lab.job import Job
from wartable.lab.reading import Reading
from wartable.lab.size import Size
from wartable.lab.skill import Rung, climb, describe_skill
from wartable.lab.study import Step, Study, Table
from wartable.lab.tally import Totals
from wartable.lab.wording import command_line, counted, listed


@dataclass(frozen=True)
class Simulate:
    batch: Batch
    size: Size
    details: bool = False
    start_file: str = "position.toml"
    """What the command calls the record that the games start from, if they do."""

    @property
    def batches(self) -> tuple[Batch, ...]:
        return (self.batch,)

    def answer(self, bench: Bench) -> Iterator["Simulation"]:
        for totals, goal in self.size.play(bench, Job(self.batches, self.details), self._margin):
            study = Simulation(Step("Playing", totals.games, goal), self, self._read(totals))
            yield study
        if self.details:
            for rungs, step in climb(bench, self.batch, totals.games):
                study = replace(study, step=step, skill=rungs)
                yield study
        yield replace(study, step=None)

    def _read(self, totals: Totals) -> Reading:
        return Reading.of(self.batch, totals.tallies[0], self.details)

    def _margin(self, totals: Totals) -> float:
        reading = self._read(totals)
        return max(reading[name].margin for name in reading.main_rates)


@dataclass(frozen=True, repr=False)
class Simulation(Study):
    """The answer of `simulate`. `study["draws"]` is a measure's estimate."""

    question: Simulate
    reading: Reading
    skill: tuple[Rung, ...] = ()

    def __getitem__(self, name: str) -> Estimate:
        return self.reading[name]

    @property
    def games(self) -> int:
        return self.reading.games

    def game(self, number: int) -> Game:
        """Play one of the games again, to look at or to save. The first is number 0."""
        if not 0 <= number < self.games:
            raise WartableError(f"the games are numbered 0 to {self.games - 1}, not {number}")
        batch = self.question.batch
        return batch.play(number, batch.start(), batch.makers())[0]

    @property
    def title(self) -> str:
        return f"{self.reading.variant.entry.title}: {self.reading.variant.label}"

    @property
    def method(self) -> str:
        batch = self.question.batch
        return f"{counted(self.games, 'game')} {describe_players(batch)}"

    @property
    def command(self) -> str:
        asked = self.question
        flags = batch_flags(asked.batch, asked.size, asked.details)
        start = ["--from", asked.start_file] if asked.batch.opening else []
        return command_line("simulate", asked.batch.variant, start, flags)

    @property
    def findings(self) -> list[str]:
        return describe(self.reading) + describe_skill(self.skill)

    def tables(self) -> list[Table]:
        return tables_of(self.reading)

    def facts(self) -> dict[str, Any]:
        skill = {"skill": [rung.to_json() for rung in self.skill]} if self.question.details else {}
        return self.reading.to_json() | {"seed": self.question.batch.seed} | skill


def batch_flags(batch: Batch, size: Size, details: bool) -> list[str]:
    given = zip(batch.bots, batch.names, strict=True)
    bots = ",".join(bot if isinstance(bot, str) else name for bot, name in given)
    return ["--bots", bots, *size.flags, "--seed", str(batch.seed), *["--details"] * details]


def describe_players(batch: Batch) -> str:
    """The end of a sentence that opens with a number of games."""
    names = list(dict.fromkeys(batch.names))
    if len(names) > 1:
        who = f"between the bots {listed(batch.names)}, with seats rotated"
    elif batch.variant.seats == 1:
        who = f"by the {names[0]} bot"
    else:
        who = f"between {names[0]} bots"
    start = f", from the position after move {len(batch.opening)}" if batch.opening else ""
    careless = ", which play nothing like people" if names == [LEVELS[0]] else ""
    return f"{who}{start}, on seed {batch.seed}. The findings hold for these bots{careless}."
