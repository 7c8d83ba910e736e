"""What the markers under one wave do once it has moved: in the open sky, or over the cities.

Either kind of volley has numbered outcomes, and can be read in two directions: `values` goes back
from what the outcomes are worth, and `chances` and `under` go forward from where the warheads are.
"""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from ...rules.game import MIRV_PARTS
from ...rules.geometry import FACES, columns_in
from .wave import EMPTY, Floats, Numbers, Spreads, Wave, pooled


def hit_chance(hit: int) -> float:
    return (FACES + 1 - hit) / FACES


class SkyVolley:
    """Above the last row. Its outcome is the wave's next state."""

    def __init__(self, wave: Wave, hit: int) -> None:
        self.wave = wave
        self.hit = hit_chance(hit)
        self.typical = wave.typical

    def values(self, worth: Floats, most: int | None = None) -> Iterator[tuple[int, Floats]]:
        """For each placement, of `most` markers or fewer, the worth of each state that it may find
        after the move."""
        placements, fewer = self.wave.placements, self.wave.states.fewer
        limit = self.wave.markers if most is None else most

        def extend(placement: int, first: int, worth: Floats) -> Iterator[tuple[int, Floats]]:
            yield placement, worth
            if placements.totals[placement] < limit:
                missed, struck = (1 - self.hit) * worth, self.hit * worth
                for column in range(first, self.wave.columns):
                    shot = missed + struck[fewer[column]]
                    yield from extend(placements.more[column, placement], column, shot)

        return extend(EMPTY, 0, worth)

    def chances(self, landed: Floats, placed: tuple[int, ...], spare: int) -> Floats:
        """For each placement of up to `spare` more markers, the chance of each outcome.

        Outcomes with more warheads than have landed are left off the end.
        """
        states, placements = self.wave.states, self.wave.placements
        size = states.up_to(states.totals[landed.nonzero()[0][-1]])
        chances = np.empty((placements.up_to(spare), size))
        chances[EMPTY] = landed[:size]
        for column, count in enumerate(placed):
            for _ in range(count):
                chances[:1] = self._shoot(chances[:1], np.array([column]))
        for total in range(1, spare + 1):
            these = placements.with_just(total)
            columns, parents = self._last_markers[:, these]
            chances[these] = self._shoot(chances[parents], columns)
        return chances

    def under(self, placement: int, landed: Floats) -> Floats:
        """For each row of chances of the wave's states, those of the outcomes of one placement."""
        states, chances = self.wave.states, landed.T.copy()
        for column, markers in enumerate(self.wave.placements.counts[placement].tolist()):
            threats = states.counts[:, column].nonzero()[0]
            for _ in range(markers):
                struck = self.hit * chances[threats]
                chances[threats] -= struck
                chances[states.fewer[column, threats]] += struck
        return chances.T

    @cached_property
    def _last_markers(self) -> Numbers:
        """For each placement, a column that it marks and the placement without that marker."""
        placements = self.wave.placements
        columns = placements.counts.argmax(axis=1)
        return np.array([columns, placements.fewer[columns, np.arange(len(placements))]])

    def _shoot(self, chances: Floats, columns: Numbers) -> Floats:
        """Each row of chances after one more marker, in that row's column."""
        count, size = chances.shape
        targets = self.wave.states.fewer[columns, :size]
        targets += np.arange(0, count * size, size)[:, None]
        struck = pooled(targets, chances, count * size).reshape(count, size)
        return chances + self.hit * (struck - chances)


class CityVolley:
    """In the last row. Its outcomes are the `fates`: each set of cities that may be left standing
    with the game still on, and after those one outcome more, defeat."""

    def __init__(self, wave: Wave, hit: int, mirv: bool, cities: int, must_survive: int) -> None:
        self.wave = wave
        self.hit, self.mirv = hit, mirv
        self.columns = columns_in(cities)
        subsets = (kept for kept in range(cities, 0, -1) if kept & cities == kept)
        self.fates = [kept for kept in subsets if kept.bit_count() >= must_survive]
        self.typical = np.ones(len(self.fates) + 1)
        self._stands = np.array([[fate >> c & 1 for c in self.columns] for fate in self.fates])
        self._saved = np.array(
            [
                [self.saved((), warheads, markers) for markers in range(wave.markers + 1)]
                for warheads in range(wave.warheads + 1)
            ]
        )

    def saved(self, parts: tuple[int, ...], unchecked: int, markers: int, rolls: int = 0) -> float:
        """The chance that a city stands under warheads with these live parts and more that are
        not yet checked, when the engaging marker has `rolls` left and `markers` are to follow."""
        return _saved(hit_chance(self.hit), self.mirv, parts, unchecked, markers, rolls)

    def outcomes(self, saved: Floats) -> Floats:
        """The chance of each outcome, from the chance of each city along the last axis."""
        fates = np.ones((*saved.shape[:-1], len(self.fates)))
        for city, stands in enumerate(self._stands.T):
            fates *= np.where(stands, saved[..., city, None], 1 - saved[..., city, None])
        return np.concatenate([fates, 1 - fates.sum(axis=-1, keepdims=True)], axis=-1)

    def values(self, worth: Floats) -> Iterator[tuple[int, Floats]]:
        """For each placement, the worth of each state that it may find after the move."""
        warheads, found = np.unique(self._on_cities(self.wave.states), axis=0, return_inverse=True)
        stacks, used = np.unique(self._on_cities(self.wave.placements), axis=0, return_inverse=True)
        for number, markers in enumerate(stacks):
            values = self.outcomes(self._saved[warheads, markers]) @ worth
            values = values[found.ravel()].astype(worth.dtype)
            for placement in np.flatnonzero(used == number).tolist():
                yield placement, values

    def under(self, placement: int, landed: Floats) -> Floats:
        """For each row of chances of the wave's states, those of the outcomes of one placement."""
        markers = self._on_cities(self.wave.placements)[placement]
        return landed @ self.outcomes(self._saved[self._on_cities(self.wave.states), markers])

    def _on_cities(self, spreads: Spreads) -> Numbers:
        return spreads.counts[:, self.columns]

    def chances(self, landed: Floats, placed: tuple[int, ...], spare: int) -> Floats:
        """For each placement of up to `spare` more markers, the chance of each outcome."""
        placements, found = self.wave.placements, landed.nonzero()[0]
        markers = (placements.counts[: placements.up_to(spare)] + placed)[:, self.columns]
        warheads = self.wave.states.counts[found][:, self.columns]
        chances: Floats = landed[found] @ self.outcomes(self._saved[warheads, markers[:, None]])
        return chances


Volley = SkyVolley | CityVolley


def mean_worths(volley: Volley, states: Numbers, worth: Floats) -> Floats:
    """For each of these states, in order, and each placement: the mean of each column of `worth`
    over the outcomes of a move and a volley."""
    wave = volley.wave
    landed = np.empty((len(wave.states), len(wave.placements), worth.shape[1]), worth.dtype)
    for placement, values in volley.values(worth):
        landed[:, placement] = values
    return wave.mover(states)(landed)


@cache
def _saved(
    hit: float, mirv: bool, parts: tuple[int, ...], unchecked: int, markers: int, rolls: int
) -> float:
    def then(parts: tuple[int, ...], unchecked: int, markers: int, rolls: int) -> float:
        return _saved(hit, mirv, parts, unchecked, markers, rolls)

    if rolls:
        rest = (parts[0] - 1, *parts[1:]) if parts[0] > 1 else parts[1:]
        struck = then(rest, unchecked, markers, rolls - 1)
        return hit * struck + (1 - hit) * then(parts, unchecked, markers, rolls - 1)
    if parts:
        return then(parts, unchecked, markers - 1, parts[0]) if markers else 0.0
    if unchecked:
        split = 1 / FACES if mirv else 0.0
        whole, three = (then((size,), unchecked - 1, markers, 0) for size in (1, MIRV_PARTS))
        return (1 - split) * whole + split * three
    return 1.0
