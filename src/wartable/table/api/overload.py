"""Refusing work early when requests come faster than the table can answer them.

The table is one event loop. In each round it reads every request that has arrived, and then
answers them in turn. So a request waits for at most two rounds: the one in which it arrives, and
its own. Keeping rounds short therefore keeps answers quick, on any processor and for any game.

As in CoDel, a burst is welcome and only a standing queue is not. The *strain* is the time spent in
long rounds, less the time spent otherwise. When it is high, new matches are refused. When it is
higher still, a round is cut short by refusing the rest of it, which costs far less than answering.
"""

import asyncio
import time
from collections.abc import Callable

from wartable.table.refusal import RefusalError

_ALWAYS_ADMITTED = 8
"""So many requests in a round are no crowd. If they are slow, refusing them would not help."""
_LONG_ROUND_SECONDS, _LONGEST_ROUND_SECONDS = 0.02, 0.06
_STRAIN_FOR_NEW_MATCHES, _STRAIN_FOR_ALL, _MOST_STRAIN = 0.15, 0.25, 1.0


class Overload:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._strain = 0.0
        self._round_began = 0.0
        self._is_in_round = False
        self._requests = 0

    def admit(self, starts_match: bool) -> None:
        """Count a request in, or refuse it."""
        now = self._clock()
        if not self._is_in_round:
            self._begin_round(now, is_after_long=False)
        waited = now - self._round_began if self._is_long(now) else 0
        if starts_match and self._strain + waited > _STRAIN_FOR_NEW_MATCHES:
            detail = "The table is too busy to start another match. Try again in a few seconds."
            raise RefusalError("busy", detail, 5)
        if waited > _LONGEST_ROUND_SECONDS and self._strain + waited > _STRAIN_FOR_ALL:
            raise RefusalError("busy", "The table is very busy. Try again in a moment.", 1)
        self._requests += 1

    def _is_long(self, now: float) -> bool:
        return self._requests >= _ALWAYS_ADMITTED and now - self._round_began > _LONG_ROUND_SECONDS

    def _begin_round(self, now: float, is_after_long: bool) -> None:
        change = now - self._round_began if is_after_long else self._round_began - now
        self._strain = min(max(0, self._strain + change), _MOST_STRAIN)
        self._round_began, self._is_in_round, self._requests = now, True, 0
        asyncio.get_running_loop().call_soon(self._end_round)

    def _end_round(self) -> None:
        """After a long round the next is timed from its start, to count the sockets' share too."""
        now, self._is_in_round = self._clock(), False
        if self._is_long(now):
            self._begin_round(now, is_after_long=True)
