# wartable: compiled
"""What one seat may know of a position, as JSON, and the way back from that to a position."""

from typing import Any, Final

from mypy_extensions import i64

from wartable.engine.state import CHANCE, NOBODY

from ..rules.game import ACT, ROLL, Airships, Rules
from ..rules.ship import OUT, UNSEEN, Ship

STEPS: Final = ("act", "roll", "crew", "lose")


def board(state: Airships, seat: int) -> dict[str, Any]:
    """The position for a seat, or for a spectator if `seat` is 0.

    turn          how many turns have begun
    captain       the seat whose turn it is, or was when the game ended
    flown         whether that seat has flown in this turn
    step          act or over; for the captain alone, also roll, crew or lose
    crew_waiting  how many Crew this seat has yet to assign
    quiet         turns in a row that have cost nobody hull
    reach         for this seat's space, and each that it may fly to now: the seats in range
    covered       the other spaces that are in range of this seat's ship
    ships         for each seat in order:
        at, hull      `at` is null when the ship is out
        rolls         the item turns that it has finished
        seen_atk      null, or the `value` that its latest attack showed and its `rolls_since`
        seen_dfn      likewise for the DFN that the latest attack on it met
        worn          whether that attack bounced off with `wear` on, so the DFN fell if it could
        cargo         `atk`, `dfn`, `shop`, `storm`; null for a rival until the game is over
    """
    over = state.to_move == NOBODY
    mine = state.captain.seat == seat
    flying = not over and seat != 0 and state.ship(seat).at != OUT
    return {
        "turn": state.turn,
        "captain": state.captain.seat,
        "flown": state.flown,
        "step": "over" if over else STEPS[state.step if mine else ACT],
        "crew_waiting": state.crew_waiting if mine else 0,
        "quiet": state.quiet,
        "reach": reach_of(state, state.ship(seat)) if flying else {},
        "covered": state.rules.covered[state.ship(seat).at].copy() if flying else [],
        "ships": [_describe(state, ship, over or ship.seat == seat) for ship in state.ships],
    }


def _describe(state: Airships, ship: Ship, open_hold: bool) -> dict[str, Any]:
    return {
        "at": state.where(ship),
        "hull": ship.hull,
        "rolls": ship.rolls,
        "seen_atk": _sighting(ship.seen_atk, ship.rolls - ship.rolls_at_seen_atk),
        "seen_dfn": _sighting(ship.seen_dfn, ship.rolls - ship.rolls_at_seen_dfn),
        "worn": ship.worn,
        "cargo": ship.cargo() if open_hold else None,
    }


def _sighting(value: i64, rolls_since: i64) -> dict[str, int] | None:
    return None if value == UNSEEN else {"value": value, "rolls_since": rolls_since}


def reach_of(state: Airships, ship: Ship) -> dict[str, list[int]]:
    """For the ship's space, and each that it may fly to now: the seats in range from there."""
    sky = state.rules.sky
    reach = {sky.names[ship.at]: _targets_from(state, ship, ship.at)}
    if ship is state.captain and state.step == ACT and not state.flown:
        for space in sky.neighbours[ship.at]:
            if state.is_empty(space):
                reach[sky.names[space]] = _targets_from(state, ship, space)
    return reach


def _targets_from(state: Airships, ship: Ship, space: i64) -> list[int]:
    return [
        other.seat for other in state.ships if other is not ship and state.in_range(space, other)
    ]


def rebuild(rules: Rules, seen: dict[str, Any]) -> Airships:
    """The position of a `board`, with an empty hold for each cargo that it does not show."""
    ships = [_rebuild_ship(rules, index + 1, ship) for index, ship in enumerate(seen["ships"])]
    state = Airships(rules, ships)
    state.captain = state.ship(seen["captain"])
    state.turn, state.flown, state.quiet = seen["turn"], seen["flown"], seen["quiet"]
    state.crew_waiting = seen["crew_waiting"]
    if seen["step"] == "over":
        state.judge()
    else:
        state.step = STEPS.index(seen["step"])
        state.to_move = CHANCE if state.step == ROLL else state.captain.seat
    return state


def _rebuild_ship(rules: Rules, seat: i64, seen: dict[str, Any]) -> Ship:
    ship = Ship(seat, OUT if seen["at"] is None else rules.sky.numbers[seen["at"]], seen["hull"])
    ship.rolls, ship.worn = seen["rolls"], seen["worn"]
    if atk := seen["seen_atk"]:
        ship.seen_atk, ship.rolls_at_seen_atk = atk["value"], seen["rolls"] - atk["rolls_since"]
    if dfn := seen["seen_dfn"]:
        ship.seen_dfn, ship.rolls_at_seen_dfn = dfn["value"], seen["rolls"] - dfn["rolls_since"]
    if cargo := seen["cargo"]:
        ship.atk, ship.dfn = cargo["atk"], cargo["dfn"]
        ship.shop, ship.storm = cargo["shop"], cargo["storm"]
    return ship
