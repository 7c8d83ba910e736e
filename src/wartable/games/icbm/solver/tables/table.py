"""A table of chances to win with an axis for each wave, packed to fit in memory.

A packed axis holds coefficients of a few basis vectors in place of an entry for each outcome (a
Tucker decomposition). A table is either tabulated, when every entry is computed and checked against
the packing, or sketched from a sample of entries, which is quick and proves nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, Final

import numpy as np

from .wave import Floats, Numbers, pooled

Source = Callable[[Sequence[Numbers]], Floats]
"""Gives the entries for every combination of some outcomes of each wave."""

_ENTRIES_A_SLAB: Final = 2**24
_MOST_IN_DOUBLES: Final = 2**25
"""A table of more entries is kept in single precision."""
_SAMPLED: Final = 150
"""About how many combinations of the other axes a sample of one axis has."""


@dataclass
class Axis:
    outcomes: Numbers
    """Those that have entries, in order."""
    stand_ins: Numbers
    """For every outcome, the one whose entries it shares."""
    typical: Floats
    """How common each of `outcomes` is."""
    basis: Floats | None = None

    def __len__(self) -> int:
        return len(self.outcomes)

    def places(self) -> Numbers:
        """For every outcome, where its entries are. One that cannot happen gets any place."""
        return np.searchsorted(self.outcomes, self.stand_ins).clip(max=len(self) - 1)

    def sample(self, count: int) -> Numbers:
        """Up to `count` places, spread so that they are typical."""
        if len(self) <= count:
            return np.arange(len(self))
        shares = np.cumsum(self.typical) / self.typical.sum()
        return np.unique(np.searchsorted(shares, (np.arange(count) + 0.37) / count))


@dataclass
class Table:
    core: Floats
    axes: list[Axis]
    below: float = 0.0
    above: float = 0.0
    """The true chance is at most so far below or above an entry."""

    def entries(self, places: Sequence[Numbers | slice]) -> Floats:
        block = self.core
        for index in sorted(range(block.ndim), key=lambda at: self._share(at, places[at])):
            basis = self.axes[index].basis
            if basis is None:
                block = block[(slice(None),) * index + (places[index],)]
            else:
                block = along(basis[places[index]], block, index)
        return block

    def _share(self, index: int, places: Numbers | slice) -> float:
        return float(self.axes[index].outcomes[places].size / self.core.shape[index])

    def effects(self, index: int, chances: Floats) -> Floats:
        """From rows of chances of a wave's first outcomes, the weights on the core's slices."""
        axis = self.axes[index]
        places, rows = axis.places()[: chances.shape[1]], len(chances)
        if axis.basis is None:
            targets = places + np.arange(0, rows * len(axis), len(axis))[:, None]
            effects = pooled(targets, chances, rows * len(axis)).reshape(rows, len(axis))
        else:
            effects = chances @ axis.basis[places]
        return effects.astype(self.core.dtype, copy=False)

    def sample(self, index: int, count: int = _SAMPLED) -> Floats:
        """Some typical lines of entries along an axis, as columns."""
        return unfold(self.entries(_sample_across(self.axes, index, count)), index)

    def lines(self, index: int) -> Iterator[Floats]:
        """Every line of entries along an axis, as columns, some at a time."""
        for places in slabs(self.axes, 0 if index == 1 else 1):
            yield unfold(self.entries(places), index)


def along(matrix: Floats, block: Floats, index: int) -> Floats:
    """Apply a matrix to one axis of a block, which is not copied."""
    before, size, after = block.shape[:index], block.shape[index], block.shape[index + 1 :]
    if prod(after) == 1:
        product = block.reshape(-1, size) @ matrix.T
    else:
        product = matrix @ block.reshape(prod(before), size, -1)
    return product.reshape(*before, len(matrix), *after)


def unfold(block: Floats, index: int) -> Floats:
    return np.moveaxis(block, index, 0).reshape(block.shape[index], -1)


def slabs(axes: Sequence[Axis], index: int) -> list[list[slice]]:
    """A whole table, cut across one axis into pieces that are comfortable to hold."""
    size = len(axes[index])
    step = max(1, _ENTRIES_A_SLAB * size // prod(map(len, axes)))
    return [
        [slice(first, first + step) if at == index else slice(None) for at in range(len(axes))]
        for first in range(0, size, step)
    ]


def _sample_across(axes: Sequence[Axis], index: int, count: int) -> list[Numbers]:
    """All of one axis, and about `count` combinations of the others."""
    places = [np.arange(len(axis)) for axis in axes]
    others = sorted(set(range(len(axes))) - {index}, key=lambda at: (len(axes[at]), at))
    for left, at in zip(range(len(others), 0, -1), others, strict=True):
        places[at] = axes[at].sample(round(count ** (1 / left)))
        count //= len(places[at])
    return places


def _read(source: Source, axes: Sequence[Axis], places: Sequence[Numbers | slice]) -> Floats:
    return source([axis.outcomes[some] for axis, some in zip(axes, places, strict=True)])


def main_directions(lines: Floats, most: int) -> Floats:
    """An orthonormal basis of up to `most` vectors that comes closest to these columns."""
    lines = lines.astype(float, copy=False)
    # One step of subspace iteration first, since few directions are wanted of many.
    span = np.linalg.qr(lines[:, :: max(1, lines.shape[1] // (2 * most))])[0]
    span = np.linalg.qr(lines @ np.linalg.qr(lines.T @ span)[0])[0]
    vectors, strengths, _ = np.linalg.svd(span.T @ lines, full_matrices=False)
    directions: Floats = (
        span @ vectors[:, : np.clip((strengths > strengths[0] * 1e-9).sum(), 1, most)]
    )
    return directions


def sketch(source: Source, axes: list[Axis], rank: int) -> Table:
    """A table of this rank that is close on typical entries."""
    for index, axis in enumerate(axes):
        lines = unfold(_read(source, axes, _sample_across(axes, index, _SAMPLED)), index)
        weights = np.sqrt(axis.typical)[:, None]
        axis.basis = main_directions(lines * weights, rank) / weights
    places = [axis.sample(rank * 8 if len(axes) < 4 else rank * 4) for axis in axes]
    core = _read(source, axes, places)
    for index, axis in enumerate(axes):
        assert axis.basis is not None
        core = along(np.linalg.pinv(axis.basis[places[index]], rtol=1e-3), core, index)
    return Table(core, axes)


def _precision(axes: Sequence[Axis]) -> type[np.floating[Any]]:
    return np.float64 if prod(map(len, axes)) <= _MOST_IN_DOUBLES else np.float32


def tabulate(source: Source, axes: list[Axis], done: Callable[[float], None]) -> Table:
    """A table of every entry, not packed. `done` is told the share that is done."""
    core = np.empty([len(axis) for axis in axes], _precision(axes))
    for places, slab in _slabs_read(source, axes, done):
        core[tuple(places)] = slab
    return Table(core, axes)


def tabulate_packed(
    source: Source, axes: list[Axis], done: Callable[[float], None], tolerance: float
) -> Table:
    """A table of every entry, with a basis for the first axis that grows until all are close."""
    basis: Floats = np.empty((len(axes[0]), 0))
    pieces, error = [], 0.0
    for places, slab in _slabs_read(source, axes, done):
        lines = unfold(slab, 0)
        tolerance = max(tolerance, 50 * float(np.finfo(lines.dtype).eps))
        while True:
            narrow = basis.astype(lines.dtype)
            piece = narrow.T @ lines
            misses = narrow @ piece
            misses -= lines
            worst = np.abs(misses, out=misses).max(axis=0)
            if basis.size and (worst.max() <= tolerance or basis.shape[1] == len(basis)):
                break
            basis = _widen(basis, lines[:, np.argsort(-worst)[:: len(worst) // 500 + 1]], tolerance)
        error = max(error, float(worst.max()))
        pieces.append((places[1], piece.reshape(-1, *slab.shape[1:]).astype(_precision(axes))))
    core = np.zeros((basis.shape[1], *map(len, axes[1:])), _precision(axes))
    while pieces:
        across, piece = pieces.pop()
        core[: len(piece), across] = piece
    axes[0].basis = basis.astype(core.dtype)
    return Table(core, axes, error, error)


def _widen(basis: Floats, lines: Floats, tolerance: float) -> Floats:
    """The basis with at least one more vector, and enough to come close to these lines."""
    misses = lines - basis @ (basis.T @ lines)
    vectors, strengths, shares = np.linalg.svd(misses, full_matrices=False)
    effects = strengths * abs(vectors).max(axis=0) * abs(shares).max(axis=1)
    wanted = min(max(1, (effects > tolerance / 2).sum()), len(basis) - basis.shape[1])
    return np.hstack([basis, np.linalg.qr(np.hstack([basis, vectors[:, :wanted]]))[0][:, -wanted:]])


def _slabs_read(
    source: Source, axes: list[Axis], done: Callable[[float], None]
) -> Iterator[tuple[list[slice], Floats]]:
    cuts = slabs(axes, 1)
    for count, places in enumerate(cuts, 1):
        yield places, _read(source, axes, places)
        done(count / len(cuts))
