"""Who is at a match just now. None of this is stored."""

import asyncio
import time

from wartable.engine import SPECTATOR
from wartable.table.limits import Limits
from wartable.table.refusal import RefusalError

_PRESENT_SECONDS = 10


class Presence:
    """The sockets of each viewer, and when each seat was last heard from."""

    def __init__(self, seats: int, limits: Limits) -> None:
        self._limits = limits
        self._bells: list[set[asyncio.Event]] = [set() for _ in range(seats + 1)]
        self._heard: list[float | None] = [None] * (seats + 1)
        self._since = time.monotonic()
        self._attendance: object = None

    def join(self, viewer: int) -> asyncio.Event:
        """A bell that `ring` sets, for one socket. It has rung once already."""
        most = self._limits.spectators if viewer == SPECTATOR else self._limits.sockets_a_seat
        if len(self._bells[viewer]) >= most:
            whose = "spectators" if viewer == SPECTATOR else "connections for one seat"
            raise RefusalError("too_many", f"A match takes at most {most} {whose}.", 10)
        bell = asyncio.Event()
        bell.set()
        self._bells[viewer].add(bell)
        if viewer != SPECTATOR:
            self.ring()
        return bell

    def leave(self, viewer: int, bell: asyncio.Event) -> None:
        self._bells[viewer].discard(bell)
        self.hear(viewer)
        if viewer != SPECTATOR:
            self.ring()

    def ring(self) -> None:
        for bells in self._bells:
            for bell in bells:
                bell.set()

    def ring_if_changed(self, attendance: object) -> None:
        """Ring if, with the passing of time, someone has become present or absent.

        Spectators who come and go are told of only here, so a crowd's arrival rings a few times.
        """
        if (attendance, self.spectators) != self._attendance:
            self._attendance = (attendance, self.spectators)
            self.ring()

    def hear(self, viewer: int) -> None:
        self._heard[viewer] = time.monotonic()

    @property
    def spectators(self) -> int:
        return len(self._bells[SPECTATOR])

    @property
    def is_connected(self) -> bool:
        return any(self._bells)

    def is_present(self, seat: int) -> bool:
        return self.was_here_within(seat, min(_PRESENT_SECONDS, self._limits.absent_seconds))

    def was_here_within(self, seat: int, seconds: float) -> bool:
        heard = self._heard[seat]
        return bool(self._bells[seat]) or (heard is not None and self._gone(seat) < seconds)

    def is_gone(self, seat: int) -> bool:
        return not self._bells[seat] and self._gone(seat) >= self._limits.absent_seconds

    def _gone(self, seat: int) -> float:
        return time.monotonic() - (self._heard[seat] or self._since)
