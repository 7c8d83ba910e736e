"""`wartable check`"""

from dataclasses import asdict
from textwrap import indent
from typing import Annotated

import typer

from wartable.cli.flags import (
    AsJson,
    GameName,
    PresetName,
    Seed,
    Settings,
    VariantFile,
    choose_variant,
    print_json,
)
from wartable.engine.variant import telling_variants
from wartable.engine.words import counted


def command(
    game: GameName,
    preset: PresetName = None,
    settings: Settings = None,
    variant: VariantFile = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, help="Random games for each variant.")
    ] = 3,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Test that a game keeps the engine's contract, and explain each failure.

    Plays random games in every preset and at both ends of every option's range, or in the one
    variant that you name. Exits with status 1 if a property fails.

    Examples: `wartable check pig`, `wartable check icbm --preset hard --games 50`
    """
    from wartable.checking.runner import PROMISES, check_variants
    from wartable.cli.progress import progress_bar

    chosen = choose_variant(game, preset, settings, variant)
    variants = [chosen] if preset or settings or variant else telling_variants(chosen.entry)
    with progress_bar() as progress:
        failures = check_variants(variants, games, seed, progress)
    if as_json:
        print_json({"variants": len(variants), "failures": [*map(asdict, failures)]})
    else:
        for failure in failures:
            print(f"FAILED {failure.name}: {failure.promise}\n  {failure.cause}")
            print(f"  It shows at the end of this record:\n\n{indent(failure.record, '    ')}")
        verdict = f"{len(failures)} failed" if failures else "all hold"
        print(
            f"{chosen.entry.title}: {len(PROMISES)} properties on "
            f"{counted(games * len(variants), 'random game')} in "
            f"{counted(len(variants), 'variant')}; {verdict}."
        )
    if failures:
        raise typer.Exit(1)
