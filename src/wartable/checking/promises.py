"""What the properties share."""

import json

from wartable.engine import State
from wartable.engine.state import legal_moves


class BrokenPromiseError(Exception):
    """A property does not hold. The message says what was seen."""


def require(holds: object, seen: str) -> None:
    if not holds:
        raise BrokenPromiseError(seen)


def account(state: State) -> str:
    """All that can be seen of a position, in a form that later moves cannot change."""
    return json.dumps([state.to_move, state.winners, state.snapshot(), legal_moves(state)])
