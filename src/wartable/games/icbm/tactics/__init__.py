"""Bots for ICBM Attack, and the chance to win."""

from typing import Final

from wartable.engine import BotMaker, Stream

from ..rules.game import Attack
from .bots import Easy, Expert, Medium
from .greedy import share_won

BOTS: dict[str, BotMaker] = {"easy": Easy, "medium": Medium, "expert": Expert}

_PLAYOUT_MOVES: Final = 40_000


def win_chances(state: Attack) -> list[float]:
    """With best play from here on. A game too large to sketch is judged by playing it out."""
    from ..solver.estimate import chance_to_win

    chance = chance_to_win(state)
    return [share_won(state, Stream(0), _PLAYOUT_MOVES) if chance is None else chance]
