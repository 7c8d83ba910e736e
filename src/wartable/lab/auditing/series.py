"""Plays the audit's games, and decides how many: fewer of those that cost more.

Whatever plays games here is a generator. It yields its progress, and returns its answer.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import NamedTuple, TypeVar

from wartable.engine import Variant
from wartable.engine.survey import is_one_side
from wartable.lab.auditing.job import MICROSECONDS, AuditJob
from wartable.lab.auditing.players import ladder, seconds_to_think
from wartable.lab.running.batch import Batch, Player
from wartable.lab.running.runner import Runner
from wartable.lab.running.tally import Tally, Totals
from wartable.lab.studies.study import Step

T = TypeVar("T")
Playing = Generator[Step, None, T]

QUICK, FULL = 1.0, 4.0
"""The effort of an audit, which multiplies the games of every batch."""
_FIRST_GAMES = 2
_RANDOM_GAMES = 24
_STRONGER_SECONDS = 0.5
"""The most that a game of the stronger player should cost, in a quick audit."""


class Allowance(NamedTuple):
    """A quick audit plays `games` if they fit into `seconds`.

    Of games that cost four times as much it plays half, so slow games get both fewer and longer.
    """

    games: int
    seconds: float


MANY, FEW = Allowance(400, 2.0), Allowance(80, 0.7)


@dataclass(frozen=True)
class Setup:
    """Some rules, and how the audit plays them."""

    variant: Variant
    seed: int
    bots: tuple[Player, ...] = ()
    """The first player, and the stronger one."""
    longest: int = 20_000
    """After this many moves a game is cut off, as a stall."""
    together: bool = False
    """Whether all seats win or lose as one, as in a solo game."""
    trying: bool = False
    """Whether these rules are only a try at a fix."""

    def batch(self, *bots: Player) -> Batch:
        return Batch(self.variant, bots, self.seed, longest=self.longest)

    def self_play(self, bot: Player) -> AuditJob:
        return AuditJob((self.batch(bot),), gather="usage", tolerant=self.trying)

    def probes(self) -> AuditJob:
        return replace(self.self_play(self.bots[0]), gather="probes")

    def contest(self, hero: Player, rival: Player) -> AuditJob:
        """One bot against a table of others. Where seats win together, each plays its own game."""
        if self.together:
            batches = self.batch(hero), replace(self.batch(rival), seed=~self.seed)
            return AuditJob(batches, tolerant=self.trying)
        seated = self.batch(hero, *[rival] * (self.variant.seats - 1))
        return AuditJob((seated,), tolerant=self.trying)


class Series:
    """The games so far of each job. Asking for more goes on where they stopped."""

    def __init__(self, runner: Runner, effort: float) -> None:
        self.effort = effort
        self.doing = "Trying the game"
        self.games = 0
        self.seconds = 0.0
        """The cost of all games so far."""
        self._runner = runner
        self._played: dict[AuditJob, Totals] = {}
        self._planned: dict[AuditJob, int] = {}

    def play(self, job: AuditJob, allowance: Allowance, share: float = 1.0) -> Playing[Totals]:
        """At least this share of the games that the allowance gives the job."""
        if job not in self._planned:
            first = yield from self.reach(job, _FIRST_GAMES)
            affordable = allowance.seconds * first.games / max(1e-9, cost_of(first))
            games = min(allowance.games, sqrt(allowance.games * affordable))
            self._planned[job] = ceil(self.effort * games)
        return (yield from self.reach(job, ceil(share * self._planned[job])))

    def reach(self, job: AuditJob, games: int) -> Playing[Totals]:
        """At least so many games, and as many in each seating."""
        rotations = job.batches[0].rotations
        games = rotations * ceil(games / rotations)
        before = self._played.get(job) or Totals.empty(len(job.batches))
        if before.games < games:
            doing = f"{self.doing} ({job.batches[0].names[0]})"
            for more in self._runner.play(job, before.games, games, rows=False):
                yield Step(doing, before.games + more.games, games)
            self._played[job] = before + more
            self.games += more.games * len(job.batches)
            self.seconds += cost_of(more)
        return self._played[job]

    def set_up(self, variant: Variant, seed: int, bots: tuple[Player, ...]) -> Playing[Setup]:
        """Try a few games. With no `bots`, take the strongest two levels that can be afforded."""
        setup = Setup(variant, seed)
        (blind,) = (yield from self.reach(setup.self_play("random"), _RANDOM_GAMES)).tallies
        setup = replace(setup, longest=max(2_000, round(30 * mean(blind, "moves"))))
        levels = bots or tuple(ladder(variant.entry))
        (first,) = (yield from self.reach(setup.self_play(levels[0]), _FIRST_GAMES)).tallies
        length = [mean(first, name) for name in ("turns", "decisions", "moves")]
        most = self.effort * _STRONGER_SECONDS
        while len(levels) > 2 and seconds_to_think(variant, levels[2], *length) <= most:
            levels = levels[1:]
        return replace(setup, bots=levels[:2], together=is_one_side(variant))


def total(tally: Tally, name: str) -> int:
    rotations = {outcome.rotation for outcome in tally.outcomes}
    return sum(tally.sums[name, rotation] for rotation in rotations)


def mean(tally: Tally, name: str) -> float:
    return total(tally, name) / max(1, tally.games)


def cost_of(totals: Totals) -> float:
    return sum(total(tally, "cost") for tally in totals.tallies) / MICROSECONDS
