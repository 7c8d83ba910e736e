"""How many games to play: a number, or as many as a wanted precision takes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil

from wartable.engine.errors import WartableError, quote
from wartable.lab.running.batch import read_count
from wartable.lab.running.job import Job
from wartable.lab.running.runner import Runner
from wartable.lab.running.tally import Totals
from wartable.lab.statistics.results import Results

USUAL_GAMES = 1000
MOST_GAMES = 2**32 - 1
"""A stream tells this many games apart."""
_LEAST_FOR_PRECISION = 100
_GROWTH = 4


@dataclass(frozen=True)
class SampleSize:
    games: int
    precision: float | None = None
    """The widest margin wanted. `games` is then only a limit."""

    @classmethod
    def of(cls, games: int | None, precision: float | str | None = None) -> "SampleSize":
        if games is not None:
            games = read_count("games", games, MOST_GAMES)
        if precision is None:
            return cls(games or USUAL_GAMES)
        return cls(games or MOST_GAMES, _read_precision(precision))

    @property
    def flags(self) -> list[str]:
        games = ["--games", str(self.games)] if self.games < MOST_GAMES else []
        return games + (["--precision", f"{self.precision:g}"] if self.precision else [])

    def play(
        self, runner: Runner, job: Job, margin: Callable[[Totals], float]
    ) -> Iterator[tuple[Totals, int]]:
        """The totals so far, and how many games there are expected to be in the end.

        The margin is looked at only after a few rounds, whose sizes follow from the results
        alone. So the number of games is the same for any workers, and stopping hardly biases it.
        """
        before = Totals.empty(len(job.batches))
        stop = goal = self.games
        if self.precision:
            stop = goal = self._whole(max(_LEAST_FOR_PRECISION, 3 / self.precision), job)
        while True:
            for totals in runner.play(job, before.games, stop):
                yield before + totals, goal
            before += totals
            if not self.precision or stop == self.games:
                return
            if (excess := margin(before) / self.precision) <= 1:
                return
            goal = self._whole(stop * max(1.1, 1.02 * excess**2), job)
            stop = min(goal, _GROWTH * stop)

    def read(self, runner: Runner, job: Job) -> Iterator[tuple[Results, int]]:
        """As `play`, for one batch whose precision is that of who wins."""
        (batch,) = job.batches
        for totals, goal in self.play(
            runner, job, lambda t: Results.of(batch, t.tallies[0]).margin
        ):
            yield Results.of(batch, totals.tallies[0], job.details), goal

    def shortfall(self, margin: float) -> list[str]:
        """A finding, if the limit of games came before the precision."""
        if not self.precision or margin <= self.precision:
            return []
        reached = f"±{100 * margin:.2g} points"
        return [
            f"The limit of {self.games:,} games gives {reached}, short of the wanted precision."
        ]

    def _whole(self, games: float, job: Job) -> int:
        """Rounded up, so that each bot has each seat equally often."""
        rotations = max(batch.rotations for batch in job.batches)
        return min(self.games, rotations * ceil(games / rotations))


def _read_precision(given: float | str) -> float:
    text = str(given).strip().removeprefix("±").replace(",", ".")
    try:
        precision = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        precision = 0.0
    if not 0.00001 <= precision < 0.5:
        raise WartableError(
            f"a precision is from 0.001% to under 50%, such as 1% or 0.01, not {quote(given)}"
        )
    return precision
