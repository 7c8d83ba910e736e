"""`wartable tune`"""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli import study_flags
from wartable.engine import Record


@study_flags.with_plan
def command(
    plan: study_flags.Plan,
    vary: study_flags.Ranges,
    targets: Annotated[
        list[str],
        typer.Option(
            "--target",
            metavar="TEXT",
            help='Such as "draws under 5%", "win chance 50%" or "seats 20-30%". Can be repeated.',
        ),
    ],
    tries: Annotated[
        int | None, typer.Option(metavar="N", help="The most variants to try; by default 60.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Write the pick as a variant file.")
    ] = None,
) -> None:
    """Find the smallest change of options that meets your targets, and confirm it on a fresh seed.

    Example: `wartable tune icbm --vary markers --vary hit --target "win chance 50%"`
    """
    from wartable.lab.studies.tuning import Tune, Tuning

    def save_pick(study: Tuning) -> Tuning:
        if save and study.pick:
            Record(study.pick, notes={"note": study.findings[0]}).save(save)
            study_flags.tell(f"The {'pick' if study.confirmed else 'nearest miss'} is in {save}.")
        return study

    plan.check(save)
    rules, detailed = plan.rules, plan.detailed
    tune = Tune.of(rules, vary, targets, plan.bots, plan.seed, plan.games, tries, detailed)
    plan.run(tune, save_pick)
