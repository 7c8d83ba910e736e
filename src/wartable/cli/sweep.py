"""`wartable sweep`"""

from wartable.cli import studies


@studies.with_plan
def command(
    plan: studies.Plan,
    vary: studies.Ranges,
    precision: studies.Precision = None,
    measures: studies.Measures = None,
) -> None:
    """Play each value of one option, or each pair of values of two, and see what changes.

    Examples: `wartable sweep icbm --vary markers=2..6`,
    `wartable sweep airships --vary hull=5..20:5 --vary diagonals --report sweep.html`
    """
    from wartable.lab.size import Size
    from wartable.lab.sweeping import SweepOver

    size = Size.of(plan.games, precision)
    plan.run(
        SweepOver.of(plan.rules, vary, plan.bots, plan.seed, size, plan.detailed, measures or ())
    )
