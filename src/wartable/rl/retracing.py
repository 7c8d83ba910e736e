"""The moves of a game that a seat cannot tell from the true one, made from its view alone."""

from wartable.engine import State, Stream, View
from wartable.engine.events import narrator
from wartable.engine.state import legal_moves
from wartable.engine.view import name_mover

_MOST_MOVES_TRIED = 20_000
_MOST_UNTOLD_MOVES = 200


def retrace(view: View, stream: Stream) -> list[int] | None:
    """By the game's `view.retrace`, or else by a search. None if that search gives up."""
    own = view.variant.entry.hooks.view.retrace
    return own(view, stream) if own else _search(view, stream)


def _search(view: View, stream: Stream) -> list[int] | None:
    """Depth first and in random order, keeping to moves that tell the seat what it was told."""
    narrate, history = narrator(view.variant), list(view.history)
    start = view.variant.start()
    if not history and _looks_like(view, start):
        return []
    moves: list[int] = []
    # For each position on the path: its untried moves, the events so far, and the moves since one.
    path = [(start, legal_moves(start), 0, 0)]
    for _ in range(_MOST_MOVES_TRIED):
        while path and not path[-1][1]:
            path.pop()
        if not path:
            break
        before, untried, heard, untold = path[-1]
        move, after = untried.pop(stream.below(len(untried))), before.copy()
        after.play(move)
        told = [e for e in narrate(before, move, after) if e.only in (None, view.seat)]
        if told != history[heard : heard + len(told)] or untold == _MOST_UNTOLD_MOVES:
            continue
        moves[len(path) - 1 :] = [move]
        if heard + len(told) == len(history) and _looks_like(view, after):
            return moves
        path.append((after, legal_moves(after), heard + len(told), 0 if told else untold + 1))
    return None


def _looks_like(view: View, state: State) -> bool:
    hooks, seat = view.variant.entry.hooks.view, view.seat
    legal = legal_moves(state) if state.to_move == seat else []
    mover = name_mover(hooks.to_move(state, seat))
    return (hooks.board(state, seat), mover, legal) == (view.board, view.to_move, view.legal)
