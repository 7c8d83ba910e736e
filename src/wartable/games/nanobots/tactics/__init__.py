"""The bots of Kamikaze Nanobots, and how they judge a position.

`commander` gives a turn's orders in the `style` that the `doctrine` calls for, and `planner`
chooses among such turns by the `evaluation`. The weights come from self-play: see
`tools/games/nanobots_tuning.py`.
"""

import tomllib
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from wartable.engine import CHANCE, Bot, BotMaker, State, Stream, View
from wartable.engine.state import legal_moves

from ..planning.draft import fingerprint
from ..rules.game import Battle
from ..rules.geometry import BLUE, RED
from ..rules.notation import ROLL, STEADY
from ..rules.pieces import SHIP_NAMES
from ..rules.position import DOCKING, OPENING, OVER
from ..solver.search import Search
from .doctrine import Doctrine
from .evaluation import TRAITS
from .planner import Level, Planner
from .style import Style

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
_WEIGHTS = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
DOCTRINE = Doctrine(Style(_WEIGHTS["calm"]), Style(_WEIGHTS["assault"]))
EVALUATION: list[float] = [
    *(_WEIGHTS[side][trait] for side in ("on_turn", "waiting") for trait in TRAITS),
    _WEIGHTS["tempo"],
]
_SHORT_SEARCH = 1_200
_MEAN_VALUE = 7

GREEDY = Level(patience=22)
EASY = replace(GREEDY, careless=True)
MEDIUM = Level(patience=32, drafts=10, finalists=2, hunting=2_000, vetting=2_000, vetted=3)
EXPERT = Level(patience=42, drafts=36, finalists=8, hunting=60_000, vetting=40_000, vetted=10)


class Admiral(Bot):
    """Plans the rest of its turn, and follows the plan for as long as the game does."""

    def __init__(self, stream: Stream, level: Level, doctrine: Doctrine = DOCTRINE) -> None:
        super().__init__(stream)
        self.level = level
        self.doctrine = doctrine
        self._plan: list[int] = []
        self._expected = 0

    def choose(self, view: View) -> int:
        state = cast(Battle, view.sample(self.stream))
        if not self._plan or fingerprint(state) != self._expected:
            planner = Planner(state, self.stream, self.level, self.doctrine, EVALUATION)
            self._plan = planner.plan()
        move = self._plan.pop(0)
        state.play(move)
        self._expected = fingerprint(state)
        return move


_LEVELS = {
    "easy": EASY,
    "medium": MEDIUM,
    "expert": EXPERT,
    "always-steady": replace(EASY, on_boarding=STEADY),
    "always-roll": replace(EASY, on_boarding=ROLL),
    **{
        f"no-{name.lower()}": replace(EASY, shunned=size)
        for size, name in enumerate(SHIP_NAMES)
        if size
    },
}
BOTS: dict[str, BotMaker] = {name: partial(Admiral, level=level) for name, level in _LEVELS.items()}


def win_chances(state: State) -> list[float]:
    """The evaluation after one greedy turn and after two, so that neither side has the last say."""
    battle = cast(Battle, state.copy())
    if battle.phase == OPENING:
        return [0.5, 0.5]
    if battle.to_move == CHANCE:
        faces = legal_moves(battle)
        battle.play(faces[len(faces) // 2])
    if DOCKING <= battle.phase < OVER and _is_won(battle):
        return [float(battle.on_turn == seat) for seat in (RED, BLUE)]
    planner = Planner(battle, Stream(0), GREEDY, DOCTRINE, EVALUATION)
    soon = planner.after_greedy_turn(battle, _MEAN_VALUE)
    later = planner.after_greedy_turn(soon, _MEAN_VALUE)
    red = (planner.judge(soon, RED, _MEAN_VALUE) + planner.judge(later, RED, _MEAN_VALUE)) / 2
    return [red, 1.0 - red]


def _is_won(battle: Battle) -> bool:
    """A greedy turn misses many wins, most of all those that are half played."""
    search = Search(battle, Stream(0))
    search.advance(_SHORT_SEARCH, 2 * _SHORT_SEARCH)
    return search.win is not None
