"""Every size follows from the ball: cup, ship, shield, megashield, and so the board's pitch.

Across one space, from its middle to its edge:

    | ship | gap | shield's wall | gap | megashield's wall | half a gap |
"""

import math
from dataclasses import dataclass

from wartable.printing.order import Order
from wartable.printing.solids.shapes import WALL

CORNER_RADIUS = 2.5
"""Of a ship's cells."""
_LEAST_GAP = 0.4


@dataclass(frozen=True)
class Sizes:
    ball: float
    clearance: float

    @classmethod
    def of(cls, order: Order) -> "Sizes":
        return cls(order.ball_mm, order.clearance_mm)

    @property
    def cup(self) -> float:
        return self.ball + self.clearance

    @property
    def cup_spacing(self) -> float:
        return self.cup + WALL

    @property
    def cell(self) -> float:
        """Across the flats of the hexagon around one cup."""
        return self.cup + 2 * WALL

    @property
    def gap(self) -> float:
        """On each side of what a cover is put over."""
        return max(self.clearance, _LEAST_GAP)

    @property
    def ship_reach(self) -> float:
        """From a ship's middle towards a neighbouring space. Its cells point to the corners."""
        corner = (self.cell - 2 * CORNER_RADIUS) / math.sqrt(3) + CORNER_RADIUS
        return self.cup_spacing * math.sqrt(3) / 2 + corner

    @property
    def shield_reach(self) -> float:
        return self.ship_reach + self.gap + WALL

    @property
    def megashield_reach(self) -> float:
        return self.shield_reach + self.gap + WALL

    @property
    def pitch(self) -> int:
        return math.ceil(2 * self.megashield_reach + self.gap)

    @property
    def deck(self) -> float:
        """A ship's height. The middle of a cup is level with its top."""
        return self.cup / 2 + WALL + 0.2

    @property
    def shield_room(self) -> float:
        """The height under a shield, which clears the balls."""
        return self.deck + self.ball / 2 + 1
