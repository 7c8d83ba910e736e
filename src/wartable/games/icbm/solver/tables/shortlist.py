"""The few placements under a wave that can be best, whatever the other waves do.

Fix the outcomes of all other waves, and the table leaves a line of chances over this wave's
outcomes. A placement is dropped if another, of no more markers, is as good on every such line, for
it is then as good on any mixture of them. Of 210 placements fewer than ten are left.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

import numpy as np

from .dominance import Boxes, shapes_of
from .table import Table
from .volleys import Volley, mean_worths
from .wave import Flags, Floats, Numbers

_PAIRS_AT_ONCE: Final = 1024


@dataclass
class Shortlist:
    states: Numbers
    effects: Floats
    """For each placement kept for some state, its weight on each slice of the table's core."""
    kept: list[Numbers]
    """For each number of markers, each state's rows of `effects`, padded with -1."""
    slack: float
    """The most that any placement that was dropped could gain."""


def favourites(table: Table, index: int, volley: Volley, states: Numbers) -> Shortlist:
    """Just the placements that are best on an average line. A lone wave has no other line."""
    alone = len(table.axes) == 1
    line = table.entries([slice(None)]) if alone else shapes_of(table.sample(index))[0].mean(axis=1)
    merits = mean_worths(volley, states, line[table.axes[index].places(), None])[..., 0].round(13)
    limits = map(volley.wave.placements.up_to, range(volley.wave.markers + 1))
    chosen = [merits[:, :limit].argmax(axis=1)[:, None] for limit in limits]
    return _with_effects(table, index, volley, states, chosen, 0.0 if alone else 1.0)


def contenders(
    table: Table, index: int, volley: Volley, states: Numbers, targets: Flags, tolerance: float
) -> Shortlist:
    """Every placement that may gain more than `tolerance` on some line. A marker matters only in
    the columns of `targets`, and only if a warhead can land there."""
    wave, boxes = volley.wave, Boxes(table, index)
    in_reach = (wave.states.counts[states] @ wave.drifts > 0) & targets
    useful = ~(~in_reach @ (wave.placements.counts.T > 0))
    scores = mean_worths(volley, states, boxes.measures[table.axes[index].places()])
    ranked = np.argsort(-boxes.merits(scores).round(13), axis=1, kind="stable")
    owners, ranks = np.nonzero(np.take_along_axis(useful, ranked, axis=1))
    placements = ranked[owners, ranks]
    tolerance = max(tolerance, float(np.finfo(scores.dtype).eps) / 2)
    limits = map(wave.placements.up_to, range(wave.markers + 1))
    pairs = owners * len(wave.placements) + placements
    lists = [(owners[placements < limit], pairs[placements < limit]) for limit in limits]
    kept, slack = _sift(scores.reshape(-1, scores.shape[-1]), lists, boxes.rough_gains, tolerance)
    del scores
    chosen = [np.where(rows < 0, -1, rows % len(wave.placements)) for rows in kept]
    rough = _with_effects(table, index, volley, states, chosen, slack)
    if table.axes[index].basis is not None:
        return rough
    lists = [((rows >= 0).nonzero()[0], rows[rows >= 0]) for rows in rough.kept]
    kept, slack = _sift(rough.effects, lists, boxes.close_gains, tolerance)
    return Shortlist(states, rough.effects, kept, rough.slack + slack)


def _sift(
    scores: Floats,
    lists: list[tuple[Numbers, Numbers]],
    gains_of: Callable[[Floats, Floats], Floats],
    tolerance: float,
) -> tuple[list[Numbers], float]:
    """For each list, each state's rows of `scores` that are kept; and the most that the rest gain.

    A list pairs states with rows. It is sorted by state, the row likeliest to be best first.
    """
    kept, slack = [], 0.0
    for owners, rows in lists:
        rounds, count = [], owners[-1] + 1
        while len(owners):
            first = np.diff(owners, prepend=-1) > 0
            champions = np.full(count, -1)
            champions[owners[first]] = rows[first]
            rounds.append(champions)
            owners, rows = owners[~first], rows[~first]
            gains = np.empty(len(owners))
            for start in range(0, len(owners), _PAIRS_AT_ONCE):
                some = slice(start, start + _PAIRS_AT_ONCE)
                gains[some] = gains_of(scores[rows[some]], scores[champions[owners[some]]])
            alive = gains > tolerance
            slack = max(slack, float(gains[~alive].max(initial=0.0)))
            owners, rows = owners[alive], rows[alive]
        kept.append(np.column_stack(rounds))
    return kept, slack


def _with_effects(
    table: Table, index: int, volley: Volley, states: Numbers, chosen: list[Numbers], slack: float
) -> Shortlist:
    everyone = np.arange(len(states))[:, None]
    needed = np.zeros((len(states), len(volley.wave.placements) + 1), bool)
    needed[everyone, np.hstack(chosen)] = True
    needed[:, -1] = False  # where the padding points
    rows = np.where(needed, needed.cumsum().reshape(needed.shape) - 1, -1)
    fall = volley.wave.fall.astype(table.core.dtype, copy=False)
    effects = np.empty((needed.sum(), table.core.shape[index]), fall.dtype)
    axis = table.axes[index]
    if axis.basis is None:
        # The core has a slice for each outcome, too many to carry back through every placement.
        for placement in np.flatnonzero(needed.any(axis=0)).tolist():
            users = needed[:, placement].nonzero()[0]
            chances = volley.under(placement, fall[states[users]])
            effects[rows[users, placement]] = table.effects(index, chances)
    else:
        for placement, worth in volley.values(axis.basis[axis.places()]):
            users = needed[:, placement].nonzero()[0]
            effects[rows[users, placement]] = fall[states[users]] @ worth
    return Shortlist(states, effects, [rows[everyone, best] for best in chosen], slack)
