"""Runs the thinking of a match's bots on the table's worker pools."""

from wartable.table.matches.match import Match
from wartable.table.workers import match_jobs
from wartable.table.workers.match_jobs import Play
from wartable.table.workers.pool import Workers
from wartable.table.workers.turns import TurnQueue


class BotJobs:
    """The `Jobs` that a registry needs."""

    def __init__(self, workers: Workers) -> None:
        self._with_people = TurnQueue(workers.turns)
        self._bots_alone = TurnQueue(workers.bot_matches)

    async def bot_turn(self, match: Match, bot: str) -> list[int]:
        queue = self._with_people if match.people else self._bots_alone
        kind, job = (match.variant.entry, bot), (Play.of(match), bot, match.scripted_rolls)
        return await queue.run(kind, match.set_queued, match_jobs.take_turn, *job)

    async def accepts_draw(self, match: Match, seat: int) -> bool:
        kind, job = match.variant.entry, (Play.of(match, seat), seat, match.contenders)
        return await self._with_people.run(kind, match.set_queued, match_jobs.accepts_draw, *job)
