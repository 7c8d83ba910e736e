"""Comparing two placements on every line of a table at once.

There may be half a million lines, but they are much alike. So each is written as a size times a few
coordinates, plus a remainder whose effect is bounded, and the lines are gathered into boxes of
coordinates. Two placements are then compared at the corner of each box that favours one the most.
"""

import heapq
from dataclasses import dataclass, field
from typing import Final

import numpy as np

from .table import Table, main_directions
from .wave import Floats

_COORDINATES: Final = 48
_BOXES: Final = 128
_SAMPLED_LINES: Final = 5000


class Boxes:
    """All the lines along one axis of a table."""

    def __init__(self, table: Table, index: int) -> None:
        sample, _ = shapes_of(table.sample(index, _SAMPLED_LINES))
        # Outcomes are measured by how much they vary, so that hopeless ones are told apart too.
        mean, spread = sample.mean(axis=1)[:, None], _padded(sample.std(axis=1), 100)
        sample = (sample - mean) / spread
        packed = table.axes[index].basis is not None
        count = table.core.shape[index] + 1 if packed else _COORDINATES
        directions = main_directions(sample, count).astype(sample.dtype)
        profile = _padded((sample - directions @ (directions.T @ sample)).std(axis=1), 4)
        self._spread, self._directions, self._profile = spread.T, directions, profile.T
        self.measures = np.hstack([mean, directions * spread, profile * spread])
        """A column over the outcomes for each coordinate, and a last one for remainders."""
        points, sizes = [], []
        for lines in table.lines(index):
            shapes, size = shapes_of(lines)
            shapes -= mean
            shapes /= spread
            coordinates = directions.T @ shapes
            shapes -= directions @ coordinates
            shapes /= profile
            peaks = np.abs(shapes, out=shapes).max(axis=0)
            lengths = np.sqrt(np.einsum("ij,ij->j", shapes, shapes))
            points.append(np.vstack([np.ones_like(size), coordinates, peaks, lengths]))
            sizes.append(size)
        scales = np.append(np.ones(len(points[0]) - 2), [0, 10 * profile.mean()])
        boxes = _gather(_Box.around(np.hstack(points), np.concatenate(sizes), scales), scales)
        lows = np.column_stack([box.low * box.sizes.max() for box in boxes])
        highs = np.column_stack([box.high * box.sizes.max() for box in boxes])
        self._centres = (highs + lows)[:-2] / 2
        self._corners = np.vstack([self._centres, (highs - lows)[:-2] / 2, highs[-2:]])

    def merits(self, scores: Floats) -> Floats:
        """How good placements with these means of the measures are on an average line."""
        merits: Floats = scores[..., :-1] @ self._centres.mean(axis=1)
        return merits

    def rough_gains(self, rivals: Floats, champions: Floats) -> Floats:
        """The most that each rival can beat its champion by on any line, given their means of the
        measures. A remainder is taken to be at its peak everywhere."""
        by_peak = rivals[:, -1] + champions[:, -1]
        return self._gains((rivals - champions)[:, :-1], by_peak, np.zeros_like(by_peak))

    def close_gains(self, rivals: Floats, champions: Floats) -> Floats:
        """The same but tighter, given their chances of each outcome (by Cauchy-Schwarz)."""
        difference = rivals - champions
        lead = difference @ self.measures[:, :-1]
        unseen = (difference * self._spread - lead[:, 1:] @ self._directions.T) * self._profile
        by_length = np.sqrt(np.einsum("ij,ij->i", unseen, unseen))
        return self._gains(lead, np.zeros_like(by_length), by_length)

    def _gains(self, lead: Floats, by_peak: Floats, by_length: Floats) -> Floats:
        terms = np.column_stack([lead, abs(lead), by_peak, by_length])
        gains: Floats = (terms @ self._corners).max(axis=1)
        return gains


def shapes_of(lines: Floats) -> tuple[Floats, Floats]:
    """Lines made to run from 0 to 1, which changes no ranking, and how far they ran."""
    shapes = lines - lines.min(axis=0)
    sizes = np.maximum(shapes.max(axis=0), 1e-18)
    shapes /= sizes
    return shapes, sizes


def _padded(deviations: Floats, parts: int) -> Floats:
    """As a column that is safe to divide by."""
    column: Floats = (deviations + deviations.mean() / parts + 1e-9)[:, None]
    return column


@dataclass(order=True)
class _Box:
    tightness: float
    low: Floats = field(compare=False)
    high: Floats = field(compare=False)
    points: Floats = field(compare=False)
    sizes: Floats = field(compare=False)

    @classmethod
    def around(cls, points: Floats, sizes: Floats, scales: Floats) -> "_Box":
        low, high = points.min(axis=1), points.max(axis=1)
        return cls(-((high - low) @ scales) * float(sizes.max()) ** 0.25, low, high, points, sizes)


def _gather(whole: _Box, scales: Floats) -> list[_Box]:
    """Boxes that hold all the points between them, by halving the loosest again and again."""
    boxes = [whole]
    while len(boxes) < _BOXES and boxes[0].tightness < -1e-6:
        box = heapq.heappop(boxes)
        widest = ((box.high - box.low) * scales).argmax()
        lower = box.points[widest] <= (box.low[widest] + box.high[widest]) / 2
        if lower.all():
            lower = box.points[widest] < box.high[widest]
        for half in (lower, ~lower):
            points = box.points.compress(half, axis=1)
            heapq.heappush(boxes, _Box.around(points, box.sizes[half], scales))
    return boxes
