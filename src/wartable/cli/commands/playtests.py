"""`wartable playtests`"""

from pathlib import Path
from typing import Annotated

import typer

from wartable.cli import flags, study_flags
from wartable.engine import find_entry


def command(
    game: flags.GameName,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Records, or folders of them. With none, the table's own finished matches.",
        ),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option("--data", metavar="DIR", help="Take the matches of the table kept here."),
    ] = None,
    details: study_flags.Details = False,
    as_json: flags.AsJson = False,
    report: study_flags.ReportFile = None,
    csv: study_flags.CsvFile = None,
) -> None:
    """Study games that people played, as `simulate` studies those of bots.

    Examples: `wartable playtests airships`, `wartable playtests icbm records --report icbm.html`
    """
    from wartable.cli.progress import progress_bar
    from wartable.lab.studies.playtest_files import Source
    from wartable.lab.studies.playtests import study_playtests

    entry, output = find_entry(game), study_flags.Output(as_json, report, csv)
    output.check()
    sources: list[Source] = list(paths or ())
    arguments = [*map(str, sources), *(["--data", str(data)] if data else [])]
    if data or not paths:
        from wartable.table.storage.finished import finished_records

        sources += finished_records(data)
    with progress_bar() as progress:
        study = study_playtests(entry, sources, details or bool(report), arguments, progress)
    if csv:
        study.save_csv(csv)
    output.present(study)
