"""`tune`: the smallest change of options that meets a designer's targets.

The best of many tries is flattered by its luck. So the pick plays again on a fresh seed, beside
the unchanged game, and only those games are reported. If it fails there, the search goes on.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import prod
from typing import Any, NamedTuple

from wartable.engine import OptionError, Variant, WartableError
from wartable.engine.stream import MAX_SEED
from wartable.engine.words import counted, listed
from wartable.lab.running.batch import Batch, Bots, read_count
from wartable.lab.running.job import Job
from wartable.lab.running.replay_measures import BY_CHANCES, games_to_follow
from wartable.lab.running.runner import Runner
from wartable.lab.running.tally import Tally
from wartable.lab.statistics.formatting import lower, spell
from wartable.lab.statistics.measures import is_costly, measures_of
from wartable.lab.statistics.results import Results
from wartable.lab.statistics.targets import Check, Target, read_target
from wartable.lab.studies.comparison import Compare, Comparison
from wartable.lab.studies.ranges import Range, Vary, read_ranges, values_in, varied, vary_flags
from wartable.lab.studies.sample_size import SampleSize
from wartable.lab.studies.study import Step, Study, TextTable
from wartable.lab.studies.tuning_search import Point, Search
from wartable.lab.studies.wording import (
    batch_flags,
    changes,
    command_line,
    describe_players,
    name_changes,
)

USUAL_TRIES, MOST_TRIES = 60, 2000
_FIRST_LOOK = 40
_MOST_PICKS = 4
_TRIES_SHOWN = 8


class Trial(NamedTuple):
    results: Results
    checks: tuple[Check, ...]

    @property
    def misses(self) -> tuple[float, ...]:
        return tuple(check.miss for check in self.checks)


@dataclass(frozen=True)
class Tune:
    batch: Batch
    """The game as it stands."""
    ranges: tuple[Range, ...]
    targets: tuple[Target, ...]
    games: int
    tries: int
    details: bool = False

    @classmethod
    def of(
        cls,
        base: Variant,
        vary: Vary,
        targets: str | Sequence[str],
        bots: Bots,
        seed: int,
        games: int | None = None,
        tries: int | None = None,
        details: bool = False,
    ) -> "Tune":
        batch, ranges = Batch.of(base, bots, seed), read_ranges(base, vary)
        measures = measures_of(base, batch.seatings, details=True)
        texts = [targets] if isinstance(targets, str) else targets
        if not (wanted := tuple(read_target(text, measures) for text in texts)):
            raise WartableError('name a target, such as "draws under 5%"')
        tries = USUAL_TRIES if tries is None else read_count("tries", tries, MOST_TRIES)
        details = details or any(is_costly(target.name) for target in wanted)
        tune = cls(batch, ranges, wanted, SampleSize.of(games).games, tries, details)
        if tune.search().exhausted:
            raise WartableError("the rules, with these bots, allow no variant in these ranges")
        return tune

    @property
    def batches(self) -> tuple[Batch, ...]:
        """The game as it stands, and with each option at its last value: the most seats."""
        base = self.search().base
        ends = [
            (*base[:at], each.values[-1], *base[at + 1 :]) for at, each in enumerate(self.ranges)
        ]
        return self.batch, *map(self._batch_at, filter(self._allowed, ends))

    @property
    def _named(self) -> list[str]:
        return [target.name for target in self.targets]

    def search(self) -> Search:
        base = values_in(self.batch.variant, self.ranges)
        return Search(self.ranges, base, cache(self._allowed), self.tries)

    def _allowed(self, point: Point) -> bool:
        try:
            variant = varied(self.batch.variant, self.ranges, point)
        except OptionError:
            return False
        return self.batch.rotations in (1, variant.seats)

    def _batch_at(self, point: Point) -> Batch:
        return replace(self.batch, variant=varied(self.batch.variant, self.ranges, point))

    def check(self, results: Results) -> Trial:
        return Trial(results, tuple(target.check(results) for target in self.targets))

    def answer(self, runner: Runner) -> Iterator["Tuning"]:
        search, trials = self.search(), dict[Point, Trial]()
        most = min(self.tries, prod(len(each.values) for each in self.ranges))
        study, failed = Tuning(None, self), dict[Point, Comparison]()
        for attempt in range(1, _MOST_PICKS + 1):
            while point := search.propose():
                for results in self._race(runner, self._batch_at(point)):
                    done = len(trials) + results.games / self.games
                    yield replace(study, step=Step(f"Try {len(trials) + 1}", done, most))
                trials[point] = self.check(results)
                search.misses[point] = trials[point].misses
                study = Tuning(None, self, tuple(trials[at] for at in search.ranked()))
            if (pick := search.ranked()[0]) in failed:
                check = failed[pick]
                break
            promising = not any(search.misses[pick])
            for check in self._confirmation(pick, attempt).answer(runner):
                step = Step("Confirming on a fresh seed", check.totals.games, self.games)
                yield replace(study, step=step, confirmation=check if step.done else None)
            trial = self.check(check.readings[1])
            if not promising or not any(trial.misses):
                break
            failed[pick], trials[pick], search.misses[pick] = check, trial, trial.misses
            study = Tuning(None, self, tuple(trials[at] for at in search.ranked()))
        others = tuple(each.readings[1].variant for each in failed.values() if each is not check)
        yield replace(study, confirmation=check, failed=others, exhaustive=search.exhausted)

    def _race(self, runner: Runner, batch: Batch) -> Iterator[Results]:
        """Play in growing rounds, and stop once a target is clearly missed or all clearly met."""
        details = any(map(is_costly, self._named))
        job = Job((batch,), details, games_to_follow(self._named, usual=0))
        tally, stop = Tally(), min(self.games, _FIRST_LOOK * batch.rotations)
        while tally.games < self.games:
            for totals in runner.play(job, tally.games, stop):
                results = Results.of(batch, tally + totals.tallies[0], details)
                yield results
            checks = self.check(results).checks
            if any(c.miss and c.clear for c in checks) or all(c.clear for c in checks):
                return
            tally, stop = results.tally, min(self.games, 3 * stop)

    def _confirmation(self, pick: Point, attempt: int) -> Compare:
        seed = (self.batch.seed + attempt) % (MAX_SEED + 1)
        batches = tuple(replace(each, seed=seed) for each in (self.batch, self._batch_at(pick)))
        named = [name for name in self._named if name in BY_CHANCES]
        return Compare(
            batches, SampleSize(self.games), self.details, (*named, "turns") if named else ()
        )


@dataclass(frozen=True, repr=False)
class Tuning(Study):
    """The answer of `tune`."""

    question: Tune
    trials: tuple[Trial, ...] = ()
    """Every try, the best first."""
    confirmation: Comparison | None = None
    """The game as it stands and the pick, on a seed that the search never saw."""
    failed: tuple[Variant, ...] = ()
    """Earlier picks that did not hold up."""
    exhaustive: bool = False

    kind = "tune"

    @property
    def readings(self) -> tuple[Results, ...]:
        return self.confirmation.readings if self.confirmation else ()

    @property
    def pick(self) -> Variant | None:
        """The smallest change that meets the targets, or else the nearest miss."""
        return self.readings[1].variant if self.readings else None

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        return self.question.check(self.readings[1]).checks if self.readings else ()

    @property
    def confirmed(self) -> bool:
        """Whether the pick met every target on the fresh seed."""
        return self.complete and not any(check.miss for check in self.checks)

    def changes(self, variant: Variant) -> dict[str, Any]:
        return changes(self.question.batch.variant, variant)

    def name_of(self, variant: Variant) -> str:
        return name_changes(self.question.batch.variant, variant) or "no change"

    @property
    def title(self) -> str:
        base, names = self.question.batch.variant, [each.name for each in self.question.ranges]
        return f"{base.entry.title}: {base.label}, tuning {listed(names)}"

    @property
    def method(self) -> str:
        tried, games = counted(len(self.trials), "variant"), counted(self.question.games, "game")
        return f"{tried} tried, each with up to {games} {describe_players(self.question.batch)}"

    @property
    def command(self) -> str:
        asked = self.question
        targets = [word for target in asked.targets for word in ("--target", str(target))]
        tries = ["--tries", str(asked.tries)] * (asked.tries != USUAL_TRIES)
        flags = batch_flags(asked.batch, SampleSize(asked.games), asked.details)
        return command_line(
            "tune", asked.batch.variant, vary_flags(asked.ranges), targets, tries, flags
        )

    @property
    def findings(self) -> list[str]:
        if self.complete:
            return list(self._verdicts())
        best = [self.name_of(trial.results.variant) for trial in self.trials[:1]]
        return [f"The best try so far, which is not yet confirmed: {name}." for name in best]

    def _verdicts(self) -> Iterator[str]:
        assert self.pick and self.confirmation
        asked, pick = self.question, self.name_of(self.pick)
        wanted = listed([target.sentence for target in asked.targets])
        if not self.confirmed:
            among = "in these ranges" if self.exhaustive else "that was tried"
            yield f"No variant {among} is confirmed to give {wanted}. The nearest is “{pick}”."
        elif self.changes(self.pick):
            found = "in these ranges" if self.exhaustive else "found"
            yield f"Set {pick}. That is the smallest change {found} that gives {wanted}."
        else:
            yield f"Change nothing: the game as it stands gives {wanted}."
        seed = self.confirmation.question.batches[0].seed
        fresh = f"{counted(asked.games, 'fresh game')} (seed {seed})"
        words = {
            "met": "Met",
            "borderline": "Met, but within noise of the limit",
            "missed": "Missed",
        }
        for check, old in zip(self.checks, asked.check(self.readings[0]).checks, strict=True):
            before = f", against {_said(old)} as it stands" if self.changes(self.pick) else ""
            label = lower((check.measure or check.target).label)
            yield f"{words[check.verdict]}: {label} {_said(check)} in {fresh}{before}."
        if any(check.verdict == "borderline" for check in self.checks):
            yield "More games would show on which side of its limit a borderline figure lies."
        if self.failed:
            names = listed([f"“{self.name_of(variant)}”" for variant in self.failed])
            yield f"{names} looked good in the search, but failed on a fresh seed."
        if not self.exhaustive:
            better = "a smaller change" if self.confirmed else "one that works"
            yield f"The ranges hold variants that were not tried, so more tries may find {better}."

    def tries_table(self, most: int) -> TextTable:
        heads = ["The best tries", "Games", *(target.label for target in self.question.targets)]
        rows = [
            [self.name_of(results.variant), f"{results.games:,}", *map(_said, checks)]
            for results, checks in self.trials[:most]
        ]
        return TextTable(heads, rows)

    def tables(self) -> list[TextTable]:
        changed = self.confirmation and self.pick and self.changes(self.pick)
        fresh = self.confirmation.tables() if self.confirmation and changed else []
        return [self.tries_table(_TRIES_SHOWN), *fresh]

    def facts(self) -> dict[str, Any]:
        return {
            "seed": self.question.batch.seed,
            "vary": {each.name: list(each.values) for each in self.question.ranges},
            "pick": self.pick and self.changes(self.pick),
            "confirmed": self.confirmed,
            "exhaustive": self.exhaustive,
            "targets": [check.to_json() for check in self.checks],
            "confirmation": self.confirmation and self.confirmation.facts(),
            "tries": [
                {
                    "changes": self.changes(results.variant),
                    "games": results.games,
                    "targets": [check.to_json() for check in checks],
                }
                for results, checks in self.trials
            ],
        }


def _said(check: Check) -> str:
    return spell(check.measure, check.estimate) if check.measure else "none"
