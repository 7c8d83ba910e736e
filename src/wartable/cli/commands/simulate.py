"""`wartable simulate`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from wartable.cli import flags, study_flags


@study_flags.with_plan
def command(
    plan: study_flags.Plan,
    precision: study_flags.Precision = None,
    measures: study_flags.Measures = None,
    start: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Start each game from this record's position."),
    ] = None,
) -> None:
    """Let bots play many games, and see who wins, how the games end and how long they last.

    Examples: `wartable simulate icbm --bots expert --games 2000`,
    `wartable simulate nanobots --bots medium,easy --precision 5% --report nanobots.html`
    """
    from wartable.lab.running.batch import Batch
    from wartable.lab.studies.sample_size import SampleSize
    from wartable.lab.studies.simulation import Simulate

    position = flags.choose_position(plan.game, plan.preset, plan.settings, plan.variant, start)
    batch = Batch.of(position, plan.bots, plan.seed)
    question = Simulate.of(
        batch, SampleSize.of(plan.games, precision), plan.detailed, measures or ()
    )
    if start:
        typed = ["--from", str(start), *(["--preset", plan.preset] if plan.preset else [])]
        typed += [word for setting in plan.settings or () for word in ("--set", setting)]
        question = replace(question, start_flags=tuple(typed))
    plan.run(question)
