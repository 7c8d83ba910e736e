"""The balance lab, for whoever runs the table. A request names no file, and no code."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import resources
from typing import TYPE_CHECKING, Annotated, Literal, cast

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from pydantic import Field

from wartable.bots.roster import find_bot
from wartable.engine import Variant, WartableError
from wartable.table.api.access import NEEDS_TOKEN, check_host
from wartable.table.api.guard import answer
from wartable.table.api.routes.requests import Body, Setting, Word
from wartable.table.refusal import RefusalError
from wartable.table.workers.lab_studies import REPORT, RESULTS, StudyRunner

if TYPE_CHECKING:
    from wartable.lab.studies.study import Question, Study

MOST_GAMES, MOST_GAMES_IN_ALL = 100_000, 1_000_000
_MEDIA_TYPES = {REPORT: "text/html", RESULTS: "application/json"}
_Few = Annotated[list[Word], Field(max_length=12)]


class Rules(Body):
    preset: Word | None = None
    options: dict[Word, Setting] = Field({})


class Asked(Rules):
    """A study of the rules that `preset` and `options` give. The rest is as on the command line."""

    study: Literal["audit", "simulate", "compare", "sweep", "tune"]
    game: Word
    bots: _Few = Field(["easy"])
    games: int = Field(200, ge=1, le=MOST_GAMES)
    seed: int = 0
    details: bool = False
    quick: bool = Field(False, description="For `audit`, which chooses its own games and bots.")
    variants: list[Rules] = Field([], description="What `compare` sets against the rules.")
    vary: _Few = Field([])
    targets: _Few = Field([])

    def question(self) -> "Question[Study]":
        from wartable.lab.auditing.study import Inspect
        from wartable.lab.running.batch import Batch
        from wartable.lab.studies.comparison import Compare
        from wartable.lab.studies.sample_size import SampleSize
        from wartable.lab.studies.simulation import Simulate
        from wartable.lab.studies.sweep import SweepOver
        from wartable.lab.studies.tuning import Tune

        base, size = Variant.of(self.game, self.preset, self.options), SampleSize(self.games)
        if self.study == "audit":
            return Inspect.of(base, self.seed, self.quick)
        for name in self.bots:
            find_bot(base.entry, name)  # The lab itself would also take a file's name, and run it.
        bots, seed, details = self.bots, self.seed, self.details
        if self.study == "simulate":
            return Simulate(Batch.of(base, bots, seed), size, details)
        if self.study == "compare":
            rivals = [Variant.of(base.entry, each.preset, each.options) for each in self.variants]
            compare = Compare.of([base, *rivals], bots, seed, size, details)
            return self._bounded(compare, len(compare.batches))
        if self.study == "sweep":
            sweep = SweepOver.of(base, self.vary, bots, seed, size, details)
            return self._bounded(sweep, len(sweep.batches))
        tune = Tune.of(base, self.vary, self.targets, bots, seed, self.games, details=details)
        return self._bounded(tune, tune.tries)

    def _bounded(self, question: "Question[Study]", variants: int) -> "Question[Study]":
        if (games := self.games * variants) > MOST_GAMES_IN_ALL:
            raise WartableError(
                f"that is up to {games:,} games, and this page plays at most "
                f"{MOST_GAMES_IN_ALL:,}: ask for fewer, or use the command line"
            )
        return question


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    app.state.lab = StudyRunner(
        app.state.table.folder / "lab", lambda asked: Asked(**asked).question()
    )
    try:
        yield
    finally:
        app.state.lab.close()


async def _runner(request: Request) -> StudyRunner:
    check_host(request)
    return cast(StudyRunner, request.app.state.lab)


Runner = Annotated[StudyRunner, Depends(_runner)]
router = APIRouter(tags=["The lab"], lifespan=_running)


@router.post("/api/lab/studies", openapi_extra=NEEDS_TOKEN)
async def start_study(runner: Runner, asked: Asked) -> Response:
    """Start a study. One runs at a time."""
    return answer((await runner.start(asked.model_dump())).describe())


@router.get("/api/lab/studies", openapi_extra=NEEDS_TOKEN)
async def list_studies(runner: Runner) -> Response:
    """The latest studies, newest first."""
    return answer({"studies": [study.describe() for study in reversed(runner.studies.values())]})


@router.get("/api/lab/studies/{study_id}", openapi_extra=NEEDS_TOKEN)
async def get_study(runner: Runner, study_id: str) -> Response:
    """A study's `status` and, once it has begun, its `step`, `variants` and report as `html`."""
    return answer(await asyncio.to_thread(runner.find(study_id).state))


@router.post("/api/lab/studies/{study_id}/stop", openapi_extra=NEEDS_TOKEN)
async def stop_study(runner: Runner, study_id: str) -> Response:
    """Stop a study. What it has found so far stays."""
    study = runner.find(study_id)
    study.stop()
    return answer(study.describe())


@router.get("/api/lab/studies/{study_id}/{name}", openapi_extra=NEEDS_TOKEN)
def get_study_file(runner: Runner, study_id: str, name: str) -> Response:
    """The `report.html` or `results.json` of a study that has ended."""
    folder = runner.find(study_id).folder
    if name not in _MEDIA_TYPES or not (folder / name).is_file():
        raise RefusalError("not_found", f"A study that has ended has {REPORT} and {RESULTS}.")
    saved = {"content-disposition": "attachment"}
    return Response((folder / name).read_bytes(), headers=saved, media_type=_MEDIA_TYPES[name])


@router.get("/lab/report.css", include_in_schema=False)
def get_report_styles() -> Response:
    styles = resources.files("wartable") / "lab" / "report" / "report.css"
    return Response(styles.read_bytes(), media_type="text/css")
