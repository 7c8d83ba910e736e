"""What each move of a position is worth, by random playouts that share their luck.

Every move is followed by the same dice and the same choices, turn for turn (common random
numbers). Two playouts then differ only through the move, so a small effect shows in few of them.
"""

from collections.abc import Sequence

from wartable.engine import CHANCE, Moves, State, Stream, View
from wartable.engine.state import score

_LONGEST_PLAYOUT = 5_000


class Playouts:
    def __init__(self, stream: Stream) -> None:
        self.work = 0
        """The moves played so far."""
        self._stream = stream
        self._moves = Moves()
        self._dice, self._choices = Stream(0), Stream(0)

    def scores(self, view: View, moves: Sequence[int]) -> list[float]:
        """The viewer's score after each move, in one guess at the secrets and one run of luck."""
        start, luck = view.sample(self._stream), self._stream.word()
        return [self._play(start.copy(), move, luck) for move in moves]

    def best(self, view: View, moves: Sequence[int], work: int) -> int:
        """The move that scores most in playouts of about so many moves in all."""
        totals, stop = [self._stream.fraction() / 1000 for _ in moves], self.work + work
        while self.work < stop and len(moves) > 1:
            totals = [a + b for a, b in zip(totals, self.scores(view, moves), strict=True)]
        return moves[totals.index(max(totals))]

    def _play(self, state: State, move: int, luck: int) -> float:
        moves, dice, choices = self._moves, self._dice, self._choices
        seat = last = state.to_move
        solo, turn, made = state.seats == 1, 0, 1
        dice.restart(luck, turn, 0)
        choices.restart(luck, turn, 1)
        state.play(move)
        while made < _LONGEST_PLAYOUT and (count := moves.refill(state)):
            mover = state.to_move
            if mover != CHANCE and (solo or mover != last):
                last, turn = mover, turn + 1
                dice.restart(luck, turn, 0)
                choices.restart(luck, turn, 1)
            state.play(moves.at((dice if mover == CHANCE else choices).below(count)))
            made += 1
        self.work += made
        return score(state, seat)
