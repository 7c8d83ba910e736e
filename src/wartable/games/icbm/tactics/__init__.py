"""Bots for ICBM Attack, and the chance to win."""

from wartable.engine import BotMaker, Stream

from ..rules import Attack
from .bots import Easy, Medium
from .greedy import share_won

BOTS: dict[str, BotMaker] = {"easy": Easy, "medium": Medium, "expert": Medium}


def win_chances(state: Attack) -> list[float]:
    return [share_won(state, Stream(0), 20)]
