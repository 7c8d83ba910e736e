# wartable: compiled
"""What lies a move or more ahead, tried out on the rules, so that a page can offer it in one tap.

sizes      while on-boarding: each size of ship, as its `size`, `name`, `speed`, `reach`, `shots`
           and `specials`
docks      while a roll may be kept: the docks that could then take a ship
orders     for each ship that can be selected, now or after `launch`, `done` or `halt`: its
           actions and joins
vantages   for each ship that may still move: where it could go to shoot, and at what
approaches for each ship that may still move: the pieces that it could spend itself on, by emptying
           itself into them or detonating, each with the two moves that do it
routes     for a group that may shift: each place it can get to, as the `shifts` (directions)
           that lead there and where its `ships` then stand, in the order of `cluster.ships`
"""

from typing import Any, Final

from wartable.engine.state import Moves, legal_moves

from . import survey
from .rules.game import Battle
from .rules.geometry import BLUE, DIRECTIONS, RED
from .rules.legal import list_actions, list_shots
from .rules.notation import DETONATE, DOCK, DONE, EJECT, HALT, KEEP, LAUNCH, MOVE, SELECT, SHIFT
from .rules.pieces import FULL, MEMBER, SHIP_NAMES, has, moved, size_of, space_of
from .rules.position import COMMANDING, DOCKING, FIRED, JOINING, KEEPING, MOVED, SELECTED, SHIFTING

_CLOSINGS: Final = {DOCKING: LAUNCH, MOVED: DONE, FIRED: DONE, SHIFTING: HALT}


def offered(state: Battle) -> dict[str, Any]:
    """These keys of a board, for the seat to move."""
    phase, names = state.phase, state.board.names
    closed = _after(state, _CLOSINGS[phase]) if phase in _CLOSINGS else state
    selections = _afters(closed, SELECT) if closed.phase == COMMANDING else []
    movers = [state] if phase == SELECTED else selections if phase in (DOCKING, COMMANDING) else []
    near = _beside_a_piece(state) if movers else set()
    return {
        "sizes": _sizes(state) if phase in (KEEPING, DOCKING) else [],
        "docks": _docks(_after(state, KEEP)) if phase == KEEPING else [],
        "orders": {names[after.selected]: _orders(after) for after in selections},
        "vantages": {names[after.selected]: _vantages(after) for after in movers},
        "approaches": {names[after.selected]: _approaches(after, near) for after in movers},
        "routes": _routes(state) if phase in (JOINING, SHIFTING) else [],
    }


def _sizes(state: Battle) -> list[dict[str, Any]]:
    return [
        {
            "size": size,
            "name": SHIP_NAMES[size],
            "speed": state.speed(size),
            "reach": state.sight(size),
            "shots": state.shots(size),
            "specials": survey.specials(state, size),
        }
        for size in range(1, FULL + 1)
    ]


def _docks(state: Battle) -> list[str]:
    return sorted({state.board.name(state.notation.space(move)) for move in _moves(state, DOCK)})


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
    if state.shots(ship) == 0:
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


def _beside_a_piece(state: Battle) -> set[int]:
    board = state.board
    pieces = [*(space_of(ship) for ship in state.ships()), *board.outers(RED), *board.outers(BLUE)]
    return {space for piece in pieces for space in board.neighbours(piece)}


def _approaches(state: Battle, near: set[int]) -> dict[str, list[str]]:
    """The ship is gone afterwards, so one way there is as good as another. This is the shortest."""
    ship, notation = state.at(state.selected), state.notation
    lifted = state.copy()
    lifted.remove_ship(state.selected)
    found: dict[str, list[str]] = {}
    actions = Moves()
    for space in survey.reach(state, state.selected, state.allowance):
        if space not in near:
            continue
        actions.count = 0
        list_actions(lifted, moved(ship, space), actions)
        for action in actions.to_list():
            verb = notation.verb(action)
            if verb == DETONATE or (verb == EJECT and notation.amount(action) == size_of(ship)):
                way = [notation.spell(notation.at(MOVE, space)), notation.spell(action)]
                found.setdefault(state.board.name(notation.space(action)), way)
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
