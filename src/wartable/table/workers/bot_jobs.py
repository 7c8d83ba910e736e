"""Runs the thinking of a match's bots on the table's worker pools."""

from wartable.table.matches.match import Match
from wartable.table.workers import match_jobs
from wartable.table.workers.match_jobs import Play
from wartable.table.workers.pool import Workers


class BotJobs:
    """The `Jobs` that a registry needs."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    async def bot_turn(self, match: Match, bot: str) -> list[int]:
        pool = self._workers.turns if match.people else self._workers.bot_matches
        return await pool.run(match_jobs.take_turn, Play.of(match), bot, match.scripted_rolls)

    async def accepts_draw(self, match: Match, seat: int) -> bool:
        play, rivals = Play.of(match, seat), match.contenders
        return await self._workers.turns.run(match_jobs.accepts_draw, play, seat, rivals)
