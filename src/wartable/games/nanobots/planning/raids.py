# wartable: compiled
"""A raid: a plan to capture as many ships as it can, the cheapest first, at any risk."""

from typing import Final, final

from mypy_extensions import i64

from wartable.engine.state import Moves

from ..rules.geometry import rival
from ..rules.pieces import covers_over, is_covered, is_ship_of, space_of
from ..rules.position import FIRST_SHIP, ON_BOARD
from .forces import TIERS, count_bits
from .strikes import Striker

_CROWD: Final = 3
"""A cover over so many ships is worth an EMP before anything else."""


@final
class Raid:
    """Leaves its plan, of at most so many `attacks`, in the striker."""

    def __init__(self, striker: Striker, noise: float, attacks: i64) -> None:
        self.striker = striker
        self.enemy: i64 = rival(striker.seat)
        self._attacks = attacks
        striker.restart(noise)
        board, forces = striker.board, striker.forces
        self._targets = Moves()
        count = board.ships_end - FIRST_SHIP
        first = 0 if noise == 0.0 else striker.stream.below(count + 1)
        for offset in range(count):
            ship = board.pieces[FIRST_SHIP + (first + offset) % count]
            if is_ship_of(ship, self.enemy) and forces.may_reach(space_of(ship)):
                self._targets.add(space_of(ship))
        before, covers = board.stock(ON_BOARD, self.enemy), board.covers
        scoring = board.scoring_ships(self.enemy)
        self._blast(_CROWD)
        self.uncovers = board.covers != covers
        self._sweep(1, True)
        self.easy: i64 = before - board.stock(ON_BOARD, self.enemy)
        """The captures by that EMP and by single ships."""
        self._sweep(TIERS, True)
        self._blast(1)
        self._sweep(TIERS, False)
        self.captures: i64 = before - board.stock(ON_BOARD, self.enemy)
        self.evicted: i64 = scoring - board.scoring_ships(self.enemy)
        self.spent: i64 = count_bits(forces.all ^ forces.free)

    def _strike(self, space: i64) -> bool:
        if self._attacks > 0 and self.striker.strike(space):
            self._attacks -= 1
            return True
        return False

    def _blast(self, crowd: i64) -> None:
        """EMPs on the covers that lie over at least so many of the targets."""
        board, targets = self.striker.board, self._targets
        for index in range(targets.count):
            covers = covers_over(board.at(targets.at(index)))
            under: i64 = 0
            for other in range(targets.count if covers != 0 else 0):
                under += i64(covers_over(board.at(targets.at(other))) & covers != 0)
            if under >= crowd:
                self._strike(targets.at(index))

    def _sweep(self, most_ships: i64, to_kill: bool) -> None:
        striker, targets = self.striker, self._targets
        striker.most_ships, striker.to_kill = most_ships, to_kill
        for index in range(targets.count):
            while self._is_open(targets.at(index)) and self._strike(targets.at(index)):
                pass
        striker.most_ships, striker.to_kill = TIERS, False

    def _is_open(self, space: i64) -> bool:
        ship = self.striker.board.at(space)
        return is_ship_of(ship, self.enemy) and not is_covered(ship)
