# wartable: compiled
"""The rules of Airships. A turn is an optional flight, then a pass, an item roll or an attack."""

from functools import lru_cache
from typing import Any, Final, final

from mypy_extensions import i64

from wartable.engine.options import Options
from wartable.engine.state import CHANCE, NOBODY, Moves, State

from .geometry import Sky, sky_of
from .notation import (
    ATTACK,
    CANNON,
    CREW_ATK,
    CREW_DFN,
    D6,
    ITEM,
    LOSE_ATK,
    LOSE_DFN,
    PASS,
    PLATING,
    SHOP,
    STORM,
)
from .ship import OUT, Ship

# The steps of a turn. From ROLL on, only the ship's owner knows that the turn has moved on.
ACT: Final = 0
ROLL: Final = 1
CREW: Final = 2
LOSE: Final = 3


@final
class Rules:
    """A variant's options in the form that play reads. All its positions share one."""

    def __init__(self, options: Options) -> None:
        self.sky: Sky = sky_of(options)
        self.players: i64 = options.number("players")
        self.hull: i64 = options.number("hull")
        self.max_items: i64 = options.number("max_items")
        self.range: i64 = options.number("range")
        self.roll_when_full = options.switch("roll_when_full")
        self.wear = options.switch("wear")
        self.most_hull_wins = options.choice("stalemate") == "hull"
        self.quiet_turns: i64 = options.number("quiet_turns")
        self.fly: i64 = ATTACK + self.players + 1  # a flight's move is this plus its space
        self.corners = self.sky.corners(self.players)
        self.covered = [self._covered_from(space) for space in range(self.sky.spaces)]

    def reaches(self, here: i64, there: i64) -> bool:
        return self.sky.distance(here, there) <= self.range

    def _covered_from(self, here: i64) -> list[str]:
        names = enumerate(self.sky.names)
        return [name for there, name in names if there != here and self.reaches(here, there)]


@final
class Airships(State):
    def __init__(self, rules: Rules, ships: list[Ship]) -> None:
        super().__init__(rules.players, 1)
        self.rules = rules
        self.ships = ships
        self.captain = ships[0]  # the ship whose turn it is, also while its die is awaited
        self.step: i64 = ACT
        self.flown = False
        self.crew_waiting: i64 = 0
        self.quiet: i64 = 0  # turns in a row that have cost nobody hull
        self.turn: i64 = 1

    def ship(self, seat: i64) -> Ship:
        return self.ships[seat - 1]

    def is_empty(self, space: i64) -> bool:
        return not any(ship.at == space for ship in self.ships)

    def in_range(self, here: i64, target: Ship) -> bool:
        return target.at != OUT and self.rules.reaches(here, target.at)

    def room(self, ship: Ship) -> i64:
        return self.rules.max_items - ship.items()

    def may_roll(self, ship: Ship) -> bool:
        """Ruling: a full hold ends a ship's rolling, unless `roll_when_full`."""
        return self.room(ship) > 0 or self.rules.roll_when_full

    def list_moves(self, moves: Moves) -> None:
        if self.step == ACT:
            if not self.flown:
                self._list_flights(moves)
            self._list_actions(moves)
        elif self.step == ROLL:
            moves.add_range(D6 + 1, 6)
        elif self.step == CREW:
            moves.add_range(CREW_ATK, 2)
        else:
            if self.captain.atk > 1:
                moves.add(LOSE_ATK)
            if self.captain.dfn > 1:
                moves.add(LOSE_DFN)

    def _list_flights(self, moves: Moves) -> None:
        for space in self.rules.sky.neighbours[self.captain.at]:
            if self.is_empty(space):
                moves.add(self.rules.fly + space)

    def _list_actions(self, moves: Moves) -> None:
        captain = self.captain
        moves.add(PASS)
        if self.may_roll(captain):
            moves.add(ITEM)
        for target in self.ships:
            if target is not captain and self.in_range(captain.at, target):
                moves.add(ATTACK + target.seat)

    def play(self, move: i64) -> None:
        if move >= self.rules.fly:
            self.captain.at = move - self.rules.fly
            self.flown = True
        elif move > ATTACK:
            self._attack(self.ship(move - ATTACK))
        elif move > D6:
            self._roll(move - D6)
        elif move == PASS:
            self._end_turn(False)
        elif move == ITEM:
            self.step = ROLL
            self.to_move = CHANCE
        elif move <= CREW_DFN:
            self._assign_crew(move)
        else:
            self._lose_item(move)

    def _attack(self, target: Ship) -> None:
        hit = self.captain.atk > target.guard()
        self.captain.show_atk()
        worn = self.rules.wear and not hit
        target.show_guard(worn)
        target.weather_attack(worn)
        if hit:
            target.hull -= 1
            if target.hull == 1:
                target.at = OUT
        self._end_turn(hit)

    def _roll(self, face: i64) -> None:
        ship = self.captain
        self.to_move = ship.seat
        if face == SHOP:
            ship.shop = True
        elif face == STORM:
            ship.storm = True
            if ship.items() > 0:
                self.step = LOSE
        else:
            self._find_items(face)
        if self.step == ROLL:
            self._end_item_turn()

    def _find_items(self, face: i64) -> None:
        """Ruling: Shop is spent even with no room, and items past the limit are not gained."""
        ship = self.captain
        found = min(i64(2) if ship.shop else i64(1), self.room(ship))
        ship.shop = False
        if face == CANNON:
            ship.atk += found
        elif face == PLATING:
            ship.dfn += found
        elif found > 0:
            self.crew_waiting = found
            self.step = CREW

    def _assign_crew(self, move: i64) -> None:
        if move == CREW_ATK:
            self.captain.atk += 1
        else:
            self.captain.dfn += 1
        self.crew_waiting -= 1
        if self.crew_waiting == 0:
            self._end_item_turn()

    def _lose_item(self, move: i64) -> None:
        if move == LOSE_ATK:
            self.captain.atk -= 1
        else:
            self.captain.dfn -= 1
        self._end_item_turn()

    def _end_item_turn(self) -> None:
        self.captain.rolls += 1
        self._end_turn(False)

    def _end_turn(self, hit: bool) -> None:
        self.quiet = 0 if hit else self.quiet + 1
        self.step = ACT
        self.flown = False
        self.judge()
        if self.to_move != NOBODY:
            self.captain = self.next_ship(self.captain)
            self.to_move = self.captain.seat
            self.turn += 1

    def judge(self) -> None:
        """End the game if the captain's turn, just finished, has settled it."""
        if self.next_ship(self.captain) is self.captain:
            self.win(self.captain.seat, "last_ship")
        elif self.is_locked():
            self._stall("locked")
        elif self.quiet >= self.rules.quiet_turns:
            self._stall("quiet")

    def next_ship(self, ship: Ship) -> Ship:
        """The ship that plays after this one, which is itself if it is the last."""
        while True:
            ship = self.ships[0 if ship.seat == self.seats else ship.seat]
            if ship.at != OUT:
                return ship

    def is_locked(self) -> bool:
        """Ruling: whether no survivor may roll and none can hurt another, wherever they fly.

        With `wear` any DFN gives way in the end, so the game never locks.
        """
        if self.rules.wear:
            return False
        if any(ship.at != OUT and self.may_roll(ship) for ship in self.ships):
            return False
        return not any(ship.at != OUT and self._can_hurt_another(ship) for ship in self.ships)

    def _can_hurt_another(self, ship: Ship) -> bool:
        return any(
            other is not ship and other.at != OUT and ship.atk > other.guard()
            for other in self.ships
        )

    def _stall(self, ending: str) -> None:
        self.end(ending)
        if self.rules.most_hull_wins:
            most = max([ship.hull for ship in self.ships])
            for ship in self.ships:
                if ship.hull == most:
                    self.win(ship.seat, ending)

    def copy(self) -> "Airships":
        twin = Airships(self.rules, [ship.copy() for ship in self.ships])
        twin.follow(self)
        twin.captain = twin.ship(self.captain.seat)
        twin.step, twin.flown, twin.crew_waiting = self.step, self.flown, self.crew_waiting
        twin.quiet, twin.turn = self.quiet, self.turn
        return twin

    def where(self, ship: Ship) -> str | None:
        """The name of a ship's space, or None when it is out."""
        return None if ship.at == OUT else self.rules.sky.names[ship.at]

    def snapshot(self) -> dict[str, Any]:
        ships = [{"at": self.where(ship), "hull": ship.hull, **ship.cargo()} for ship in self.ships]
        return {"ships": ships}


@lru_cache(maxsize=64)
def rules_of(options: Options) -> Rules:
    return Rules(options)


def start(options: Options) -> Airships:
    rules: Rules = rules_of(options)
    ships = [Ship(index + 1, corner, rules.hull) for index, corner in enumerate(rules.corners)]
    return Airships(rules, ships)
