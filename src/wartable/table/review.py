"""Looking back over a game: the chances after each move, luck and skill, and the worst decisions.

Each move changes each seat's estimated chance. What the dice changed is luck, and what the seat's
own moves changed is skill. A decision is a run of one seat's moves; those that lost the most are
put to the expert, and count as mistakes if its moves keep more.
"""

import asyncio
from collections.abc import Sequence
from itertools import groupby, pairwise

from wartable.bots import find_bot, play_turn, win_chances
from wartable.engine import CHANCE, Stream, WartableError
from wartable.table.jobs import Play
from wartable.table.match import Match
from wartable.table.wire import Json
from wartable.table.workers import Lane

_POSITIONS_A_JOB = 200
_MOST_DECISIONS = 12
_LEAST_COST = 0.002


class Review:
    """The analysis of one closed match, which fills in as its jobs finish."""

    def __init__(self, match: Match, lane: Lane) -> None:
        self._match = match
        self._lane = lane
        self._chances: list[list[float]] = []
        self._mistakes: list[Json] = []
        self._progress = 0.0
        self.failure: WartableError | None = None
        self.task = asyncio.create_task(self._analyse())

    def report(self) -> Json:
        return {
            "done": self.task.done(),
            "progress": round(self._progress, 3),
            "chances": self._chances,
            "seats": account(self._chances, self._match.journal.movers) if self._chances else [],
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
        play, chances = self._match.play(), list[list[float]]()
        while len(chances) <= len(play.moves):
            first = len(chances)
            moves = play.moves[first : first + _POSITIONS_A_JOB]
            chances += await self._lane.run(estimate, play.until(first), moves)
            self._progress = len(chances) / (len(play.moves) + 1) / 2
        self._chances = chances

    async def _find_mistakes(self) -> None:
        play = self._match.play()
        suspects = _suspects(self._chances, self._match.journal.movers)
        for seat, first, end in suspects:
            better, better_chance = await self._lane.run(second_opinion, play.until(first))
            played = [play.variant.vocabulary[move] for move in play.moves[first:end]]
            chance = self._chances[end][seat - 1]
            if better != played and better_chance - chance >= _LEAST_COST:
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


def estimate(play: Play, moves: Sequence[int]) -> list[list[float]]:
    """The chances before each of `moves`; after the last too, if it leaves room in the job."""
    entry, state = play.variant.entry, play.game().state.copy()
    chances = [win_chances(entry, state.copy())]
    for move in moves[: _POSITIONS_A_JOB - 1]:
        state.play(move)
        chances.append(win_chances(entry, state.copy()))
    return [[round(chance, 4) for chance in row] for row in chances]


def second_opinion(play: Play) -> tuple[list[str], float]:
    """The expert's decision, from what the seat knew, and the seat's chance after it."""
    entry, game = play.variant.entry, play.game()
    seat = game.state.to_move
    moves = play_turn(game, find_bot(entry, "expert")(Stream(0)))
    return moves, round(win_chances(entry, game.state.copy())[seat - 1], 4)


def _suspects(chances: list[list[float]], movers: Sequence[int]) -> list[tuple[int, int, int]]:
    """The seat, first move and end of each seat's decisions that gained it the least."""
    gains: dict[int, list[tuple[float, int, int]]] = {}
    end = 0
    for seat, run in groupby(movers):
        first, end = end, end + len(list(run))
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
