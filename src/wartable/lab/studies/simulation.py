"""`simulate`: one variant, many games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from wartable.engine import Game, Variant, WartableError
from wartable.engine.words import counted
from wartable.lab.running.batch import Batch
from wartable.lab.running.job import Job
from wartable.lab.running.replay_measures import games_to_follow
from wartable.lab.running.runner import Runner
from wartable.lab.statistics.intervals import Estimate
from wartable.lab.statistics.measures import choose_measures, is_costly
from wartable.lab.statistics.results import Results
from wartable.lab.studies.findings import describe, doubt, tables_of
from wartable.lab.studies.sample_size import SampleSize
from wartable.lab.studies.skill import SkillMatch, describe_skill, measure_skill
from wartable.lab.studies.study import Step, Study, TextTable
from wartable.lab.studies.wording import batch_flags, command_line, describe_players


@dataclass(frozen=True)
class Simulate:
    batch: Batch
    size: SampleSize
    details: bool = False
    chosen: tuple[str, ...] = ()
    """Measures that are wanted by name."""
    start_flags: tuple[str, ...] = ()
    """The flags that gave the position and its rules, if a command named a record."""

    @classmethod
    def of(
        cls, batch: Batch, size: SampleSize, details: bool = False, measures: Sequence[str] = ()
    ) -> "Simulate":
        chosen = choose_measures(measures, batch) if measures else ()
        return cls(batch, size, details or any(map(is_costly, chosen)), chosen)

    @property
    def batches(self) -> tuple[Batch, ...]:
        return (self.batch,)

    def answer(self, runner: Runner) -> Iterator["Simulation"]:
        job = Job(self.batches, self.details, games_to_follow(self.chosen))
        for results, goal in self.size.read(runner, job):
            study = Simulation(Step("Playing", results.games, goal), self, results)
            yield study
        if self.details:
            for matches, step in measure_skill(runner, self.batch, results):
                study = replace(study, step=step, skill=matches)
                yield study
        yield replace(study, step=None)


@dataclass(frozen=True, repr=False)
class Simulation(Study):
    """The answer of `simulate`. `study["draws"]` is a measure's estimate."""

    question: Simulate
    results: Results
    skill: tuple[SkillMatch, ...] = ()

    kind = "simulate"

    @property
    def readings(self) -> tuple[Results, ...]:
        return (self.results,)

    def __getitem__(self, name: str) -> Estimate:
        return self.results[name]

    @property
    def games(self) -> int:
        return self.results.games

    def game(self, number: int) -> Game:
        """Play one of the games again, to look at or to save. The first is number 0."""
        if not 0 <= number < self.games:
            raise WartableError(f"the games are numbered 0 to {self.games - 1}, not {number}")
        batch = self.question.batch
        return batch.play(number, batch.start(), batch.makers())[0]

    @property
    def title(self) -> str:
        return f"{self.results.variant.entry.title}: {self.results.variant.label}"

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
        short = self.question.size.shortfall(self.results.margin) if self.complete else []
        return describe(self.results) + describe_skill(self.skill) + [*doubt(self.results), *short]

    def tables(self) -> list[TextTable]:
        return tables_of(self.results, self.question.chosen)

    def facts(self) -> dict[str, Any]:
        skill = (
            {"skill": [match.to_json() for match in self.skill]} if self.question.details else {}
        )
        return self.results.to_json() | {"seed": self.question.batch.seed} | skill
