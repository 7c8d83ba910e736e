"""What a flaw is, and when games are enough to show one.

Each flaw has a measure and a limit. It is shown only if the measure lies beyond the limit by far
more than noise, so a game that is sound, or merely near a limit, gets no finding.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from wartable.lab.auditing.job import AuditJob
from wartable.lab.auditing.series import FEW, MANY, Playing, Series, Setup
from wartable.lab.running.batch import Batch, Player, name_of
from wartable.lab.running.tally import Outcome, Totals
from wartable.lab.statistics.formatting import spell
from wartable.lab.statistics.intervals import Estimate, Z, clearly_apart, rate_interval
from wartable.lab.statistics.measures import Measure

SHOWN = 2.9
"""Standard errors. Chance passes this once in 500 looks, and an audit takes some 25."""
LEANS = 1.3
"""Enough to withhold a finding or a fix, though not to make one."""
_PLAIN = 3.7
"""Chance passes this once in 10,000 looks, so early looks add next to no false findings."""
EARLY = (1 / 8, 1 / 4, 1 / 2)
"""The shares of a batch after which it may stop."""
MORE = (1, 2, 4)
"""Games are doubled up to twice, while that could settle a doubt."""


def errors_above(estimate: Estimate, bound: float) -> float:
    """How many standard errors an estimate lies above a bound; negative if below."""
    near = estimate.low if estimate.value > bound else estimate.high
    return Z * (estimate.value - bound) / max(1e-12, abs(estimate.value - near))


class Evidence(NamedTuple):
    """One player's games, as they bear on one flaw."""

    batch: Batch
    totals: Totals
    measure: Measure
    estimate: Estimate
    limit: float
    goal: float
    """What a fix must reach. It lies a little to the sound side of the limit."""

    @property
    def said(self) -> str:
        return spell(self.measure, self.estimate)

    def beyond(self, bound: float) -> float:
        """How many standard errors to the flawed side of a bound the games lie."""
        return errors_above(self.estimate, bound) * (1 if self.limit > self.goal else -1)

    @property
    def doubt(self) -> float:
        return self.beyond(self.limit)

    @property
    def miss(self) -> float:
        """How far from the goal it is, in proportion; 0 if it is reached."""
        return abs(self.estimate.value / self.goal - 1) * (self.beyond(self.goal) > 0)


@dataclass(frozen=True)
class Flaw:
    """Something that may be wrong with a game. It can be measured under any of the game's rules."""

    kind: ClassVar[str]
    in_self_play: ClassVar[bool] = True
    """Whether the games that show it are played anyway, so that the stronger player's are free."""
    needs_stronger: ClassVar[bool] = False
    """Whether weak play alone could give this look, so that less from the stronger overturns it."""

    @property
    def subject(self) -> str:
        """Flaws with the same subject are one thing wrong, seen in two ways."""
        return self.kind

    def job(self, setup: Setup, bot: Player) -> AuditJob:
        return setup.self_play(bot)

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        """None while no game counts."""
        raise NotImplementedError

    def title(self, setup: Setup) -> str:
        raise NotImplementedError

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        raise NotImplementedError

    def harm(self, evidence: Evidence) -> float:
        """From 0 to 1. It ranks the findings."""
        raise NotImplementedError

    def examples(self, setup: Setup) -> list[str]:
        """The reasons, as `AuditJob` names them, to show a game. The first is the best."""
        return ["any"]

    def support(self, series: Series, setup: Setup) -> Playing[tuple[bool, str]]:
        """Whether a further test bears it out, and what that test found."""
        yield from ()
        return True, ""

    def gather(
        self, series: Series, setup: Setup, bot: Player, share: float
    ) -> Playing[Evidence | None]:
        job = self.job(setup, bot)
        totals = yield from series.play(job, MANY if bot == setup.bots[0] else FEW, share)
        return self.read(setup, job, totals)

    def miss(self, series: Series, setup: Setup, bot: Player) -> Playing[float]:
        """How far some rules are from mending it; 0 if they do. Stops once that is clear."""
        for share in (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1):
            evidence = yield from self.gather(series, setup, bot, share)
            if evidence and evidence.beyond(evidence.goal) > Z:
                break
            if evidence and evidence.doubt < -Z and not evidence.miss:
                break
        return evidence.miss if evidence else float("inf")


Status = Literal["found", "disputed", "clear", "unclear"]


class Verdict(NamedTuple):
    """What the two players' games say of a flaw."""

    flaw: Flaw
    status: Status
    first: Evidence | None
    stronger: Evidence | None
    support: str = ""

    @property
    def by_first(self) -> bool:
        """Whether the first player's games show it, or else are the only ones."""
        return bool(self.first and (self.first.doubt > SHOWN or not self.stronger))

    @property
    def evidence(self) -> Evidence:
        """The games that speak most for it."""
        chosen = self.first if self.by_first else self.stronger or self.first
        assert chosen
        return chosen

    def witness(self, setup: Setup) -> Player:
        return setup.bots[not self.by_first]

    def to_json(self, setup: Setup) -> list[dict[str, Any]]:
        return [
            {"bot": name_of(bot), "measure": each.measure.label, "limit": round(each.limit, 4)}
            | each.estimate.to_json()
            for bot, each in zip(setup.bots, (self.first, self.stronger), strict=True)
            if each
        ]


def judge(series: Series, setup: Setup, flaw: Flaw) -> Playing[Verdict]:
    """Look for a flaw with the first player, and check with the stronger."""
    stronger = None
    for share in (*EARLY, *MORE):
        first = yield from flaw.gather(series, setup, setup.bots[0], share)
        if is_plain(first) if share < 1 else not _promising(first, share):
            break
    shown = first is not None and first.doubt > SHOWN
    for share in (EARLY[-1], *MORE) if shown else MORE * flaw.in_self_play:
        stronger = yield from flaw.gather(series, setup, setup.bots[1], share)
        if share < 1 and not (stronger and stronger.doubt > Z):
            continue
        if not (_undecided(flaw, stronger) if shown else _promising(stronger, share)):
            break
    status: Status
    if first and shown and stronger and stronger.doubt < 0:
        better = flaw.needs_stronger and stronger.beyond(first.estimate.value) < -LEANS
        status = (
            "disputed" if better or clearly_apart(first.estimate, stronger.estimate) else "found"
        )
    elif shown or (stronger and stronger.doubt > SHOWN):
        status = "found"
    else:
        clear = first and first.doubt < -Z and not (stronger and stronger.doubt > Z)
        status = "clear" if clear else "unclear"
    support = ""
    if status == "found":
        holds, support = yield from flaw.support(series, setup)
        status = "found" if holds else "disputed"
    return Verdict(flaw, status, first, stronger, support)


def is_plain(evidence: Evidence | None) -> bool:
    """Whether the answer is so plain, either way, that the rest of a batch can be spared."""
    return evidence is not None and abs(evidence.doubt) > _PLAIN


def _promising(evidence: Evidence | None, share: float) -> bool:
    """Whether more games like these would show the flaw."""
    return evidence is not None and SHOWN * (share / MORE[-1]) ** 0.5 < evidence.doubt <= SHOWN


def _undecided(flaw: Flaw, stronger: Evidence | None) -> bool:
    """Whether the stronger player may yet overturn what the first has shown."""
    return stronger is not None and -Z < stronger.doubt < (1 if flaw.needs_stronger else 0)


def has_winner(setup: Setup, outcome: Outcome) -> bool:
    """A win that every seat shares is a draw."""
    return 0 < outcome.winners.bit_count() < setup.variant.seats


def read_contest(
    setup: Setup, job: AuditJob, totals: Totals, label: str, limit: float, goal: float
) -> Evidence | None:
    """How often the first bot of a contest wins. `limit` and `goal` are as for two seats.

    Where seats win together, a pair of games counts if just one of the two bots won its own.
    """
    if setup.together:
        pairs = totals.pairs[1].outcomes.items()
        games = [
            (bool(a.winners), 0.5, n) for (a, b), n in pairs if bool(a.winners) != bool(b.winners)
        ]
    else:
        games = [
            (bool(each.share(each.rotation + 1)), each.winners.bit_count() / setup.variant.seats, n)
            for each, n in sorted(totals.tallies[0].outcomes.items())
            if has_winner(setup, each)
        ]
    if not (count := sum(times for _, _, times in games)):
        return None
    fair = sum(share * times for _, share, times in games) / count
    wins = sum(times for won, _, times in games if won)
    measure = Measure("contest", label, fair=fair)
    bounds = share_at(limit, fair), share_at(goal, fair)
    return Evidence(job.batches[0], totals, measure, rate_of(wins, count), *bounds)


def rate_of(events: int, games: int) -> Estimate:
    return rate_interval(events / games, games, events * (1 - events / games))


def share_at(between_two: float, fair: float) -> float:
    """The share of wins that has the same odds against `fair` as this one has against a half."""
    odds = between_two / (1 - between_two) * fair / (1 - fair)
    return odds / (1 + odds)
