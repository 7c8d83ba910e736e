"""The flags and the output that the lab's commands share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wartable.cli.flags import print_json
from wartable.engine import WartableError

if TYPE_CHECKING:
    from wartable.lab.study import Question, Study

_INTERRUPTED = 130
_OUTPUT, _RUNNING = "Output", "Running"

BotNames = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="A,B",
        help="One bot for all seats, or one a seat: random, easy, medium, expert, `file.py:Class`.",
    ),
]
Games = Annotated[
    int | None,
    typer.Option("--games", metavar="N", help="Games to play of each variant; by default 1000."),
]
Precision = Annotated[
    str | None,
    typer.Option(
        "--precision",
        metavar="P",
        help="Play until who wins is known to within this, such as 1%. `--games` is then a limit.",
    ),
]
Details = Annotated[
    bool,
    typer.Option("--details", help="Also gather the costly measures, such as lead changes."),
]
Ranges = Annotated[
    list[str],
    typer.Option(
        "--vary",
        metavar="KEY=VALUES",
        help="An option and its values: `hit=3,4,5`, `rows=4..12`, `rows=4..12:2`, or just `hit`.",
    ),
]
ReportFile = Annotated[
    Path | None,
    typer.Option(
        "--report",
        metavar="FILE.html",
        help="Write a report with plots, as one file.",
        rich_help_panel=_OUTPUT,
    ),
]
CsvFile = Annotated[
    Path | None,
    typer.Option(
        "--csv", metavar="FILE", help="Write a row for each game.", rich_help_panel=_OUTPUT
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", metavar="J", help="Processes; by default one a core.", rich_help_panel=_RUNNING
    ),
]
ClusterAddress = Annotated[
    str | None,
    typer.Option(
        "--cluster",
        metavar="ADDRESS",
        help="Play on the Dask scheduler at this address.",
        rich_help_panel=_RUNNING,
    ),
]
CheckpointFile = Annotated[
    Path | None,
    typer.Option(
        "--checkpoint",
        metavar="FILE",
        help="Keep an unfinished run here, and not in your cache folder.",
        rich_help_panel=_RUNNING,
    ),
]
Fresh = Annotated[
    bool,
    typer.Option(
        "--fresh", help="Start again, even if an unfinished run is kept.", rich_help_panel=_RUNNING
    ),
]


def check_outputs(*outputs: Path | None, inputs: tuple[Path | None, ...] = ()) -> None:
    """Refuse a file that cannot be written before any game is played."""
    taken = [path.resolve() for path in inputs if path]
    for path in filter(None, outputs):
        if path.is_dir() or not path.resolve().parent.is_dir():
            cause = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
            raise WartableError(f"cannot write {path}: {cause}")
        if path.resolve() in taken or path.suffix.lower() in (".toml", ".py"):
            raise WartableError(f"{path} is needed for something else: name another file to write")
        taken.append(path.resolve())


def present(study: "Study", as_json: bool, report: Path | None) -> None:
    if as_json:
        print_json(study.to_json())
    else:
        from rich.console import Console

        from wartable.lab.terminal import show

        show(study, Console(highlight=False, width=None if sys.stdout.isatty() else 160))
    if report:
        study.save_report(report)
        _tell(f"The report is in {report}.")


def run_study(
    question: "Question[Study]",
    as_json: bool,
    report: Path | None,
    csv: Path | None,
    jobs: int | None,
    cluster: str | None,
    checkpoint: Path | None,
    fresh: bool,
) -> None:
    """Answer a question and show the answer; after Ctrl-C, show what there is so far."""
    from wartable.cli.progress import progress_bar
    from wartable.lab.conduct import Interrupted, Run

    check_outputs(report, csv, checkpoint)
    try:
        with progress_bar() as progress:
            study = Run(jobs, cluster, csv, checkpoint, fresh, progress).conduct(question, _tell)
    except Interrupted as stop:
        if stop.study:
            present(stop.study, as_json, report)
        again = " The finished games are kept: run the same command to go on." if stop.kept else ""
        _tell(f"Stopped early.{again}")
        raise typer.Exit(_INTERRUPTED) from None
    present(study, as_json, report)


def _tell(sentence: str) -> None:
    print(sentence, file=sys.stderr)
