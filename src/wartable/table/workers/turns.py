"""Sharing workers among bots whose turns take from a millisecond to many seconds.

Turns are sorted by kind, which is a game and a bot. No game says what its bots cost: each kind's
CPU time is measured as it plays. Kinds take turns, and one worker is kept for the cheap kinds, so
a cheap turn never waits for a dear one. A kind that has not been measured counts as cheap, but no
single kind ever gets the last worker, so a wrong guess does not block the others.
"""

import asyncio
import sys
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from wartable.table.workers.pool import Job, WorkerPool

T = TypeVar("T")

_CHEAP_SECONDS = 0.1
_TURNS_REMEMBERED = 16
_LONG_WAIT_SECONDS = 2


@dataclass
class _Kind:
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)
    running: int = 0
    last_started: int = 0
    costs: deque[float] = field(default_factory=lambda: deque(maxlen=_TURNS_REMEMBERED))

    @property
    def is_dear(self) -> bool:
        return sum(self.costs) > _CHEAP_SECONDS * len(self.costs)


class TurnQueue:
    """Decides which turn gets a pool's next worker."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool = pool
        self._kinds: dict[Hashable, _Kind] = {}
        self._started = 0

    async def run(
        self,
        name: Hashable,
        on_long_wait: Callable[[bool], None],
        job: Callable[..., T],
        *given: Any,
    ) -> T:
        """What a job of this kind gives. `on_long_wait` hears of its start and its end."""
        kind = self._kinds.setdefault(name, _Kind())
        ticket = asyncio.get_running_loop().create_future()
        kind.waiting.append(ticket)
        try:
            self._start_turns()
            if not ticket.done():
                self._pool.start_spare(job)
                await self._wait(ticket, on_long_wait)
            result, cost = await self._pool.run(measured, job, given)
            if cost is not None:
                kind.costs.append(cost)
            return cast(T, result)
        finally:
            if ticket.done():
                kind.running -= 1
            else:
                kind.waiting.remove(ticket)
            self._start_turns()

    async def _wait(
        self, ticket: asyncio.Future[None], on_long_wait: Callable[[bool], None]
    ) -> None:
        await asyncio.wait([ticket], timeout=_LONG_WAIT_SECONDS)
        if not ticket.done():
            on_long_wait(True)
            try:
                await asyncio.wait([ticket])
            finally:
                on_long_wait(False)

    def _start_turns(self) -> None:
        while kinds := [kind for kind in self._kinds.values() if self._may_start(kind)]:
            kind = min(kinds, key=lambda kind: (kind.running, kind.last_started))
            self._started += 1
            kind.running, kind.last_started = kind.running + 1, self._started
            kind.waiting.popleft().set_result(None)

    def _may_start(self, kind: _Kind) -> bool:
        kinds, size = self._kinds.values(), self._pool.size
        if not kind.waiting or sum(other.running for other in kinds) >= size:
            return False
        alike = [other for other in kinds if other.is_dear] if kind.is_dear else [kind]
        return sum(other.running for other in alike) < max(1, size - 1)


def measured(job: Job, arguments: tuple[Any, ...]) -> tuple[Any, float | None]:
    """A job's result and its CPU time, unless that included loading code."""
    modules, began = len(sys.modules), time.process_time()
    result = job(*arguments)
    return result, time.process_time() - began if len(sys.modules) == modules else None
