"""What a game's `solver` module offers: `solve(game, progress)`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wartable.engine.catalogue import Entry, catalogue
from wartable.engine.errors import WartableError
from wartable.engine.game import Game

Progress = Callable[[str, float, float], None]
"""Told what is being done, how much of it is done, and how much there is."""


@dataclass(frozen=True)
class Answer:
    """A solver's finding, as JSON values and in words."""

    facts: dict[str, Any]
    text: str


Solver = Callable[[Game, Progress], Answer]


def no_progress(doing: str, done: float, total: float) -> None:
    """For callers who do not want to be told."""


def find_solver(entry: Entry) -> Solver:
    solve = entry.hooks.solver.solve
    if solve is None:
        others = ", ".join(other.name for other in catalogue() if other.offers("solver"))
        raise WartableError(f"{entry.title} has no solver; these games have one: {others}")
    return solve
