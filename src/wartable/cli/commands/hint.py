"""`wartable hint`"""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from wartable.cli.flags import AsJson, Seed, print_json
from wartable.engine import Stream, load_game


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record.")],
    bot: Annotated[
        str,
        typer.Option(metavar="NAME", help="random, a level such as easy, or `file.py:Class`."),
    ] = "expert",
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Show a bot's moves for the seat to move, up to the next die or the next seat.

    Example: `wartable hint evening.toml --bot medium`
    """
    from wartable.bots import play_turn
    from wartable.bots.hints import explain
    from wartable.bots.outside import load_bot

    game = load_game(file)
    seat = game.to_move
    with redirect_stdout(sys.stderr):  # a bot may print
        make_bot = load_bot(game.variant.entry, bot)
        moves = play_turn(game.copy(), make_bot(Stream(seed, 0, game.state.to_move)))
        text = explain(game, moves).get("text")
    if as_json:
        print_json({"moves": moves, "to_move": seat} | ({"text": text} if text else {}))
    elif moves:
        if text:
            print(text, file=sys.stderr)  # Scripts read the moves from standard output.
        print("; ".join(moves))
    else:
        print("The game is over." if game.over else "A die is awaited, so no seat has a move.")
