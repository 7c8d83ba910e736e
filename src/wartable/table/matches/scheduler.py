"""Keeps a match going when no person is to act: its bots, the table's dice, and its clock."""

import asyncio
import logging
import time

from wartable.engine import CHANCE, WartableError
from wartable.table.matches import seating
from wartable.table.matches.match import Match
from wartable.table.workers import match_jobs
from wartable.table.workers.pool import Workers

_LONGEST_RETRY_SECONDS = 30
_log = logging.getLogger("wartable")


class Steward:
    """Works only from the match as it stands, so after a restart it simply carries on."""

    def __init__(self, match: Match, workers: Workers) -> None:
        self._match = match
        self._workers = workers
        self._task: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at: float | None = None
        match.on_change = self.wake
        self.wake()

    @property
    def is_busy(self) -> bool:
        return self._task is not None or self._alarm is not None

    def wake(self) -> None:
        loop, deadline = asyncio.get_running_loop(), self._match.deadline
        if deadline != self._alarm_at:
            self._silence()
            if deadline is not None:
                self._alarm = loop.call_later(deadline - time.monotonic(), self._time_out)
            self._alarm_at = deadline
        if self._task is None and self._has_work():
            self._task = loop.create_task(self._work())

    def stop(self) -> None:
        self._match.on_change = lambda: None
        self._silence()
        if self._task:
            self._task.cancel()

    def _silence(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None

    def _time_out(self) -> None:
        self._alarm = None
        self._match.overdue = True
        self._match.changed()

    def _has_work(self) -> bool:
        match = self._match
        if match.journal.state.to_move == CHANCE:
            return match.awaits_table_dice
        return match.bot_to_move is not None

    async def _work(self) -> None:
        match, retry = self._match, 1
        try:
            while self._has_work():
                try:
                    await self._act()
                    self._report(None)
                except WartableError as error:
                    _log.warning("A match is held up: %s", error)
                    self._report(
                        f"The game is held up, and the table will try again. {_cause(error)}"
                    )
                    await asyncio.sleep(retry)
                    retry = min(2 * retry, _LONGEST_RETRY_SECONDS)
        finally:
            self._task = None
        if match.trouble:
            self._report(None)

    def _report(self, trouble: str | None) -> None:
        if trouble != self._match.trouble:
            self._match.trouble = trouble
            self._match.company.ring()

    async def _act(self) -> None:
        match = self._match
        bot, clock = match.bot_to_move, match.terms.clock
        if match.overdue and clock and clock.timeout == "forfeit":
            seating.resign(match, match.turn, "timeout")
        elif bot is None or match.journal.state.to_move == CHANCE:
            match.roll()
        else:
            lane = self._workers.turns if match.people else self._workers.bot_matches
            passages = match.journal.passages
            moves = await lane.run(match_jobs.take_turn, match.play(), bot, match.scripted_rolls)
            if (passages, bot) == (match.journal.passages, match.bot_to_move):
                match.advance(moves)


def _cause(error: WartableError) -> str:
    """A bot's illegal move could name a secret, so only the log is told of it."""
    return str(error) if error.code in ("storage", "unavailable") else "A bot failed to move."
