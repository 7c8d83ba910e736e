# wartable: compiled
"""What lies a move or more ahead, tried out on the rules, so that a page can offer it in one tap.

orders     for each ship that can be selected: its actions and joins, once it is
vantages   for each ship that may still move: where it could go to shoot, and at what
routes     for a group that may shift: each place it can get to, as the `shifts` (directions)
           that lead there and where its `ships` then stand, in the order of `cluster.ships`
"""

from typing import Any

from wartable.engine.state import Moves, legal_moves

from . import survey
from .rules.game import Battle
from .rules.geometry import DIRECTIONS
from .rules.legal import list_shots
from .rules.notation import DONE, MOVE, SELECT, SHIFT
from .rules.pieces import DROID, MEMBER, has, moved, size_of, space_of
from .rules.position import COMMANDING, JOINING, SELECTED, SHIFTING


def offered(state: Battle) -> dict[str, Any]:
    """The three keys of a board, for the seat to move."""
    phase, names = state.phase, state.board.names
    selections = _afters(state, SELECT) if phase == COMMANDING else []
    movers = [state] if phase == SELECTED else selections
    return {
        "orders": {names[after.selected]: _orders(after) for after in selections},
        "vantages": {names[after.selected]: _vantages(after) for after in movers},
        "routes": _routes(state) if phase in (JOINING, SHIFTING) else [],
    }


def _moves(state: Battle, verb: int) -> list[int]:
    return [move for move in legal_moves(state) if state.notation.verb(move) == verb]


def _after(state: Battle, move: int) -> Battle:
    after = state.copy()
    after.play(move)
    return after


def _afters(state: Battle, verb: int) -> list[Battle]:
    return [_after(state, move) for move in _moves(state, verb)]


def _orders(state: Battle) -> list[str]:
    spelling = state.notation
    return [
        spelling.spell(move)
        for move in legal_moves(state)
        if spelling.verb(move) not in (MOVE, DONE)
    ]


def _vantages(state: Battle) -> dict[str, list[str]]:
    ship, names = state.at(state.selected), state.board.names
    if size_of(ship) < DROID:
        return {}
    lifted = state.copy()
    lifted.remove_ship(state.selected)
    found, shots = {}, Moves()
    for space in survey.reach(state, state.selected, state.allowance):
        shots.count = 0
        list_shots(lifted, moved(ship, space), shots)
        if shots.count:
            found[names[space]] = [names[state.notation.space(shot)] for shot in shots.to_list()]
    return found


def _routes(state: Battle) -> list[dict[str, list[str]]]:
    """Breadth first, so that each place is reached in the fewest shifts."""

    def places(group: Battle) -> tuple[str, ...]:
        return tuple(group.board.name(space_of(s)) for s in group.ships() if has(s, MEMBER))

    ways: dict[tuple[str, ...], list[str]] = {places(state): []}
    frontier = [state]
    for before in frontier:
        way = ways[places(before)]
        for move in _moves(before, SHIFT):
            after = _after(before, move)
            if (there := places(after)) not in ways:
                ways[there] = [*way, DIRECTIONS[state.notation.amount(move)]]
                frontier.append(after)
    return [{"shifts": way, "ships": list(ships)} for ships, way in ways.items() if way]
