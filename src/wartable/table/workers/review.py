"""Looking back over a game: the chances after each move, luck and skill, and the worst decisions.

Each move changes each seat's estimated chance. What the dice changed is luck, and what the seat's
own moves changed is skill. A decision is a run of one seat's moves; those that lost the most are
put to the expert, and count as mistakes if its moves keep more.
"""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from weakref import WeakKeyDictionary

from wartable.engine import CHANCE, WartableError
from wartable.table.json_encoding import Json
from wartable.table.matches.match import Match
from wartable.table.workers.match_jobs import Play, estimate, second_opinion
from wartable.table.workers.pool import WorkerPool

_MOST_MOVES_ESTIMATED_SINGLY = 400
_MOST_POSITIONS_A_JOB = 200
_MOST_DECISIONS = 12
_LEAST_COST_ALONE, _LEAST_COST_WITH_RIVALS = 0.002, 0.04
"""A solo game can be solved. Against rivals, a small difference is mostly the estimate's noise."""


class Review:
    """The analysis of one closed match, which fills in as its jobs finish."""

    def __init__(self, match: Match, pool: WorkerPool) -> None:
        self._play = Play.of(match)
        self._movers = match.history.movers
        self._pool = pool
        self._chances: list[list[float]] = []
        self._accounts: list[Json] = []
        self._mistakes: list[Json] = []
        self._progress = 0.0
        self.failure: WartableError | None = None
        self.task = asyncio.create_task(self._analyse())

    def report(self) -> Json:
        return {
            "done": self.task.done(),
            "progress": round(self._progress, 3),
            "chances": self._chances,
            "seats": self._accounts,
            "mistakes": sorted(self._mistakes, key=lambda mistake: -mistake["cost"]),
        }

    async def _analyse(self) -> None:
        try:
            await self._estimate()
            await self._find_mistakes()
            self._progress = 1.0
        except WartableError as error:
            self.failure = error

    async def _estimate(self) -> None:
        play, movers = self._play, self._movers
        wanted, found = _telling_positions(movers), list[list[float]]()
        while len(found) < len(wanted):
            batch = wanted[len(found) : len(found) + _MOST_POSITIONS_A_JOB]
            found += await self._pool.run(estimate, play.until(batch[-1]), batch)
            self._progress = len(found) / len(wanted) / 2
        spans = pairwise([*wanted, len(movers) + 1])
        self._chances = [row for row, span in zip(found, spans, strict=True) for _ in range(*span)]
        self._accounts = account(self._chances, movers)

    async def _find_mistakes(self) -> None:
        play = self._play
        suspects = _suspects(self._chances, self._movers)
        least_cost = _LEAST_COST_ALONE if play.variant.seats == 1 else _LEAST_COST_WITH_RIVALS
        for seat, first, end in suspects:
            better, better_chance = await self._pool.run(second_opinion, play.until(first))
            played = [play.variant.vocabulary[move] for move in play.moves[first:end]]
            chance = self._chances[end][seat - 1]
            if better != played and better_chance - chance >= least_cost:
                self._mistakes.append(
                    {
                        "seat": seat,
                        "at": first,
                        "played": played,
                        "better": better,
                        "chance": chance,
                        "better_chance": better_chance,
                        "cost": round(better_chance - chance, 4),
                    }
                )
            self._progress += 0.5 / len(suspects)


class Reviews:
    """The review of each match, for as long as that match is in memory."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool = pool
        self._reviews = WeakKeyDictionary[Match, Review]()

    def report(self, match: Match) -> Json:
        """A closed match's review so far, which this starts if need be. A failure is told once."""
        review = self._reviews.get(match) or Review(match, self._pool)
        if review.failure:
            del self._reviews[match]
            raise review.failure
        self._reviews[match] = review
        return review.report()

    def close(self) -> None:
        for review in self._reviews.values():
            review.task.cancel()


def _telling_positions(movers: Sequence[int]) -> list[int]:
    """After how many moves to estimate: all, or in a long game wherever the mover changes."""
    if len(movers) <= _MOST_MOVES_ESTIMATED_SINGLY:
        return list(range(len(movers) + 1))
    return [0, *(end for _, _, end in _runs(movers))]


def _runs(movers: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The mover, first move and end of each run of moves by one mover."""
    end = 0
    for mover, run in groupby(movers):
        first, end = end, end + len(list(run))
        yield mover, first, end


def _suspects(chances: list[list[float]], movers: Sequence[int]) -> list[tuple[int, int, int]]:
    """The seat, first move and end of each seat's decisions that gained it the least."""
    gains: dict[int, list[tuple[float, int, int]]] = {}
    for seat, first, end in _runs(movers):
        if seat != CHANCE and chances[end][seat - 1] < 1:
            gain = chances[end][seat - 1] - chances[first][seat - 1]
            gains.setdefault(seat, []).append((gain, first, end))
    each = _MOST_DECISIONS // max(1, len(gains)) or 1
    return [(seat, *run[1:]) for seat, runs in gains.items() for run in sorted(runs)[:each]]


def account(chances: list[list[float]], movers: Sequence[int]) -> list[Json]:
    """How each seat's chance got from its start to its end."""
    accounts = []
    for seat, line in enumerate(zip(*chances, strict=True), 1):
        sums = {"luck": 0.0, "skill": 0.0, "others": 0.0}
        for mover, (before, after) in zip(movers, pairwise(line), strict=True):
            cause = "luck" if mover == CHANCE else "skill" if mover == seat else "others"
            sums[cause] += after - before
        changes = {cause: round(total, 4) + 0.0 for cause, total in sums.items()}
        accounts.append({"seat": seat, "start": line[0], **changes, "end": line[-1]})
    return accounts
