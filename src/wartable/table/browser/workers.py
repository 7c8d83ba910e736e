"""Jobs in Web Workers: the side that hands a job over, and the side that does it."""

import logging
import pickle
from collections.abc import Awaitable, Callable
from typing import Any

from wartable.engine import WartableError
from wartable.table.refusal import RefusalError
from wartable.table.workers.pool import Job

Delegate = Callable[[bytes, int], Awaitable[bytes | None]]
"""Has `do_job` called in a Web Worker. It gives None if that fails or takes too many seconds."""

_log = logging.getLogger("wartable")


class WebWorker:
    """A claim on the browser's few Web Workers, which are too slow to start to give each its own.

    So a job that is no longer wanted runs to its end, and its result is dropped.
    """

    def __init__(self, delegate: Delegate) -> None:
        self._delegate = delegate

    async def call(self, job: Job, arguments: tuple[Any, ...], seconds: int) -> Any:
        answer = await self._delegate(pickle.dumps((job, arguments)), seconds)
        if answer is None:
            raise RefusalError("unavailable", "That work stopped, or took too long.")
        result, failure = pickle.loads(answer)
        if failure:
            raise failure
        return result

    def close(self) -> None:
        pass


def do_job(order: bytes) -> bytes:
    try:
        job, arguments = pickle.loads(order)
        return pickle.dumps((job(*arguments), None))
    except WartableError as error:
        return pickle.dumps((None, error))
    except Exception:
        _log.exception("A job failed in a worker.")
        failure = RefusalError("unavailable", "That work failed; the browser's console says why.")
        return pickle.dumps((None, failure))
