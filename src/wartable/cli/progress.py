"""Progress of long work, on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from wartable.engine.solving import Progress

_SECONDS_BETWEEN_LINES = 5.0
_SECONDS_TO_JUDGE = 1.0


class Pace:
    """The time left, by how fast the work has gone since it began, resumed or changed stage."""

    def __init__(self) -> None:
        self._began = self._first = 0.0
        self._done = float("inf")

    def time_left(self, done: float, total: float, now: float) -> str:
        if done < self._done:
            self._began, self._first = now, done
        self._done = done
        if now - self._began < _SECONDS_TO_JUDGE or done == self._first:
            return ""
        seconds = round((now - self._began) * max(0.0, total - done) / (done - self._first))
        return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02} left"


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar with the time left in a terminal; elsewhere a line every few seconds."""
    if not sys.stderr.isatty():
        yield _lines()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TextColumn("{task.fields[left]}", style="progress.remaining"),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task, pace = bar.add_task("", visible=False, left=""), Pace()

        def report(doing: str, done: float, total: float) -> None:
            left = pace.time_left(done, total, time.monotonic())
            bar.update(
                task, description=doing, completed=done, total=total, visible=True, left=left
            )

        yield report


def _lines() -> Progress:
    last, pace = time.monotonic(), Pace()

    def report(doing: str, done: float, total: float) -> None:
        nonlocal last
        left = pace.time_left(done, total, now := time.monotonic())
        if now - last >= _SECONDS_BETWEEN_LINES:
            last = now
            print(f"{doing}: {done / (total or 1):.0%}{left and f', {left}'}", file=sys.stderr)

    return report
