"""`wartable audit`"""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wartable.cli import flags, study_flags
from wartable.engine import Record, WartableError
from wartable.engine.words import printable

if TYPE_CHECKING:
    from wartable.lab.auditing.study import Audit


def command(
    game: flags.GameName,
    quick: Annotated[
        bool,
        typer.Option("--quick", help="Play a quarter of the games, and find only plain flaws."),
    ] = False,
    bots: Annotated[
        str | None,
        typer.Option(
            "--bots", metavar="A,B", help="The first player and a stronger one; else it chooses."
        ),
    ] = None,
    seed: flags.Seed = 0,
    preset: flags.PresetName = None,
    settings: flags.Settings = None,
    variant: flags.VariantFile = None,
    save: Annotated[
        Path | None,
        typer.Option(
            "--save",
            metavar="DIR",
            help="Where each fix and each game to watch is written; by default GAME-audit.",
            rich_help_panel="Output",
        ),
    ] = None,
    as_json: flags.AsJson = False,
    report: study_flags.ReportFile = None,
    jobs: study_flags.Jobs = None,
    cluster: study_flags.ClusterAddress = None,
    checkpoint: study_flags.CheckpointFile = None,
    fresh: study_flags.Fresh = False,
) -> None:
    """Find what is wrong with a game, and the smallest change of options that mends it.

    Examples: `wartable audit airships --quick`,
    `wartable audit nanobots --variant my-board.toml --report audit.html`
    """
    from wartable.lab.auditing.study import Inspect

    rules = flags.choose_variant(game, preset, settings, variant)
    if save and save.exists() and not save.is_dir():
        raise WartableError(f"--save takes a folder, and {save} is a file")
    output = study_flags.Output(as_json, report, None, jobs, cluster, checkpoint, fresh)
    folder = save or Path(f"{rules.entry.name}-audit")
    output.run(Inspect.of(rules, seed, quick, bots), lambda audit: _with_files(audit, folder))


def _with_files(audit: "Audit", folder: Path) -> "Audit":
    """Save each fix and each game to watch. An audit that cannot is still worth showing."""
    try:
        flaws = [
            replace(
                each,
                game_file=_save(each.record, folder, f"{each.kind}-game"),
                fix_file=_save(each.fix_record, folder, f"{each.kind}-fix"),
            )
            for each in audit.flaws
        ]
    except (OSError, WartableError) as error:
        cause = getattr(error, "strerror", None) or error
        study_flags.tell(
            f"The fixes are not saved in {folder} ({cause}): name a folder with --save."
        )
        return audit
    return replace(audit, flaws=tuple(flaws))


def _save(record: Record | None, folder: Path, name: str) -> str | None:
    """Write a file under the first name that holds nothing else, and give its path."""
    if record is None:
        return None
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{name}{f'-{number}' * (number > 1)}.toml" for number in count(1))
    text = str(record).encode()
    path = next(p for p in paths if not p.exists() or (p.is_file() and p.read_bytes() == text))
    record.save(path)
    return printable(str(path))
