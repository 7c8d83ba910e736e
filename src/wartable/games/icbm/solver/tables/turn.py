"""One turn backwards: from the table after the dice to the best chances before the aiming."""

from collections.abc import Sequence

import numpy as np

from .shortlist import Shortlist
from .table import Table, along
from .wave import Floats, Numbers


class _Layers:
    """The kept placements of some states for one number of markers.

    A layer holds one placement of each state that has so many. States with most come first, so
    that each layer is for a leading slice of the one before.
    """

    def __init__(self, shortlist: Shortlist, places: Numbers, markers: int) -> None:
        kept = shortlist.kept[markers][places]
        order = np.argsort((kept < 0).sum(axis=1), kind="stable")
        ranks, owners = np.nonzero(kept[order].T >= 0)
        self.owners = order[owners]
        self.effects = shortlist.effects[kept[self.owners, ranks]]
        ends = np.cumsum(np.bincount(ranks)).tolist()
        self.layers = [slice(*span) for span in zip([0, *ends], ends, strict=False)]
        self.unsorted = np.argsort(order)

    def best_of(self, worth: Floats) -> Floats:
        """Each state's best, in each column, of its placements applied to `worth`."""
        best = self.effects[self.layers[0]] @ worth
        for layer in self.layers[1:]:
            some = best[: layer.stop - layer.start]
            np.maximum(some, self.effects[layer] @ worth, out=some)
        return best[self.unsorted] if len(self.layers) > 1 else best

    def best_column(self, values: Floats) -> Floats:
        """Each state's best, in each row, of the columns that belong to its placements."""
        best = values[:, self.layers[0]]
        for layer in self.layers[1:]:
            some = best[:, : layer.stop - layer.start]
            np.maximum(some, values[:, layer], out=some)
        return best.take(self.unsorted, axis=1, mode="clip") if len(self.layers) > 1 else best


def best_chances(
    table: Table, shortlists: Sequence[Shortlist], states: Sequence[Numbers]
) -> Floats:
    """For every combination of these states of the waves, the best way to share the markers."""
    choices = []
    for shortlist, some in zip(shortlists, states, strict=True):
        places = np.searchsorted(shortlist.states, some)
        choices.append([_Layers(shortlist, places, count) for count in range(len(shortlist.kept))])
    core, markers = table.core, len(choices[0]) - 1
    if len(core) > 1 or core.ndim == 1 or shortlists[0].effects.min() < 0:
        return _best(core, choices, markers)
    # The first wave only scales the chances, so the others share what it leaves without it.
    best = np.zeros([len(some) for some in states], core.dtype)
    for count, layers in enumerate(choices[0]):
        rest = _best(core[0], choices[1:], markers - count)
        for place, scale in enumerate(layers.best_of(np.ones(1, core.dtype))):
            np.maximum(best[place], scale * rest, out=best[place])
    return best


def _best(core: Floats, choices: list[list[_Layers]], markers: int) -> Floats:
    if core.ndim == 1:
        return choices[0][markers].best_of(core)
    sizes = [len(layers[0].unsorted) for layers in choices]
    order = sorted(range(core.ndim), key=lambda index: sizes[index] / core.shape[index])
    # The last two waves are taken together, and come out the other way round.
    laid_out = [*order[:-2], order[-1], order[-2]]
    best = np.zeros([sizes[index] for index in laid_out], core.dtype)
    _share(core[None], [()], order, [choices[index] for index in order], markers, best)
    return np.ascontiguousarray(best.transpose(np.argsort(laid_out)))


def _share(
    cores: Floats,
    places: list[tuple[int, ...]],
    order: list[int],
    choices: list[list[_Layers]],
    markers: int,
    best: Floats,
) -> None:
    """Raise `best` by each way to share so many markers among the waves that are still in `order`.

    There is a core for each way in which the earlier waves were shot at, and a place in `best`.
    """
    index, *rest = order
    for count, layers in enumerate(choices[0][: markers + 1]):
        worths = np.moveaxis(along(layers.effects, cores, index + 1), index + 1, 1)
        if len(rest) > 1:
            _share(
                np.ascontiguousarray(worths).reshape(-1, *worths.shape[2:]),
                [(*place, owner) for place in places for owner in layers.owners.tolist()],
                [at - (at > index) for at in rest],
                choices[1:],
                markers - count,
                best,
            )
            continue
        for place, worth in zip(places, worths, strict=True):
            values = layers.best_column(choices[1][markers - count].best_of(worth.T))
            np.maximum(best[place], values, out=best[place])
