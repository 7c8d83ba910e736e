"""Coaching: the chance to win, as the cities and the markers are placed."""

from typing import Any, Final, cast

from wartable.bots import win_chances
from wartable.engine import Stream, View
from wartable.engine.words import counted

from .notation import FIRE
from .rules import AIMING, BUILDING, Attack

_WORTH_A_WORD: Final = 0.005
_WORTH_A_WARNING: Final = 0.02


def advise(view: View) -> dict[str, Any]:
    """`text`, and the `chance` to win if play is the best from here on. It stays level while each
    marker is well placed, and falls by what a poor one costs.

    While aiming, `chance_if_fired` is for firing now, and a `warning` comes before a `fire` that
    would waste markers.
    """
    state = cast(Attack, view.sample(Stream(0)))

    def chance_in(position: Attack) -> float:
        return round(win_chances(view.variant.entry, position)[0], 4)

    chance = chance_in(state)
    if view.over:
        return {"text": view.prompt, "chance": chance}
    if state.phase == BUILDING:
        text = f"With the {'other ' * bool(state.cities)}cities well placed you can win {_percent(chance)} of games."
        return {"text": text, "chance": chance}
    if state.phase != AIMING:
        return {"text": f"Your chance to win is {_percent(chance)}.", "chance": chance}
    fired = state.copy()
    fired.play(FIRE)
    if_fired, spare = chance_in(fired), state.scenario.markers - state.placed
    advice: dict[str, Any] = {"chance": chance, "chance_if_fired": if_fired}
    if chance - if_fired < _WORTH_A_WORD:
        sentences = [f"Fire now and your chance to win is {_percent(chance)}."]
    else:
        sentences = [
            f"Fire now and your chance is {_percent(if_fired)}; with "
            f"{counted(spare, 'more marker' if state.placed else 'marker')} well aimed it is {_percent(chance)}."
        ]
    if (cost := chance_in(_before_aiming(state)) - chance) >= _WORTH_A_WORD:
        sentences.append(f"Your aim so far gives up {cost * 100:.1f} points.")
    if chance - if_fired >= _WORTH_A_WARNING:
        advice["warning"] = f"You still hold {counted(spare, 'marker')}. {sentences[0]}"
        advice["warns_before"] = ["fire"]
    return {"text": " ".join(sentences), **advice}


def _before_aiming(state: Attack) -> Attack:
    earlier = state.copy()
    earlier.return_markers()
    return earlier


def _percent(chance: float) -> str:
    """Never 0% or 100% for a game that is still open."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
