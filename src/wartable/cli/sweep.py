"""`wartable sweep`"""

from wartable.cli import flags, studies


@studies.with_output
def command(
    game: flags.GameName,
    vary: studies.Ranges,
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
    """Play each value of one option, or each pair of values of two, and see what changes.

    Examples: `wartable sweep icbm --vary markers=2..6`,
    `wartable sweep airships --vary hull=5..20:5 --vary diagonals --report sweep.html`
    """
    from wartable.lab.size import Size
    from wartable.lab.sweeping import SweepOver

    base = flags.choose_variant(game, preset, settings, variant)
    size, details = Size.of(games, precision), details or bool(output.report)
    output.run(SweepOver.of(base, vary, bots, seed, size, details, measures or ()))
