"""Why a move is not allowed. A reason names only what the seat to move may know."""

import re

from .rules.game import ACT, CREW, LOSE, ROLL, Airships
from .rules.geometry import COLUMNS
from .rules.notation import SEAT_NAMES
from .rules.ship import OUT

_STEP_OF_VERB = {
    **dict.fromkeys(("fly", "pass", "item", "attack"), ACT),
    "d6": ROLL,
    "crew": CREW,
    "lose": LOSE,
}
_AWAITED = {
    ROLL: "the item die must be rolled first: d6 1 to d6 6",
    CREW: "the new Crew must be assigned first: crew atk or crew dfn",
    LOSE: "the Storm must take an item first: lose atk or lose dfn",
}
_NOT_YET = {
    ROLL: "the die is rolled only after the move item",
    CREW: "Crew is assigned only after an item roll of 3 or 4, and the choice is final",
    LOSE: "an item is lost only after an item roll of 6, a Storm",
}


def explain(state: Airships, move: str) -> str | None:
    """The rule that forbids an illegal move, or None if the text is no move at all."""
    verb, _, rest = move.partition(" ")
    if verb not in _STEP_OF_VERB:
        return None
    if _STEP_OF_VERB[verb] != state.step:
        return _AWAITED.get(state.step) or _NOT_YET[_STEP_OF_VERB[verb]]
    if verb == "fly":
        return _explain_flight(state, rest)
    if verb == "attack":
        return _explain_attack(state, rest)
    if move == "item":
        return f"a full hold takes no more items, and yours holds {state.rules.max_items}"
    if move in ("lose atk", "lose dfn"):
        return f"a Storm takes an item that you hold, and you hold no {rest.upper()} item"
    if verb == "d6" and rest.isdecimal():
        return "the item die shows 1 to 6"
    return None


def _explain_flight(state: Airships, name: str) -> str | None:
    sky = state.rules.sky
    if not re.fullmatch(r"[a-z][0-9]{1,3}/[0-9]{1,3}", name):
        return None
    if state.flown:
        return "a ship flies only once in a turn"
    if name not in sky.numbers:
        columns = f"columns a to {COLUMNS[sky.size - 1]}, rows 1 to {sky.size}"
        levels = f"levels 1 to {sky.levels}" if sky.levels > 1 else "only level 1"
        return f"{name} is off the board, which has {columns} and {levels}"
    space = sky.numbers[name]
    distance = sky.distance(state.captain.at, space)
    if distance == 0:
        return f"your ship is on {name} already: a flight is optional, so just take your action"
    if space not in sky.neighbours[state.captain.at]:
        return f"a ship flies 1 space{_measure(state)}, and {name} is {distance} away"
    holder = next(ship for ship in state.ships if ship.at == space)
    return f"a space holds one ship, and {SEAT_NAMES[holder.seat - 1]} is on {name}"


def _explain_attack(state: Airships, seat: str) -> str | None:
    if not re.fullmatch(r"0|[1-9][0-9]{0,2}", seat):
        return None
    if not 1 <= int(seat) <= state.seats:
        return f"an attack names a seat from 1 to {state.seats}"
    target = state.ship(int(seat))
    name = SEAT_NAMES[target.seat - 1]
    if target is state.captain:
        return "a ship cannot attack itself"
    if target.at == OUT:
        return f"{name} is out of the game"
    reach = f"{state.rules.range} space{'s' if state.rules.range > 1 else ''}{_measure(state)}"
    distance = state.rules.sky.distance(state.captain.at, target.at)
    return f"an attack reaches at most {reach}, and {name} is {distance} away"


def _measure(state: Airships) -> str:
    return "" if state.rules.sky.diagonals else " along the grid lines"
