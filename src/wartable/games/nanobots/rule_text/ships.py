"""The ships' table of a variant, as the rule page, the aid and the reference card give it."""

from dataclasses import dataclass

from wartable.engine import Options

from ..rules.game import start
from ..rules.pieces import FULL, SHIP_NAMES
from ..survey import specials

NEAREST_TO_A_CORE = 2
"""The outers' spaces lie between a core and every ship."""


@dataclass(frozen=True)
class Ship:
    size: int
    name: str
    speed: int
    reach: int
    shots: int
    specials: tuple[str, ...]
    """What it may do instead of ejecting or shooting: detonate, shield, megashield or EMP."""

    @property
    def hits_a_core(self) -> bool:
        return self.shots > 0 and self.reach >= NEAREST_TO_A_CORE

    @property
    def uses_reach(self) -> bool:
        return self.shots > 0 or "shield" in self.specials


def ship_table(options: Options) -> list[Ship]:
    """From the Bit to the Destroyer."""
    rules = start(options)

    def ship(size: int) -> Ship:
        numbers = rules.speed(size), rules.sight(size), rules.shots(size)
        return Ship(size, SHIP_NAMES[size], *numbers, tuple(specials(rules, size)))

    return [ship(size) for size in range(1, FULL + 1)]
