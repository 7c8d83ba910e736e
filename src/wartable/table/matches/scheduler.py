"""Keeps a match going when no person is to act: its bots, the table's dice, and its deadlines."""

import asyncio
import logging
import time

from wartable.engine import CHANCE, WartableError
from wartable.table.matches.actions import endings, links, proposals
from wartable.table.matches.jobs import Jobs
from wartable.table.matches.match import Match

_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 1.0, 30.0
_log = logging.getLogger("wartable")


class Scheduler:
    """Works only from the match as it stands, so after a restart it simply carries on."""

    def __init__(self, match: Match, jobs: Jobs) -> None:
        self._match = match
        self._jobs = jobs
        self._task: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at: float | None = None
        match.observers.append(self._wake)
        self._wake(match)

    @property
    def is_busy(self) -> bool:
        return self._task is not None or self._alarm is not None

    def stop(self) -> None:
        self._match.observers.remove(self._wake)
        self._set_alarm(None)
        if self._task:
            self._task.cancel()

    def _wake(self, match: Match) -> None:
        self._set_alarm(None if self._is_due() else self._deadline())
        if self._task is None and self._has_work():
            self._task = asyncio.create_task(self._work())

    def _deadline(self) -> float | None:
        """The next moment at which something falls due."""
        clock, deadlines = self._match.clock, list(self._match.link_deadlines.values())
        if clock.deadline is not None and not clock.expired:
            deadlines.append(clock.deadline)
        return min(deadlines, default=None)

    def _set_alarm(self, deadline: float | None) -> None:
        if deadline == self._alarm_at:
            return
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, deadline
        if deadline is not None:
            delay = deadline - time.monotonic()
            self._alarm = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        self._alarm = self._alarm_at = None
        self._wake(self._match)

    def _is_due(self) -> bool:
        deadline = self._deadline()
        return deadline is not None and deadline <= time.monotonic()

    def _has_work(self) -> bool:
        match = self._match
        if self._is_due() or proposals.bot_to_answer(match):
            return True
        if match.history.state.to_move == CHANCE:
            return match.awaits_table_dice
        return match.bot_to_move is not None

    async def _work(self) -> None:
        retry = _FIRST_RETRY_SECONDS
        try:
            while self._has_work():
                try:
                    await self._act()
                    self._report(None)
                except Exception as error:  # A game's own bot may fail in any way at all.
                    is_ours = isinstance(error, WartableError)
                    _log.warning("A match is held up: %s", error, exc_info=not is_ours)
                    self._report(
                        f"The game is held up, and the table will try again. {_cause(error)}"
                    )
                    await asyncio.sleep(retry)
                    retry = min(2 * retry, _LONGEST_RETRY_SECONDS)
        finally:
            self._task = None
        self._report(None)
        self._wake(self._match)

    def _report(self, trouble: str | None) -> None:
        if trouble != self._match.trouble:
            self._match.trouble = trouble
            self._match.presence.ring()

    async def _act(self) -> None:
        match, now = self._match, time.monotonic()
        bot, batches, proposal = match.bot_to_move, match.log.batches, match.status.proposal
        if due := [seat for seat, deadline in match.link_deadlines.items() if deadline <= now]:
            links.answer(match, due[0], agree=True)
        elif match.clock.left == 0 and not match.clock.expired:
            endings.time_out(match)
        elif proposal and (seat := proposals.bot_to_answer(match)):
            version = match.version(seat)
            agree = await self._jobs.accepts_draw(match, seat)
            if (version, proposal) == (match.version(seat), match.status.proposal):
                proposals.vote(match, seat, proposal.id, agree)
        elif bot is None or match.history.state.to_move == CHANCE:
            match.roll()
        else:
            moves = await self._jobs.bot_turn(match, bot)
            if (batches, bot) == (match.log.batches, match.bot_to_move):
                match.advance(moves)


def _cause(error: Exception) -> str:
    """A bot's fault could name a secret, so only the log is told of it."""
    if isinstance(error, WartableError) and error.code in ("storage", "unavailable"):
        return str(error)
    return "A bot failed to move."
