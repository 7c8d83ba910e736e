"""The daily game: its rules on each day of the week, and what each of its dice is for."""

from typing import Final

from .rules.game import INTERCEPTING, MOVING, PICKING_GAPS, Attack

PRESETS: Final = ("win90", "win70", "win70", "win50", "win50", "win30", "standard")


def name_die(state: Attack) -> str:
    """So a warhead on a given space drifts the same way for everyone, whatever else was shot."""
    if state.phase == PICKING_GAPS:
        return f"wave {state.wave} gap {int(state.gaps).bit_count()}"
    place = f"turn {state.turn} phase {state.phase} space {state.space}"
    if state.phase == MOVING:
        return f"{place} warhead {state.warheads[state.space]}"
    return f"{place} piece {state.done} roll {state.rolls_left * (state.phase == INTERCEPTING)}"
