"""What the lab counts in a game of Airships."""

from collections.abc import Iterator

from .rules.game import Airships
from .rules.notation import ATTACK, CREW_ATK, CREW_DFN, D6, FACE_NAMES, ITEM, PASS
from .rules.ship import OUT

COUNTS = {
    "flights": "flights",
    "passes": "turns passed",
    "rolls": "rolls for an item",
    "cannon": "Cannons rolled",
    "plating": "Platings rolled",
    "crew": "Crew rolled",
    "shop": "Shops rolled",
    "storm": "Storms rolled",
    "crew_atk": "Crew put on ATK",
    "crew_dfn": "Crew put on DFN",
    "hold_filled": "times that the hold became full",
    "hits": "attacks that hit",
    "misses": "attacks that bounced off",
    "hull_lost": "hull lost",
    "ships_downed": "rivals put out of the game",
}

PLACES = {
    "item": "Where ships roll for items",
    "attack": "Where ships are attacked",
    "out": "Where ships fall",
}

AUDIT_BOTS = {"easy": 0.02, "medium": 0.02, "expert": 12}

_PLAIN = {PASS: "passes", ITEM: "rolls", CREW_ATK: "crew_atk", CREW_DFN: "crew_dfn"}


def count(before: Airships, move: int, after: Airships) -> Iterator[tuple[int, str]]:
    seat = before.captain.seat
    if move >= before.rules.fly:
        yield seat, "flights"
    elif move > ATTACK:
        target = after.ship(move - ATTACK)
        if target.hull == before.ship(target.seat).hull:
            yield seat, "misses"
        else:
            yield seat, "hits"
            yield target.seat, "hull_lost"
        if target.at == OUT:
            yield seat, "ships_downed"
    elif move > D6:
        yield seat, FACE_NAMES[move - D6].lower()
    elif move in _PLAIN:
        yield seat, _PLAIN[move]
    if before.room(before.captain) > 0 and after.room(after.ship(seat)) == 0:
        yield seat, "hold_filled"


def turns(state: Airships) -> int:
    return state.turn
