"""One turn of two waves backwards, by trying every way to aim.

With a city to spare, which placement is best depends on the cities that the other wave may take,
so few can be proved useless, and it is quicker to try them all.
"""

from collections.abc import Sequence

import numpy as np

from .table import Table
from .volleys import SkyVolley
from .wave import Floats, Numbers


def try_every_aim(table: Table, sky: SkyVolley, states: Sequence[Numbers]) -> Floats:
    """The best chances for every pair of these states, which are in order. Every marker is used,
    so this is not for games in which the next wave can come early."""
    wave, totals = sky.wave, sky.wave.placements.totals
    # Chances to lose keep their digits in single precision, however small they are.
    losses = (1 - table.entries([axis.places() for axis in table.axes])).astype(np.float32)
    least = []
    for first, most in (0, wave.markers // 2), (1, (wave.markers - 1) // 2):
        # The wave with fewer markers goes first, since the inner loop repeats for each of its aims.
        move_first, move_second = wave.mover(states[first]), wave.mover(states[1 - first])
        best = np.ones((len(states[1 - first]), len(states[first])), np.float32)
        for aim, worth in sky.values(np.ascontiguousarray(losses.T if first else losses), most):
            left = wave.markers - totals[aim]
            for other, shot in sky.values(np.ascontiguousarray(move_first(worth).T), left):
                if totals[other] == left:
                    np.minimum(best, move_second(shot), out=best)
        least.append(best if first else best.T)
    chances: Floats = 1 - np.minimum(*least).astype(float)
    return chances
