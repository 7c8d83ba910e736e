"""Play, study and print tabletop war games from one set of rules."""

from importlib import import_module
from types import ModuleType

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


def __getattr__(name: str) -> ModuleType:
    """`wartable.lab` and `wartable.rl` are heavy, so they load when first named."""
    if name not in ("lab", "rl"):
        raise AttributeError(f"module 'wartable' has no attribute {name!r}")
    return import_module(f"wartable.{name}")
