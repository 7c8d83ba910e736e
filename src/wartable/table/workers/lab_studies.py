"""The Lab page's studies. One runs at a time, in other processes, at a low priority.

Each has a folder under the table's data folder, so it outlasts a restart. The worker writes its
progress and its checkpoint there, and stops when a file there tells it to.
"""

import asyncio
import json
import logging
import os
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wartable.engine import WartableError
from wartable.engine.files.textfiles import write_whole
from wartable.table.refusal import RefusalError
from wartable.table.workers.pool import WorkerPool
from wartable.table.workers.processes import ProcessWorker

if TYPE_CHECKING:
    from wartable.lab.studies.study import Question, Study

FORMAT = 1
MOST_SECONDS = 15 * 60
ABOUT, STATE, REPORT, RESULTS = "study.json", "state.json", "report.html", "results.json"
CHECKPOINT, _STOP = "checkpoint.json", "stop"
_STUDIES_KEPT = 50
_SECONDS_BETWEEN_STATES = 0.5
_SECONDS_TO_WIND_UP = 120
_log = logging.getLogger("wartable")

Asking = Callable[[dict[str, Any]], "Question[Study]"]
"""Makes the question of a request's body. Raises ValueError."""


@dataclass
class SavedStudy:
    """A study that was asked for. Its `status` is running, done, stopped or failed."""

    folder: Path
    asked: dict[str, Any]
    started: float
    status: str = "running"
    error: str = ""

    @classmethod
    def read(cls, folder: Path) -> "SavedStudy | None":
        """None, and a line in the log, if the folder is damaged or from a later release."""
        try:
            kept = json.loads((folder / ABOUT).read_bytes())
            if kept["format"] == FORMAT and {"study", "game"} <= kept["asked"].keys():
                return cls(
                    folder, kept["asked"], float(kept["started"]), kept["status"], kept["error"]
                )
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            pass
        _log.warning("The study in %s cannot be read. It is left as it is.", folder)
        return None

    def save(self) -> None:
        fields = {name: value for name, value in vars(self).items() if name != "folder"}
        write_whole(self.folder / ABOUT, json.dumps({"format": FORMAT} | fields))

    def describe(self) -> dict[str, Any]:
        facts = {"id": self.folder.name, "asked": self.asked, "started": self.started}
        return facts | {"status": self.status} | ({"error": self.error} if self.error else {})

    def state(self) -> dict[str, Any]:
        described = self.describe()
        with suppress(OSError, ValueError):
            described |= json.loads((self.folder / STATE).read_bytes())
        return described

    def stop(self) -> None:
        with suppress(OSError):
            (self.folder / _STOP).touch()


class StudyRunner:
    def __init__(self, folder: Path, asking: Asking) -> None:
        """Find the studies in a folder, and go on with one that a restart cut short."""
        self._folder = folder
        self._asking = asking
        self._pool = WorkerPool(ProcessWorker, 1, MOST_SECONDS + _SECONDS_TO_WIND_UP)
        saved = filter(None, (SavedStudy.read(each.parent) for each in folder.glob(f"*/{ABOUT}")))
        self.studies = {each.folder.name: each for each in sorted(saved, key=lambda s: s.started)}
        self._tasks = [asyncio.create_task(self._run(each)) for each in self._running()]

    def _running(self) -> list[SavedStudy]:
        return [study for study in self.studies.values() if study.status == "running"]

    async def start(self, asked: dict[str, Any]) -> SavedStudy:
        question = await asyncio.to_thread(self._asking, asked)
        if self._running():
            raise RefusalError("not_now", "A study is running. Stop it, or wait for its end.")
        study = SavedStudy(self._folder / secrets.token_hex(6), asked, time.time())
        try:
            self._folder.mkdir(exist_ok=True)
            study.folder.mkdir()
            study.save()
        except (OSError, WartableError) as error:
            raise RefusalError("unavailable", f"The study cannot be saved: {error}.") from None
        while len(self.studies) >= _STUDIES_KEPT:
            shutil.rmtree(self.studies.pop(next(iter(self.studies))).folder, ignore_errors=True)
        self.studies[study.folder.name] = study
        self._tasks = [asyncio.create_task(self._run(study, question))]
        return study

    async def _run(self, study: SavedStudy, question: "Question[Study] | None" = None) -> None:
        try:
            question = question or await asyncio.to_thread(self._asking, study.asked)
            study.status = await self._pool.run(run_study, question, study.folder, MOST_SECONDS)
        except Exception as error:
            study.status, study.error = "failed", str(error)
        with suppress(OSError, WartableError):
            study.save()
            (study.folder / CHECKPOINT).unlink()

    def find(self, name: str) -> SavedStudy:
        if name not in self.studies:
            raise RefusalError(
                "not_found", f"There is no such study among the last {_STUDIES_KEPT}."
            )
        return self.studies[name]

    def close(self) -> None:
        """A running study stays so on disk, and goes on from its checkpoint at the next start."""
        for task in self._tasks:
            task.cancel()
        self._pool.close()


def run_study(question: "Question[Study]", folder: Path, seconds: float) -> str:
    """Answer a question in a worker, with a core left for the table, and give its status."""
    from wartable.lab.report import whole_page
    from wartable.lab.run_study import recall
    from wartable.lab.running.runner import Runner
    from wartable.lab.running.workers import Pool

    began = due = time.monotonic()
    with closing(Pool(max(1, (os.cpu_count() or 1) - 1))) as pool:
        runner = Runner(pool, recall(question, folder / CHECKPOINT), folder / CHECKPOINT)
        for study in question.answer(runner):
            now = time.monotonic()
            if runner.is_replaying:
                continue
            if (folder / _STOP).exists() or now - began > seconds:
                break
            if now >= due:
                # On Windows this fails while the server reads the last state, which will do.
                with suppress(WartableError):
                    _write_state(study, folder, boards=False)
                due = now + max(_SECONDS_BETWEEN_STATES, 10 * (time.monotonic() - now))
    write_whole(folder / REPORT, whole_page(study))
    write_whole(folder / RESULTS, json.dumps(study.to_json()))
    _write_state(study, folder, boards=True)
    return "done" if study.complete else "stopped"


def _write_state(study: "Study", folder: Path, boards: bool) -> None:
    from wartable.lab.auditing.study import Audit
    from wartable.lab.report import article

    variants = dict.fromkeys(results.variant for results in study.readings)
    flaws = study.flaws if boards and isinstance(study, Audit) else ()
    state = {
        "step": study.step and study.step._asdict(),
        "html": article(study, boards),
        "variants": [
            {"label": each.label, "preset": each.preset, "options": each.overrides}
            for each in variants
        ],
        "examples": [{"title": each.title, "record": str(each.record)} for each in flaws],
    }
    write_whole(folder / STATE, json.dumps(state))
