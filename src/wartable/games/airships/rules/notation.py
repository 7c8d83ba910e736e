# wartable: compiled
"""How moves are spelt and numbered. Flights come last, after one attack for each seat."""

from typing import Final

from wartable.engine.options import Options

from .geometry import sky_of

SEAT_NAMES: Final = ("Red", "Blue", "Green", "Gold")

PASS: Final = 0
ITEM: Final = 1
CREW_ATK: Final = 2
CREW_DFN: Final = 3
LOSE_ATK: Final = 4
LOSE_DFN: Final = 5
D6: Final = 5
"""`d6 N` is D6 + N."""
ATTACK: Final = 11
"""`attack N` is ATTACK + N."""

CANNON: Final = 1
PLATING: Final = 2
SHOP: Final = 5
STORM: Final = 6
FACE_NAMES: Final = ("", "Cannon", "Plating", "Crew", "Crew", "Shop", "Storm")


def vocabulary(options: Options) -> list[str]:
    return [
        *["pass", "item", "crew atk", "crew dfn", "lose atk", "lose dfn"],
        *[f"d6 {face}" for face in range(1, 7)],
        *[f"attack {seat}" for seat in range(1, options.number("players") + 1)],
        *[f"fly {name}" for name in sky_of(options).names],
    ]
