"""A table that starts in a fraction of the time, for trials that start a thousand. Not on Windows.

It is the real `wartable serve` in a process of its own. That process is forked from one which has
imported the code and done nothing else, so it shares no state with the table that was killed.
"""

import multiprocessing
import os
import sys
from collections.abc import Mapping
from pathlib import Path

import psutil

from tools.trials.table_process import TableProcess
from wartable.cli.commands import serve

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tools.trials.preloaded"])


class ForkedTable(TableProcess):
    """It takes no flags."""

    def launch(self) -> None:
        self._fork = _FORKS.Process(target=_serve, args=(self.port, self.data, self.env, self.log))
        self.log.touch()
        self._fork.start()
        self.process = psutil.Process(self._fork.pid)  # type: ignore[assignment]

    def has_ended(self) -> bool:
        return not self._fork.is_alive()

    def kill(self) -> None:
        self._fork.kill()
        self._fork.join()
        self._fork.close()

    def stop(self) -> None:
        self.kill()


def _serve(port: int, data: Path, env: Mapping[str, str], log: Path) -> None:
    with log.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    os.environ.update(env)
    serve.command(port=port, data=data, no_browser=True)
