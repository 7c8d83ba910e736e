"""Coaching: the chance to win, as the cities and the markers are placed."""

from math import ceil, floor
from typing import Any, Final, cast

from wartable.bots import win_chances
from wartable.engine import Stream, View
from wartable.engine.words import counted

from . import ENTRY
from .rules.game import AIMING, BUILDING, Attack
from .rules.notation import FIRE
from .tactics.chances import Estimate, estimate
from .tactics.greedy import aim_for_cities

_WORTH_A_WORD: Final = 0.005
_WORTH_A_WARNING: Final = 0.02


def advise(view: View) -> dict[str, Any]:
    """`text`, and the `chance` to win if play is the best from here on. It stays level while each
    marker is well placed, and falls by what a poor one costs.

    While aiming, `chance_if_fired` is for firing now, and a `warning` comes before a `fire` that
    would waste markers. In a game too large to solve, the chances are `rough`.
    """
    state = cast(Attack, view.sample(Stream(0)))
    if view.over:
        return {"text": view.prompt, "chance": _chance(state)}
    found = estimate(state)
    chance = round(found.chance, 4)
    advice = {"chance": chance}
    if found.games:
        return advice | _advise_roughly(state, found)
    if state.phase == AIMING:
        return advice | _advise_aim(state, chance)
    text = f"Your chance to win is {_percent(chance)}."
    if state.phase == BUILDING:
        cities = "other cities" if state.cities else "cities"
        text = f"With the {cities} well placed, your chance to win is {_percent(chance)}."
    return advice | {"text": text}


def _advise_roughly(state: Attack, found: Estimate) -> dict[str, Any]:
    """A few trial games cannot tell one aim from another, so no two chances are compared."""
    low, high = found.interval()
    text = (
        f"This game is too large to solve. The medium bot won {round(found.chance * found.games)} "
        f"of {counted(found.games, 'trial game')} from here, so your chance is probably between "
        f"{floor(low * 20) * 5}% and {ceil(high * 20) * 5}%."
    )
    advice: dict[str, Any] = {"text": text, "rough": True}
    if state.phase == AIMING:
        advice["chance_if_fired"] = _chance(_fired(state))
        if useful := len(aim_for_cities(state)):
            spare = counted(useful, "marker")
            warning = f"You still have {spare} to aim at warheads that threaten a city."
            advice |= {"warning": warning, "warns_before": ["fire"]}
    return advice


def _advise_aim(state: Attack, chance: float) -> dict[str, Any]:
    unaimed = state.copy()
    unaimed.return_markers()
    if_fired = _chance(_fired(state))
    text = f"Fire now and your chance to win is {_percent(if_fired)}."
    advice: dict[str, Any] = {"chance_if_fired": if_fired}
    spare = state.scenario.markers - state.placed
    if spare and chance - if_fired >= _WORTH_A_WORD:
        markers = counted(spare, "more marker" if state.placed else "marker")
        text += f" Aim {markers} well and it is {_percent(chance)}."
        if chance - if_fired >= _WORTH_A_WARNING:
            advice |= {"warning": text, "warns_before": ["fire"]}
    if (cost := _chance(unaimed) - chance) >= _WORTH_A_WORD:
        text += f" Your aim so far gives up {cost * 100:.1f} points."
    return {"text": text, **advice}


def _fired(state: Attack) -> Attack:
    fired = state.copy()
    fired.play(FIRE)
    return fired


def _chance(state: Attack) -> float:
    return round(win_chances(ENTRY, state)[0], 4)


def _percent(chance: float) -> str:
    """Never 0% or 100% for a game that is still open."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
