"""`wartable simulate`"""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli import flags, studies
from wartable.engine import Game, Record, WartableError, read_record


@studies.with_output
def command(
    game: flags.GameName,
    bots: studies.BotNames = "easy",
    games: studies.Games = None,
    precision: studies.Precision = None,
    seed: flags.Seed = 0,
    preset: flags.PresetName = None,
    settings: flags.Settings = None,
    variant: flags.VariantFile = None,
    start: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Start each game from this record's position."),
    ] = None,
    details: studies.Details = False,
    output: studies.Output = studies.GATHERED,
) -> None:
    """Let bots play many games, and see who wins, how the games end and how long they last.

    Examples: `wartable simulate icbm --bots expert --games 2000`,
    `wartable simulate nanobots --bots medium,easy --precision 5% --report nanobots.html`
    """
    from wartable.lab.batch import Batch
    from wartable.lab.simulation import Simulate
    from wartable.lab.size import Size

    if start and variant:
        raise WartableError("a record names its own variant, so leave out --variant")
    rules = flags.choose_variant(game, preset, settings, start or variant)
    record = read_record(start) if start else Record(rules)
    position = Game.from_record(Record(rules, record.moves, source=record.source))
    batch = Batch.of(position, bots, seed)
    details = details or bool(output.report)
    output.run(Simulate(batch, Size.of(games, precision), details, str(start)))
