# wartable: compiled
"""Planning one attack after another on a board from which the attacker's ready ships are lifted.

Paths, lines of fire, covers and the effects of each action are exact there, but for the ships that
are lifted. So most plans can be played, and a plan costs far less than playing it.
"""

from typing import Final, final

from mypy_extensions import i64

from wartable.engine.stream import Stream

from ..rules import actions
from ..rules.game import Battle
from ..rules.geometry import NOWHERE, rival
from ..rules.notation import DETONATE, EMP, SHOOT
from ..rules.pieces import (
    CORE,
    DESTROYER,
    EMPTY,
    FINISHED,
    FULL,
    NUKE,
    SHIP,
    blocks_sight,
    cover_raised_by,
    covers_over,
    has,
    is_covered,
    is_exposed,
    is_ship_of,
    new_piece,
    seat_of,
    size_of,
    space_of,
)
from ..rules.position import FIRST_SHIP
from .draft import Draft
from .forces import TIERS, Forces
from .plans import ACT, step

_RETRIES: Final = 4
_SHIP_COST: Final = 0.22


@final
class Striker:
    """`board` is the position as the attacks planned so far would leave it."""

    def __init__(self, start: Draft, stream: Stream) -> None:
        self.stream = stream
        self.seat: i64 = start.seat
        self.forces = Forces(start, stream)
        self.board: Battle = self.forces.lifted
        self.noise = 0.0
        self.spoke: i64 = NOWHERE  # a line out of the enemy core that is to be kept clear
        self.length: i64 = 0
        self.most_ships: i64 = TIERS  # for one attack; TIERS stands for any number
        self.to_kill = False  # whether only attacks that destroy their target count
        self._post: i64 = NOWHERE  # with the next four, the best attack so far
        self._size: i64 = 0
        self._verb: i64 = SHOOT
        self._units: i64 = 0
        self._worth = 0.0

    def restart(self, noise: float) -> None:
        self.board, self.noise, self.spoke = self.forces.lifted.copy(), noise, NOWHERE
        self.forces.reset(0.0 if noise == 0.0 else 4.0 * noise * self.stream.fraction())

    def is_on_line(self, space: i64) -> bool:
        if self.spoke == NOWHERE:
            return False
        board = self.board.board
        core = board.core(rival(self.seat))
        return board.direction(core, space) == self.spoke and (
            board.distance(core, space) <= self.length
        )

    def strike(self, target: i64) -> bool:
        """Plan an attack on the piece at `target`, which must be by EMP if that is covered."""
        forces = self.forces
        failed: i64 = 0
        for _ in range(_RETRIES):
            self._choose(target, forces.available() & ~failed)
            if self._post == NOWHERE:
                return False
            unit = forces.pick(self._units)
            if forces.send(unit, self._post, self._size, self.board):
                self._act(target)
                return True
            failed |= 1 << unit if self.noise < 0.3 else 0
        return False

    def destroy(self, target: i64) -> bool:
        """Plan attacks until the ship at `target` is gone. It may fail halfway."""
        while is_ship_of(self.board.at(target), rival(self.seat)):
            ship = self.board.at(target)
            if not (self.strike(target) or (is_covered(ship) and self.uncover(ship))):
                return False
        return True

    def station(self, unit: i64, post: i64, size: i64, verb: i64) -> bool:
        """Plan for a unit to stand at a post, and there to raise a cover or be done."""
        if not (self.board.is_empty(post) and self.forces.send(unit, post, size, self.board)):
            return False
        self.board.add_ship(new_piece(SHIP, self.seat, size, post) | FINISHED)
        self.forces.plan.add(step(ACT, post, post, verb))
        return True

    def uncover(self, ship: i64) -> bool:
        """Plan an attack on some ship that shares in a cover with this one."""
        board, covers = self.board, covers_over(ship)
        count = board.ships_end - FIRST_SHIP
        first = self.stream.below(count)
        for offset in range(count):
            other = board.pieces[FIRST_SHIP + (first + offset) % count]
            shares = (covers_over(other) | cover_raised_by(other)) & covers != 0
            if shares and seat_of(other) != self.seat and self.strike(space_of(other)):
                return True
        return False

    def _choose(self, target: i64, free: i64) -> None:
        board, forces, piece = self.board, self.forces, self.board.at(target)
        self._post, self._worth = NOWHERE, -9.0
        longest = 1 if is_covered(piece) else board.setup.top_reach
        for direction in range(6):
            post = target
            for away in range(1, longest + 1):
                post = board.board.step(post, direction)
                there = board.at(post)
                if blocks_sight(there):
                    break
                if there == EMPTY:
                    first = forces.listing(post)
                    if forces.able.at(first) & free != 0:
                        self._weigh(piece, post, away, first, free)

    def _weigh(self, piece: i64, post: i64, away: i64, first: i64, free: i64) -> None:
        board, able, left = self.board, self.forces.able, size_of(piece)
        may_shoot = not is_covered(piece) and not self.is_on_line(post)
        beside = away == 1 and not has(piece, CORE)
        for size in range(board.setup.least_armed, FULL + 1):
            sets = first + TIERS * (size - 1)
            ships: i64 = 1
            while ships <= self.most_ships and able.at(sets + ships) & free == 0:
                ships += 1
            if ships > self.most_ships:
                continue
            units = able.at(sets + ships) & free
            if self.noise > 0.0 and ships < self.most_ships and self.stream.below(8) == 0:
                units |= able.at(sets + ships + 1) & free
            worth = -_SHIP_COST * float(ships) - 0.02 * float(size)
            damage = board.shots(size) * size if may_shoot and board.sight(size) >= away else 0
            if damage >= left or (damage > 0 and not self.to_kill):
                share = 1.0 if damage >= left else 0.7 * float(damage) / float(left)
                spare = 0.2 if damage - size >= left else 0.0
                self._offer(post, size, SHOOT, units, worth + share + spare)
            if beside and size == NUKE and not is_covered(piece):
                self._offer(post, size, DETONATE, units, worth + 1.0)
            elif beside and size == DESTROYER:
                self._offer(post, size, EMP, units, worth + 0.7 + 0.3 * self._crowd(post))

    def _crowd(self, post: i64) -> float:
        count: i64 = 0
        for direction in range(6):
            piece = self.board.at(self.board.board.step(post, direction))
            count += i64(seat_of(piece) == rival(self.seat) and has(piece, SHIP))
        return float(count)

    def _offer(self, post: i64, size: i64, verb: i64, units: i64, worth: float) -> None:
        worth += self.noise * self.stream.fraction()
        if worth > self._worth:
            self._post, self._size, self._verb = post, size, verb
            self._units, self._worth = units, worth

    def _act(self, target: i64) -> None:
        board, post = self.board, self._post
        board.add_ship(new_piece(SHIP, self.seat, self._size, post) | FINISHED)
        board.selected = post
        self.forces.plan.add(step(ACT, post, target, self._verb))
        if self._verb == EMP:
            actions.emp(board)
        elif self._verb == DETONATE:
            actions.detonate(board, target)
        else:
            actions.shoot(board, target)
            for _ in range(board.shots(self._size) - 1):
                if size_of(board.at(target)) == 0:
                    target = self._next_target(post)
                    if target == NOWHERE:
                        return
                self.forces.plan.add(step(ACT, post, target, SHOOT))
                actions.shoot(board, target)

    def _next_target(self, post: i64) -> i64:
        """For a shot to spare: a piece on the line, or else the raiser of a cover, or any ship."""
        board = self.board
        best: i64 = NOWHERE
        most: i64 = 0
        for direction in range(6):
            piece = board.sighted(post, direction, board.sight(self._size))
            if is_exposed(piece, rival(self.seat)) and not has(piece, CORE):
                worth = 8 * i64(self.is_on_line(space_of(piece)))
                if has(piece, SHIP):
                    worth += 1 + i64(size_of(piece) <= self._size)
                    worth += 2 * i64(cover_raised_by(piece) != 0)
                if worth > most:
                    best, most = space_of(piece), worth
        return best
