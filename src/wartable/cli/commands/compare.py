"""`wartable compare`"""

from typing import Annotated

import typer

from wartable.cli import flags, study_flags


@study_flags.with_plan
def command(
    plan: study_flags.Plan,
    variants: Annotated[
        list[str],
        typer.Argument(
            metavar="VARIANT...",
            help="A preset, options, both (`hard,waves=2`) or a variant file. "
            "The first is the baseline; one alone is set against the unchanged game.",
        ),
    ],
    precision: study_flags.Precision = None,
    measures: study_flags.Measures = None,
) -> None:
    """Play variants on the same seeds, and see which differences are real and which are noise.

    Examples: `wartable compare icbm standard hard`,
    `wartable compare airships diagonals=true flat,hull=10 --report airships.html`
    """
    from wartable.lab.studies.comparison import Compare, read_contenders
    from wartable.lab.studies.sample_size import SampleSize

    shared = plan.rules.overrides | flags.read_settings(plan.settings)
    rivals = read_contenders(variants, plan.rules, shared)
    size = SampleSize.of(plan.games, precision)
    plan.run(Compare.of(rivals, plan.bots, plan.seed, size, plan.detailed, measures or ()))
