"""`wartable replay`"""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli.flags import AsJson, print_json
from wartable.engine import Game, read_record
from wartable.engine.game import positions


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record.")],
    as_json: AsJson = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Print every position as JSON, one a line.")
    ] = False,
) -> None:
    """Check a record against the rules and show its last position.

    Example: `wartable replay evening.toml --json`
    """
    record = read_record(file)
    game = Game.from_record(record)
    if trace:
        for position in positions(record):
            print_json(position.position())
    elif as_json:
        print_json(game.position())
    else:
        from rich.console import Console

        view = game.view()
        console = Console(highlight=False, emoji=False, soft_wrap=True)
        title = f"{game.variant.entry.title} ({game.variant.label}), {len(game.played)} moves"
        console.print(title, style="bold", markup=False)
        console.print(view.markup())
        console.print(view.prompt, markup=False)
