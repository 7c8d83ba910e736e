"""The flags and the output that the lab's commands share."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from wartable.cli import flags
from wartable.engine import Variant, WartableError, read_record
from wartable.engine.files.textfiles import write_whole
from wartable.engine.words import printable

if TYPE_CHECKING:
    from wartable.lab.studies.study import Question, Study

S = TypeVar("S", bound="Study")

_INTERRUPTED = 130
_OUTPUT, _RUNNING = "Output", "Running"

BotNames = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="A,B",
        help="One bot for all seats, or one each: random, a level such as easy, `file.py:Class`.",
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
Measures = Annotated[
    list[str] | None,
    typer.Option(
        "--measure",
        metavar="NAME",
        help="A measure that you want, such as `ties` or `comebacks`. Can be repeated.",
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


@dataclass(frozen=True)
class Output:
    """Where a study runs and where its answer goes."""

    as_json: flags.AsJson = False
    report: ReportFile = None
    csv: CsvFile = None
    jobs: Jobs = None
    cluster: ClusterAddress = None
    checkpoint: CheckpointFile = None
    fresh: Fresh = False

    def check(self, variant_file: Path | None = None) -> None:
        """Refuse a file that cannot be written, before any game is played."""
        taken = []
        for path in filter(None, (self.report, self.csv, self.checkpoint, variant_file)):
            if cause := _obstacle(path):
                raise WartableError(f"cannot write {path}: {cause}")
            if _is_input(path, path is variant_file) or path.resolve() in taken:
                raise WartableError(f"{path} is needed for something else: name another file")
            taken.append(path.resolve())

    def run(self, question: "Question[S]", save: Callable[[S], S] = lambda study: study) -> None:
        """Answer a question and show the answer; after Ctrl-C, show what there is so far.

        `save` writes the command's own files for a complete answer, and gives what to show.
        """
        from wartable.cli.progress import progress_bar
        from wartable.lab.run_study import Interrupted, RunSettings
        from wartable.lab.running import interrupts

        self.check()
        playing = ExitStack()

        def deliver(study: S) -> None:
            playing.close()
            try:
                study = save(study)
            finally:
                self.present(study)

        try:
            with interrupts.first_only(until_exit=True), playing:
                playing.enter_context(redirect_stdout(sys.stderr))  # a bot may print
                progress = playing.enter_context(progress_bar())
                run = RunSettings(
                    self.jobs, self.cluster, self.csv, self.checkpoint, self.fresh, progress
                )
                run.answer(question, tell, deliver)
        except Interrupted as stop:
            again = " The finished games are kept: run the same command to go on." * stop.kept
            tell(f"Stopped early.{again}")
            if stop.study and not stop.study.complete:
                self.present(stop.study)
            raise typer.Exit(_INTERRUPTED) from None

    def present(self, study: "Study") -> None:
        """Show the answer, even if its report cannot be saved."""
        try:
            if self.report:
                from wartable.lab.report import whole_page

                write_whole(self.report, whole_page(study))
        finally:
            self._show(study)
        if self.report:
            tell(f"The report is in {self.report}.")

    def _show(self, study: "Study") -> None:
        if self.as_json:
            flags.print_json(study.to_json())
        else:
            from rich.console import Console

            from wartable.lab.report.terminal import show

            show(study, Console(highlight=False, width=None if sys.stdout.isatty() else 160))


def _obstacle(path: Path) -> str:
    """Why a file could not be written here, if there is a reason."""
    try:
        place = path.resolve()
        if place.exists() and not place.is_file():
            return "it is a folder" if place.is_dir() else "it is not a plain file"
        if not place.parent.is_dir():
            return f"there is no folder {path.parent}"
        if not all(os.access(each, os.W_OK) for each in (place.parent, place) if each.exists()):
            return "you have no permission"
    except (OSError, RuntimeError) as error:  # the second, for a loop of links
        return str(getattr(error, "strerror", None) or error)
    return ""


def _is_input(path: Path, may_be_variant: bool) -> bool:
    """Whether a file is a bot, a record or a variant, by its name or by what it holds."""
    if path.suffix.lower() in ((".py",) if may_be_variant else (".py", ".toml")):
        return True
    try:
        return bool(read_record(path).moves) or not may_be_variant
    except WartableError:
        return False


@dataclass(frozen=True, kw_only=True)
class Plan(Output):
    """The flags of every study that bots play. `with_plan` makes each field a flag."""

    game: flags.GameName
    bots: BotNames = "easy"
    games: Games = None
    seed: flags.Seed = 0
    preset: flags.PresetName = None
    settings: flags.Settings = None
    variant: flags.VariantFile = None
    details: Details = False

    @property
    def rules(self) -> Variant:
        return flags.choose_variant(self.game, self.preset, self.settings, self.variant)

    @property
    def detailed(self) -> bool:
        return self.details or self.report is not None


def with_plan(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of `Plan` in place of a command's first parameter."""
    shared = signature(Plan).parameters

    def gather(**given: Any) -> None:
        command(Plan(**{name: given.pop(name) for name in shared}), **given)

    _, *own = signature(command).parameters.values()
    game, output = shared["game"], signature(Output).parameters
    rest = sorted(
        (each for each in shared.values() if each is not game), key=lambda p: p.name in output
    )
    shown = Signature([each.replace(kind=each.KEYWORD_ONLY) for each in (game, *own, *rest)])
    gather.__doc__ = command.__doc__
    gather.__annotations__ = {name: each.annotation for name, each in shown.parameters.items()}
    vars(gather)["__signature__"] = shown
    return gather


def tell(sentence: str) -> None:
    print(printable(sentence), file=sys.stderr)
