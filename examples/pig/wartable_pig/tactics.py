"""Perfect Pig, found by value iteration as in Neller and Presser (2004). A game needs no bots."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from wartable import Bot, View


@cache
def chances(goal: int) -> NDArray[np.float64]:
    """The roller's chance to win, by the roller's score, the rival's score and the pot."""
    win = np.ones((goal, goal, goal + 6))
    win[:, :, 0] = 0.5
    while True:
        lose = 1 - win[:, :, 0].T  # by the roller's score as the turn passes, and the rival's
        for pot in reversed(range(goal)):
            live = goal - pot  # with a higher score than these, the pot has won already
            roll = (lose[:live] + win[:live, :, pot + 2 : pot + 7].sum(axis=2)) / 6
            win[:live, :, pot] = np.maximum(roll, lose[pot:]) if pot else roll
        if np.abs(1 - win[:, :, 0].T - lose).max() < 1e-9:
            return win


class Optimal(Bot):
    def choose(self, view: View) -> str:
        win = chances(view.options.number("goal"))
        scores, pot = view.board["scores"], view.board["pot"]
        mine, theirs = scores[view.seat - 1], scores[2 - view.seat]
        by_holding = 1 - win[theirs, mine + pot, 0]
        return "hold" if pot and by_holding >= win[mine, theirs, pot] - 1e-8 else "roll"


BOTS = {"optimal": Optimal}
