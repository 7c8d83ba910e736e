"""Refusing work early when requests come faster than the table can answer them.

The table is one event loop. In each round it reads every request that has arrived, and then
answers them in turn. So a request waits for at most two rounds: the one in which it arrives, and
its own. Keeping rounds short therefore keeps answers quick, on any processor and for any game,
with nothing to tune. Once a round has used its time, its remaining requests are refused, which
costs a small part of what answering would.
"""

import asyncio
import time
from collections.abc import Callable

from wartable.table.refusal import RefusalError

_ALWAYS_ADMITTED = 8
"""So many requests in a round are no crowd. If they are slow, refusing them would not help."""
_LONG_ROUND_SECONDS = 0.025
_BURST_SECONDS = 0.1
"""A round's time at first, so that a single burst is answered in full."""
_OVERLOADED_SECONDS = 1
"""For so long after a refusal, a round's time is only `_LONG_ROUND_SECONDS`."""
_CROWDED_SECONDS = 3
"""For so long after a refusal, or three long rounds running, no match is started."""


class Overload:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._round_began: float | None = None
        self._requests = 0
        self._long_rounds = 0
        self._overloaded_until = self._crowded_until = 0.0

    def admit(self, starts_match: bool) -> None:
        """Count a request in, or refuse it."""
        now = self._clock()
        if self._round_began is None:
            self._begin_round(now)
        elif self._requests >= _ALWAYS_ADMITTED:
            allowed = _LONG_ROUND_SECONDS if now < self._overloaded_until else _BURST_SECONDS
            if now - self._round_began > allowed:
                self._overloaded_until = now + _OVERLOADED_SECONDS
                self._crowded_until = now + _CROWDED_SECONDS
                raise RefusalError("busy", "The table is very busy. Try again in a moment.", 1)
        if starts_match and now < self._crowded_until:
            detail = "The table is too busy to start another match. Try again in a few seconds."
            raise RefusalError("busy", detail, 5)
        self._requests += 1

    def _begin_round(self, now: float) -> None:
        self._round_began, self._requests = now, 0
        asyncio.get_running_loop().call_soon(self._end_round, now)

    def _end_round(self, began: float) -> None:
        """After a long round the next is timed from its start, to count the sockets' share too."""
        now, self._round_began = self._clock(), None
        if now - began <= _LONG_ROUND_SECONDS or self._requests < _ALWAYS_ADMITTED:
            self._long_rounds = 0
            return
        self._long_rounds += 1
        if self._long_rounds > 2:
            self._crowded_until = now + _CROWDED_SECONDS
        self._begin_round(now)
