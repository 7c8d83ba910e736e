"""Coaching: the chance to win, as the markers are placed."""

from typing import Any, cast

from wartable.engine import Stream, View

from .rules import Attack
from .tactics import win_chances


def advise(view: View) -> dict[str, Any]:
    """`text`, and `chance`: to win if play is the best from here on."""
    (chance,) = win_chances(cast(Attack, view.sample(Stream(0))))
    return {"text": f"Your chance to win is {chance:.0%}.", "chance": round(chance, 4)}
