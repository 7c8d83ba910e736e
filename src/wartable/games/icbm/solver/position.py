"""A real position, at any point of a turn, read against the table of its stage."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from ..rules.game import AIMING, INTERCEPTING, MOVING, Attack
from ..rules.geometry import Grid
from ..rules.notation import first_gap
from .tables.stages import Stage
from .tables.table import along
from .tables.volleys import CityVolley, Volley
from .tables.wave import EMPTY, Floats, Spreads

Row = tuple[int, ...]


def row_of(grid: Grid, counts: Sequence[int], row: int) -> Row:
    first = grid.space(0, row)
    return tuple(counts[first : first + grid.columns])


def arrivals(state: Attack) -> Iterator[Attack]:
    """The equally likely positions once chance has picked the gaps that it has yet to."""
    free = [column for column in range(state.grid.columns) if not state.gaps >> column & 1]
    for gaps in combinations(free, len(free) - state.scenario.warheads):
        arrived = state.copy()
        for column in gaps:
            arrived.play(first_gap(state.grid) + column)
        yield arrived


class Position:
    """A position between the aiming and the end of a turn. A wave's row is the one it starts in."""

    def __init__(self, state: Attack) -> None:
        self.state = state
        grid = state.grid
        first_waiting = {AIMING: 0, MOVING: state.space}.get(state.phase, grid.spaces)
        warheads, markers = bytes(state.warheads), list(bytes(state.markers))
        self._moved = warheads[:first_waiting].ljust(grid.spaces, b"\0")
        self._waiting = warheads[first_waiting:].rjust(grid.spaces, b"\0")
        if state.phase == INTERCEPTING:
            markers[: state.space + 1] = [*[0] * state.space, markers[state.space] - state.done]
        self._markers = markers
        self.spare = state.scenario.markers - state.placed if state.phase == AIMING else 0
        newest = state.newest_row - (state.phase not in (AIMING, MOVING))
        rows = [row for row in range(grid.rows - 1, newest, -1) if any(self.warheads_of(row))]
        self.stage = Stage(state.cities, state.wave, (*rows, newest))
        """It leaves out any older wave that has no warhead left."""

    def _row(self, counts: Sequence[int], row: int) -> Row:
        return row_of(self.state.grid, counts, row)

    def warheads_of(self, row: int) -> Row:
        """The warheads of a wave in each column, moved or not."""
        both = zip(self._row(self._moved, row + 1), self._row(self._waiting, row), strict=True)
        return tuple(map(sum, both))

    def chances(self, row: int, volley: Volley) -> Floats:
        """For each placement of the spare markers under a wave, the chance of each outcome."""
        markers = self._row(self._markers, row + 1)
        if isinstance(volley, CityVolley) and self.state.phase not in (AIMING, MOVING):
            saved = [self._saved(volley, column, markers[column]) for column in volley.columns]
            return volley.outcomes(np.array([saved]))
        landed = volley.wave.land(self._row(self._moved, row + 1), self._row(self._waiting, row))
        return volley.chances(landed, markers, self.spare)

    def _saved(self, volley: CityVolley, column: int, markers: int) -> float:
        state = self.state
        parts = tuple(state.parts_on(column))
        if parts and state.phase == INTERCEPTING and state.space == column:
            return volley.saved(parts, 0, markers - 1, state.rolls_left)
        return volley.saved(parts, self._moved[column] - len(parts), markers)


def best_aim(
    core: Floats, effects: Sequence[Floats], placements: Spreads, spare: int
) -> tuple[float, list[int]]:
    """The best chance, and a placement for each wave that brings it with the fewest markers.

    `effects` has, for each wave and placement, the weight on each slice of the table's core.
    """
    index = len(effects) - 1
    best, plan = -np.inf, [EMPTY] * len(effects)
    for counts, block in _splits(core, effects, placements, spare, 0):
        chances = along(effects[index][: placements.up_to(spare - sum(counts))], block, index)
        if (most := chances.max()) > best + 1e-12:
            found = np.unravel_index((chances > most - 1e-12).argmax(), chances.shape)
            firsts = [placements.up_to(count - 1) for count in (*counts, 0)]
            best, plan = most, [first + int(at) for first, at in zip(firsts, found, strict=True)]
    return float(best), plan


def _splits(
    block: Floats, effects: Sequence[Floats], placements: Spreads, spare: int, index: int
) -> Iterator[tuple[tuple[int, ...], Floats]]:
    """Each way to give markers to all waves but the last, with the block that it leaves."""
    if index == len(effects) - 1:
        yield (), block
        return
    for count in range(spare + 1):
        shot = along(effects[index][placements.with_just(count)], block, index)
        for counts, rest in _splits(shot, effects, placements, spare - count, index + 1):
            yield (count, *counts), rest
