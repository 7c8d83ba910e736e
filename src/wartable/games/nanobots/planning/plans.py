# wartable: compiled
"""The steps of a plan of several attacks.

A step is packed into one number, so that thousands of plans can be tried and dropped at no cost.
"""

from typing import Final

from mypy_extensions import i64

LOAD: Final = 0
"""Dock or fill `origin` with `amount` nanobots; with a booster if `goal` is not 0."""
FEED: Final = 1
"""The ship at `origin` goes and ejects `amount` into the one at `goal`."""
ESCORT: Final = 2
"""The ship at `origin` joins the next GO, and then ejects `amount` into the one from `goal`."""
GO: Final = 3
"""The ship at `origin` goes to `goal`, in at most `amount` steps."""
ACT: Final = 4
"""That ship, now at `origin`, uses the verb `amount` on the piece at `goal`, if it takes one."""


def step(kind: i64, origin: i64, goal: i64, amount: i64) -> i64:
    return kind | amount << 3 | goal << 8 | origin << 18


def kind_of(step: i64) -> i64:
    return step & 7


def amount_of(step: i64) -> i64:
    return step >> 3 & 31


def goal_of(step: i64) -> i64:
    return step >> 8 & 1023


def origin_of(step: i64) -> i64:
    return step >> 18
