"""Other processes, for all work that could keep a person waiting.

The standard pools cannot stop a job that overruns, lose all their jobs when one worker dies, and
leave workers behind when the server is killed. Each kind of work has its own lane, so that a print
kit never delays a bot's move.
"""

import asyncio
import ctypes
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, ParamSpec, TypeVar, cast

from wartable.engine import WartableError
from wartable.table.limits import Limits
from wartable.table.refusal import RefusalError

P = ParamSpec("P")
T = TypeVar("T")

_IDLE_SECONDS = 600
_NICENESS = 12
_PR_SET_PDEATHSIG = 1
_log = logging.getLogger("wartable")


class _Worker:
    """One process, and the thread that talks to it."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "worker")
        self.last_used = time.monotonic()
        self._process: BaseProcess | None = None
        self._closed = False

    def call(self, job: Callable[..., Any], arguments: tuple[Any, ...], seconds: int) -> Any:
        try:
            if self._process is None or not self._process.is_alive():
                self._start()
            self._pipe.send((job, arguments))
            if not self._pipe.poll(seconds):
                self._kill()
                raise RefusalError("unavailable", f"That work passed its limit of {seconds} s.")
            answer, failure = self._pipe.recv()
        except (EOFError, OSError):
            self._kill()
            raise RefusalError("unavailable", "The process doing that work stopped.") from None
        if isinstance(failure, str):
            _log.error("%s failed in a worker:\n%s", job.__name__, failure)
            raise RefusalError("unavailable", "That work failed; the table's log says why.")
        if failure:
            raise failure
        return answer

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,))
        process.start()
        self._process = process
        theirs.close()
        if self._closed:
            self._kill()

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()

    def close(self) -> None:
        self._closed = True
        self._kill()
        self.thread.shutdown(wait=False)


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_server, daemon=True).start()
    if sys.platform == "linux":
        # Compiled search can keep that thread waiting for seconds; the kernel does not wait.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(*pipe.recv()))


def _attempt(job: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, object]:
    try:
        return job(*arguments), None
    except WartableError as error:
        return None, error
    except Exception:
        return None, traceback.format_exc()


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


class Lane:
    """Up to `size` workers, started when wanted, that take jobs in order of arrival."""

    def __init__(self, size: int, seconds: int, most_waiting: float = float("inf")) -> None:
        self._free = asyncio.Semaphore(size)
        self._most_jobs = size + most_waiting
        self._seconds = seconds
        self._jobs = 0
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    async def run(self, job: Callable[P, T], *arguments: P.args, **_: P.kwargs) -> T:
        """What the job gives in another process. Cancelling it stops the work."""
        if self._jobs >= self._most_jobs:
            raise RefusalError("too_many", "The table has too much work waiting. Try again.", 5)
        self._jobs += 1
        try:
            async with self._free:
                return cast(T, await self._hand_over(job, arguments))
        finally:
            self._jobs -= 1

    async def _hand_over(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        worker = self._idle.pop() if self._idle else _Worker()
        self._busy.add(worker)
        call = worker.thread.submit(worker.call, job, arguments, self._seconds)
        try:
            return await asyncio.wrap_future(call)
        finally:
            self._busy.discard(worker)
            if call.done():
                worker.last_used = time.monotonic()
                self._idle.append(worker)
            else:
                worker.close()

    def dismiss_idle(self) -> None:
        while self._idle and time.monotonic() - self._idle[0].last_used > _IDLE_SECONDS:
            self._idle.pop(0).close()

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.close()
        self._idle.clear()


class Workers:
    """The table's lanes."""

    def __init__(self, limits: Limits) -> None:
        seconds, waiting = limits.job_seconds, limits.waiting_jobs
        self.turns = Lane(max(2, min(os.cpu_count() or 1, 8)), seconds)
        """Bots that a person is waiting for. A match has one job at a time."""
        self.bot_matches = Lane(1, seconds)
        self.advice = Lane(2, seconds, waiting)
        self.reading = Lane(2, seconds, waiting)
        """Records, rule pages and pictures."""
        self.reviews = Lane(1, seconds, waiting)
        self.printing = Lane(1, seconds, min(waiting, 4))

    def __iter__(self) -> Iterator[Lane]:
        return iter(vars(self).values())
