# wartable: compiled
"""What a position holds, and the few ways in which pieces come, go and are seen."""

from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64, u8

from wartable.engine.options import Options
from wartable.engine.state import CHANCE, State

from .geometry import BLUE, NOWHERE, RED, board_of, rival
from .notation import notation_of
from .pieces import (
    BOOSTED,
    CORE,
    EDGE,
    EMPTY,
    FULL,
    NUKE,
    OUTER,
    blocks_sight,
    has,
    is_ship_of,
    megashield_set,
    moved,
    new_piece,
    seat_of,
    shield_set,
    size_of,
    space_of,
    without_covers,
)

OPENING: Final = 0  # the players roll for the first turn
CHOOSING: Final = 1  # `steady` or `roll`
ROLLING: Final = 2
KEEPING: Final = 3  # `keep` or `reroll`
REROLLING: Final = 4
DOCKING: Final = 5
COMMANDING: Final = 6  # no ship is selected
SELECTED: Final = 7
MOVED: Final = 8
FIRED: Final = 9  # the selected ship has shot, and has a shot left
JOINING: Final = 10  # a group of two or more has not shifted yet
SHIFTING: Final = 11
OVER: Final = 12

FIRST_OUTER: Final = 4
FIRST_SHIP: Final = 16
"""`pieces` holds nothing, the edge, two cores and twelve outers, and from here on the ships."""

IN_PLAY: Final = 0
OUT_OF_PLAY: Final = 2
ON_BOARD: Final = 4
BOOSTERS: Final = 6
POINTS: Final = 8


@final
class Setup:
    """The options of a game as plain numbers, and its empty board. All its positions share one."""

    def __init__(self, options: Options) -> None:
        board = board_of(options)
        self.options = options
        self.board = board
        self.notation = notation_of(options)
        self.ships: i64 = options.number("ships")
        self.steady_dock: i64 = options.number("steady_dock")
        self.shared = options.choice("allocation") == "shared"
        self.shields: i64 = options.number("shields")
        self.megashields: i64 = options.number("megashields")
        self.attrition = options.choice("core") == "attrition"
        self.emp_pierces = options.switch("emp_pierces")
        self.grace: i64 = options.number("grace")
        self.turn_limit: i64 = options.number("turn_limit")
        self.centre: i64 = options.number("centre")
        self.head_start: i64 = options.number("head_start") if self.centre > 0 else 0
        self.speeds: i64 = _by_size(options.numbers("speed"))
        self.reaches: i64 = _by_size(options.numbers("reach"))
        self.shots: i64 = _by_size(options.numbers("shots"))
        self.top_reach: i64 = max(options.numbers("reach"))
        shooters = [size for size, shots in enumerate(options.numbers("shots"), 1) if shots]
        self.least_armed: i64 = min([*shooters, NUKE])
        """The smallest size that can attack."""

        pieces: list[int] = [EMPTY, new_piece(EDGE, 0, 0, board.edge)]
        for seat in (RED, BLUE):
            pieces.append(new_piece(CORE, seat, FULL, board.core(seat)))
        for seat in (RED, BLUE):
            pieces += [new_piece(OUTER, seat, FULL, space) for space in board.outers(seat)]
        slots = [0] * (board.spaces + 1)
        for slot in range(1, FIRST_SHIP):
            slots[space_of(pieces[slot])] = slot
        ships, boosters = options.number("ships"), options.number("boosters")
        self.slots: vec[u8] = vec[u8](slots)
        self.pieces: vec[i64] = vec[i64](pieces + [EMPTY] * (2 * ships))
        self.stocks: vec[i16] = vec[i16]([ships, ships, 0, 0, 0, 0, boosters, boosters, 0, 0])


def _by_size(table: tuple[int, ...]) -> int:
    """A table of the ships as one number, with a hexadecimal digit for each size."""
    return sum(value << 4 * size for size, value in enumerate(table, 1))


@lru_cache(maxsize=64)
def setup_of(options: Options) -> Setup:
    return Setup(options)


class Position(State):
    """The pieces and the progress of the turn. `game.Battle` adds how they change.

    The ships are `pieces[FIRST_SHIP:ships_end]`, in no order, and `slots` says which piece
    stands on each space.
    """

    def __init__(self, setup: Setup, slots: vec[u8], pieces: vec[i64], stocks: vec[i16]) -> None:
        super().__init__(2, CHANCE)
        self.setup = setup
        self.board = setup.board
        self.notation = setup.notation
        self.slots: vec[u8] = slots[:]
        self.pieces: vec[i64] = pieces[:]
        self.stocks: vec[i16] = stocks[:]
        self.ships_end: i64 = FIRST_SHIP
        self.covers: i64 = 0  # the set of those that are up
        self.phase: i64 = OPENING
        self.turn: i64 = 0  # counted from 1, for both players together
        self.on_turn: i64 = RED  # also while a die is awaited, and once the game is over
        self.value: i64 = 0  # of the on-boarding; in the opening, red's roll
        self.rolled = False
        self.docked: i64 = 0
        self.boosts_left: i64 = 0  # that this turn's value still allows
        self.selected: i64 = NOWHERE  # a space
        self.allowance: i64 = 0  # of the selected ship, or the shifts that the group has left
        self.fired: i64 = 0  # how often the selected ship has shot
        self.shifts: i64 = 0
        self.cluster_open = False
        self.cluster_boosted = False  # every member was boosted when it joined

    def at(self, space: i64) -> i64:
        """What is on a space: EMPTY, a ship, an outer (of size 0 if destroyed), a core, EDGE."""
        return self.pieces[i64(self.slots[space])]

    def is_empty(self, space: i64) -> bool:
        """Whether a ship could stand here."""
        return self.slots[space] == 0

    def put(self, piece: i64) -> None:
        """Replace the piece on this piece's space."""
        self.pieces[i64(self.slots[space_of(piece)])] = piece

    def add_ship(self, ship: i64) -> None:
        self.slots[space_of(ship)] = u8(self.ships_end)
        self.pieces[self.ships_end] = ship
        self.ships_end += 1
        self.add_stock(ON_BOARD, seat_of(ship), 1)

    def remove_ship(self, space: i64) -> None:
        slot = self.slots[space]
        self.add_stock(ON_BOARD, seat_of(self.pieces[i64(slot)]), -1)
        self.ships_end -= 1
        last = self.pieces[self.ships_end]
        self.pieces[i64(slot)] = last
        self.slots[space_of(last)] = slot
        self.slots[space] = 0

    def move_ship(self, origin: i64, target: i64) -> None:
        slot = self.slots[origin]
        self.pieces[i64(slot)] = moved(self.pieces[i64(slot)], target)
        self.slots[origin] = 0
        self.slots[target] = slot

    def ships(self) -> list[int]:
        """Every ship, in the order of the spaces, for code that is not in a hurry."""
        ships: list[int] = [self.pieces[slot] for slot in range(FIRST_SHIP, self.ships_end)]
        return sorted(ships, key=space_of)

    def stock(self, which: i64, seat: i64) -> i64:
        """A seat's ships IN_PLAY, OUT_OF_PLAY or ON_BOARD, its BOOSTERS in stock or its POINTS."""
        return i64(self.stocks[which + seat - 1])

    def add_stock(self, which: i64, seat: i64, count: i64) -> None:
        self.stocks[which + seat - 1] += i16(count)

    def active(self, seat: i64) -> i64:
        return self.stock(ON_BOARD, seat) + self.stock(IN_PLAY, seat)

    def core_size(self, seat: i64) -> i64:
        return size_of(self.at(self.board.core(seat)))

    def in_grace(self) -> bool:
        return self.turn <= self.setup.grace

    def scores_at(self, space: i64) -> bool:
        """Whether a ship here scores a point: on the centre or next to it, under that rule."""
        return self.setup.centre > 0 and self.board.distance(space, self.board.centre) < 2

    def scoring_ships(self, seat: i64) -> i64:
        count: i64 = 0
        for slot in range(FIRST_SHIP, self.ships_end if self.setup.centre > 0 else 0):
            ship = self.pieces[slot]
            count += i64(is_ship_of(ship, seat) and self.scores_at(space_of(ship)))
        return count

    def points_behind(self, seat: i64) -> i64:
        """Negative for the seat that is ahead."""
        return self.stock(POINTS, rival(seat)) - self.stock(POINTS, seat)

    def docks_left(self) -> i64:
        """How many more ships the player on turn may dock, if there is room."""
        return min(self.value - self.docked, self.stock(IN_PLAY, self.on_turn))

    def speed(self, ship: i64) -> i64:
        """How far a ship may move on its own. A bare size will do for a ship, here and below."""
        plain = self.setup.speeds >> 4 * size_of(ship) & 15
        return 2 * plain if has(ship, BOOSTED) else plain

    def sight(self, ship: i64) -> i64:
        """How many spaces a ship sees, and so shoots and shields."""
        return self.setup.reaches >> 4 * size_of(ship) & 15

    def shots(self, ship: i64) -> i64:
        """How often a ship may shoot in its action."""
        return self.setup.shots >> 4 * size_of(ship) & 15

    def cargo(self, steps: i64, boost: i64) -> i64:
        """The largest size that can go so far, or 0. `boost` is BOOSTED or EMPTY."""
        size: i64 = FULL
        while size > 0 and self.speed(size | boost) < steps:
            size -= 1
        return size

    def sighted(self, space: i64, direction: i64, reach: i64) -> i64:
        """The first piece in the way within `reach` steps, or EMPTY. It may be the EDGE."""
        for _step in range(reach):
            space = self.board.step(space, direction)
            piece = self.at(space)
            if blocks_sight(piece):
                return piece
        return EMPTY

    def spare_shields(self, seat: i64) -> i64:
        """A set of covers."""
        return shield_set(seat, self.setup.shields) & ~self.covers

    def spare_megashields(self, seat: i64) -> i64:
        return megashield_set(seat, self.setup.megashields) & ~self.covers

    def drop_covers(self, covers: i64) -> None:
        if covers & self.covers != 0:
            self.covers &= ~covers
            for slot in range(FIRST_SHIP, self.ships_end):
                self.pieces[slot] = without_covers(self.pieces[slot], covers)
