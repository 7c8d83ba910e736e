"""What was on offer in a game, what was chosen, and what each choice was worth.

Each function gives numbers for one game, named as in "chose:buy farm", which a tally adds up.
Shares of a win are kept in thousandths, since a tally holds whole numbers.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine import CHANCE, Game, State, Stream, View
from wartable.engine.state import legal_moves
from wartable.lab.auditing.pieces import Piece, pieces_by_move
from wartable.lab.auditing.playouts import Playouts

THOUSANDTHS = 1000
POSITIONS, PLAYOUTS, MOST_MOVES = 4, 32, 12
"""A probe looks at so many positions of a game, with so many playouts for each of some moves."""


class Decision(NamedTuple):
    played: int
    """The moves before it."""
    seat: int
    legal: tuple[int, ...]
    move: int


def decisions_of(game: Game) -> list[Decision]:
    """Every move that a seat made, forced or not."""
    state, decisions = game.variant.start(), []
    for played, move in enumerate(game.played):
        if state.to_move != CHANCE:
            decisions.append(Decision(played, state.to_move, tuple(legal_moves(state)), move))
        state.play(move)
    return decisions


def count_choices(game: Game, decisions: Sequence[Decision]) -> Counter[str]:
    """For each piece: `seen`, 1 if it came up at all; `forced`, when nothing else was legal; and
    otherwise `offered`, `chose`, and `blind`, how often a random player would have chosen it.
    """
    by_move = pieces_by_move(game.variant)
    numbers: Counter[str] = Counter()
    for (legal, move), times in Counter((each.legal, each.move) for each in decisions).items():
        for name, moves in Counter(p.name for each in legal for p in by_move.get(each, ())).items():
            numbers[f"seen:{name}"] = 1
            if moves == len(legal):
                numbers[f"forced:{name}"] += times
            else:
                numbers[f"offered:{name}"] += times
                numbers[f"blind:{name}"] += times * THOUSANDTHS * moves // len(legal)
                numbers[f"chose:{name}"] += times * any(
                    piece.name == name for piece in by_move.get(move, ())
                )
    for move in set(game.played):
        for piece in by_move.get(move, ()):
            numbers[f"seen:{piece.name}"] = 1
    return numbers


def find_holders(game: Game, decisions: Sequence[Decision]) -> dict[str, int]:
    """For each piece that one seat had more of than any other, that seat.

    A piece that chance names, as it names a card, counts each time it is used. Any other counts
    only if it is on offer in the first half of the game: later, having it may come of winning.
    """
    by_move, vocabulary = pieces_by_move(game.variant), game.variant.vocabulary
    by_seats = {each.played for each in decisions}
    dealt = {
        word
        for move in {move for at, move in enumerate(game.played) if at not in by_seats}
        for word in vocabulary[move].split()[1:]
    }
    had: dict[str, Counter[int]] = defaultdict(Counter)
    for seat in range(1, game.state.seats + 1):
        own = [each for each in decisions if each.seat == seat]
        early = {move for each in own[: (len(own) + 1) // 2] for move in each.legal}
        for piece in (piece for move in early for piece in by_move.get(move, ())):
            had[piece.name][seat] = 1
        used = Counter(p.name for e in own for p in by_move.get(e.move, ()) if p.word in dealt)
        for name, times in used.items():
            had[name][seat] = times
    ranked = {name: [*seats.most_common(2), (0, 0)] for name, seats in had.items()}
    return {name: most[0][0] for name, most in ranked.items() if most[0][1] > most[1][1]}


def probe(game: Game, decisions: Sequence[Decision], stream: Stream) -> tuple[Counter[str], int]:
    """Weigh the moves at a few of a game's decisions. Also gives the moves that this took.

    Half of the playouts pick the best move with a piece and the best without, and the other half
    measure the two, so that luck in the picking cannot flatter either. For each piece:

    - `probed`: the positions where it was on offer against something else;
    - `gain` and `loss`: what it won where it looked best, and cost where it did not;
    - `worth`: its score above the mean of the moves;
    - `stakes`: the gap between the best move and the worst.
    """
    numbers: Counter[str] = Counter()
    by_move, playouts = pieces_by_move(game.variant), Playouts(stream)
    choices = [each for each in decisions if len(each.legal) > 1]
    for decision in sorted(choices, key=lambda each: stream.word())[:POSITIONS]:
        position = game.after(decision.played)
        moves = sorted(decision.legal, key=lambda move: stream.word())[:MOST_MOVES]
        if any(_wins_at_once(position.state, move) for move in moves):
            continue
        halves = [_mean_scores(playouts, position.view(decision.seat), moves) for _ in range(2)]
        offered = {piece.name: piece for move in moves for piece in by_move.get(move, ())}
        rivalled = [piece for piece in offered.values() if not piece.moves.issuperset(moves)]
        numbers.update(f"family:{family}" for family in {piece.family for piece in rivalled})
        for piece in rivalled:
            numbers[f"probed:{piece.name}"] += 1
            for picking, measuring in (halves, halves[::-1]):
                for name, value in _weigh(piece, picking, measuring).items():
                    numbers[f"{name}:{piece.name}"] += round(THOUSANDTHS * value / 2)
    for name in [name.partition(":")[2] for name in numbers if name.startswith("probed:")]:
        numbers[f"gap:{name}"] = numbers[f"gain:{name}"] - numbers[f"loss:{name}"]
    return numbers, playouts.work


def _wins_at_once(state: State, move: int) -> bool:
    """A move that wins on the spot is meant to be the best."""
    after = state.copy()
    after.play(move)
    return bool(after.winners >> state.to_move & 1)


def _mean_scores(playouts: Playouts, view: View, moves: Sequence[int]) -> dict[int, float]:
    rounds = [playouts.scores(view, moves) for _ in range(PLAYOUTS // 2)]
    return {move: sum(each[at] for each in rounds) / len(rounds) for at, move in enumerate(moves)}


def _weigh(piece: Piece, picking: dict[int, float], scores: dict[int, float]) -> dict[str, float]:
    worst, *_, best = ranked = sorted(picking, key=picking.__getitem__)
    own = next(move for move in reversed(ranked) if move in piece.moves)
    other = next(move for move in reversed(ranked) if move not in piece.moves)
    gap = scores[own] - scores[other]
    return {
        **({"gain": gap} if picking[own] > picking[other] else {"loss": -gap}),
        "worth": scores[own] - sum(scores.values()) / len(scores),
        "stakes": scores[best] - scores[worst],
    }
