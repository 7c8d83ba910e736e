"""One wave: the states that it can be in, and the ways to place markers under it.

A wave's warheads always share a row, so its state is how many are in each column. Six warheads on
six columns have 924 states. States and placements are numbered, the fewest pieces first.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial
from typing import Any, Final, cast

import numpy as np
from numpy.typing import NDArray

from ...rules.geometry import FACES, drift

Floats = NDArray[np.floating[Any]]
Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]

EMPTY: Final = 0
"""The state with no warhead, and the placement with no marker."""


def count_ways(columns: int, most: int) -> int:
    """How many ways there are to spread up to `most` pieces over the columns."""
    return comb(columns + most, most)


def pooled(targets: Numbers, chances: Floats, size: int) -> Floats:
    """For each target from 0 to `size` - 1, the sum of the chances that go to it."""
    return cast(Floats, np.bincount(targets.ravel(), chances.ravel(), size))


class Spreads:
    """Every way to spread up to `most` pieces over the columns."""

    def __init__(self, columns: int, most: int) -> None:
        ways = [
            tuple(map(chosen.count, range(columns)))
            for total in range(most + 1)
            for chosen in combinations_with_replacement(range(columns), total)
        ]
        self.numbers = {way: number for number, way in enumerate(ways)}
        self.counts: Numbers = np.array(ways)
        self.totals: Numbers = self.counts.sum(axis=1)
        self.fewer = self._neighbours(-1)
        """For each column and way, the way with one piece fewer there; itself if it has none."""
        self.more = self._neighbours(+1)
        """Likewise with one more; itself if there is no piece to spare."""

    def __len__(self) -> int:
        return len(self.counts)

    def _neighbours(self, change: int) -> Numbers:
        steps = change * np.eye(self.counts.shape[1], dtype=int)
        return np.array(
            [
                [self.numbers.get(tuple(way), own) for own, way in enumerate(changed.tolist())]
                for changed in self.counts + steps[:, None]
            ]
        )

    def up_to(self, total: int) -> int:
        """How many ways have at most this many pieces. They come first."""
        return count_ways(self.counts.shape[1], total) if total >= 0 else 0

    def with_just(self, total: int) -> slice:
        return slice(self.up_to(total - 1), self.up_to(total))


class Wave:
    """What every wave of a game has in common."""

    def __init__(self, columns: int, warheads: int, markers: int) -> None:
        self.columns, self.warheads, self.markers = columns, warheads, markers
        self.states = Spreads(columns, warheads)
        self.placements = Spreads(columns, markers)
        counts = self.states.counts
        self.arrivals: Numbers = np.flatnonzero(
            (self.states.totals == warheads) & (counts.max(axis=1) == 1)
        )
        """The states in which a wave may arrive, all equally likely."""
        self.drifts = np.zeros((columns, columns))
        for column in range(columns):
            for face in range(1, FACES + 1):
                self.drifts[column, drift(column, face, columns)] += 1 / FACES
        self.fall = self._falls()
        """The chance that the move takes one state to another."""
        factorials = np.array([float(factorial(count)) for count in range(warheads + 1)])
        orders = factorials[self.states.totals] / factorials[counts].prod(axis=1)
        self.typical: Floats = orders / float(columns) ** self.states.totals
        """How common a state is among those with as many warheads, after a long fall."""

    def _falls(self) -> Floats:
        states = self.states
        fall = np.zeros((len(states), len(states)))
        fall[EMPTY, EMPTY] = 1.0
        for total in range(1, self.warheads + 1):
            these, smaller = states.with_just(total), states.with_just(total - 1)
            column = states.counts[these].argmax(axis=1)
            others = fall[states.fewer[column, np.arange(len(states))[these]], smaller]
            for landing in range(self.columns):
                fall[these, states.more[landing, smaller]] += (
                    others * self.drifts[column, landing, None]
                )
        return fall

    def mover(self, states: Numbers) -> Callable[[Floats], Floats]:
        """From the worth of every state after the move, that of these, in order, before it."""
        blocks = []
        for total in range(self.warheads + 1):  # the move keeps the number of warheads
            after = self.states.with_just(total)
            before = slice(*np.searchsorted(states, [after.start, after.stop]))
            blocks.append((before, after, self.fall[states[before], after]))

        def move(worth: Floats) -> Floats:
            flat = worth.reshape(len(worth), -1)
            means = np.empty((len(states), flat.shape[1]), worth.dtype)
            for before, after, fall in blocks:
                np.matmul(fall.astype(worth.dtype, copy=False), flat[after], out=means[before])
            return means.reshape(len(states), *worth.shape[1:])

        return move

    def land(self, moved: tuple[int, ...], waiting: tuple[int, ...]) -> Floats:
        """The chance of each state once the `waiting` warheads have joined those that `moved`."""
        chances: Floats = self.fall[self.states.numbers[waiting]]
        for column, count in enumerate(moved):
            for _ in range(count):
                chances = pooled(self.states.more[column], chances, len(chances))
        return chances

    def reach(self, states: Numbers) -> Numbers:
        """Every state that a turn can lead to from these."""
        reached: Flags = self.fall[states].max(axis=0) > 0
        for _ in range(self.markers):
            reached[self.states.fewer[:, reached]] = True
        return np.flatnonzero(reached)

    def distances(self, cities: int) -> Numbers:
        """How far each column is from the nearest city."""
        places = np.arange(self.columns)
        distances: Numbers = abs(places[:, None] - places[cities >> places & 1 == 1]).min(axis=1)
        return distances

    def threats(self, cities: int, moves_left: int) -> Numbers:
        """For each state, itself without the warheads that can no longer reach a city."""
        kept = np.arange(len(self.states))
        for column in np.flatnonzero(self.distances(cities) > moves_left):
            for _ in range(self.warheads):
                kept = self.states.fewer[column, kept]
        return kept


@lru_cache(maxsize=4)
def wave_of(columns: int, warheads: int, markers: int) -> Wave:
    return Wave(columns, warheads, markers)
