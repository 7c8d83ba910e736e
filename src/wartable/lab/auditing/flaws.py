"""The flaws that show in how games come out: draws, an unfair seat, luck, and length."""

from dataclasses import dataclass
from math import log2

from wartable.lab.auditing.evidence import Evidence, Flaw, has_winner, read_contest
from wartable.lab.auditing.job import AuditJob
from wartable.lab.auditing.series import Setup
from wartable.lab.running.batch import UNFINISHED, Player
from wartable.lab.running.tally import Outcome, Totals
from wartable.lab.statistics.formatting import percent
from wartable.lab.statistics.measures import Measure
from wartable.lab.statistics.results import Results


def _read(
    job: AuditJob, totals: Totals, measure: Measure, limit: float, goal: float
) -> Evidence | None:
    estimate = measure.estimate(totals.tallies[0])
    return Evidence(job.batches[0], totals, measure, estimate, limit, goal) if estimate else None


def among(setup: Setup, bot: str) -> str:
    """The words that say whose games a sentence is about."""
    return f"With the {bot} bot" if setup.variant.seats == 1 else f"Between {bot} bots"


def in_contest(setup: Setup, evidence: Evidence, rivals: str) -> str:
    """The words after "wins", for the first bot of a contest."""
    if setup.together:
        return f"{evidence.said} of the pairs of games that just one of it and {rivals} wins"
    fair = percent(evidence.measure.fair or 0)
    return f"{evidence.said} of the games against {rivals}, where {fair} is level"


@dataclass(frozen=True)
class Draws(Flaw):
    kind = "draws"

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        def drawn(outcome: Outcome) -> bool:
            return (
                outcome.ending == UNFINISHED if setup.together else not has_winner(setup, outcome)
            )

        label = "Games that never end" if setup.together else "Draws and stalls"
        return _read(job, totals, Measure("draws", label, drawn), limit=0.15, goal=0.10)

    def title(self, setup: Setup) -> str:
        return "Games stall" if setup.together else "Too many games are drawn"

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        results, drawn = (
            Results.of(evidence.batch, evidence.totals.tallies[0]),
            evidence.measure.value,
        )
        assert drawn
        endings = [e.ending for e in sorted(results.tally.outcomes.elements()) if drawn(e)]
        commonest = max(dict.fromkeys(endings), key=endings.count)
        how = results.endings[commonest]
        if commonest == UNFINISHED:
            how = f"play goes on until it is cut off, after {setup.longest:,} moves"
        return (
            f"{among(setup, bot)}, {evidence.said} of the games end with no winner. "
            f"The usual reason: {how}."
        )

    def harm(self, evidence: Evidence) -> float:
        return 0.6 + 0.4 * evidence.estimate.value

    def examples(self, setup: Setup) -> list[str]:
        return ["winners:0", f"winners:{2 ** (setup.variant.seats + 1) - 2}"]


@dataclass(frozen=True)
class UnfairSeat(Flaw):
    seat: int
    """0 stands for whoever moves first."""
    favoured: bool

    kind = "seat"

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        def share(outcome: Outcome) -> float | None:
            return outcome.share(self.seat or outcome.first) if has_winner(setup, outcome) else None

        fair = 1 / setup.variant.seats
        edge = 0.1 if self.favoured else -min(0.1, fair / 2)
        measure = Measure("seat", f"{self._name(setup)}'s share of the wins", share, fair=fair)
        return _read(job, totals, measure, fair + edge, fair + edge / 2)

    @property
    def subject(self) -> str:
        return f"seat {self.seat} {self.favoured}"

    def _name(self, setup: Setup) -> str:
        return setup.variant.entry.seat_name(self.seat) if self.seat else "The first mover"

    def title(self, setup: Setup) -> str:
        return f"{self._name(setup)} has an unfair {'advantage' if self.favoured else 'handicap'}"

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        fair = percent(1 / setup.variant.seats)
        takes = f"that seat takes {evidence.said} of the wins"
        return f"{among(setup, bot)}, {takes}, where {fair} is fair."

    def harm(self, evidence: Evidence) -> float:
        share, fair = evidence.estimate.value, evidence.measure.fair or 0.5
        return 0.5 + 0.38 * ((share - fair) / (1 - fair) if self.favoured else 1 - share / fair)

    def examples(self, setup: Setup) -> list[str]:
        if not self.seat:
            return [f"first:{self.favoured:d}"]
        seats = range(1, setup.variant.seats + 1)
        return [f"winners:{1 << seat}" for seat in seats if (seat == self.seat) == self.favoured]


@dataclass(frozen=True)
class Luck(Flaw):
    kind = "luck"
    in_self_play = False
    needs_stronger = True

    def job(self, setup: Setup, bot: Player) -> AuditJob:
        return setup.contest(bot, "random")

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        return read_contest(setup, job, totals, "Wins against random play", limit=0.65, goal=0.72)

    def title(self, setup: Setup) -> str:
        return "Luck drowns skill"

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        return f"The {bot} bot wins only {in_contest(setup, evidence, 'random play')}."

    def harm(self, evidence: Evidence) -> float:
        room = evidence.limit - (evidence.measure.fair or 0.5)
        return 0.45 + 0.25 * min(1.0, (evidence.limit - evidence.estimate.value) / room)

    def examples(self, setup: Setup) -> list[str]:
        return ["hero lost"]


@dataclass(frozen=True)
class TooLong(Flaw):
    kind = "length"

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        measure = Measure(
            "turns", "Turns for each seat", is_rate=False, unit=1 / setup.variant.seats
        )
        return _read(job, totals, measure, limit=50, goal=40)

    def title(self, setup: Setup) -> str:
        return "Games drag"

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        return f"{among(setup, bot)}, each player takes {evidence.said} turns in a game."

    def harm(self, evidence: Evidence) -> float:
        return min(0.72, 0.4 + 0.15 * log2(evidence.estimate.value / evidence.limit))


@dataclass(frozen=True)
class SettledEarly(Flaw):
    kind = "length"

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        measure = Measure("settled", "Long games that are settled by halfway")
        return _read(job, totals, measure, limit=0.6, goal=0.45)

    def title(self, setup: Setup) -> str:
        return "Games drag on after they are decided"

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        return (
            f"{among(setup, bot)}, {evidence.said} of the games are long and settled by halfway: "
            "from there, the same player wins even if all play at random."
        )

    def harm(self, evidence: Evidence) -> float:
        return 0.2 + 0.25 * evidence.estimate.value

    def examples(self, setup: Setup) -> list[str]:
        return ["settled"]
