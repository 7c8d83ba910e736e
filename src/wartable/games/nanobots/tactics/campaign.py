"""Finishing off a far smaller fleet that stays at home.

Ships that cross the board a few at a time are captured a few at a time, and a whole assault takes
more turns than the search looks ahead. So a bot that is far ahead first musters light ships at
home, and then charges with all of them. Either aim only adds to the worth of a turn: each is still
checked for a win of the enemy's, and the campaign ends if the lead does.
"""

from dataclasses import dataclass

from ..rules.game import Battle
from ..rules.geometry import BLUE, RED, rival
from ..rules.pieces import FIGHTER, is_ship_of, size_of, space_of
from ..rules.position import OUT_OF_PLAY
from .style import Style

_NEAR_CORES = 10
"""Cores this close are within the reach of the docks, so the search needs no help."""
_ODDS_TO_MUSTER, _ODDS_TO_CHARGE, _SPARE = 2.3, 1.5, 3
"""So many ships for each of the enemy's, and some to spare: in all, and then mustered."""
_UNDER_WAY, _MOMENTUM = 0.3, 3.0
"""A ship that has come this far counts for more, so that a charge is seen through."""
_A_FLEET_MUSTERED, _A_FLEET_ACROSS = 0.3, 4.0
_LIGHT = {"bit": 0.0, "byte": 0.55, "droid": 0.6, "nuke": 0.5, "fighter": 0.3, "destroyer": 0.1}
_MUSTER = {"reserve": -0.2, "last_reserve": 0.0, "berth": -0.2, "company": 0.04, "advance": 0.03}
_CHARGE = {"reserve": 0.0, "risk": 0.4, "attack": 1.0, "company": 0.08, "advance": 0.45}


@dataclass(frozen=True)
class Campaign:
    seat: int
    charging: bool

    def style(self, calm: Style) -> Style:
        return Style(calm.weights | _LIGHT | (_CHARGE if self.charging else _MUSTER))

    def worth(self, state: Battle) -> float:
        """Of the light ships on the board, and in a charge of the ground that they have gained."""
        gains = _gains(state, self.seat)
        ground = _A_FLEET_ACROSS * sum(gains) if self.charging else 0.0
        return (_A_FLEET_MUSTERED * len(gains) + ground) / int(state.setup.ships)


def campaign_for(state: Battle) -> Campaign | None:
    """For the seat on turn. There is none unless it has the ships for a charge."""
    seat, board = state.on_turn, state.board
    if board.distance(board.core(RED), board.core(BLUE)) <= _NEAR_CORES or state.setup.centre:
        return None
    theirs = int(state.active(rival(seat)) + state.stock(OUT_OF_PLAY, rival(seat)))
    gains = _gains(state, seat)
    if theirs > state.setup.ships:
        return None
    force = len(gains) + _MOMENTUM * sum(gain for gain in gains if gain > _UNDER_WAY)
    if force >= _ODDS_TO_CHARGE * theirs + _SPARE:
        return Campaign(seat, charging=True)
    ours = 2 * int(state.setup.ships) - theirs
    return Campaign(seat, charging=False) if ours >= _ODDS_TO_MUSTER * theirs + _SPARE else None


def _gains(state: Battle, seat: int) -> list[float]:
    """For each of a seat's ships that can travel, the share of the way that it has come."""
    board, goal = state.board, state.board.core(rival(seat))
    span = int(board.distance(board.core(seat), goal))
    return [
        1 - int(board.distance(space_of(ship), goal)) / span
        for ship in state.ships()
        if is_ship_of(ship, seat) and 1 < size_of(ship) <= FIGHTER
    ]
