"""Where games are played: in this process, in a pool of processes, or on a Dask cluster."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from pickle import PicklingError
from typing import Any

from wartable.engine.errors import WartableError, missing_extra, quote
from wartable.lab.running import interrupts
from wartable.lab.running.batch import read_count
from wartable.lab.running.fingerprint import fingerprint
from wartable.lab.running.job import Chunk, Job

Pending = Callable[[float], Chunk]
"""Waits up to so many seconds for a chunk, and raises TimeoutError if it is not ready."""
Tell = Callable[[str], None]
_MOST_JOBS = 1024
_MOST_JOBS_A_CORE = 4
"""More processes than this would only cost memory, and all start at once."""
_CONNECT_SECONDS = 10
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
"""The jobs fill the cores already. With numpy's threads on top, two are slower than one."""


class Workers:
    """This process alone. The subclasses play elsewhere."""

    in_flight = 1
    """How many chunks to hand out ahead."""

    def submit(self, job: Job, first: int, stop: int) -> Pending:
        return lambda seconds: job.play(first, stop)

    def close(self) -> None:
        """Stop at once, dropping unfinished chunks."""


class Pool(Workers):
    """Processes on this machine."""

    def __init__(self, jobs: int) -> None:
        from multiprocessing import Pipe, resource_tracker

        from loky import ProcessPoolExecutor

        self.in_flight = 4 * jobs
        # Nothing is ever sent: the pipe closes when this process ends, however that comes about.
        watched, self._lifeline = Pipe(duplex=False)
        with interrupts.postponed():
            self._pool = ProcessPoolExecutor(
                jobs, initializer=_begin, initargs=(watched,), env=_ONE_THREAD
            )
            if sys.platform != "win32":
                # The first worker would start this, which unblocks Ctrl-C for those after it.
                resource_tracker.ensure_running()

    def submit(self, job: Job, first: int, stop: int) -> Pending:
        with interrupts.postponed():  # The first job starts the processes.
            future = self._explained(self._pool.submit, job.play, first, stop)
        return partial(self._explained, future.result)

    def close(self) -> None:
        with interrupts.postponed():
            self._pool.shutdown(kill_workers=True)
            self._lifeline.close()

    @staticmethod
    def _explained(call: Callable[..., Any], *arguments: object) -> Any:
        try:
            return call(*arguments)
        except BrokenExecutor:
            message = "a worker process died; the finished games are kept, so run it again to go on"
            raise WartableError(message) from None
        except PicklingError:
            raise WartableError("a bot cannot be sent to another process: use one job") from None


class Cluster(Workers):
    """A Dask cluster. Its scheduler hands a lost worker's chunks to the others."""

    def __init__(self, address: str, tell: Tell) -> None:
        if not address.strip():
            raise WartableError("name the scheduler's address, such as tcp://127.0.0.1:8786")
        try:
            from distributed import Client
        except ImportError:
            raise WartableError(missing_extra("cluster", "--cluster")) from None
        connect: Any = Client
        try:
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise WartableError(f"no Dask scheduler answers at {quote(address)}: {error}") from None
        self._checked: tuple[Job, str] | None = None
        self._count_workers()
        if not self._client.nthreads():
            tell(f"The cluster has no workers yet. Waiting for: dask worker {address}")

    def _count_workers(self) -> None:
        self.in_flight = 4 * max(1, sum(self._client.nthreads().values()))
        self._counted = time.monotonic()

    def submit(self, job: Job, first: int, stop: int) -> Pending:
        if self._checked is None or self._checked[0] is not job:
            self._checked = job, fingerprint(job.batches)
        if time.monotonic() - self._counted > 2:
            self._count_workers()
        task = partial(_play_checked, *self._checked, first, stop)
        return partial(self._result, self._client.submit(task, pure=False))

    def _result(self, future: Any, seconds: float) -> Chunk:
        try:
            chunk: Chunk = future.result(seconds)
        except (TimeoutError, WartableError):
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {str(error).partition('.')[0]}"
            raise WartableError(f"the cluster failed ({cause}); finished games are kept") from error
        return chunk

    def close(self) -> None:
        self._client.close()


def start_workers(jobs: int | None, cluster: str | None, tell: Tell) -> Workers:
    """The workers that a user asks for: by default, a process for each core."""
    if cluster is not None:
        return Cluster(cluster, tell)
    if jobs is not None:
        jobs = read_count("jobs", jobs, _MOST_JOBS)
    if jobs != 1:
        from loky import cpu_count

        jobs = min(jobs or cpu_count(), _MOST_JOBS_A_CORE * cpu_count())
    return Workers() if jobs == 1 else Pool(jobs)


def _play_checked(job: Job, expected: str, first: int, stop: int) -> Chunk:
    if fingerprint(job.batches) != expected:
        raise WartableError("a worker has another version of Wartable, the game or a bot")
    return job.play(first, stop)


def _begin(lifeline: Any) -> None:
    """Leave Ctrl-C and standard output to the parent, and never outlive it."""
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()


def _end_with_parent(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
