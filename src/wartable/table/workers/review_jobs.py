"""What workers do for a review: estimates, and better moves than those that were played."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from wartable.bots import find_bot, play_turn, win_chances
from wartable.bots.hints import explain, winning_moves
from wartable.engine import CHANCE, Game, Stream, WartableError
from wartable.table.json_encoding import Json
from wartable.table.workers.match_jobs import Play

_SECONDS_OF_ESTIMATES = 1


@dataclass(frozen=True)
class Opinion:
    """Other moves for the seat that is to move, and its chance after them."""

    moves: list[str]
    chance: float
    wins: bool
    explanation: Json


def survey(play: Play) -> tuple[float, list[int]]:
    """How far this game's estimates may be off, and the number of the turn that each move is in."""
    hooks, state = play.variant.entry.hooks, play.variant.start()
    margin = hooks.tactics.chance_margin(state.copy())
    turns, seat, changes = [], CHANCE, 0
    for move in play.moves:
        if state.to_move not in (seat, CHANCE):
            seat, changes = state.to_move, changes + 1
        elif state.seats == 1 and state.to_move == CHANCE:
            seat = CHANCE
        turns.append(hooks.statistics.turns(state) if hooks.statistics.turns else changes)
        state.play(move)
    return margin, turns


def estimate(play: Play, positions: Sequence[int]) -> list[list[float]]:
    """The chances after these rising numbers of moves. It stops early to let other jobs in."""
    deadline, chances = time.monotonic() + _SECONDS_OF_ESTIMATES, []
    for played in positions:
        chances.append(_chances(play.until(played).game()))
        if time.monotonic() > deadline:
            break
    return chances


def forced_win(play: Play, first: int) -> Opinion | None:
    """A win from after the `first` moves: the rest of those that were played, and then more."""
    game = play.game()
    moves = winning_moves(game)
    return _opinion(game.after(first), [*game.moves[first:], *moves]) if moves else None


def second_opinion(play: Play, whole_turn: bool, reply: Sequence[int] = ()) -> Opinion:
    """The expert's decision, from what the seat knew.

    For a `whole_turn`, which must not hang on a die, the expert does without one where it can.
    `reply` is a rival's win. If it would win after the expert's moves too, they are worth nothing.
    """
    game = play.game()
    moves = _ask_expert(game)
    if whole_turn and len(moves) == 1 and _after(game, moves).state.to_move == CHANCE:
        for move in game.legal_moves():
            if (calm := _after(game, [move])).to_move == game.to_move:
                moves = [move, *_ask_expert(calm)]
                break
    return _opinion(game, moves, reply)


def _ask_expert(game: Game) -> list[str]:
    return play_turn(game.copy(), find_bot(game.variant.entry, "expert")(Stream(0)))


def _opinion(game: Game, moves: list[str], reply: Sequence[int] = ()) -> Opinion:
    seat, after = game.state.to_move, _after(game, moves)
    unsafe = reply and (after.state.to_move == CHANCE or _wins(after, reply))
    chance = 0.0 if unsafe else _chances(after)[seat - 1]
    return Opinion(moves, chance, after.winners == [seat], explain(game, moves))


def _wins(game: Game, moves: Sequence[int]) -> bool:
    try:
        return game.to_move in _after(game, moves).winners
    except WartableError:
        return False


def _after(game: Game, moves: Sequence[str | int]) -> Game:
    after = game.copy()
    for move in moves:
        after.play(move)
    return after


def _chances(game: Game) -> list[float]:
    return [round(chance, 4) for chance in win_chances(game.variant.entry, game.state.copy())]
