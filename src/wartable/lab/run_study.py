"""Run a study on a worker pool, with progress reports and a checkpoint."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import TypeVar

from wartable.engine import WartableError
from wartable.engine.solving import Progress, no_progress
from wartable.engine.words import counted
from wartable.lab.running import interrupts
from wartable.lab.running.checkpoint import Checkpoint, read_checkpoint, usual_place
from wartable.lab.running.fingerprint import fingerprint
from wartable.lab.running.runner import Runner
from wartable.lab.running.spreadsheet import Columns
from wartable.lab.running.workers import Tell, start_workers
from wartable.lab.studies.study import Question, Study

S = TypeVar("S", bound=Study)
File = str | PathLike[str]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a study. `study` is the answer so far, and `kept` whether it can resume."""

    def __init__(self, study: Study | None, kept: bool) -> None:
        super().__init__("the finished games are kept; run it again to go on" if kept else "")
        self.study = study
        self.kept = kept


def _digest(question: Question[Study], csv: Path | None = None) -> str:
    asked = f"{question!r} {csv} {fingerprint(question.batches)}"
    return sha256(asked.encode(errors="replace")).hexdigest()[:24]


def recall(question: Question[Study], path: Path) -> Checkpoint:
    """The games that a file of our own holds of this very study; none if it holds another's."""
    name = _digest(question)
    with suppress(WartableError):
        if (kept := read_checkpoint(path)).study == name:
            return kept
    return Checkpoint(name)


@dataclass(frozen=True)
class RunSettings:
    """How a study is run. None of this changes its answer."""

    jobs: int | None = None
    cluster: str | None = None
    csv: File | None = None
    checkpoint: File | None = None
    fresh: bool = False
    progress: Progress = no_progress

    def answer(
        self,
        question: Question[S],
        tell: Tell = lambda sentence: None,
        deliver: Callable[[S], object] = lambda study: None,
    ) -> S:
        """The complete answer. Raises Interrupted on Ctrl-C. `tell` hears what is worth knowing.

        `deliver` is handed the answer to write out. The checkpoint is kept until it has succeeded.
        """
        csv = Path(self.csv).resolve() if self.csv else None
        name = _digest(question, csv)
        path = Path(self.checkpoint) if self.checkpoint else usual_place(name)
        kept = self._recall(path, name, csv)
        if self.checkpoint and not kept.games:
            kept.save(path)
        if kept.games:
            tell(f"Going on from {counted(kept.games, 'finished game')}.")
        columns = Columns.fitting((batch.variant for batch in question.batches), question.details)
        study = runner = None
        with interrupts.first_only():
            try:
                with closing(start_workers(self.jobs, self.cluster, tell)) as workers:
                    runner = Runner(workers, kept, path, (csv, columns) if csv else None)
                    for study in question.answer(runner):
                        if study.step:
                            self.progress(*study.step)
                assert study
                deliver(study)
            except KeyboardInterrupt:
                raise Interrupted(study, runner.save() if runner else kept.games > 0) from None
            except Exception:
                if runner and runner.save() and study and study.complete:
                    tell("The games are kept, so the same command will not play them again.")
                raise
        with suppress(OSError):
            path.unlink()
        return study

    def _recall(self, path: Path, name: str, csv: Path | None) -> Checkpoint:
        """What an earlier run of this very study kept, if anything."""
        try:
            kept = read_checkpoint(path)
        except WartableError:
            if self.checkpoint and path.exists():
                raise
            return Checkpoint(name)
        if kept.study != name and kept.games and not self.fresh:
            raise WartableError(
                f"{path} holds the games of another study, or of other rules or bots: "
                "name another file, or start afresh with --fresh"
            )
        rows_lost = csv and (not csv.is_file() or csv.stat().st_size < kept.csv_bytes)
        return Checkpoint(name) if self.fresh or rows_lost or not kept.games else kept
