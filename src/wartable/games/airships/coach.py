"""Coaching from a seat's view alone: who can hit whom, by the odds of what each rival holds."""

from typing import Any

from wartable.engine import View

from .belief import Belief
from .notation import SEAT_NAMES
from .sampling import beliefs
from .tactics import estimate
from .tactics.bots import known_to

_LIKELY = 0.5


def advise(view: View) -> dict[str, Any]:
    """`text`, a rough `chance` to win, `marks` on ships to fear, and a `warning` of vain shots."""
    known = known_to(view)
    ship = known.ship(view.seat)
    chance = round(estimate(view.sample, known.rules)[view.seat - 1], 4)
    if view.over or known.where(ship) is None:
        return {"text": view.prompt if view.over else "Your ship is out.", "chance": chance}

    rivals = {seat: odds for seat, odds in beliefs(view).items() if known.where(known.ship(seat))}
    advice = {
        "text": " ".join(
            _weigh(seat, odds, ship.atk, ship.guard()) for seat, odds in rivals.items()
        ),
        "chance": chance,
        "marks": [
            {"space": known.where(known.ship(seat)), "kind": "threat"}
            for seat, odds in rivals.items()
            if odds.chance_to_hit(ship.guard()) > _LIKELY
        ],
    }
    vain = [
        f"attack {seat}" for seat, odds in rivals.items() if not odds.chance_to_be_hit(ship.atk)
    ]
    if not known.rules.wear and (offered := [move for move in vain if move in view.legal_moves()]):
        advice["warning"] = f"That shot is sure to bounce off: its DFN is at least {ship.atk}."
        advice["warns_before"] = offered
    return advice


def _weigh(seat: int, odds: Belief, atk: int, guard: int) -> str:
    yours, theirs = _words(odds.chance_to_be_hit(atk)), _words(odds.chance_to_hit(guard))
    return f"{SEAT_NAMES[seat - 1]}: your shot {yours}, and its shot {theirs}."


def _words(chance: float) -> str:
    if chance == 0:
        return "cannot hit"
    if chance > 1 - 1e-9:
        return "is sure to hit"
    return f"has a chance of {min(max(chance, 0.01), 0.99):.0%}"
