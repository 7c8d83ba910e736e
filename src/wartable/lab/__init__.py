"""The balance lab. Each function plays games, and gives a study that a notebook shows as a report.

Further keywords are the game's options, as in `wartable.new_game`, or say how to run: `jobs`,
`cluster`, `csv`, `checkpoint`, `fresh` and `progress`. None of those changes the answer.
"""

from wartable.lab.api import audit, compare, playtests, simulate, sweep, tune
from wartable.lab.run_study import Interrupted

__all__ = ["Interrupted", "audit", "compare", "playtests", "simulate", "sweep", "tune"]
