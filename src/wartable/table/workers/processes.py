"""Workers that are processes, as a server has them.

The standard pools cannot stop a job that overruns, lose all their jobs when one worker dies, and
leave workers behind when the server is killed.
"""

import asyncio
import ctypes
import logging
import multiprocessing
import os
import signal
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

from wartable.engine import WartableError
from wartable.engine.orphans import exit_with_parent
from wartable.table.refusal import RefusalError
from wartable.table.workers.pool import Job

_NICENESS = 12
_PR_SET_PDEATHSIG = 1
_log = logging.getLogger("wartable")


class ProcessWorker:
    """One process, and the thread that talks to it."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "worker")
        self._process: BaseProcess | None = None
        self._closed = False

    async def call(self, job: Job, arguments: tuple[Any, ...], seconds: int) -> Any:
        return await asyncio.wrap_future(self._thread.submit(self._call, job, arguments, seconds))

    def _call(self, job: Job, arguments: tuple[Any, ...], seconds: int) -> Any:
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
        process = context.Process(target=_work, args=(theirs, os.getpid()))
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
        self._thread.shutdown(wait=False)


def _work(pipe: Any, server: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent(server)
    if sys.platform == "linux":
        # Compiled search can keep a thread waiting for seconds; the kernel does not wait.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(*pipe.recv()))


def _attempt(job: Job, arguments: tuple[Any, ...]) -> tuple[Any, object]:
    try:
        return job(*arguments), None
    except WartableError as error:
        return None, error
    except Exception:
        return None, traceback.format_exc()
