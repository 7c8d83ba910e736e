# wartable: compiled
"""Every hold that a ship can have, and what may become of each, found by playing the rules.

A hold is one number: a bit for Storm and one for Shop, then its DFN items, then its ATK items.
"""

from functools import lru_cache
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from wartable.engine.state import CHANCE, legal_moves

from ..rules.game import Airships, Rules
from ..rules.notation import CREW_ATK, ITEM, LOSE_DFN
from ..rules.ship import Ship

LEANINGS: Final = (0.05, 0.5, 0.95)
"""For three kinds of captain, the chance to pick ATK for a Crew, and DFN for a loss."""

_STORM: Final = 1
_SHOP: Final = 2
_MARKS: Final = 4


@final
class ItemTurn:
    """One way for an item turn to go: its moves, the hold after it, and its odds by leaning."""

    def __init__(self, moves: list[int], hold: i64, odds: list[float]) -> None:
        self.moves = moves
        self.hold: i64 = hold
        self.odds: vec[float] = vec[float](odds)


@final
class Holds:
    """Each field has an entry for each hold."""

    def __init__(self, rules: Rules) -> None:
        self._atk_step: i64 = _MARKS * (rules.max_items + 1)
        self.atk: vec[i64] = vec[i64]()
        self.guard: vec[i64] = vec[i64]()
        self.attacked: vec[i64] = vec[i64]()  # the hold after an attack on the ship
        self.worn: vec[i64] = vec[i64]()  # and after one that wears it down
        self.item_turns: list[list[ItemTurn]] = []
        for hold in range(self._atk_step * (rules.max_items + 1)):
            ships = [Ship(index + 1, at, rules.hull) for index, at in enumerate(rules.corners)]
            state = Airships(rules, ships)
            ship = state.captain
            self.load(ship, hold)
            self.atk = append(self.atk, ship.atk)
            self.guard = append(self.guard, ship.guard())
            self.item_turns.append([])
            if state.room(ship) >= 0 and ITEM in legal_moves(state):
                self._follow(state, [ITEM], [1.0] * len(LEANINGS))
            ship.weather_attack(False)
            self.attacked = append(self.attacked, self.of(ship))
            ship.weather_attack(True)
            self.worn = append(self.worn, self.of(ship))

    def of(self, ship: Ship) -> i64:
        marks: i64 = (_SHOP if ship.shop else 0) + (_STORM if ship.storm else 0)
        return (ship.atk - 1) * self._atk_step + (ship.dfn - 1) * _MARKS + marks

    def load(self, ship: Ship, hold: i64) -> None:
        ship.atk, ship.dfn = 1 + hold // self._atk_step, 1 + hold % self._atk_step // _MARKS
        ship.shop, ship.storm = hold & _SHOP != 0, hold & _STORM != 0

    def _follow(self, before: Airships, moves: list[int], odds: list[float]) -> None:
        """Play the last of `moves`, and note each way in which seat 1's item turn can end."""
        state = before.copy()
        state.play(moves[-1])
        if state.ship(1).rolls > 0:
            self.item_turns[-1].append(ItemTurn(moves, self.of(state.ship(1)), odds))
            return
        legal = legal_moves(state)
        for move in legal:
            if state.to_move == CHANCE or len(legal) == 1:
                shares = [1.0 / len(legal)] * len(LEANINGS)
            else:
                shares = [each if move in (CREW_ATK, LOSE_DFN) else 1 - each for each in LEANINGS]
            self._follow(state, [*moves, move], [a * b for a, b in zip(odds, shares, strict=True)])


@lru_cache(maxsize=64)
def holds_of(rules: Rules) -> Holds:
    return Holds(rules)
