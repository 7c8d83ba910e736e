"""Coaching from a seat's view alone: who can hit whom, by the odds of what each rival holds."""

from typing import Any

from wartable.engine import View

from .knowledge.sampling import beliefs
from .rules.notation import SEAT_NAMES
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
    hits = {seat: odds.chance_to_be_hit(ship.atk) for seat, odds in rivals.items()}
    threats = {seat: odds.chance_to_hit(ship.guard()) for seat, odds in rivals.items()}
    feared = [known.ship(seat) for seat in rivals if threats[seat] > _LIKELY]
    advice = {
        "text": f"Chance that your shot hits: {_spell(hits)}. That you are hit: {_spell(threats)}.",
        "chance": chance,
        "marks": [{"space": known.where(rival), "kind": "threat"} for rival in feared],
    }
    vain = [f"attack {seat}" for seat in rivals if not hits[seat]]
    if not known.rules.wear and (offered := [move for move in vain if move in view.legal_moves()]):
        advice["warning"] = f"That shot is sure to bounce off: its DFN is at least {ship.atk}."
        advice["warns_before"] = offered
    return advice


def _spell(chances: dict[int, float]) -> str:
    return ", ".join(f"{SEAT_NAMES[seat - 1]} {_odds(chance)}" for seat, chance in chances.items())


def _odds(chance: float) -> str:
    """Only what is sure is rounded to an end."""
    if chance == 0:
        return "none"
    return "certain" if chance > 1 - 1e-9 else f"{min(max(chance, 0.01), 0.99):.0%}"
