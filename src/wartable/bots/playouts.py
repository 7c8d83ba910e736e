# wartable: compiled
"""Random play as a bare loop, for search and for estimates."""

from mypy_extensions import i64

from wartable.engine.state import Moves, State, score
from wartable.engine.stream import Stream


def play_randomly(state: State, moves: Moves, stream: Stream, limit: i64) -> i64:
    """Make random moves until the game ends or `limit` are made, and say how many were."""
    made: i64 = 0
    while made < limit:
        count = moves.refill(state)
        if count == 0:
            break
        state.play(moves.at(stream.below(count)))
        made += 1
    return made


def average_scores(state: State, stream: Stream, budget: i64, sides: i64) -> list[float]:
    """Each seat's mean score over random playouts of about `budget` moves in all."""
    totals = [0.0] * state.seats
    moves = Moves()
    playouts = 0
    spent: i64 = 0
    while spent < budget:
        trial = state.copy()
        spent += 1 + play_randomly(trial, moves, stream, budget)
        playouts += 1
        for seat in range(state.seats):
            totals[seat] += score(trial, seat + 1, sides)
    return [total / playouts for total in totals]
