"""Choosing a bot's next moves: a win if it finds one, the turn's value, or the best whole turn."""

from dataclasses import replace

from wartable.engine import Stream

from ..planning.draft import Draft, begin
from ..rules.game import Battle
from ..rules.notation import DONE, FACES, KEEP, REROLL, ROLL, STEADY
from ..rules.pieces import FULL
from ..rules.position import CHOOSING, IN_PLAY, KEEPING, SELECTED
from ..solver import hunt_for_win
from ..solver.assault import Assault
from ..solver.midturn import win_from_midturn
from ..solver.search import shorten
from ..solver.threats import Threat, chance_of_value, roll_helps, with_value
from .commander import Commander
from .knowledge import Knowledge
from .levels import Level
from .onboarding import choose_value
from .search import Candidate, TurnSearch
from .style import Style

_NOISE = 0.05
_FAIR_ODDS = 0.25
"""A win that needs a roll this likely is worth the risk of too low a roll to defend with."""


class Planner:
    """Plans the rest of the turn in `state`."""

    def __init__(self, state: Battle, stream: Stream, level: Level, knowledge: Knowledge) -> None:
        self.state, self.stream, self.level, self.knowledge = state, stream, level, knowledge
        self.start = self._begin(state)
        self._is_hurried = False
        """Whether much of the turn's work has gone into the search for a win of our own."""
        self._safe_turn: Candidate | None = None

    def _begin(self, state: Battle) -> Draft:
        draft = begin(state)
        draft.shunned = self.level.shunned
        return draft

    def plan(self) -> list[int]:
        """Moves up to a die or the end of the turn."""
        state, level = self.state, self.level
        if state.phase == CHOOSING and level.on_boarding == ROLL:
            return [ROLL]
        if win := self.win():
            return win
        if state.phase in (CHOOSING, KEEPING) and level.on_boarding != STEADY:
            move = self._value() if level.parries else choose_value(state)
            if move in (ROLL, REROLL):
                return [move]
        if level.reckless:
            style = Style(self.knowledge.reckless)
            commander = Commander(self.start, self.stream, style)
            commander.lapses, commander.combines = level.lapses, level.combines
            return self._brisk(commander.finish(self.start, style, _NOISE))
        if self._is_hurried:
            level = replace(level, finalists=level.finalists // 2, vetting=level.vetting // 3)
        search = TurnSearch(self.start, self.stream, level, self.knowledge)
        if known := self._safe_turn:
            search.enter(known.draft, known.style, known.mood)
        return self._brisk(search.best().draft)

    def _brisk(self, draft: Draft) -> list[int]:
        """Its moves, less each `select; done`, which matters only in a cluster."""
        state, moves = self.state.copy(), list[int]()
        for move in draft.moves():
            if move == DONE and moves and state.phase == SELECTED and not state.cluster_open:
                moves.pop()
            else:
                moves.append(move)
            state.play(move)
        return moves

    def win(self) -> list[int] | None:
        """A win that needs no further dice."""
        state, level, shortfall = self.state, self.level, 0
        if self.start.is_at_rest():
            assault = Assault(self.start, self.stream)
            found = assault.search(level.trials, 4 + level.trials // 4)
            shortfall = assault.shortfall()
        else:
            found = win_from_midturn(self.start, self.stream, level.trials)
        if found:
            return shorten(state, found.moves())
        if not level.solving:
            return None
        near = shortfall < FULL
        self._is_hurried = state.rolled and near
        # The search before the roll has covered what a low roll allows.
        in_full = not state.rolled or (near and state.value > state.setup.steady_dock)
        return hunt_for_win(state, level.solving // (1 if in_full else 5), brisk=True)

    def _value(self) -> int:
        """As `choose_value` says, unless a win or the safety of the core hangs on the roll."""
        state, usual = self.state, choose_value(self.state)
        stay, roll = (STEADY, ROLL) if state.phase == CHOOSING else (KEEP, REROLL)
        lowest, highest = _range_of_rolls(state)
        odds = self.odds_of_a_win()
        if odds >= _FAIR_ODDS:
            return roll
        value = state.setup.steady_dock if state.phase == CHOOSING else state.value
        waiting = state.stock(IN_PLAY, state.on_turn)
        if usual == roll or odds > 0:
            risky = min(value, waiting) > lowest and not self._is_safe(_rolled(state, lowest))
            return stay if risky and self._is_safe(state) else roll
        hopeful = min(highest, waiting) > value and not self._is_safe(state)
        return roll if hopeful and self._is_safe(_rolled(state, highest)) else stay

    def odds_of_a_win(self) -> float:
        """That a roll, or a reroll, brings a win which the value as it stands does not."""
        state, trials = self.state, self.level.trials // 2
        first, highest = state.value if state.phase == KEEPING else 0, _range_of_rolls(state)[1]
        if highest <= first or not (first or roll_helps(state, highest)):
            return 0.0
        least, lucky = 0, _rolled(state, highest)
        while found := Assault(self._begin(lucky), self.stream).search(trials, trials // 5):
            least = Threat(state, lucky, found.moves()).roll or lucky.value
            if least <= first + 2:
                break
            lucky = _rolled(state, least - 1)
        return chance_of_value(max(least, first + 1), first) if least else 0.0

    def _is_safe(self, state: Battle) -> bool:
        """Whether a short search finds a turn that leaves the enemy no win."""
        full = self.level
        level = replace(full, drafts=2 + full.drafts // 20, finalists=1, trials=full.trials // 3)
        level = replace(level, parries=min(full.parries // 3, 3), vetting=full.vetting // 8)
        best = TurnSearch(self._begin(state), self.stream, level, self.knowledge).best()
        if state is self.state and best.is_safe():
            self._safe_turn = best
        return best.is_safe()


def _range_of_rolls(state: Battle) -> tuple[int, int]:
    """The lowest and highest value that a roll, or a reroll, can bring."""
    if state.phase == CHOOSING:
        return 1, FACES
    return (state.value + 1) // 2, (state.value + FACES) // 2


def _rolled(state: Battle, value: int) -> Battle:
    """The position as it would be with this value, before `keep`."""
    if state.phase == CHOOSING:
        return with_value(state, value)
    rolled = state.copy()
    rolled.value = value
    return rolled
