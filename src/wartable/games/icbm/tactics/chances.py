"""The chance to win: from the solver's sketches or, in a game too large for those, from trials."""

from math import sqrt
from typing import Final, NamedTuple

from wartable.engine import Stream

from ..rules.game import Attack
from .greedy import trial_games

_TRIAL_MOVES: Final = 40_000
_SKETCH_MARGIN: Final = 0.002


class Estimate(NamedTuple):
    chance: float
    games: int = 0
    """How many trial games it rests on. With none, it is the chance with best play."""

    def interval(self) -> tuple[float, float]:
        """Where trial games put the chance, 19 times in 20 (Agresti and Coull's interval)."""
        middle = (self.chance * self.games + 2) / (self.games + 4)
        half = 2 * sqrt(middle * (1 - middle) / (self.games + 4))
        return max(middle - half, 0.0), min(middle + half, 1.0)


def estimate(state: Attack) -> Estimate:
    """Of an unfinished game. The solver is imported late, so that other bots need no numpy."""
    from ..solver.estimate import chance_to_win

    if (chance := chance_to_win(state)) is not None:
        return Estimate(chance)
    won, games = trial_games(state, Stream(0), _TRIAL_MOVES)
    return Estimate(won / games, int(games))


def win_chances(state: Attack) -> list[float]:
    return [estimate(state).chance]


def chance_margin(state: Attack) -> float:
    """Two estimates from trial games differ by less than this, 19 times in 20."""
    games = estimate(state).games
    return sqrt(2 / games) if games else _SKETCH_MARGIN
