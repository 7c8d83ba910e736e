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
    choose_variant,
    print_json,
)
from wartable.engine import Game, Record, WartableError, find_entry, read_record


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
    if file and variant:
        raise WartableError("a record names its own variant, so leave out --variant")
    rules = choose_variant(game, preset, settings, file or variant)
    moves = read_record(file) if file else Record(rules)
    position = Game.from_record(Record(rules, moves.moves, source=moves.source))
    with progress_bar() as progress:
        answer = solve(position, progress)
    if as_json:
        print_json(answer.facts)
    else:
        print(answer.text)
