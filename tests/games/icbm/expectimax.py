"""A second opinion: plain expectimax over the real rules, which shares nothing with the solver."""

from statistics import fmean

from wartable.engine import CHANCE, NOBODY
from wartable.engine.state import legal_moves


class Expectimax:
    def __init__(self):
        self.known = {}

    def value(self, state):
        if state.to_move == NOBODY:
            return float(state.winners != 0)
        key = self._key(state)
        if key not in self.known:
            values = self.values(state).values()
            self.known[key] = fmean(values) if state.to_move == CHANCE else max(values)
        return self.known[key]

    def values(self, state):
        """The value of each move, but for aiming where no warhead can be."""
        values = {}
        for move in legal_moves(state):
            after = state.copy()
            after.play(move)
            if not self._wasted(state, after):
                values[move] = self.value(after)
        return values

    @staticmethod
    def _wasted(before, after):
        if after.placed <= before.placed:
            return False
        grid = before.grid
        space = next(at for at in range(grid.spaces) if after.markers[at] > before.markers[at])
        return grid.row(space) == 1 or not before.in_row(grid.row(space) - 1)

    @staticmethod
    def _key(state):
        rolling = state.to_move == CHANCE and (state.space, state.done, state.rolls_left)
        pieces = bytes(state.warheads), bytes(state.markers), bytes(state.parts)
        return state.phase, state.cities, state.gaps, state.wave, state.newest_row, rolling, pieces
