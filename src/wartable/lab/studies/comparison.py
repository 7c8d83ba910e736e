"""`compare`: variants side by side, each game of one paired with the same seed in the others."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any

from wartable.engine import Game, Variant, WartableError, read_record
from wartable.engine.errors import quote
from wartable.engine.words import counted, listed
from wartable.lab.running.batch import Batch, Bots
from wartable.lab.running.job import Job
from wartable.lab.running.replay_measures import games_to_follow
from wartable.lab.running.runner import Runner
from wartable.lab.running.tally import Totals
from wartable.lab.statistics.formatting import figures, lower, spell
from wartable.lab.statistics.intervals import Estimate, chance_of_noise
from wartable.lab.statistics.measures import Measure, choose_measures, is_costly, is_share
from wartable.lab.statistics.results import Results
from wartable.lab.studies.findings import doubt, headline_measures, unlike_seats
from wartable.lab.studies.sample_size import SampleSize
from wartable.lab.studies.study import Step, Study, TextTable
from wartable.lab.studies.wording import (
    batch_flags,
    command_line,
    describe_players,
    name_changes,
    settings,
)

Contender = str | PathLike[str] | Mapping[str, object] | Variant | Game
MOST_VARIANTS = 12
_FALSE_ALARMS = 0.05
_FILE_NAME = re.compile(r"^[^=]*[/\\]|^[^=]*\.[^=]*$|\.toml\s*$", re.IGNORECASE)
"""A name with a folder or a suffix, but not an entry such as reach.fighter=7."""
_BETWEEN_SETTINGS = re.compile(r",(?!\s*-?\d+\s*(?:[,\]]|$))")
"""A comma, unless it goes on with a list of numbers."""


def read_contenders(
    given: Sequence[Contender], base: Variant, shared: Mapping[str, object]
) -> list[Variant]:
    """Variants from "hard", "hit=5", "hard,waves=2" or files. One alone is set against `base`.

    Options alone change `base`. A preset or a file stands for itself, with `shared` laid over it.
    """
    variants = [_read_contender(each, base, shared) for each in given]
    return [base, *variants] if len(variants) == 1 else variants


def _read_contender(given: Contender, base: Variant, shared: Mapping[str, object]) -> Variant:
    if isinstance(given, Mapping):
        return base.changed(given)
    if isinstance(given, Variant | Game):
        variant = given if isinstance(given, Variant) else given.variant
    elif isinstance(given, PathLike) or _FILE_NAME.search(given):
        variant = read_record(given).variant
    else:
        parts = _BETWEEN_SETTINGS.split(given)
        words = [word.strip().partition("=") for word in parts if word.strip()]
        presets = [name for name, equals, _ in words if not equals]
        changes = {name: value.strip("\"' ") for name, equals, value in words if equals}
        if len(presets) > 1 or not words:
            example = 'a preset, options, or both, as in "standard,hit=5"'
            raise WartableError(f"{quote(given)} is not a variant: name {example}")
        if presets:
            return Variant.of(base.entry, presets[0], {**shared, **changes})
        return base.changed(changes)
    if variant.entry is not base.entry:
        raise WartableError(f"{given} is a variant of {variant.entry.name}, not {base.entry.name}")
    return variant.changed(shared)


@dataclass(frozen=True)
class Compare:
    batches: tuple[Batch, ...]
    size: SampleSize
    details: bool = False
    chosen: tuple[str, ...] = ()
    """The measures to judge by; if none, the headline measures."""

    @classmethod
    def of(
        cls,
        variants: Sequence[Variant],
        bots: Bots,
        seed: int,
        size: SampleSize,
        details: bool = False,
        measures: Sequence[str] = (),
    ) -> "Compare":
        if not 2 <= len(variants) <= MOST_VARIANTS:
            raise WartableError(f"compare from 2 to {MOST_VARIANTS} variants, not {len(variants)}")
        batches = tuple(Batch.of(variant, bots, seed) for variant in variants)
        chosen = choose_measures(measures, batches[0])
        return cls(batches, size, details or any(map(is_costly, chosen)), chosen)

    def answer(self, runner: Runner) -> Iterator["Comparison"]:
        job = Job(self.batches, self.details, games_to_follow(self.chosen))
        for totals, goal in self.size.play(runner, job, self._margin):
            yield Comparison(Step("Playing", totals.games, goal), self, totals)
        yield Comparison(None, self, totals)

    def _margin(self, totals: Totals) -> float:
        return Comparison(None, self, totals).margin


@dataclass(frozen=True)
class Difference:
    """A measure in one variant less the same in the first."""

    measure: Measure
    before: Estimate
    after: Estimate
    gap: Estimate
    noise: bool = True
    """Whether chance could explain it, allowing for all else that was compared."""

    @property
    def ends(self) -> list[str]:
        """The value before and after, spelt alike."""
        like = max(self.before, self.after, key=lambda end: end.margin)
        return [figures(self.measure, end, like=like)[0] for end in (self.before, self.after)]

    @property
    def verdict(self) -> str:
        if not self.noise:
            return "real"
        if self.gap.is_constant:
            return "same"
        return "noise" if self.gap.low <= 0 <= self.gap.high else "may be noise"

    def to_json(self) -> dict[str, Any]:
        return self.gap.to_json() | {"noise": self.noise}


@dataclass(frozen=True, repr=False)
class Comparison(Study):
    """The answer of `compare`."""

    question: Compare
    totals: Totals

    kind = "compare"

    @cached_property
    def readings(self) -> tuple[Results, ...]:
        both = zip(self.question.batches, self.totals.tallies, strict=True)
        return tuple(Results.of(batch, tally, self.question.details) for batch, tally in both)

    def gaps(self, at: int, names: Sequence[str]) -> list[Difference]:
        """Those of the measures that have a value in the first variant and in variant `at`."""
        base, other = self.readings[0], self.readings[at]
        tallies, pairs = (base.tally, other.tally), self.totals.pairs[at]
        return [
            Difference(other.measures[name], base[name], other[name], gap)
            for name in names
            if name in base.estimates and name in other.estimates
            if base.variant.seats == other.variant.seats or not is_share(name)
            if (gap := other.measures[name].gap_from(base.measures[name], tallies, pairs))
        ]

    @property
    def margin(self) -> float:
        """The widest margin of a difference in who wins."""
        rates, others = self.readings[0].main_rates, range(1, len(self.readings))
        return max((each.gap.margin for at in others for each in self.gaps(at, rates)), default=0)

    def judged(self, names: Sequence[str]) -> list[dict[str, Difference]]:
        """By Holm's method: one comparison in twenty of like variants calls anything real."""
        found = [self.gaps(at, names) for at in range(1, len(self.readings))]
        odds = sorted(chance_of_noise(each.gap) for gaps in found for each in gaps)
        bar = next((p for at, p in enumerate(odds) if p * (len(odds) - at) > _FALSE_ALARMS), 1.0)
        return [
            {d.measure.name: replace(d, noise=chance_of_noise(d.gap) >= bar) for d in gaps}
            for gaps in found
        ]

    @cached_property
    def differences(self) -> list[dict[str, Difference]]:
        """For each variant after the first, how each measure differs from the first's."""
        return self.judged(self.question.chosen or headline_measures(self.readings))

    @cached_property
    def names(self) -> list[str]:
        """Each variant's label; for one of the first's preset, only what it changes."""
        first = self.readings[0].variant
        names = [
            (each.variant.preset == first.preset and name_changes(first, each.variant))
            or each.variant.label
            for each in self.readings
        ]
        # Two drawn boards have the same name.
        variants = dict(zip(names, (each.variant for each in self.readings), strict=True))
        return [
            name if variants[name] == each.variant else f"{name} ({number})"
            for number, (name, each) in enumerate(zip(names, self.readings, strict=True), 1)
        ]

    @property
    def title(self) -> str:
        first, *others = self.names
        rivals = others[0] if len(others) == 1 else f"{len(others)} other variants"
        return f"{self.readings[0].variant.entry.title}: {first} against {rivals}"

    @property
    def method(self) -> str:
        games = counted(self.totals.games, "paired game")
        return f"{games} of each variant {describe_players(self.question.batches[0])}"

    @property
    def command(self) -> str:
        asked, first = self.question, self.question.batches[0]
        variants = [
            ",".join([batch.variant.preset, *settings(batch.variant.changes.items())])
            for batch in asked.batches
        ]
        flags = batch_flags(first, asked.size, asked.details, asked.chosen)
        return command_line("compare", Variant.of(first.variant.entry), variants, flags)

    @property
    def findings(self) -> list[str]:
        if not self.totals.games:
            return []
        verdicts = [line for at in range(1, len(self.readings)) for line in self._verdicts(at)]
        short = self.question.size.shortfall(self.margin) if self.complete else []
        return [
            *verdicts,
            *unlike_seats(self.readings, self.names),
            *doubt(self.readings[0]),
            *short,
        ]

    def _verdicts(self, at: int) -> Iterator[str]:
        """The first measure's verdict, whichever it is; then what else is real, and what is not."""
        base, other = self.names[0], self.names[at]
        pairs, differences = self.totals.pairs[at], list(self.differences[at - 1].values())
        if not pairs.squares and all(old == new for old, new in pairs.outcomes):
            yield (
                f"“{other}” made no difference, not even noise: "
                f"each game came out just as it did in “{base}”."
            )
            return
        if not differences:
            yield f"“{other}” and “{base}” have no measure in common to compare."
            return
        real = [each for each in differences if not each.noise]
        for each in differences[:1] + [each for each in differences[1:] if not each.noise]:
            (old, new), what = each.ends, lower(each.measure.label)
            gap = spell(each.measure, each.gap, signed=True)
            if not each.noise:
                verb = "raises" if each.gap.value > 0 else "lowers"
                yield f"“{other}” {verb} {what} from {old} to {new}, a real change of {gap}."
            elif each.gap.is_constant:
                yield f"In “{other}” and in “{base}”, {what} is {new} in every game."
            else:
                scope = f"In {what}, the" if real else "Every"
                yield (
                    f"{scope} difference between “{other}” and “{base}” may well be noise: "
                    f"{'' if real else f'{what} is '}{new} against {old}, a gap of {gap}."
                )
        if real and (
            noise := [
                lower(d.measure.label) for d in differences[1:] if d.verdict.endswith("noise")
            ]
        ):
            yield f"What “{other}” does to {listed(noise)} cannot be told from noise."

    def tables(self) -> list[TextTable]:
        return [
            TextTable(
                ["", self.names[0], name, "Difference", "95% interval", "Verdict"],
                [
                    [
                        each.measure.label,
                        *each.ends,
                        *figures(each.measure, each.gap, signed=True),
                        each.verdict,
                    ]
                    for each in differences.values()
                ],
            )
            for name, differences in zip(self.names[1:], self.differences, strict=True)
        ]

    def facts(self) -> dict[str, Any]:
        return {
            "seed": self.question.batches[0].seed,
            "games": self.totals.games,
            "variants": [results.to_json() for results in self.readings],
            "differences": [
                {name: each.to_json() for name, each in differences.items()}
                for differences in self.differences
            ],
        }
