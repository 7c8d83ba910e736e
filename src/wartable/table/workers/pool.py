"""Pools of workers, for all work that could keep a person waiting.

Each kind of work has its own pool, so that a print kit never delays a bot's move. What a worker
is, a process or something else, is chosen by whoever starts the table.
"""

import asyncio
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, ParamSpec, Protocol, TypeVar, cast

from wartable.table.limits import Limits
from wartable.table.refusal import RefusalError

P = ParamSpec("P")
T = TypeVar("T")
Job = Callable[..., Any]
"""A function at the top of a module. Its arguments and its result can be pickled."""

_IDLE_SECONDS = 600


class Worker(Protocol):
    """Does one job at a time."""

    async def call(self, job: Job, arguments: tuple[Any, ...], seconds: int) -> Any:
        """The job's result, or its WartableError. A job that takes longer may be refused."""

    def close(self) -> None:
        """Stop, even in the middle of a job."""


class InlineWorker:
    """Does a job at once, in the table's own thread, which waits for it."""

    async def call(self, job: Job, arguments: tuple[Any, ...], seconds: int) -> Any:
        await asyncio.sleep(0)
        return job(*arguments)

    def close(self) -> None:
        pass


class WorkerPool:
    """Up to `size` workers, started when wanted, that take jobs in order of arrival."""

    def __init__(
        self,
        new_worker: Callable[[], Worker],
        size: int,
        seconds: int,
        most_waiting: float = float("inf"),
    ) -> None:
        self.size = size
        self._new_worker = new_worker
        self._starting: asyncio.Task[None] | None = None
        self._free = asyncio.Semaphore(size)
        self._most_jobs = size + most_waiting
        self._seconds = seconds
        self._jobs = 0
        self._idle: list[tuple[Worker, float]] = []
        self._busy: set[Worker] = set()

    async def run(self, job: Callable[P, T], *arguments: P.args, **_: P.kwargs) -> T:
        """What the job gives in a worker. Cancelling it stops the work."""
        if self._jobs >= self._most_jobs:
            raise RefusalError("too_many", "The table has too much work waiting. Try again.", 5)
        self._jobs += 1
        try:
            async with self._free:
                return cast(T, await self._hand_over(job, arguments))
        finally:
            self._jobs -= 1

    async def _hand_over(self, job: Job, arguments: tuple[Any, ...]) -> Any:
        worker = self._idle.pop()[0] if self._idle else self._new_worker()
        self._busy.add(worker)
        try:
            return await worker.call(job, arguments, self._seconds)
        except asyncio.CancelledError:
            self._busy.discard(worker)
            worker.close()
            raise
        finally:
            if worker in self._busy:
                self._busy.discard(worker)
                self._idle.append((worker, time.monotonic()))

    def start_spare(self, job: Job) -> None:
        """If there is room for an idle worker, have one ready, with this job's module loaded."""

        async def start() -> None:
            with suppress(RefusalError):
                await self.run(_load, job)

        is_starting = self._starting is not None and not self._starting.done()
        if not self._idle and self._jobs < self.size and not is_starting:
            self._starting = asyncio.create_task(start())

    def dismiss_idle(self) -> None:
        while self._idle and time.monotonic() - self._idle[0][1] > _IDLE_SECONDS:
            self._idle.pop(0)[0].close()

    def close(self) -> None:
        if self._starting:
            self._starting.cancel()
        for worker in (*(worker for worker, _ in self._idle), *self._busy):
            worker.close()
        self._idle.clear()
        self._busy.clear()


def _load(job: Job) -> None:
    """Unpickling the argument is all the work."""


class Workers:
    """The table's pools."""

    def __init__(self, limits: Limits, new_worker: Callable[[], Worker]) -> None:
        seconds, waiting = limits.job_seconds, limits.waiting_jobs
        self.turns = WorkerPool(new_worker, max(2, min(os.cpu_count() or 1, 8)) + 1, seconds)
        """Bots that a person is waiting for. A match has one job at a time.

        This pool and the next have one worker more, which `turns.py` keeps for cheap turns.
        """
        self.bot_matches = WorkerPool(new_worker, 2, seconds)
        self.advice = WorkerPool(new_worker, 2, seconds, waiting)
        self.reading = WorkerPool(new_worker, 2, seconds, waiting)
        """Records, rule pages and pictures."""
        self.reviews = WorkerPool(new_worker, 1, seconds, waiting)
        self.printing = WorkerPool(new_worker, 1, seconds, min(waiting, 4))

    def __iter__(self) -> Iterator[WorkerPool]:
        return iter(vars(self).values())
