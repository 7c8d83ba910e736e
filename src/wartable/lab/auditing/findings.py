"""A flaw, its evidence and its fix, in a designer's words."""

from dataclasses import dataclass
from typing import Any

from wartable.engine import Game, Record, Variant
from wartable.engine.options import Value
from wartable.engine.words import counted, listed
from wartable.lab.auditing.evidence import Verdict
from wartable.lab.auditing.fixes import Search
from wartable.lab.auditing.series import Setup
from wartable.lab.auditing.survey import KINDS, Survey
from wartable.lab.running.batch import name_of
from wartable.lab.running.tally import Sample
from wartable.lab.statistics.formatting import lower
from wartable.lab.statistics.intervals import Z
from wartable.lab.studies.wording import changes, name_changes


@dataclass(frozen=True, repr=False)
class Finding:
    setup: Setup
    verdict: Verdict
    search: Search | None = None
    """None until the search for a fix has ended."""
    game_file: str | None = None
    fix_file: str | None = None
    """Where the command has saved `record` and `fix_record`."""

    @property
    def kind(self) -> str:
        return self.verdict.flaw.kind

    @property
    def title(self) -> str:
        return self.verdict.flaw.title(self.setup)

    @property
    def text(self) -> str:
        return f"{self.title}. {self.evidence} {self.second_opinion} {self.remedy}".strip()

    @property
    def headline(self) -> str:
        shown = self.verdict.evidence
        figure = f"{self.title}. {shown.measure.label}: {shown.said}."
        if not self.variant:
            return figure + " No option helps." * bool(self.search)
        label = "Partial fix" if self.search and self.search.partial else "Fix"
        return f"{figure} {label}: set {name_changes(self.setup.variant, self.variant)}."

    @property
    def evidence(self) -> str:
        return _describe(self.setup, self.verdict)

    @property
    def second_opinion(self) -> str:
        first, stronger = self.verdict.first, self.verdict.stronger
        weak, strong = map(name_of, self.setup.bots)
        if not self.verdict.by_first:
            verb = "disagrees" if first and first.doubt < 0 else "is less clear"
            figure = f": for it the figure is {first.said}" if first else ""
            return f"The weaker {weak} bot {verb}{figure}, so this shows as players get better."
        if not stronger:
            return f"No game of the stronger {strong} bot bears on it."
        figure = f"{stronger.said}, in {counted(stronger.estimate.games, 'game')}"
        if stronger.doubt > Z:
            return f"The stronger {strong} bot agrees: {figure}."
        leaning = "leans the same way" if stronger.doubt > 0 else "leans the other way"
        return f"The stronger {strong} bot {leaning}, in too few games to be sure: {figure}."

    @property
    def variant(self) -> Variant | None:
        """The mended rules."""
        return self.search.fix.setup.variant if self.search and self.search.fix else None

    @property
    def fix(self) -> dict[str, Value] | None:
        """The options to change."""
        return changes(self.setup.variant, self.variant) if self.variant else None

    @property
    def fix_record(self) -> Record | None:
        """The mended rules as a variant file."""
        note = f"The audit's fix for this flaw: {self.title}."
        return Record(self.variant, notes={"note": note}) if self.variant else None

    @property
    def mended(self) -> Verdict | None:
        """The same flaw's measure under the mended rules, unless nothing there suggests it."""
        verdicts = self.search.fix.verdicts if self.search and self.search.fix else []
        same = (each for each in verdicts if each.flaw == self.verdict.flaw)
        return next((each for each in same if each.first or each.stronger), None)

    @property
    def remedy(self) -> str:
        if not (search := self.search):
            return ""
        if not search.fix:
            return self._no_remedy(search)
        fresh = search.fix.setup
        outcome = "it no longer stands out"
        if after := self.mended:
            figures = [
                f"{each.said} with {name_of(bot)}"
                for bot, each in zip(fresh.bots, (after.first, after.stronger), strict=True)
                if each
            ]
            outcome = f"the figure is {listed(figures)}"
        others = "and no new flaw shows"
        if search.uncovers:
            others = f"but it uncovers a lesser flaw: {_titles(fresh, search.uncovers)}"
        caveat = " A smaller change may exist." * bool(search.tried and not search.thorough)
        if search.partial:
            caveat = (
                f" This is a partial fix: the flaw stays for the {name_of(fresh.bots[1])} bot, "
                "and no change that was tried mends it for both."
            )
        change = name_changes(self.setup.variant, fresh.variant)
        return f"To mend it, set {change}. On a fresh seed {outcome}, {others}.{caveat}"

    def _no_remedy(self, search: Search) -> str:
        base = self.setup.variant
        if search.harmful:
            survey, flaws = search.harmful[0]
            return (
                f"No option helps without harm: {name_changes(base, survey.setup.variant)} "
                f"mends it, but causes another flaw: {_titles(survey.setup, flaws)}."
            )
        if not search.tried:
            return "No option helps, since the game has none that can change: it needs a new rule."
        tried = counted(search.tried, "change")
        if search.thorough:
            return f"No option helps, of {tried} tried: it needs a new rule."
        return f"No option helps, of the {tried} that there was time to try."

    @property
    def sample(self) -> Sample:
        samples = self.verdict.evidence.totals.tallies[0].samples
        reasons = [*self.verdict.flaw.examples(self.setup), "any"]
        return next(samples[reason] for reason in reasons if reason in samples)

    @property
    def game(self) -> Game:
        """A game that shows it."""
        return Game(self.setup.variant, self.sample.moves)

    @property
    def record(self) -> Record:
        batch = self.verdict.evidence.batch
        players = batch.seatings[self.sample.number % batch.rotations]
        return self.game.record(players=players, note=f"{self.title}.")

    def to_json(self) -> dict[str, Any]:
        after = self.mended
        return {
            "kind": self.kind,
            "text": self.text,
            "fix": self.fix,
            "title": self.title,
            "harm": round(self.verdict.flaw.harm(self.verdict.evidence), 3),
            "evidence": self.verdict.to_json(self.setup),
            "after_fix": after.to_json(self.setup) if after else [],
            "record": str(self.record),
            "game_file": self.game_file,
            "fix_file": self.fix_file,
        }

    def __repr__(self) -> str:
        return f"<Finding: {self.title}>"


def _describe(setup: Setup, verdict: Verdict) -> str:
    told = verdict.flaw.describe(setup, name_of(verdict.witness(setup)), verdict.evidence)
    return f"{told} {verdict.support}".strip()


def _titles(setup: Setup, verdicts: list[Verdict]) -> str:
    return "; ".join(each.flaw.title(setup) for each in verdicts)


def disagreements(survey: Survey) -> list[str]:
    """What the first player's games showed, and the stronger player or a further test did not."""
    said = []
    for verdict in (each for each in survey.verdicts if each.status == "disputed"):
        stronger, bot = verdict.stronger, name_of(survey.setup.bots[1])
        doubt = f" But the stronger {bot} bot disagrees: {stronger.said}." if stronger else ""
        measured = f"{lower(verdict.evidence.measure.label)} {verdict.evidence.said}"
        said.append(
            f"Suspected, and not borne out: {verdict.flaw.title(survey.setup)} "
            f"({measured}).{f' {verdict.support}' if verdict.support else doubt}"
        )
    return said


def checklist(survey: Survey) -> list[dict[str, str]]:
    """For each kind of flaw, what became of the search for it."""
    order = ("found", "disputed", "unclear", "clear")
    rows = []
    for kind in KINDS:
        verdicts = [v for v in survey.verdicts if v.flaw.kind == kind and (v.first or v.stronger)]
        status = "not judged" if kind in survey.blind or kind not in survey.remarks else "clear"
        detail = survey.remarks.get(kind, "No game bears on it.")
        if verdicts:
            worst = min(verdicts, key=lambda v: (order.index(v.status), -_closeness(v)))
            figures = [
                f"{each.said} with {name_of(bot)}"
                for bot, each in zip(survey.setup.bots, (worst.first, worst.stronger), strict=True)
                if each
            ]
            status, detail = worst.status, f"{worst.evidence.measure.label}: {listed(figures)}."
        rows.append({"kind": kind, "status": status, "text": detail})
    return rows


def _closeness(verdict: Verdict) -> float:
    each = verdict.first or verdict.evidence
    ratio = (each.estimate.value + 1e-9) / each.limit
    return ratio if each.limit > each.goal else 1 / ratio
