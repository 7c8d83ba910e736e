"""`wartable tune`"""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli import flags, studies
from wartable.engine import Record


@studies.with_output
def command(
    game: flags.GameName,
    vary: studies.Ranges,
    targets: Annotated[
        list[str],
        typer.Option(
            "--target",
            metavar="TEXT",
            help='Such as "draws under 5%", "win chance 50%" or "seats 20-30%". Can be repeated.',
        ),
    ],
    bots: studies.BotNames = "easy",
    games: studies.Games = None,
    tries: Annotated[
        int | None, typer.Option(metavar="N", help="The most variants to try; by default 60.")
    ] = None,
    seed: flags.Seed = 0,
    preset: flags.PresetName = None,
    settings: flags.Settings = None,
    variant: flags.VariantFile = None,
    details: studies.Details = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Write the pick as a variant file.")
    ] = None,
    output: studies.Output = studies.GATHERED,
) -> None:
    """Find the smallest change of options that meets your targets, and confirm it on a fresh seed.

    Example: `wartable tune icbm --vary markers --vary hit --target "win chance 50%"`
    """
    from wartable.lab.tuning import Tune

    base = flags.choose_variant(game, preset, settings, variant)
    output.check(save)
    details = details or bool(output.report)
    study = output.run(Tune.of(base, vary, targets, bots, seed, games, tries, details))
    if save and study.pick:
        Record(study.pick, notes={"note": study.findings[0]}).save(save)
        studies.tell(f"The {'pick' if study.confirmed else 'nearest miss'} is in {save}.")
