"""Hints: the expert's moves and, where a game can tell them, the same in a few sentences."""

from typing import Any

from wartable.bots.playing import play_turn
from wartable.bots.roster import find_bot
from wartable.engine import Game, Stream


def hint(game: Game, stream: Stream) -> dict[str, Any]:
    """`moves` up to the next die or seat, with their explanation, and `wins` if they win."""
    entry, after = game.variant.entry, game.copy()
    moves = [] if entry.has_secrets else winning_moves(game)
    for move in moves:
        after.play(move)
    moves = moves or play_turn(after, find_bot(entry, "expert")(stream))
    wins = entry.hooks.tactics.forced_win and game.to_move in after.winners
    return {"moves": moves, **explain(game, moves), **({"wins": True} if wins else {})}


def winning_moves(game: Game) -> list[str]:
    """A forced win for the seat to move, if the game looks for such wins and finds one."""
    find = game.variant.entry.hooks.tactics.forced_win
    moves = find(game.state.copy()) if find and isinstance(game.to_move, int) else None
    return [game.variant.vocabulary[move] for move in moves or ()]


def explain(game: Game, moves: list[str]) -> dict[str, Any]:
    """The `steps` of the game's `explain_moves`, with all their `text` and `marks`; or nothing."""
    explain_moves = game.variant.entry.hooks.coach.explain_moves
    if not explain_moves or not moves:
        return {}
    numbers = [game.variant.numbers[move] for move in moves]
    steps = explain_moves(game.view(game.state.to_move), numbers)
    marks = {mark["space"]: mark for step in steps for mark in step["marks"]}
    text = " ".join(step["text"] for step in steps)
    return {"text": text, "marks": list(marks.values()), "steps": steps}
