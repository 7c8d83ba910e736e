# wartable: compiled
"""A quick guess at a rival's ATK and DFN, from the figures last shown and the rolls made since.

It is what a person at the table keeps in mind, and costs nanoseconds, so playouts use it too.
It reads nothing of a ship's cargo. `belief.py` has the exact odds.
"""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from ..rules.game import Rules
from ..rules.ship import UNSEEN, Ship

_ITEMS_A_ROLL: Final = 0.63  # four faces find an item, a fifth of them two; a Storm takes one


@final
class Hunch:
    def __init__(self) -> None:
        self.atk = 1.0
        self.guard = 1.0
        self.atk_doubt = 0.0  # each a variance
        self.guard_doubt = 0.0

    def form(self, rival: Ship, rules: Rules) -> None:
        room = float(rules.max_items)
        atk_age = float(rival.rolls - rival.rolls_at_seen_atk)
        dfn_age = float(rival.rolls - rival.rolls_at_seen_dfn)
        atk = 0.0 if rival.seen_atk == UNSEEN else float(rival.seen_atk - 1)
        dfn = 0.0 if rival.seen_dfn == UNSEEN else float(rival.seen_dfn - 1)
        if rival.worn and dfn > 0.0:
            dfn -= 1.0

        # The items that are not accounted for go to each side by how long it has been hidden.
        found = _ITEMS_A_ROLL * 0.5 * (atk_age + dfn_age)
        found = max(0.0, min(found, room - atk - dfn))
        to_atk = atk_age / (atk_age + dfn_age) if found > 0.0 else 0.0
        self.atk = 1.0 + atk + found * to_atk
        self.guard = 1.0 + dfn + found * (1.0 - to_atk)
        self.atk_doubt = 0.4 * min(atk_age, room)
        self.guard_doubt = 0.4 * min(dfn_age, room)

    def chance_to_be_hit(self, atk: i64) -> float:
        return _chance_above_zero(float(atk) - 0.5 - self.guard, self.guard_doubt)

    def chance_to_hit(self, guard: i64) -> float:
        return _chance_above_zero(self.atk - 0.5 - float(guard), self.atk_doubt)


def _chance_above_zero(mean: float, variance: float) -> float:
    """Much like the normal distribution's, with heavier tails for captains who favour a side."""
    return 0.5 + 0.5 * mean / sqrt(mean * mean + variance + 1e-9)
