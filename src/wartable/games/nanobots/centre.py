"""The `centre` rule as players are told of it: which spaces score, and what each side needs."""

from typing import Any

from wartable.engine.words import counted

from .rules.geometry import BLUE, RED, rival
from .rules.pieces import CORE, OUTER, has
from .rules.position import Position


def scoring_spaces(position: Position) -> list[str]:
    """Their names. There are none if the rule is off."""
    board = position.board
    near = sorted([board.centre, *board.neighbours(board.centre)])
    scoring = (space for space in near if position.scores_at(space))
    return [board.name(space) for space in scoring if not has(position.at(space), CORE | OUTER)]


def ships_needed(position: Position, seat: int) -> int:
    """How many ships must score as the seat's turn ends. A rival on turn is taken to end now."""
    behind = position.points_behind(seat)
    if seat != position.on_turn:
        behind += position.scoring_ships(rival(seat))
    return max(behind - position.setup.centre + 1, 0)


def facts(position: Position) -> dict[str, Any] | None:
    if not position.setup.centre:
        return None
    return {
        "limit": position.setup.centre,
        "scoring": [position.scoring_ships(seat) for seat in (RED, BLUE)],
        "needed": [ships_needed(position, seat) for seat in (RED, BLUE)],
    }


def warning(position: Position) -> str:
    """For the player on turn, if to end the turn now would lose on points."""
    seat = position.on_turn
    needed = ships_needed(position, seat) if position.setup.centre else 0
    if needed <= position.scoring_ships(seat):
        return ""
    if needed > len(scoring_spaces(position)):
        return "You are too far behind on points: only a win in this turn can save you."
    return f"End this turn with {counted(needed, 'ship')} in the centre, or lose on points."
