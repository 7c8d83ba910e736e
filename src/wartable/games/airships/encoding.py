"""A view as numbers for learning. docs/learning.md describes the blocks.

All comes from the seat's board, so a rival's cargo is not here to be leaked.
"""

from typing import Any, Final

from wartable.engine import View
from wartable.engine.features import one_hot

from .knowledge.board import STEPS
from .rules.geometry import sky_of

VERSION: Final = 1


def features(view: View) -> dict[str, list[float]]:
    board, number, sky = view.board, view.options.number, sky_of(view.options)
    seats, spaces, most = view.variant.seats, len(sky.names), number("max_items") + 1
    ships = board["ships"]
    cargo = ships[view.seat - 1]["cargo"]
    in_range = board["reach"].get(ships[view.seat - 1]["at"], [])
    return {
        "seat": one_hot(view.seat - 1, seats),
        "captain": one_hot(board["captain"] - 1, seats),
        "step": [float(board["step"] == step) for step in STEPS],
        "flown": [float(board["flown"])],
        "crew_waiting": [board["crew_waiting"] / 2],
        "quiet": [board["quiet"] / number("quiet_turns")],
        "cargo": [cargo["atk"] / most, cargo["dfn"] / most],
        "marks": [float(cargo["shop"]), float(cargo["storm"])],
        "spaces": [bit for ship in ships for bit in one_hot(sky.numbers.get(ship["at"]), spaces)],
        "in_range": [float(seat in in_range) for seat in range(1, seats + 1)],
        "hulls": [(ship["hull"] - 1) / (number("hull") - 1) for ship in ships],
        "rolls": [_squashed(ship["rolls"], most) for ship in ships],
        "seen_atk": [part for ship in ships for part in _sighting(ship["seen_atk"], most)],
        "seen_dfn": [part for ship in ships for part in _sighting(ship["seen_dfn"], most)],
        "worn": [float(ship["worn"]) for ship in ships],
    }


def _sighting(seen: dict[str, Any] | None, most: int) -> list[float]:
    if seen is None:
        return [0.0, 0.0, 0.0]
    return [1.0, seen["value"] / most, _squashed(seen["rolls_since"], most)]


def _squashed(rolls: int, most: int) -> float:
    """Rolls have no limit, so they are brought under 1."""
    return rolls / (rolls + most)
