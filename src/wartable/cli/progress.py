"""Progress of long work, on standard error."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from wartable.engine.solving import Progress

_SECONDS_BETWEEN_LINES = 5.0


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar with the time left in a terminal; elsewhere a line every few seconds."""
    console = Console(stderr=True, highlight=False)
    if not console.is_terminal:
        yield _lines(console)
        return
    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task("", visible=False)
        yield lambda doing, done, total: bar.update(
            task, description=doing, completed=done, total=total, visible=True
        )


def _lines(console: Console) -> Progress:
    last = time.monotonic()

    def report(doing: str, done: float, total: float) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            console.print(f"{doing}: {done / (total or 1):.0%}", markup=False)

    return report
