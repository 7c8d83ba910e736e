# wartable: compiled
"""All that a page needs to draw Kamikaze Nanobots. It has no secrets, so every seat sees it."""

from typing import Any, Final

from mypy_extensions import i64

from wartable.engine import CHANCE
from wartable.engine.words import counted

from . import centre, previews, survey
from .rules.game import Battle
from .rules.geometry import BLUE, DIRECTIONS, NOWHERE, RED
from .rules.legal import may_select
from .rules.pieces import (
    DEFENDER,
    FINISHED,
    MEMBER,
    has,
    is_covered,
    seat_of,
    size_of,
    space_of,
)
from .rules.position import (
    BOOSTERS,
    CHOOSING,
    COMMANDING,
    DOCKING,
    FIRED,
    JOINING,
    KEEPING,
    MOVED,
    OPENING,
    OVER,
    REROLLING,
    ROLLING,
    SELECTED,
    SHIFTING,
)
from .words import SEAT_NAMES, ship_name

ONE_BOARD: Final = True
"""Every viewer is shown the same board, so the table draws it once."""

PHASES: Final = (
    *("opening", "choose", "roll", "keep", "reroll", "dock", "command"),
    *("selected", "moved", "fired", "join", "shift", "over"),
)
_SEATS: Final = (RED, BLUE)


def board(state: Battle, seat: int) -> dict[str, Any]:
    """The position. Spaces are names such as "j10", and a pair is red's and then blue's.

    ships          space to `seat`, `size`, `boosted`, `covered`, and
                   name       Bit to Destroyer
                   ready      it could be selected now, or once the player on turn has launched
                   finished   it has had its go in this turn
                   allowance  how far it may still move in this turn; for a ship of the player who
                              is waiting, how far in the next
                   reach      the spaces that this allowance brings it to, nearest first
                   sight      if it can shoot or shield, the space at which each line of sight ends
    outers         space to nanobots, 0 when destroyed
    cores, in_play, out_of_play, boosters    pairs
    shields, megashields                     pairs: how many are spare
    motherships    a pair of `core` (a space), `outers` and `docks`
    covers         each that is up: `kind` (shield or megashield), `seat`, `raiser`, `ships`
    phase          opening (the rolls for the first turn), choose (steady or roll), roll, keep (or
                   reroll), reroll, dock, command (no ship is selected), selected, moved, fired (it
                   has shot, and may again), join, shift or over
    turn           counted from 1 for both players together; `turn_limit`; `on_turn`, a seat
    grace          true while no core can be shot
    value, rolled  this turn's on-boarding value (in the opening red's roll; 0 until there is one)
    docks_left, boosts_left, returning       while docking: ships that may still dock, boosters
                   that they may take, and ships that `launch` would bring back
    points         a pair, only under the `centre` rule
    centre         null, or the `limit` of points behind that loses, and two pairs: the ships that
                   are `scoring`, and how many are `needed` as that side's turn ends, not to lose
    selected       a space or null; `shots_left` is how often that ship may still shoot
    cluster        null, or `ships`, `open` (after `halt`), `shifts` made and `shifts_left`
    sizes, docks, orders, vantages, approaches, routes    for the seat to move: see `previews`
    """
    names, docking = state.board.names, state.phase == DOCKING
    boosts = min(state.boosts_left, state.stock(BOOSTERS, state.on_turn))
    shown = state.snapshot()
    for ship in state.ships():
        shown["ships"][names[space_of(ship)]] |= _ship(state, ship)
    return {
        **shown,
        "shields": [int(state.spare_shields(side)).bit_count() for side in _SEATS],
        "megashields": [int(state.spare_megashields(side)).bit_count() for side in _SEATS],
        "motherships": [
            {
                "core": names[state.board.core(side)],
                "outers": [names[space] for space in state.board.outers(side)],
                "docks": [names[space] for space in state.board.docks(side)],
            }
            for side in _SEATS
        ],
        "covers": [cover_facts(state, cover) for cover in survey.covers(state).values()],
        "phase": PHASES[state.phase],
        "turn": state.turn,
        "turn_limit": state.setup.turn_limit,
        "on_turn": state.on_turn,
        "grace": max(state.turn, 1) <= state.setup.grace,
        "value": state.value,
        "rolled": state.rolled,
        "docks_left": state.docks_left() if docking else 0,
        "boosts_left": boosts if docking else 0,
        "returning": state.returning() if docking else 0,
        "selected": None if state.selected == NOWHERE else names[state.selected],
        "shots_left": shots_left(state),
        "centre": centre.facts(state),
        "cluster": _cluster(state),
        **previews.offered(state),
    }


def _ship(state: Battle, ship: i64) -> dict[str, Any]:
    space, names = space_of(ship), state.board.names
    allowance = _allowance_left(state, ship)
    sees = state.shots(ship) > 0 or size_of(ship) >= DEFENDER
    ways = range(len(DIRECTIONS) if sees else 0)
    lines = [survey.line_of_sight(state, space, way, state.sight(ship)) for way in ways]
    return {
        "name": ship_name(ship),
        "ready": state.phase != OVER and may_select(state, ship),
        "finished": has(ship, FINISHED),
        "allowance": allowance,
        "reach": [names[step] for step in survey.reach(state, space, allowance)],
        "sight": [names[line[-1]] for line in lines if line],
    }


def _allowance_left(state: Battle, ship: i64) -> i64:
    if seat_of(ship) != state.on_turn:
        return state.speed(ship)
    if space_of(ship) == state.selected:
        return state.allowance
    if has(ship, FINISHED) or is_covered(ship):
        return 0
    if has(ship, MEMBER):
        return state.allowance_if_selected(ship) if state.cluster_open else 0
    return state.speed(ship)


def shots_left(state: Battle) -> int:
    return 0 if state.selected == NOWHERE else state.shots(state.at(state.selected)) - state.fired


def cover_facts(state: Battle, cover: survey.Cover) -> dict[str, Any]:
    name = state.board.name
    ships = [name(space) for space in cover.ships]
    return {"kind": cover.kind, "seat": cover.seat, "raiser": name(cover.raiser), "ships": ships}


def members(state: Battle) -> list[str]:
    return [state.board.name(space_of(ship)) for ship in state.ships() if has(ship, MEMBER)]


def _cluster(state: Battle) -> dict[str, Any] | None:
    if state.phase == OVER or not (ships := members(state)):
        return None
    left = 0 if state.cluster_open else state.allowance
    return {"ships": ships, "open": state.cluster_open, "shifts": state.shifts, "shifts_left": left}


def prompt(state: Battle, seat: int) -> str:
    """What an unfinished game is waiting for."""
    player = SEAT_NAMES[state.on_turn]
    if state.to_move == CHANCE:
        return {
            OPENING: f"{player} rolls for the first turn.",
            ROLLING: f"{player} rolls for on-boarding.",
            REROLLING: f"{player} rolls again, to average with {state.value}.",
        }[state.phase]
    if seat != state.to_move:
        return f"{player} is {'on-boarding' if state.phase <= DOCKING else 'moving ships'}."
    asked = _ask_to_on_board(state) if state.phase <= DOCKING else _ask_for_orders(state)
    # The warning comes first, since a small screen may cut the prompt short.
    return f"{centre.warning(state)} {asked}".lstrip()


def _ask_to_on_board(state: Battle) -> str:
    if state.phase == CHOOSING:
        steady = counted(state.setup.steady_dock, "ship")
        return f"Dock up to {steady} steadily, or roll the die, which also recovers ships."
    if state.phase == KEEPING:
        return f"Keep the {state.value}, or reroll and take the average of the two."
    if left := state.docks_left():
        return f"Dock up to {counted(left, 'more ship' if state.docked else 'ship')}, then launch."
    return "No more ships can dock: refill any that began the turn on a dock, then launch."


def _ask_for_orders(state: Battle) -> str:
    if state.phase == COMMANDING:
        if state.cluster_open:
            return "Select a ship of the cluster, or release it."
        if any(may_select(state, ship) for ship in state.ships()):
            return "Select a ship, or end your turn."
        return "No ship is ready: end your turn."
    if state.phase in (JOINING, SHIFTING):
        join = "Join more ships, or " if state.phase == JOINING else ""
        if not state.allowance:
            return f"{join}halt: the cluster cannot shift any further.".capitalize()
        steps = counted(state.allowance, "step")
        return f"{join}shift the cluster up to {steps}, then halt.".capitalize()
    ship = f"the {ship_name(state.at(state.selected))} on {state.board.name(state.selected)}"
    if state.phase == SELECTED and state.allowance:
        return f"Move {ship} up to {counted(state.allowance, 'space')}, act with it, or be done."
    assert state.phase in (SELECTED, MOVED, FIRED)
    return f"{'Shoot again' if state.phase == FIRED else 'Act'} with {ship}, or be done."
