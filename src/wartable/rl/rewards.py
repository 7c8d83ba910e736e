"""What a position is worth to each seat."""

from wartable.engine import Game
from wartable.engine.state import score
from wartable.engine.survey import is_one_side, sides_of


def rewards(game: Game) -> list[float]:
    """Nothing until the end. Then a sole winner has 1, and the others share -1; a draw gives 0.

    In a solo or co-operative game, each seat has 1 for a win and -1 for a loss.
    """
    seats = game.variant.seats
    if not game.over:
        return [0.0] * seats
    sides = sides_of(game.variant.entry)
    scores = [score(game.state, seat, sides) for seat in range(1, seats + 1)]
    if is_one_side(game.variant):
        return [2 * each - 1 for each in scores]
    return [(seats * each - 1) / (seats - 1) for each in scores]
