# wartable: compiled
"""Planning a turn."""

from typing import final

from mypy_extensions import i64

from wartable.engine.state import CHANCE, NOBODY, Moves
from wartable.engine.stream import Stream

from ..geometry import DOCKS, rival
from ..notation import FACES, KEEP, REROLL, ROLL, STEADY
from ..planning.draft import Draft, begin
from ..position import CHOOSING, IN_PLAY, KEEPING, OUT_OF_PLAY
from ..rules import Battle, boosts_allowed
from ..solver.hunt import Hunter
from .commander import Commander
from .style import Style


@final
class Planner:
    def __init__(self, state: Battle, stream: Stream, style: Style) -> None:
        draft = begin(state)
        self.style = style
        self.hunter = Hunter(draft, stream)
        self.commander = Commander(draft, stream, style)

    def plan(self, state: Battle) -> list[int]:
        draft = begin(state)
        win = self.hunter.hunt(draft, 300, False)
        if win is not None:
            return win.moves()
        if state.phase == CHOOSING:
            return [ROLL]
        if state.phase == KEEPING:
            return [KEEP if state.value > 5 else REROLL]
        return self.commander.finish(self.hunter.closest, self.style, 0.05).moves()
