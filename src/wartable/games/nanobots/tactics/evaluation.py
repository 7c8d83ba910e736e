# wartable: compiled
"""What a position is worth at the start of a turn, from -1 for a loss to 1 for a win.

A win that the lookout finds counts by its odds. All else is judged by a small network, which learnt
from self-play to foretell the lead in ships over the next dozen turns and any win among them. So
in a game that nobody can win, it still tells better from worse.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from wartable.engine.state import score
from wartable.engine.stream import Stream

from ..rules.game import Battle
from ..rules.position import OVER
from ..solver.threats import Lookout, Threat
from .features import features

MOST: Final = 0.97
"""The network never says more, so that a real win is always worth more."""
_GLANCE: Final = 40
_PATIENCE: Final = 14


@final
class Network:
    """One hidden layer of rectifiers, beside a direct weight for each feature.

    Each row of `hidden` is a unit's weights, its bias and its weight in the sum. `direct` ends in a
    bias too. Only exactly rounded operations are used, so every build gives the same numbers.
    """

    def __init__(self, direct: list[float], hidden: list[list[float]]) -> None:
        self._direct: vec[float] = vec[float](direct)
        self._hidden: vec[float] = vec[float]([weight for unit in hidden for weight in unit])

    def value(self, row: vec[float]) -> float:
        direct, hidden = self._direct, self._hidden
        count: i64 = len(row)
        total = direct[count]
        for index in range(count):
            total += direct[index] * row[index]
        first: i64 = 0
        while first < len(hidden):
            unit = hidden[first + count]
            for index in range(count):
                unit += hidden[first + index] * row[index]
            total += max(unit, 0.0) * hidden[first + count + 1]
            first += count + 2
        return MOST * total / math.sqrt(1.0 + total * total)


@final
class Appraisal:
    """Of a position at the start of a turn, or at the end of the game."""

    def __init__(self, state: Battle, network: Network, known: list[Threat]) -> None:
        self.state = state
        self.lookout: Lookout | None = None
        self.row: vec[float] = vec[float]()
        """The features; empty where the game is as good as over."""
        self.estimate = 1.0
        """For the seat on turn, if it has no win in this turn."""
        if state.phase == OVER:
            self.estimate = 2.0 * score(state, state.on_turn) - 1.0
            return
        lookout = Lookout(state, Stream(0))
        self.lookout = lookout
        lookout.recall(known)
        lookout.look(_GLANCE, _PATIENCE)
        if not lookout.is_sure():
            self.row = features(state, lookout.assault)
            self.estimate = network.value(self.row)

    def threat(self) -> Threat | None:
        lookout = self.lookout
        return None if lookout is None else lookout.threat

    def risk(self) -> float:
        """The chance that the seat on turn wins in this turn, as far as is known."""
        lookout = self.lookout
        return 0.0 if lookout is None else lookout.chance()

    def value(self, seat: i64) -> float:
        value = self.estimate + self.risk() * (1.0 - self.estimate)
        return value if seat == self.state.on_turn else -value
