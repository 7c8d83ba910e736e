"""Looking back over a game: the chances after each move, luck and skill, and the mistakes.

Each move changes each seat's estimated chance. What the dice changed is luck, and what the seat's
own moves changed is skill. A decision is a run of one seat's moves; those that lost the most are
put to the expert, and count as mistakes if its moves keep more.

Where a game finds forced wins, whole turns are judged first: did one miss such a win, or leave the
rival one that the expert's turn avoids?
"""

import asyncio
from collections.abc import Sequence
from itertools import groupby, pairwise
from weakref import WeakKeyDictionary

from wartable.engine import CHANCE, NOBODY, SPECTATOR, WartableError
from wartable.table.json_encoding import Json
from wartable.table.matches.match import Match
from wartable.table.workers import review_jobs as jobs
from wartable.table.workers import review_sums as sums
from wartable.table.workers.match_jobs import Play
from wartable.table.workers.pool import WorkerPool
from wartable.table.workers.review_jobs import Opinion
from wartable.table.workers.review_sums import Chances, Loss, Run

_MOST_MOVES_ESTIMATED_SINGLY = 400
_MOST_POSITIONS_A_JOB = 200
_MOST_DECISIONS = 12
_MOST_FORCED_WINS = 8
"""Of each kind and seat. The latest are taken."""
_SOLVED, _TOO_ROUGH = 0.002, 0.05
"""Margins: of chances that are those of best play, and of chances that can judge no decision."""
_ROUNDING = 0.00015


class Review:
    """The analysis of one closed match, which fills in as its jobs finish."""

    def __init__(self, match: Match, pool: WorkerPool) -> None:
        self._play = Play.of(match)
        self._movers = match.history.movers
        self._next_mover = match.history.state.to_move
        self._start = 0 if match.settings.opened else match.settings.start
        self._resigned = bool(match.outcome and match.outcome.ending == "resigned")
        self._finds_wins = match.variant.entry.hooks.tactics.forced_win is not None
        self._pool = pool
        self._margin: float | None = None
        self._turns: list[int] = []
        self._estimates: Chances = []
        self._chances: Chances = []
        self._accounts: list[Json] = []
        self._mistakes: list[Json] = []
        self._verdicts: list[Json] = []
        self._progress = 0.0
        self.failure: WartableError | None = None
        self.task = asyncio.create_task(self._analyse())

    def report(self, viewer: int) -> Json:
        def rank(mistake: Json) -> tuple[bool, bool, bool, float]:
            is_own = mistake["seat"] == viewer
            return mistake["kind"] == "worse", not is_own, not mistake["fatal"], -mistake["cost"]

        return {
            "done": self.task.done(),
            "progress": round(self._progress, 3),
            "margin": self._margin,
            "chances": self._chances,
            "seats": self._accounts,
            "mistakes": sorted(self._mistakes, key=rank),
            "verdicts": self._verdicts,
        }

    async def _analyse(self) -> None:
        try:
            margin, self._turns = await self._pool.run(jobs.survey, self._play)
            self._margin = round(margin, 4)
            await self._estimate()
            judged = await self._find_forced_wins() if self._finds_wins else []
            await self._find_worse_decisions(margin, judged)
            self._verdicts = self._judge_seats(margin) if margin <= _TOO_ROUGH else []
            self._progress = 1.0
        except WartableError as error:
            self.failure = error

    async def _estimate(self) -> None:
        play, movers = self._play, self._movers
        wanted, found = _telling_positions(movers), Chances()
        while len(found) < len(wanted):
            batch = wanted[len(found) : len(found) + _MOST_POSITIONS_A_JOB]
            found += await self._pool.run(jobs.estimate, play.until(batch[-1]), batch)
            self._progress = len(found) / len(wanted) / 2
        spans = pairwise([*wanted, len(movers) + 1])
        rows = zip(found, spans, strict=True)
        self._estimates = [row for row, span in rows for _ in range(*span)]
        self._chart()

    def _chart(self) -> None:
        self._chances = sums.spread_wins_back(self._estimates, self._movers)
        self._accounts = sums.account(self._chances, self._movers)

    def _mover(self, at: int) -> int:
        return self._movers[at] if at < len(self._movers) else self._next_mover

    def _has_win(self, at: int) -> bool:
        return self._mover(at) > 0 and self._chances[at][self._mover(at) - 1] == 1

    def _win_taken(self, at: int) -> Sequence[int]:
        """The moves with which the seat to move went on to win at once, if it did."""
        is_last_run = len(set(self._movers[at:])) == 1 and self._next_mover == NOBODY
        took = is_last_run and self._chances[-1][self._movers[-1] - 1] == 1
        return self._play.moves[at:] if took else ()

    async def _find_forced_wins(self) -> list[Run]:
        """Note the turns that missed a win or allowed one, and give the decisions so judged."""
        by_seat = groupby(sums.decisions(self._movers), key=lambda run: run.mover)
        turns = [list(turn) for _, turn in by_seat]
        if turns and (
            self._next_mover in (turns[-1][0].mover, CHANCE) or self._win_taken(turns[-1][-1].first)
        ):
            turns.pop()  # It is unfinished, or it won.
        missed = [turn for turn in turns if any(self._has_win(run.first) for run in turn)]
        allowed = [turn for turn in turns if turn not in missed and self._has_win(turn[-1].end)]
        missed, allowed = _latest(missed), _latest(allowed)
        for turn in allowed:
            await self._find_defence(turn)
            self._progress += 0.25 / len(allowed)
        for turn in missed:
            await self._find_win(turn)
        return [run for turn in (*missed, *allowed) for run in turn]

    async def _find_win(self, turn: list[Run]) -> None:
        seat, first, end = next(run for run in turn if self._has_win(run.first))
        seen = next((at for at in range(first, end) if self._estimates[at][seat - 1] == 1), first)
        if win := await self._pool.run(jobs.forced_win, self._play.until(seen), first):
            self._note("missed_win", Run(seat, first, turn[-1].end), win)

    async def _find_defence(self, turn: list[Run]) -> None:
        """With the dice as they fell, or else from the start of the turn."""
        seat, _, end = turn[-1]
        for first in dict.fromkeys([turn[-1].first, turn[0].first]):
            play, reply = self._play.until(first), self._win_taken(end)
            opinion = await self._pool.run(jobs.second_opinion, play, True, reply)
            if opinion.chance > 0:
                return self._note("allowed_win", Run(seat, first, end), opinion)
        return None

    async def _find_worse_decisions(self, margin: float, judged: list[Run]) -> None:
        play, whole_turn = self._play, self._finds_wins
        open_runs = [run for run in sums.decisions(self._movers) if run not in judged]
        if margin <= _SOLVED or margin > _TOO_ROUGH:
            open_runs = [run for run in open_runs if sums.gain(self._chances, run) <= -margin]
        if whole_turn:
            open_runs = [r for r in open_runs if self._mover(r.end) not in (CHANCE, r.mover)]
        suspects, left = _suspects(self._chances, open_runs), 1 - self._progress
        for run in suspects:
            opinion = await self._pool.run(jobs.second_opinion, play.until(run.first), whole_turn)
            cost = opinion.chance - self._chances[run.end][run.mover - 1]
            if cost >= margin and opinion.moves != self._spell(run):
                self._note("worse", run, opinion)
            self._progress += left / len(suspects)

    def _spell(self, run: Run) -> list[str]:
        play = self._play
        return [play.variant.vocabulary[move] for move in play.moves[run.first : run.end]]

    def _note(self, kind: str, run: Run, better: Opinion) -> None:
        seat, first, end = run
        if self._finds_wins and better.wins:
            kind, row = "missed_win", self._estimates[first]
            sure = [float(number == seat) for number in range(1, len(row) + 1)]
            self._estimates = [sure if each is row else each for each in self._estimates]
            self._chart()
        chance, fatal = self._chances[end][seat - 1], kind != "worse" and bool(self._win_taken(end))
        self._mistakes.append(
            {
                "seat": seat,
                "at": first,
                "turn": self._turns[first],
                "kind": kind,
                "fatal": fatal,
                "text": self._tell(kind, run, fatal),
                "played": self._spell(run),
                "better": better.moves,
                "better_text": better.explanation.get("text"),
                "better_marks": better.explanation.get("marks", []),
                "chance": chance,
                "better_chance": better.chance,
                "cost": round(better.chance - chance, 4),
            }
        )

    def _tell(self, kind: str, run: Run, fatal: bool) -> str:
        name = self._play.variant.entry.seat_name
        own = name(run.mover)
        if kind == "worse":
            return f"The expert would have played otherwise than {own} did."
        if not self._has_win(run.end):
            return f"{own} had a forced win in this turn, and missed it."
        rival = name(self._mover(run.end))
        left = f"left {rival} a forced win" + (f", which {rival} took" if fatal else "")
        if kind == "missed_win":
            return f"{own} had a forced win in this turn, missed it, and {left}."
        return f"{own} {left}. A different turn would have left none."

    def _judge_seats(self, margin: float) -> list[Json]:
        """Each seat that decided something after the position that the match was set up with."""
        decisions = [run for run in sums.decisions(self._movers) if run.end > self._start]
        verdicts = []
        for seat in sorted({run.mover for run in decisions}):
            own = [run for run in decisions if run.mover == seat]
            losses = self._falls(own) if margin <= _SOLVED else self._costs(seat)
            last = self._chances[-1]
            if self._resigned and len(last) == 1 and last[0] > 0:
                losses.append(Loss(len(self._movers), self._turns[-1], last[0], last[0], True))
            verdicts.append(sums.verdict(seat, losses))
        return verdicts

    def _falls(self, decisions: list[Run]) -> list[Loss]:
        """Where the chances are those of best play, each fall is what the decision cost."""
        losses = []
        for seat, first, end in decisions:
            at = max(first, self._start)
            before, after = self._chances[at][seat - 1], self._chances[end][seat - 1]
            if before - after > _ROUNDING:
                losses.append(Loss(at, self._turns[at], round(before - after, 4), before))
        return losses

    def _costs(self, seat: int) -> list[Loss]:
        """A rival may hand a lost game back, so a mistake counts against a whole game's worth."""
        return [
            Loss(each["at"], each["turn"], each["cost"], stake=1)
            for each in self._mistakes
            if each["seat"] == seat and each["at"] >= self._start
        ]


class Reviews:
    """The review of each match, for as long as that match is in memory."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool = pool
        self._reviews = WeakKeyDictionary[Match, Review]()

    def report(self, match: Match, viewer: int = SPECTATOR) -> Json:
        """A closed match's review so far, which this starts if need be. A failure is told once."""
        review = self._reviews.get(match) or Review(match, self._pool)
        if review.failure:
            del self._reviews[match]
            raise review.failure
        self._reviews[match] = review
        return review.report(viewer)

    def close(self) -> None:
        for review in self._reviews.values():
            review.task.cancel()


def _telling_positions(movers: Sequence[int]) -> list[int]:
    """After how many moves to estimate: all, or in a long game wherever the mover changes."""
    if len(movers) <= _MOST_MOVES_ESTIMATED_SINGLY:
        return list(range(len(movers) + 1))
    return [0, *(run.end for run in sums.runs(movers))]


def _latest(turns: list[list[Run]]) -> list[list[Run]]:
    """The last few of each seat's turns, the latest first."""
    kept: list[list[Run]] = []
    for turn in reversed(turns):
        if sum(other[0].mover == turn[0].mover for other in kept) < _MOST_FORCED_WINS:
            kept.append(turn)
    return kept


def _suspects(chances: Chances, decisions: list[Run]) -> list[Run]:
    """Each seat's decisions that gained it the least."""
    by_seat: dict[int, list[Run]] = {}
    for run in sorted(decisions, key=lambda run: sums.gain(chances, run)):
        if chances[run.end][run.mover - 1] < 1:
            by_seat.setdefault(run.mover, []).append(run)
    each = _MOST_DECISIONS // max(1, len(by_seat)) or 1
    return [run for runs in by_seat.values() for run in runs[:each]]
