"""The bots of Kamikaze Nanobots, and how they judge a position."""

import tomllib
from pathlib import Path
from typing import cast

from wartable.engine import Bot, BotMaker, Stream, View

from ..planning.draft import fingerprint
from ..rules import Battle
from .planner import Planner
from .style import Style

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


class Admiral(Bot):
    """Plans the rest of its turn, and follows the plan for as long as the game does."""

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self._plan: list[int] = []
        self._expected = 0

    def choose(self, view: View) -> int:
        state = cast(Battle, view.sample(self.stream))
        if not self._plan or fingerprint(state) != self._expected:
            self._plan = Planner(state, self.stream, Style(WEIGHTS["style"])).plan(state)
        move = self._plan.pop(0)
        state.play(move)
        self._expected = fingerprint(state)
        return move


BOTS: dict[str, BotMaker] = {"easy": Admiral, "medium": Admiral, "expert": Admiral}
