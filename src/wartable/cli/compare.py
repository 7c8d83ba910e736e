"""`wartable compare`"""

from typing import Annotated

import typer

from wartable.cli import flags, studies


@studies.with_output
def command(
    game: flags.GameName,
    variants: Annotated[
        list[str],
        typer.Argument(
            metavar="VARIANT...",
            help="A preset, options, both (`hard,waves=2`) or a variant file. "
            "The first is the baseline; one alone is set against the unchanged game.",
        ),
    ],
    bots: studies.BotNames = "easy",
    games: studies.Games = None,
    precision: studies.Precision = None,
    seed: flags.Seed = 0,
    preset: flags.PresetName = None,
    settings: flags.Settings = None,
    variant: flags.VariantFile = None,
    measures: studies.Measures = None,
    details: studies.Details = False,
    output: studies.Output = studies.GATHERED,
) -> None:
    """Play variants on the same seeds, and see which differences are real and which are noise.

    Examples: `wartable compare icbm standard hard`,
    `wartable compare airships diagonals=true flat,hull=10 --report airships.html`
    """
    from wartable.lab.comparison import Compare, read_contenders
    from wartable.lab.size import Size

    base = flags.choose_variant(game, preset, settings, variant)
    rivals = read_contenders(variants, base, base.overrides | flags.read_settings(settings))
    size, details = Size.of(games, precision), details or bool(output.report)
    output.run(Compare.of(rivals, bots, seed, size, details, measures or ()))
