"""Runs a study's games: hands out chunks, adds them up in order, and keeps what is finished."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from wartable.engine import WartableError
from wartable.lab.running.checkpoint import Checkpoint
from wartable.lab.running.job import Chunk, Job
from wartable.lab.running.spreadsheet import Columns
from wartable.lab.running.tally import Totals
from wartable.lab.running.workers import Pending, Workers

_CHUNK_SECONDS = 0.25
_MOST_ROWS = 5_000
_SECONDS_BETWEEN_SAVES = 1.0


class Runner:
    """A chunk is sized to take a quarter of a second, and only a few are out at a time."""

    def __init__(
        self,
        workers: Workers,
        kept: Checkpoint | None = None,
        path: Path | None = None,
        csv: tuple[Path, Columns] | None = None,
    ) -> None:
        self.workers = workers
        # Replaced whole and never changed, so Ctrl-C finds it consistent wherever it strikes.
        self.kept = kept or Checkpoint("")
        self._path = path
        self._csv = csv
        self._asked = 0
        self._next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
        if csv and not self.kept.csv_bytes:
            self.kept = replace(self.kept, csv_bytes=self._write_rows(csv[1].header))

    @property
    def is_replaying(self) -> bool:
        """Whether a resumed study has yet to come back to where it stopped."""
        return self._asked < len(self.kept.runs)

    def play(self, job: Job, first: int, stop: int, rows: bool = True) -> Iterator[Totals]:
        """Play games `first` up to `stop`, giving their totals so far a few times a second."""
        if rows and self._csv:
            job = replace(job, columns=self._csv[1])
        index = self._asked
        self._asked += 1
        resumed = index < len(self.kept.runs)
        totals = self.kept.runs[index] if resumed else Totals.empty(len(job.batches))
        yield totals
        for chunk in self._chunks(job, first + totals.games, stop):
            if chunk:
                totals += chunk.totals
                written = self._write_rows(chunk.rows) if chunk.rows else self.kept.csv_bytes
                self.kept = Checkpoint(self.kept.study, (*self.kept.runs[:index], totals), written)
                if time.monotonic() > self._next_save:
                    self.save()
            yield totals

    def _chunks(self, job: Job, first: int, stop: int) -> Iterator[Chunk | None]:
        """Each chunk in order, and None now and then while waiting."""
        pending: deque[Pending] = deque()
        size = 1
        most = max(1, _MOST_ROWS // len(job.batches)) if job.columns else stop
        while pending or first < stop:
            while first < stop and len(pending) < self.workers.in_flight:
                # Chunks shrink near the end, so that the workers finish together.
                fair = -(-2 * (stop - first) // self.workers.in_flight)
                end = min(stop, first + min(size, fair, most))
                pending.append(self.workers.submit(job, first, end))
                first = end
            try:
                chunk = pending[0](_CHUNK_SECONDS)
            except TimeoutError:
                yield None
                continue
            pending.popleft()
            games = chunk.totals.games
            size = max(1, min(30 * games, int(games * _CHUNK_SECONDS / (chunk.seconds + 1e-6))))
            yield chunk

    def _write_rows(self, rows: str) -> int:
        """Write after the rows of the kept games, and give the file's new length."""
        assert self._csv
        path, length = self._csv[0], self.kept.csv_bytes
        try:
            with path.open("r+b" if length else "wb") as file:
                file.seek(length)
                file.write(rows.encode(errors="replace"))
                return file.truncate()
        except OSError as error:
            raise WartableError(f"cannot write {path}: {error.strerror or error}") from None

    def save(self) -> bool:
        """Write the checkpoint, and say whether it is written. A full disk stops no study."""
        began, written = time.monotonic(), False
        if self._path and self.kept.games:
            with suppress(OSError, WartableError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self.kept.save(self._path)
                written = True
        # Saving takes at most a twentieth of the time, however large the study or slow the disk.
        self._next_save = began + max(_SECONDS_BETWEEN_SAVES, 20 * (time.monotonic() - began))
        return written
