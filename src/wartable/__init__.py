"""Play, study and print tabletop war games from one set of rules."""

from wartable.engine import (
    Bot,
    Game,
    IllegalMoveError,
    NotationError,
    View,
    WartableError,
    load_game,
    new_game,
)

__all__ = [
    "Bot",
    "Game",
    "IllegalMoveError",
    "NotationError",
    "View",
    "WartableError",
    "load_game",
    "new_game",
]
