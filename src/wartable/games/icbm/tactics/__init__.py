"""Bots for ICBM Attack, and the chance to win."""

from wartable.engine import BotMaker

from .bots import Easy, Expert, Medium
from .chances import chance_margin, win_chances

__all__ = ["BOTS", "chance_margin", "win_chances"]

BOTS: dict[str, BotMaker] = {"easy": Easy, "medium": Medium, "expert": Expert}
