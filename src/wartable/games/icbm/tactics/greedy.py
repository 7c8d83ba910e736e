# wartable: compiled
"""Aiming by rule of thumb, on a board of any size: each marker goes where it does most good.

A marker's worth in a space is the chance that it finds a warhead that the markers already there
have not destroyed, times the harm that a warhead there would do if it were left alone.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from wartable.engine.state import CHANCE, Moves, score
from wartable.engine.stream import Stream

from ..rules.game import BUILDING, DEFENDER, Attack
from ..rules.geometry import FACES, drift
from ..rules.notation import FIRE, FIRST_CITY, first_aim

PATIENCE: Final = 0.8
"""The share of its harm that a warhead keeps for each turn that is left to shoot at it."""
_SPARE_CITY: Final = 0.3
_MOST_GAMES: Final = 400.0
_DEPTH: Final = 13  # a space holds 0 to 12 warheads


def harms(state: Attack, patience: float) -> vec[float]:
    """For each space, how much a warhead there matters."""
    grid = state.grid
    harm = vec[float]([0.0] * grid.spaces)
    needed = state.scenario.must_survive
    for column in range(grid.columns):
        if state.has_city(column):
            harm[column] = 1.0 if needed > 0 else _SPARE_CITY
            needed -= 1
    for space in range(grid.columns, grid.spaces):
        for face in range(1, FACES + 1):
            harm[space] += harm[grid.landing(space, face)] * patience / FACES
    return harm


@final
class Sights:
    """For each space, the chances of how many warheads will be left there after this turn."""

    def __init__(self, state: Attack, harm: vec[float]) -> None:
        grid = state.grid
        self.harm: vec[float] = harm
        self.hit = float(FACES + 1 - state.scenario.hit) / FACES
        self.most: i64 = state.scenario.warheads
        self.left: vec[float] = vec[float]([0.0] * (grid.spaces * _DEPTH))
        for space in range(grid.spaces):
            self.left[space * _DEPTH] = 1.0
        for space in range(grid.columns, grid.spaces):
            for _ in range(i64(state.warheads[space])):
                self._add_warhead(space, grid.columns)
        for space in range(grid.spaces):
            for _ in range(i64(state.markers[space])):
                self.add_marker(space)

    def _add_warhead(self, space: i64, columns: i64) -> None:
        column = space % columns
        for landing in range(max(column - 1, 0), min(column + 2, columns)):
            chance = 0.0
            for face in range(1, FACES + 1):
                if drift(column, face, columns) == landing:
                    chance += 1.0 / FACES
            first = (space - columns - column + landing) * _DEPTH
            for slot in range(first + self.most, first, -1):
                self.left[slot] += (self.left[slot - 1] - self.left[slot]) * chance
            self.left[first] *= 1.0 - chance

    def add_marker(self, space: i64) -> None:
        for slot in range(space * _DEPTH, space * _DEPTH + self.most):
            destroyed = self.left[slot + 1] * self.hit
            self.left[slot] += destroyed
            self.left[slot + 1] -= destroyed

    def best_space(self) -> i64:
        """Where one more marker is worth most, or -1 if it is worth nothing anywhere."""
        best: i64 = -1
        most = 1e-12
        for space in range(len(self.harm)):
            worth = self.harm[space] * (1.0 - self.left[space * _DEPTH])
            if worth > most:
                best, most = space, worth
        return best


def aim_greedily(state: Attack, harm: vec[float]) -> list[int]:
    """The spaces for the markers that are still in hand."""
    sights = Sights(state, harm)
    spaces: list[int] = []
    for _ in range(state.scenario.markers - state.placed):
        space = sights.best_space()
        if space < 0:
            break
        sights.add_marker(space)
        spaces.append(space)
    return spaces


def aim_for_cities(state: Attack) -> list[int]:
    """At the warheads that threaten the cities, the nearest above all."""
    return aim_greedily(state, harms(state, PATIENCE))


def aim_at_crowds(state: Attack) -> list[int]:
    """Where warheads are likeliest to be, with no thought for the cities."""
    return aim_greedily(state, vec[float]([1.0] * state.grid.spaces))


def leftmost_free(state: Attack) -> i64:
    """A block of cities against an edge has only one flank to guard."""
    column: i64 = 0
    while state.has_city(column):
        column += 1
    return column


def trial_games(state: Attack, stream: Stream, work: i64) -> tuple[float, float]:
    """How many games the rule of thumb wins from here and how many it plays, in `work` moves."""
    moves = Moves()
    won = games = 0.0
    while work > 0 and games < _MOST_GAMES:
        trial = state.copy()
        games += 1.0
        while trial.to_move >= CHANCE:
            work -= 1
            if trial.to_move == CHANCE:
                trial.play(moves.at(stream.below(moves.refill(trial))))
            elif trial.phase == BUILDING:
                trial.play(FIRST_CITY + leftmost_free(trial))
            else:
                for space in aim_for_cities(trial):
                    trial.play(first_aim(trial.grid) + space)
                trial.play(FIRE)
        won += score(trial, DEFENDER)
    return won, games
