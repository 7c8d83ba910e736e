"""Why a move is not allowed: the rule that forbids it, in a player's words."""

from wartable.games.nanobots.refusals.moves import explain

__all__ = ["explain"]
