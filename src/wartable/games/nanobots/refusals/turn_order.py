"""Why a kind of move does not fit this point of the turn. `moves` judges those that do."""

from wartable.engine import CHANCE

from ..rules.position import (
    CHOOSING,
    COMMANDING,
    DOCKING,
    FIRED,
    JOINING,
    KEEPING,
    MOVED,
    SHIFTING,
    Position,
)
from ..words import ship_name, times

_ON_BOARDING = {
    CHOOSING: (("steady", "roll"), 'a turn begins with "steady" or "roll"'),
    KEEPING: (("keep", "reroll"), 'after a roll comes "keep" or "reroll"'),
    DOCKING: (("dock", "fill", "launch"), 'ships move and act only after "launch"'),
}


def out_of_sequence(state: Position, verb: str) -> str | None:
    if state.to_move == CHANCE:
        return None if verb == "d12" else 'a die is awaited, as in "d12 7"'
    if verb == "d12":
        return "no die is awaited now"
    if state.phase in _ON_BOARDING:
        verbs, rule = _ON_BOARDING[state.phase]
        if verb in verbs:
            return None
        if state.phase == DOCKING and verb in ("steady", "roll", "keep", "reroll"):
            return f"this turn's value is settled at {state.value}"
        return rule
    if any(verb in verbs for verbs, _ in _ON_BOARDING.values()):
        return 'on-boarding ended with "launch"'
    if state.phase == COMMANDING:
        return _with_none_selected(state, verb)
    if state.phase in (JOINING, SHIFTING):
        return _in_a_joint_move(state, verb)
    return _with_a_ship_selected(state, verb)


def _with_none_selected(state: Position, verb: str) -> str | None:
    if verb == "end" and state.cluster_open:
        return 'the turn cannot end while a cluster is open: "release" it first'
    if verb == "release":
        return None if state.cluster_open else "no cluster is open"
    if verb in ("shift", "halt"):
        return "no cluster is moving: select a ship, then join another to it"
    return None if verb in ("select", "end") else "no ship is selected: select one first"


def _in_a_joint_move(state: Position, verb: str) -> str | None:
    if verb == "join" and state.phase == SHIFTING:
        return "ships join a cluster only before its first shift"
    if verb in ("join", "shift", "halt"):
        return None
    return 'a cluster only joins and shifts until "halt" ends its joint move'


def _with_a_ship_selected(state: Position, verb: str) -> str | None:
    if state.phase == FIRED and verb not in ("shoot", "done"):
        ship = state.at(state.selected)
        again = f"{times(state.shots(ship) - state.fired)} more"
        shot = "first" if state.fired == 1 else "second"
        return f'after its {shot} shot a {ship_name(ship)} may only shoot {again} or say "done"'
    if verb in ("select", "end", "release"):
        return f'the ship on {state.board.name(state.selected)} must first act or say "done"'
    if verb in ("shift", "halt"):
        return "no cluster is moving: that takes two or more joined ships"
    if verb == "join" and state.cluster_open:
        return "no ship can be joined while a cluster is open"
    if state.phase == MOVED and verb == "join":
        return "a ship is joined only straight after select, before any move"
    return "a ship moves only once a turn" if state.phase == MOVED and verb == "move" else None
