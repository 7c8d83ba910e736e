"""Search that knows no game, and the way to find any bot by name."""

from wartable.bots.playing import play_out, play_turn
from wartable.bots.roster import LEVELS, RandomBot, find_bot, levels, roster, win_chances

__all__ = [
    "LEVELS",
    "RandomBot",
    "find_bot",
    "levels",
    "play_out",
    "play_turn",
    "roster",
    "win_chances",
]
