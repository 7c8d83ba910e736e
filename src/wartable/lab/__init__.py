"""The balance lab. Each function plays games, and gives a study that a notebook shows as a report.

Further keywords are the game's options, as in `wartable.new_game`, or say how to run: `jobs`,
`cluster`, `csv`, `checkpoint`, `fresh` and `progress`. None of those changes the answer.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wartable.lab.api import audit, compare, playtests, simulate, sweep, tune
    from wartable.lab.run_study import Interrupted

__all__ = ["Interrupted", "audit", "compare", "playtests", "simulate", "sweep", "tune"]


def __getattr__(name: str) -> object:
    """The studies load when first named, so that a worker and a plain command start sooner."""
    if name not in __all__:
        raise AttributeError(f"module 'wartable.lab' has no attribute {name!r}")
    return getattr(import_module("wartable.lab.api"), name)


def __dir__() -> list[str]:
    return __all__
