"""`wartable sweep`"""

from wartable.cli import study_flags


@study_flags.with_plan
def command(
    plan: study_flags.Plan,
    vary: study_flags.Ranges,
    precision: study_flags.Precision = None,
    measures: study_flags.Measures = None,
) -> None:
    """Play each value of one option, or each pair of values of two, and see what changes.

    Examples: `wartable sweep icbm --vary markers=2..6`,
    `wartable sweep airships --vary hull=5..20:5 --vary diagonals --report sweep.html`
    """
    from wartable.lab.studies.sample_size import SampleSize
    from wartable.lab.studies.sweep import SweepOver

    size = SampleSize.of(plan.games, precision)
    plan.run(
        SweepOver.of(plan.rules, vary, plan.bots, plan.seed, size, plan.detailed, measures or ())
    )
