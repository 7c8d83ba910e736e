"""The bots of Kamikaze Nanobots, and how they judge a position.

`planner` decides a bot's next moves, at one of the `levels`. It takes whole turns from `search`,
which has the `commander` draft them in various styles and ranks them by the `evaluation`.
`chances` gives the chance to win that the coach and the review show.
"""

from functools import partial
from typing import cast

from wartable.engine import Bot, BotMaker, Stream, View

from ..planning.draft import fingerprint
from ..rules.game import Battle
from .chances import forced_win, win_chances
from .knowledge import Knowledge, shipped
from .levels import LADDER, Level, experiments
from .planner import Planner

__all__ = ["BOTS", "LEVELS", "PlanningBot", "forced_win", "win_chances"]


class PlanningBot(Bot):
    """Plans the rest of its turn, and follows the plan for as long as the game does."""

    def __init__(self, stream: Stream, level: Level, knowledge: Knowledge | None = None) -> None:
        super().__init__(stream)
        self.level = level
        self.knowledge = knowledge
        self._plan: list[int] = []
        self._expected = 0

    def choose(self, view: View) -> int:
        state = cast(Battle, view.sample(self.stream))
        if not self._plan or fingerprint(state) != self._expected:
            self._plan = Planner(state, self.stream, self.level, self.knowledge or shipped()).plan()
        move = self._plan.pop(0)
        state.play(move)
        self._expected = fingerprint(state)
        return move


LEVELS = tuple(LADDER)
BOTS: dict[str, BotMaker] = {
    name: partial(PlanningBot, level=level)
    for name, level in (LADDER | experiments(LADDER["easy"])).items()
}
