"""Which style a position calls for.

The defender has the better of this game, since ships that dock at home strike at once. So a bot
is calm until it has the ships for an assault. Two calm bots would never finish, so after
`PATIENCE` turns it assaults with less and less, and in the end races for the core whatever the
cost. Only a win that it sees coming still calls it back.
"""

from dataclasses import dataclass

from ..geometry import rival
from ..pieces import seat_of, space_of
from ..position import ON_BOARD, Position
from .style import Style

PATIENCE = 20
_SUPERIORITY = 0.2
"""An assault begins with more ships on the board than the enemy has active, by this share."""
_RACE = {"attack": 6.0, "guard": 0.0, "rear_guard": 0.0, "risk": 0.2, "advance": 0.4}
_RACE_TURNS = 100


@dataclass(frozen=True)
class Doctrine:
    """The `calm` and `assault` tables of `weights.toml`."""

    calm: Style
    assault: Style

    def style(self, position: Position) -> Style:
        hurry = max(1.0, 200 / position.setup.turn_limit)
        late = max(0.0, position.turn * hurry - PATIENCE)
        if not _may_assault(position, _SUPERIORITY - 0.5 * late / PATIENCE):
            return self.calm
        race = min(1.0, max(0.0, late - 2 * PATIENCE) / _RACE_TURNS)
        weights = self.assault.weights
        changes = {name: weights[name] + race * (_RACE[name] - weights[name]) for name in _RACE}
        return Style(weights | changes)


def _may_assault(position: Position, superiority: float) -> bool:
    """A ship that has crossed the middle counts double, so that an assault is seen through."""
    seat, board = position.on_turn, position.board
    home, goal = board.core(seat), board.core(rival(seat))
    spaces = [space_of(ship) for ship in position.ships() if seat_of(ship) == seat]
    across = sum(board.distance(space, goal) <= board.distance(space, home) + 2 for space in spaces)
    return position.stock(ON_BOARD, seat) + across >= (1 + superiority) * position.active(
        rival(seat)
    )
