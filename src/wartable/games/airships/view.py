"""What each viewer is shown. While a rival is inside an item turn, nothing here changes."""

from wartable.engine import CHANCE

from .knowledge.board import board, reach_of
from .knowledge.retracing import retrace
from .knowledge.sampling import sampler
from .rules.game import CREW, LOSE, ROLL, Airships
from .rules.notation import SEAT_NAMES
from .rules.ship import OUT

__all__ = ["board", "prompt", "retrace", "sampler", "seats_in", "to_move"]


def seats_in(state: Airships) -> list[int]:
    return [ship.seat for ship in state.ships if ship.at != OUT]


def to_move(state: Airships, seat: int) -> int:
    """Only the captain knows that a die is awaited."""
    if state.to_move == CHANCE and seat != state.captain.seat:
        return state.captain.seat
    return state.to_move


def prompt(state: Airships, seat: int) -> str:
    """What an unfinished game is waiting for."""
    captain = state.captain
    if seat != captain.seat:
        name = SEAT_NAMES[captain.seat - 1]
        return (
            f"{name} has flown, and is choosing what to do." if state.flown else f"{name}'s turn."
        )
    if state.step == ROLL:
        return "Roll the die for an item."
    if state.step == CREW:
        if state.crew_waiting > 1:
            return "Two Crew come aboard. Put the first on ATK or DFN."
        return "Put your new Crew on ATK or DFN."
    if state.step == LOSE:
        return "A Storm takes one of your items: choose which."
    reach = reach_of(state, captain)
    actions = ["roll for an item"] if state.may_roll(captain) else []
    actions += ["attack"] if any(reach.values()) else []
    choices = _either([*actions, "pass"])
    return f"Fly one space if you like, then {choices}." if len(reach) > 1 else f"Now {choices}."


def _either(choices: list[str]) -> str:
    *first, last = choices
    return f"{', '.join(first)} or {last}" if first else last
