"""`wartable solve`"""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli.flags import (
    AsJson,
    GameName,
    PresetName,
    Settings,
    VariantFile,
    choose_position,
    print_json,
)
from wartable.engine import find_entry


def command(
    game: GameName,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A record whose position to solve.")
    ] = None,
    preset: PresetName = None,
    settings: Settings = None,
    variant: VariantFile = None,
    as_json: AsJson = False,
) -> None:
    """Ask a game's solver: the best chance to win ICBM Attack, or a Nanobots win this turn.

    Examples: `wartable solve icbm --preset hard`, `wartable solve nanobots evening.toml`
    """
    from wartable.cli.progress import progress_bar
    from wartable.engine.solving import find_solver

    solve = find_solver(find_entry(game))
    position = choose_position(game, preset, settings, variant, file)
    with progress_bar() as progress:
        answer = solve(position, progress)
    if as_json:
        print_json(answer.facts)
    else:
        print(answer.text)
