"""The Lab page's studies. One runs at a time, in other processes, at a low priority.

The process writes how the study stands into a temporary folder, where the routes read it, and
stops when a file there tells it to. Studies last as long as the table runs.
"""

import asyncio
import json
import os
import secrets
import shutil
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING, Any

from wartable.engine import WartableError
from wartable.engine.files.textfiles import write_whole
from wartable.table.refusal import RefusalError
from wartable.table.workers.pool import WorkerPool
from wartable.table.workers.processes import ProcessWorker

if TYPE_CHECKING:
    from wartable.lab.studies.study import Question, Study

MOST_SECONDS = 15 * 60
STATE, REPORT, RESULTS, _STOP = "state.json", "report.html", "results.json", "stop"
_STUDIES_KEPT = 12
_SECONDS_BETWEEN_STATES = 0.5
_SECONDS_TO_WIND_UP = 60
_SECONDS_TO_CLOSE = 3


@dataclass
class StartedStudy:
    """A study that was asked for. Its `status` is running, done, stopped or failed."""

    id: str
    asked: dict[str, Any]
    folder: Path
    task: asyncio.Task[str]

    def describe(self) -> dict[str, Any]:
        facts = {"id": self.id, "asked": self.asked}
        if not self.task.done():
            return facts | {"status": "running"}
        if error := self.task.exception():
            return facts | {"status": "failed", "error": str(error)}
        return facts | {"status": self.task.result()}

    def state(self) -> dict[str, Any]:
        described = self.describe()
        with suppress(OSError):
            described |= json.loads((self.folder / STATE).read_bytes())
        return described

    def stop(self) -> None:
        (self.folder / _STOP).touch()


class StudyRunner:
    def __init__(self) -> None:
        self.studies: dict[str, StartedStudy] = {}
        self._pool = WorkerPool(ProcessWorker, 1, MOST_SECONDS + _SECONDS_TO_WIND_UP)

    def start(self, question: "Question[Study]", asked: dict[str, Any]) -> StartedStudy:
        if any(not study.task.done() for study in self.studies.values()):
            raise RefusalError("not_now", "A study is running. Stop it, or wait for its end.")
        if len(self.studies) >= _STUDIES_KEPT:
            shutil.rmtree(self.studies.pop(next(iter(self.studies))).folder, ignore_errors=True)
        name, folder = secrets.token_hex(6), Path(mkdtemp(prefix="wartable-lab-"))
        task = asyncio.create_task(self._pool.run(run_study, question, folder, MOST_SECONDS))
        self.studies[name] = StartedStudy(name, asked, folder, task)
        return self.studies[name]

    def find(self, name: str) -> StartedStudy:
        if name not in self.studies:
            raise RefusalError("not_found", "There is no such study since the table was started.")
        return self.studies[name]

    async def close(self) -> None:
        for study in self.studies.values():
            study.stop()
            await asyncio.wait([study.task], timeout=_SECONDS_TO_CLOSE)
            study.task.cancel()
        self._pool.close()
        for study in self.studies.values():
            shutil.rmtree(study.folder, ignore_errors=True)


def run_study(question: "Question[Study]", folder: Path, seconds: float) -> str:
    """Answer a question in a worker, with a core left for the table, and give its status."""
    from wartable.lab.report import whole_page
    from wartable.lab.running.runner import Runner
    from wartable.lab.running.workers import Pool

    began = due = time.monotonic()
    with closing(Pool(max(1, (os.cpu_count() or 1) - 1))) as pool:
        for study in question.answer(Runner(pool)):
            now = time.monotonic()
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
    from wartable.lab.report import article

    variants = dict.fromkeys(results.variant for results in study.readings)
    state = {
        "step": study.step and study.step._asdict(),
        "html": article(study, boards),
        "variants": [
            {"label": each.label, "preset": each.preset, "options": each.overrides}
            for each in variants
        ],
    }
    write_whole(folder / STATE, json.dumps(state))
