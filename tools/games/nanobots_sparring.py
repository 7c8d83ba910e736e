"""Sparring partners for the Nanobots bots: one waits, one trades ships, and one rushes.

Each gives its orders in one fixed style, and has no evaluation and no look ahead. All take a win
that they see. The waiter and the trader also try again, a few times, if the enemy would have one.
"""

from functools import partial
from typing import cast

from wartable.engine import Bot, BotMaker, Stream, View
from wartable.games.nanobots.planning.draft import Draft, begin
from wartable.games.nanobots.rules.game import Battle
from wartable.games.nanobots.rules.notation import REROLL, ROLL
from wartable.games.nanobots.rules.position import CHOOSING, DOCKING
from wartable.games.nanobots.solver.threats import Lookout
from wartable.games.nanobots.tactics.commander import Commander
from wartable.games.nanobots.tactics.knowledge import shipped
from wartable.games.nanobots.tactics.levels import Level
from wartable.games.nanobots.tactics.onboarding import choose_value
from wartable.games.nanobots.tactics.planner import Planner
from wartable.games.nanobots.tactics.style import Style

_TRIALS = 1_000
_GUARDING = {"guard": 0.8, "rear_guard": 0.1, "alarm": 3.0, "bulwark": 1.1, "intruder": 0.2}
_WAITER = _GUARDING | {
    **dict.fromkeys(("siege", "spearhead", "centre", "hold", "evict"), 0.0),
    "advance": -0.08,
    "berth": 0.3,
    "reserve": 0.55,
    "attack": 0.4,
    "nerve": 0.8,
    "trust": 0.9,
}
_TRADER = _GUARDING | {"advance": 0.04, "attack": 0.0, "nerve": 0.0, "capture": 1.6, "berth": 0.2}
_RUSHER = {"advance": 0.4, "risk": 0.2, "attack": 1.0, "reserve": 0.0, "last_reserve": 0.0}


class Script(Bot):
    def __init__(self, stream: Stream, habits: dict[str, float], tries: int) -> None:
        super().__init__(stream)
        self.style = Style(shipped().reckless | habits)
        self.tries = tries
        self._plan: list[int] = []

    def choose(self, view: View) -> int:
        if not self._plan:
            self._plan = self._turn(cast(Battle, view.sample(self.stream)))
        return self._plan.pop(0)

    def _turn(self, state: Battle) -> list[int]:
        if win := Planner(state, self.stream, Level(trials=_TRIALS), shipped()).win():
            return win
        if state.phase < DOCKING and (move := choose_value(state)) in (ROLL, REROLL):
            return [move]
        commander = Commander(begin(state), self.stream, self.style)
        drafts: list[tuple[float, Draft]] = []
        for tried in range(self.tries):
            mood = self.style.varied(self.stream, min(tried, 1.5))
            draft = commander.finish(begin(state), mood, 0.05)
            if draft.now.phase != CHOOSING or self.tries == 1:
                return draft.moves()
            lookout = Lookout(draft.now, self.stream)
            lookout.look(_TRIALS, _TRIALS // 5)
            drafts.append((lookout.chance(), draft))
            commander.threat = lookout.threat
            if lookout.threat is None:
                break
        return min(drafts, key=lambda pair: pair[0])[1].moves()


SCRIPTS: dict[str, BotMaker] = {
    "waiter": partial(Script, habits=_WAITER, tries=12),
    "trader": partial(Script, habits=_TRADER, tries=12),
    "rusher": partial(Script, habits=_RUSHER, tries=1),
}
