# wartable: compiled
"""One airship: what everybody can see of it, and the cargo that is its owner's secret."""

from typing import Any, Final, final

from mypy_extensions import i64

OUT: Final = -1
"""The space of a ship that has left the board."""
UNSEEN: Final = -1
"""An ATK or DFN that no attack has shown yet."""


@final
class Ship:
    def __init__(self, seat: i64, at: i64, hull: i64) -> None:
        self.seat: i64 = seat
        self.at: i64 = at
        self.hull: i64 = hull

        # The cargo.
        self.atk: i64 = 1
        self.dfn: i64 = 1
        self.shop = False
        self.storm = False

        # What the table remembers. No rule reads it; views are built from it.
        self.rolls: i64 = 0
        self.seen_atk: i64 = UNSEEN
        self.rolls_at_seen_atk: i64 = 0
        self.seen_dfn: i64 = UNSEEN
        self.rolls_at_seen_dfn: i64 = 0
        self.worn = False  # whether the attack that showed the DFN then wore it down

    def items(self) -> i64:
        return self.atk + self.dfn - 2

    def guard(self) -> i64:
        """The DFN that the next attack will meet: 1 less under a Storm mark, so possibly 0."""
        return self.dfn - 1 if self.storm else self.dfn

    def weather_attack(self, worn: bool) -> None:
        """An attack spends the Storm mark, and one that wears the ship takes a DFN item."""
        self.storm = False
        if worn and self.dfn > 1:
            self.dfn -= 1

    def show_atk(self) -> None:
        self.seen_atk = self.atk
        self.rolls_at_seen_atk = self.rolls

    def show_guard(self, worn: bool) -> None:
        self.worn = worn
        self.seen_dfn = self.guard()
        self.rolls_at_seen_dfn = self.rolls

    def cargo(self) -> dict[str, Any]:
        return {"atk": self.atk, "dfn": self.dfn, "shop": self.shop, "storm": self.storm}

    def copy(self) -> "Ship":
        twin = Ship(self.seat, self.at, self.hull)
        twin.atk, twin.dfn, twin.shop, twin.storm = self.atk, self.dfn, self.shop, self.storm
        twin.rolls, twin.worn = self.rolls, self.worn
        twin.seen_atk, twin.rolls_at_seen_atk = self.seen_atk, self.rolls_at_seen_atk
        twin.seen_dfn, twin.rolls_at_seen_dfn = self.seen_dfn, self.rolls_at_seen_dfn
        return twin
