"""The thinking that matches hand to others. `table/workers/` does it, away from the table."""

from typing import Protocol

from wartable.table.matches.match import Match


class Jobs(Protocol):
    """The match may change during a job. Cancelling a job stops it."""

    async def bot_turn(self, match: Match, bot: str) -> list[int]:
        """The bot's moves for the seat that is to move, as far as the next seat or open die."""

    async def accepts_draw(self, match: Match, seat: int) -> bool:
        """Whether a bot in this seat, knowing only what the seat knows, would take a draw."""
