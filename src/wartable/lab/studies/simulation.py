"""`simulate`: one variant, many games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from wartable.engine import Game, Variant, WartableError
from wartable.engine.words import counted
from wartable.lab.running.batch import Batch
from wartable.lab.running.job import Job
from wartable.lab.running.runner import Bench
from wartable.lab.running.sample_size import Size
from wartable.lab.statistics.intervals import Estimate
from wartable.lab.statistics.measures import choose_measures, is_costly
from wartable.lab.statistics.replay_measures import games_to_follow
from wartable.lab.statistics.results import Reading
from wartable.lab.studies.findings import describe, doubt, tables_of
from wartable.lab.studies.skill import Rung, climb, describe_skill
from wartable.lab.studies.study import Step, Study, Table
from wartable.lab.wording import batch_flags, command_line, describe_players


@dataclass(frozen=True)
class Simulate:
    batch: Batch
    size: Size
    details: bool = False
    chosen: tuple[str, ...] = ()
    """Measures that are wanted by name."""
    start_flags: tuple[str, ...] = ()
    """The flags that gave the position and its rules, if a command named a record."""

    @classmethod
    def of(
        cls, batch: Batch, size: Size, details: bool = False, measures: Sequence[str] = ()
    ) -> "Simulate":
        chosen = choose_measures(measures, batch) if measures else ()
        return cls(batch, size, details or any(map(is_costly, chosen)), chosen)

    @property
    def batches(self) -> tuple[Batch, ...]:
        return (self.batch,)

    def answer(self, bench: Bench) -> Iterator["Simulation"]:
        job = Job(self.batches, self.details, games_to_follow(self.chosen))
        for reading, goal in self.size.read(bench, job):
            study = Simulation(Step("Playing", reading.games, goal), self, reading)
            yield study
        if self.details:
            for rungs, step in climb(bench, self.batch, reading):
                study = replace(study, step=step, skill=rungs)
                yield study
        yield replace(study, step=None)


@dataclass(frozen=True, repr=False)
class Simulation(Study):
    """The answer of `simulate`. `study["draws"]` is a measure's estimate."""

    question: Simulate
    reading: Reading
    skill: tuple[Rung, ...] = ()

    kind = "simulate"

    @property
    def readings(self) -> tuple[Reading, ...]:
        return (self.reading,)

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
        flags = batch_flags(asked.batch, asked.size, asked.details, asked.chosen)
        variant = asked.batch.variant
        if asked.start_flags:
            return command_line("simulate", Variant.of(variant.entry), asked.start_flags, flags)
        start = ["--from", "position.toml"] if asked.batch.opening else []
        return command_line("simulate", variant, start, flags)

    @property
    def findings(self) -> list[str]:
        short = self.question.size.shortfall(self.reading.margin) if self.complete else []
        return describe(self.reading) + describe_skill(self.skill) + [*doubt(self.reading), *short]

    def tables(self) -> list[Table]:
        return tables_of(self.reading, self.question.chosen)

    def facts(self) -> dict[str, Any]:
        skill = {"skill": [rung.to_json() for rung in self.skill]} if self.question.details else {}
        return self.reading.to_json() | {"seed": self.question.batch.seed} | skill
