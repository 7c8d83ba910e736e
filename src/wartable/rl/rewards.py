"""What a position is worth to each seat."""

from wartable.engine.state import NOBODY, State, score


def rewards(state: State) -> list[float]:
    """Nothing until the end. Then a sole winner has 1, and the others share -1; a draw gives 0."""
    seats = int(state.seats)
    if state.to_move != NOBODY:
        return [0.0] * seats
    if seats == 1:
        return [2 * score(state, 1) - 1]
    return [(seats * score(state, seat) - 1) / (seats - 1) for seat in range(1, seats + 1)]
