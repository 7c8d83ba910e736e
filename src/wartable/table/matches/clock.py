"""A match's turn clock. It is not stored: after a restart, the turn has its full time again."""

import time

from wartable.table.matches.settings import TimeControl


class Clock:
    def __init__(self, control: TimeControl | None) -> None:
        self._control = control
        self.deadline: float | None = None
        """When the turn's time ends, by `time.monotonic`. None while the clock is stopped."""
        self.expired = False
        """Whether the time has run out on this turn, which a bot now finishes."""

    @property
    def left(self) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - time.monotonic())

    def start(self) -> None:
        """Give the turn its time, unless it has been given."""
        if self._control and self.deadline is None:
            self.deadline = time.monotonic() + self._control.seconds

    def stop(self) -> None:
        self.deadline, self.expired = None, False
