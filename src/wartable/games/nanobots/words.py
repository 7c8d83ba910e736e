"""What the pieces are called in a sentence."""

from .rules.geometry import Board
from .rules.pieces import CORE, OUTER, SHIP_NAMES, has, seat_of, size_of, space_of

SEAT_NAMES = ("", "Red", "Blue")
WAYS = ("east", "north-east", "north-west", "west", "south-west", "south-east")


def ship_name(ship: int) -> str:
    return SHIP_NAMES[size_of(ship)]


def times(count: int) -> str:
    return {1: "once", 2: "twice", 3: "three times"}[count]


def kind_of(piece: int) -> str:
    return "core" if has(piece, CORE) else "outer" if has(piece, OUTER) else "ship"


def describe(board: Board, piece: int) -> str:
    """Such as "Red's Nuke on f10" or "Blue's core"."""
    owner, kind = SEAT_NAMES[seat_of(piece)], kind_of(piece)
    if kind == "core":
        return f"{owner}'s core"
    name = ship_name(piece) if kind == "ship" else kind
    return f"{owner}'s {name} on {board.name(space_of(piece))}"
