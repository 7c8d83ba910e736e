"""The chance to win that the coach and the review show, with a draw counting half.

It is exactly 1 only where a win in this turn is found. Otherwise it is the network's value, put
through a curve that `./run nanobots_calibration` fits to how games ended. Within a turn the value
goes over from "all is still to do" to "the turn ends now", as the ships have their goes. Selecting
and joining change neither, so the chance stays put until something happens.
"""

import math
from dataclasses import replace

from wartable.engine import Stream
from wartable.engine.state import score

from ..planning.draft import begin
from ..rules.game import Battle
from ..rules.geometry import BLUE, NOWHERE, RED
from ..rules.pieces import FINISHED, MEMBER, has, is_ship_of, space_of
from ..rules.position import (
    CHOOSING,
    COMMANDING,
    DOCKING,
    FIRED,
    JOINING,
    KEEPING,
    MOVED,
    OPENING,
    OVER,
    REROLLING,
    ROLLING,
    SELECTED,
)
from ..solver.assault import Assault
from .features import features
from .knowledge import Knowledge, shipped
from .levels import LADDER
from .planner import Planner

_AT_THE_START = replace(LADDER["expert"], trials=16_000, solving=200_000)
_LATER = replace(LADDER["expert"], trials=5_000, solving=20_000)
_GLANCE = 40
_LEAST = 0.01
_TURNS_TO_WIN = 12
"""With fewer turns than this before the limit, an advantage counts for less."""


def win_chances(state: Battle) -> list[float]:
    if state.phase == OPENING:
        return [0.5, 0.5]
    if state.phase == OVER:
        return [score(state, RED), score(state, BLUE)]
    state = _as_good_as(state)
    won = chance_this_turn(state)
    chance = won if won == 1 else won + (1 - won) * chance_later(state, shipped())
    return [chance, 1 - chance] if state.on_turn == RED else [1 - chance, chance]


def _as_good_as(state: Battle) -> Battle:
    """A copy, without a decision that has changed nothing yet: a call for a die, or a selection."""
    state = state.copy()
    if state.phase in (ROLLING, REROLLING):
        state.rolled = state.phase == REROLLING
        state.phase, state.to_move = KEEPING if state.rolled else CHOOSING, state.on_turn
    elif state.phase == SELECTED:
        state.selected, state.allowance, state.phase = NOWHERE, 0, COMMANDING
    elif state.phase == JOINING:
        _bring_to_rest(state, finished=False)
    return state


def _bring_to_rest(state: Battle, finished: bool) -> None:
    """End the present go, with its ships either finished or as ready as they were."""
    for ship in state.ships():
        if has(ship, MEMBER) or space_of(ship) == state.selected:
            state.put(ship & ~MEMBER | (FINISHED if finished else 0))
    state.selected, state.allowance, state.phase = NOWHERE, 0, COMMANDING
    state.shifts = state.fired = 0
    state.cluster_open = state.cluster_boosted = False


def forced_win(state: Battle) -> list[int] | None:
    """Moves that win this turn with no further dice, where `win_chances` finds any."""
    return _planner(state).win() if state.to_move in (RED, BLUE) else None


def _planner(state: Battle) -> Planner:
    return Planner(state, Stream(0), _AT_THE_START if state.phase <= DOCKING else _LATER, shipped())


def chance_this_turn(state: Battle) -> float:
    """That the seat on turn wins before the turn is over, as far as a search finds."""
    if forced_win(state):
        return 1.0
    return min(_planner(state).odds_of_a_win(), 1 - _LEAST) if state.phase < DOCKING else 0.0


def chance_later(state: Battle, knowledge: Knowledge) -> float:
    """For the seat on turn, if it has no win in this turn."""
    terms = curve_terms(state, value_of(state, knowledge))
    odds = sum(weight * term for weight, term in zip(knowledge.calibration, terms, strict=True))
    return min(max(1 / (1 + math.exp(-odds)), _LEAST), 1 - _LEAST)


def curve_terms(state: Battle, value: float) -> list[float]:
    """A small lead wins where the motherships are close or the centre scores, and else draws."""
    board, setup = state.board, state.setup
    span = board.distance(board.core(RED), board.core(BLUE))
    racing = float(setup.centre > 0)
    quiet = (1 - racing) * min(max((span - 10) / 2, 0.0), 1.0)
    time = min(1.0, (setup.turn_limit - state.turn + 1) / _TURNS_TO_WIN)
    kinds = (1 - racing - quiet, racing, quiet)
    return [time * kind * term for kind in kinds for term in (1.0, value, value**3)]


def value_of(state: Battle, knowledge: Knowledge) -> float:
    """From -1 to 1, for the seat on turn."""
    if state.phase <= DOCKING:
        return _estimate(state, knowledge)
    in_a_go = state.phase in (MOVED, FIRED) or state.shifts > 0
    values = []
    for finished in (False, True) if in_a_go else (False,):
        resting = state.copy()
        _bring_to_rest(resting, finished)
        ships = [ship for ship in resting.ships() if is_ship_of(ship, state.on_turn)]
        done = (sum(has(ship, FINISHED) for ship in ships) / max(1, len(ships))) ** 2
        ended = begin(resting).ended().now
        after = -_estimate(ended, knowledge) if ended.phase != OVER else -float(ended.winners != 0)
        values.append((1 - done) * _estimate(resting, knowledge) + done * after)
    return sum(values) / len(values)


def _estimate(state: Battle, knowledge: Knowledge) -> float:
    assault = Assault(begin(state), Stream(0))
    assault.search(_GLANCE, _GLANCE // 3)
    return knowledge.network.value(features(state, assault))
