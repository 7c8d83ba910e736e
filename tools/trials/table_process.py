"""A real table in a process of its own, on loopback, for trials and tests."""

import os
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

_START_SECONDS = 120
_DYING_SECONDS = 20


class TableProcess:
    """`wartable serve` on a free port, which it keeps across restarts.

    Its data lies in `folder / "data"`, and all that it prints in `folder / "table.log"`.
    """

    def __init__(self, folder: Path, *flags: str, env: Mapping[str, str] | None = None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.data = folder / "data"
        self.log = folder / "table.log"
        self.host_token = secrets.token_hex(24)
        self.port = 0
        self._flags = flags
        self.env = {**os.environ, "WARTABLE_HOST_TOKEN": self.host_token, **(env or {})}

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def launch(self) -> None:
        command = [sys.executable, "-m", "wartable", "serve", "--no-browser", *self._flags]
        command += ["--port", str(self.port), "--data", str(self.data)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self.env)

    def start(self) -> None:
        """Returns once the table answers."""
        began, earlier = time.monotonic(), self.log.stat().st_size if self.log.exists() else 0
        deadline = began + _START_SECONDS
        self.launch()
        while not (opened := re.search(rb"open at \S+:(\d+)\s", self.log.read_bytes()[earlier:])):
            if self.has_ended() or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"the table did not start:\n{self.log.read_text('utf-8')}")
            time.sleep(0.02)
        self.port, self.start_seconds = int(opened[1]), time.monotonic() - began

    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    def cpu_seconds(self) -> float:
        """The CPU time of the server and its workers so far."""
        processes = (psutil.Process(self.process.pid), *self.workers())
        return sum(sum(process.cpu_times()[:4]) for process in processes)

    def megabytes(self) -> float:
        """The resident memory of the server and its workers. What they share counts for each."""
        total = 0
        for process in (psutil.Process(self.process.pid), *self.workers()):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    def kill(self) -> None:
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def survivors(workers: list[psutil.Process]) -> list[psutil.Process]:
    """Those of a dead table's workers that still run after a fair wait."""
    deadline = time.monotonic() + _DYING_SECONDS
    while (running := [*filter(_is_running, workers)]) and time.monotonic() < deadline:
        time.sleep(0.02)
    return running


def _is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
