"""Which style a position calls for.

The defender has the better of this game, since ships that dock at home strike at once. So a bot
is calm until it has the ships for an assault. Two calm bots would never finish, so with each turn
it asks for fewer. When its patience is gone it cares less and less for anything but the enemy core,
and by three times its patience the game is a race.
"""

from dataclasses import dataclass

from ..rules.geometry import rival
from ..rules.pieces import seat_of, space_of
from ..rules.position import Position
from .style import Style

_ODDS = 1.2
"""At first an assault takes this many ships on the board for each active one of the enemy's."""
_RACE = {"guard": 0.0, "rear_guard": 0.0, "risk": 0.2, "advance": 0.4}
_HASTE = 12.0
"""What it costs in a race to stop and attack a ship. It goes on growing until the game ends."""
_CARELESS = {"guard": 0.0, "rear_guard": 0.0, "berth": -0.3, "intruder": 0.0}
_USUAL_LIMIT = 200


@dataclass(frozen=True)
class Doctrine:
    """The `calm` and `assault` tables of `weights.toml`. Patience is counted in turns."""

    calm: Style
    assault: Style

    def careless(self) -> "Doctrine":
        return Doctrine(self.calm, Style(self.assault.weights | _CARELESS))

    def styles(self, position: Position, patience: int) -> list[Style]:
        """Those that are worth a try, the likeliest first."""
        spent = _patience_spent(position, patience)
        odds = _striking_force(position) / max(1, position.active(rival(position.on_turn)))
        if odds < _ODDS * (1 - spent):
            return [self.calm]
        assault = _racing(self.assault, (spent - 1) / 2)
        return [assault, self.calm] if odds < _ODDS and spent < 1 else [assault]

    def defence(self, position: Position, patience: int) -> Style:
        """For stopping a win. In a race it does no more than that, or the race would never end."""
        return _racing(self.calm, _patience_spent(position, patience) - 2)


def _patience_spent(position: Position, patience: int) -> float:
    """It runs out sooner in a game with a short turn limit."""
    return position.turn / patience * max(1, _USUAL_LIMIT / position.setup.turn_limit)


def _racing(style: Style, share: float) -> Style:
    if share <= 0:
        return style
    weights = style.weights.copy()
    for name, racing in _RACE.items():
        weights[name] += min(share, 1) * (racing - weights[name])
    weights["attack"] += _HASTE * share**2
    return Style(weights)


def _striking_force(position: Position) -> int:
    """A ship that has reached the middle counts double, so that an assault is seen through."""
    seat, board = position.on_turn, position.board
    home, goal = board.core(seat), board.core(rival(seat))
    spaces = [space_of(ship) for ship in position.ships() if seat_of(ship) == seat]
    across = sum(board.distance(space, goal) <= board.distance(space, home) + 2 for space in spaces)
    return len(spaces) + across
