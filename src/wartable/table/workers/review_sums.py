"""The arithmetic of a review, from who made each move and each seat's chance after it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import prod
from typing import NamedTuple

from wartable.engine import CHANCE
from wartable.table.json_encoding import Json

Chances = list[list[float]]

_LEAST_STAKE = 0.05
"""A smaller chance counts as this much, so that a hopeless position cannot ruin an accuracy."""


class Run(NamedTuple):
    """One mover's moves from `first` to before `end`. A seat's run is a decision."""

    mover: int
    first: int
    end: int


class Loss(NamedTuple):
    """A decision that gave away `cost` of the chance that was at `stake`."""

    at: int
    turn: int
    cost: float
    stake: float
    resigned: bool = False


def runs(movers: Sequence[int]) -> Iterator[Run]:
    end = 0
    for mover, run in groupby(movers):
        first, end = end, end + len(list(run))
        yield Run(mover, first, end)


def decisions(movers: Sequence[int]) -> list[Run]:
    return [run for run in runs(movers) if run.mover != CHANCE]


def gain(chances: Chances, run: Run) -> float:
    return chances[run.end][run.mover - 1] - chances[run.first][run.mover - 1]


def spread_wins_back(chances: Chances, movers: Sequence[int]) -> Chances:
    """Within a decision, every position before a sure win is a sure win too."""
    spread = list(chances)
    for seat, first, end in decisions(movers):
        for at in range(end, first, -1):
            if chances[at][seat - 1] == 1:
                spread[first:at] = [chances[at]] * (at - first)
                break
    return spread


def account(chances: Chances, movers: Sequence[int]) -> list[Json]:
    """How each seat's chance got from its start to its end."""
    accounts = []
    for seat, line in enumerate(zip(*chances, strict=True), 1):
        sums = {"luck": 0.0, "skill": 0.0, "others": 0.0}
        for mover, (before, after) in zip(movers, pairwise(line), strict=True):
            cause = "luck" if mover == CHANCE else "skill" if mover == seat else "others"
            sums[cause] += after - before
        changes = {cause: round(total, 4) + 0.0 for cause, total in sums.items()}
        accounts.append({"seat": seat, "start": line[0], **changes, "end": line[-1]})
    return accounts


def verdict(seat: int, losses: Sequence[Loss]) -> Json:
    """How well a seat decided. Its accuracy is the share of its chance that its decisions kept."""
    worst = max(losses, key=lambda loss: loss.cost, default=None)
    kept = prod(1 - loss.cost / max(loss.stake, _LEAST_STAKE) for loss in losses)
    return {
        "seat": seat,
        "given_away": round(sum(loss.cost for loss in losses), 4) + 0.0,
        "accuracy": round(kept, 4) + 0.0,
        "costliest": worst
        and {"at": worst.at, "turn": worst.turn, "cost": worst.cost, "resigned": worst.resigned},
    }
