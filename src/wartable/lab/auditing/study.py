"""The audit as a study: the question, and its answer."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

from wartable.engine import Variant, WartableError
from wartable.engine.words import counted
from wartable.lab.auditing.findings import Finding, checklist, disagreements
from wartable.lab.auditing.fixes import Fixer
from wartable.lab.auditing.players import ladder
from wartable.lab.auditing.series import FULL, QUICK, Playing, Series
from wartable.lab.auditing.survey import KINDS, Survey
from wartable.lab.running.batch import Batch, Bots, Player, name_of, read_bots
from wartable.lab.running.runner import Runner
from wartable.lab.statistics.results import Results
from wartable.lab.studies.study import Step, Study, TextTable
from wartable.lab.studies.wording import command_line


@dataclass(frozen=True)
class Inspect:
    variant: Variant
    seed: int
    quick: bool = False
    bots: tuple[Player, ...] = ()
    """The first player and the stronger one; if none, the audit chooses."""
    details = False

    @classmethod
    def of(cls, variant: Variant, seed: int, quick: bool, bots: Bots | None = None) -> "Inspect":
        players = () if bots is None else read_bots(bots)
        if bots is not None and (len(players) != 2 or players[0] == players[1]):
            raise WartableError("an audit takes two bots, the stronger second, as in easy,medium")
        levels = players or ladder(variant.entry)
        if len(levels) < 2:
            raise WartableError(f"the AUDIT_BOTS of {variant.entry.title} must name two or more")
        batches = [Batch.of(variant, [bot], seed) for bot in levels]
        return cls(variant, batches[0].seed, quick, players)

    @property
    def batches(self) -> tuple[Batch, ...]:
        levels = self.bots or ladder(self.variant.entry)
        return tuple(Batch(self.variant, (bot,), self.seed) for bot in levels)

    def answer(self, runner: Runner) -> Iterator["Audit"]:
        series = Series(runner, QUICK if self.quick else FULL)
        surveys: list[Survey] = []
        findings: list[Finding] = []

        def so_far(step: Step | None) -> Audit:
            survey = copy(surveys[0]) if surveys else None
            if not survey:
                return Audit(step, self)
            survey.verdicts, survey.self_play = list(survey.verdicts), list(survey.self_play)
            waiting = [Finding(survey.setup, each) for each in survey.found[len(findings) :]]
            return Audit(step, self, survey, (*findings, *waiting), series.games)

        yield from map(so_far, self._work(series, surveys, findings))
        yield so_far(None)

    def _work(
        self, series: Series, surveys: list[Survey], findings: list[Finding]
    ) -> Playing[None]:
        """Adds to the two lists as it goes."""
        setup = yield from series.set_up(self.variant, self.seed, self.bots)
        surveys.append(survey := Survey(setup))
        yield from survey.run(series)
        fixer = Fixer(series, survey)
        for verdict in survey.found:
            earlier = dict.fromkeys(each.variant for each in findings if each.variant)
            findings.append(Finding(setup, verdict, (yield from fixer.search(verdict, earlier))))


@dataclass(frozen=True, repr=False)
class Audit(Study):
    """The answer of `audit`."""

    question: Inspect
    survey: Survey | None = None
    flaws: tuple[Finding, ...] = ()
    """The worst first."""
    games: int = 0

    kind = "audit"

    @property
    def readings(self) -> tuple[Results, ...]:
        """The first player's games of the rules as they stand, and of each fix."""
        fixes = [each.search.fix for each in self.flaws if each.search and each.search.fix]
        surveys = {each.setup: each for each in (self.survey, *fixes) if each and each.self_play}
        return tuple(
            Results.of(setup.batch(setup.bots[0]), survey.self_play[0])
            for setup, survey in surveys.items()
        )

    @property
    def title(self) -> str:
        variant = self.question.variant
        return f"{variant.entry.title}: audit of {variant.label}"

    @property
    def method(self) -> str:
        if not self.survey:
            return "The first games are being played."
        first, stronger = map(name_of, self.survey.setup.bots)
        return (
            f"{'A quick audit' if self.question.quick else 'An audit'} of "
            f"{counted(self.games, 'game')} by the {first} bot and the stronger {stronger} bot, "
            f"on seed {self.question.seed}. The findings hold for these bots."
        )

    @property
    def command(self) -> str:
        asked = self.question
        names = (bot if isinstance(bot, str) else name_of(bot) for bot in asked.bots)
        bots = ["--bots", ",".join(names)] * bool(asked.bots)
        flags = ["--quick"] * asked.quick
        return command_line("audit", asked.variant, flags, bots, ["--seed", str(asked.seed)])

    @property
    def findings(self) -> list[str]:
        return [each.text for each in self.flaws]

    @property
    def summary(self) -> list[str]:
        return [self.verdict, *(each.headline for each in self.flaws)]

    @property
    def verdict(self) -> str:
        """How it came out, in a sentence or two."""
        if not self.complete:
            return f"So far, the audit has found {counted(len(self.flaws), 'flaw')}."
        if self.flaws:
            return f"The audit found {counted(len(self.flaws), 'flaw')}."
        unsure = sum(row["status"] in ("unclear", "not judged") for row in self.checks)
        return "The audit found no flaw." + bool(unsure) * (
            f" For {unsure} of the {len(KINDS)} kinds, these games could not rule one out."
        )

    @property
    def disagreements(self) -> list[str]:
        return disagreements(self.survey) if self.survey else []

    @property
    def checks(self) -> list[dict[str, str]]:
        """A row for each kind of flaw, once all have been looked for."""
        looked = self.complete or any(each.search for each in self.flaws)
        return checklist(self.survey) if self.survey and looked else []

    def tables(self) -> list[TextTable]:
        rows = [[KINDS[row["kind"]], row["status"], row["text"]] for row in self.checks]
        return [TextTable(["Looked for", "Result", "Evidence"], rows, prose=True)] * bool(rows)

    def facts(self) -> dict[str, Any]:
        variant = self.question.variant
        return {
            "game": variant.entry.name,
            "preset": variant.preset,
            "options": dict(variant.options),
            "seed": self.question.seed,
            "quick": self.question.quick,
            "bots": list(map(name_of, self.survey.setup.bots)) if self.survey else [],
            "games": self.games,
            "disagreements": self.disagreements,
            "checks": self.checks,
        }

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"findings": [each.to_json() for each in self.flaws]}
