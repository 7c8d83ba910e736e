"""What the lab counts in a game: which ships and actions are used, and to what effect."""

from collections.abc import Iterator

from .rules import notation
from .rules.game import Battle
from .rules.geometry import rival
from .rules.pieces import FULL, SHIP_NAMES, size_of
from .rules.position import ON_BOARD

_SHIPS = [name.lower() for name in SHIP_NAMES]
_BY_VERB = {
    notation.STEADY: ("steady", "turns begun with steady on-boarding"),
    notation.ROLL: ("roll", "turns begun with a roll"),
    notation.REROLL: ("reroll", "rerolls"),
    notation.FILL: ("fill", "ships refilled on a dock"),
    notation.HALT: ("cluster", "clusters formed"),
    notation.EJECT: ("eject", "ejections from ship to ship"),
    notation.SHOOT: ("shoot", "shots fired"),
    notation.DETONATE: ("detonate", "Nukes detonated"),
    notation.SHIELD: ("shield", "shields raised"),
    notation.MEGASHIELD: ("megashield", "megashields raised"),
    notation.EMP: ("emp", "EMPs set off"),
}
_SIZES = range(1, FULL + 1)
_ATTACKS = (notation.SHOOT, notation.DETONATE, notation.EMP)

COUNTS = {
    **dict(_BY_VERB.values()),
    "boost": "boosters docked",
    "recover": "ships brought back from Out-of-Play",
    "point": "points scored in the centre",
    "capture": "enemy ships captured",
    **{f"dock_{_SHIPS[size]}": f"{SHIP_NAMES[size]}s docked" for size in _SIZES},
    **{f"merge_{_SHIPS[size]}": f"{SHIP_NAMES[size]}s made by ejecting" for size in _SIZES[1:]},
    **{f"attack_{_SHIPS[size]}": f"attacks by {SHIP_NAMES[size]}s" for size in _SIZES},
    **{f"win_{_SHIPS[size]}": f"cores destroyed by {SHIP_NAMES[size]}s" for size in _SIZES},
}

PLACES = {
    "move": "Where ships move to",
    "shoot": "Where shots land",
    "eject": "Where ships merge",
    "detonate": "Where Nukes strike",
    "emp": "Where EMPs go off",
    "shield": "Where shields are raised",
}

AUDIT_BOTS = {"casual": 16, "medium": 45, "strong": 160, "expert": 800}
"""Not `easy`, whose reckless play decides games that careful players draw."""


def count(before: Battle, move: int, after: Battle) -> Iterator[tuple[int, str]]:
    return ((before.on_turn, name) for name in _happenings(before, move, after))


def _happenings(before: Battle, move: int, after: Battle) -> Iterator[str]:
    verb = before.notation.verb(move)
    if verb in _BY_VERB:
        yield _BY_VERB[verb][0]
    if verb == notation.DOCK:
        yield f"dock_{_SHIPS[before.notation.amount(move)]}"
        if before.notation.boosts(move):
            yield "boost"
    elif verb == notation.LAUNCH:
        yield from ["recover"] * before.returning()
    elif verb == notation.END:
        yield from ["point"] * before.scoring_ships(before.on_turn)
    elif verb == notation.EJECT:
        yield f"merge_{_SHIPS[size_of(after.at(before.notation.space(move)))]}"
    elif verb in _ATTACKS:
        attacker, enemy = _SHIPS[size_of(before.at(before.selected))], rival(before.on_turn)
        yield f"attack_{attacker}"
        yield from ["capture"] * (before.stock(ON_BOARD, enemy) - after.stock(ON_BOARD, enemy))
        if after.ending == "core":
            yield f"win_{attacker}"


def turns(state: Battle) -> int:
    return state.turn
