"""How `wartable simulate` scales: two jobs against one, and memory at ten times the games.

Times are those of the whole command, start-up included. Run it on a quiet machine.
"""

import argparse
import json
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any, NamedTuple

import psutil

_SECONDS_BETWEEN_LOOKS = 0.05


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    """The most that the command and its workers held at once."""
    answer: dict[str, Any]


def measure(game: str, bots: str, games: int, jobs: int) -> Measured:
    asked = ["--bots", bots, "--games", str(games), "--jobs", str(jobs), "--fresh", "--json"]
    began, most = time.perf_counter(), 0
    with TemporaryFile() as output:
        process = psutil.Popen(
            [sys.executable, "-m", "wartable", "simulate", game, *asked], stdout=output
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                most = max(most, sum(each.memory_info().rss for each in family))
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        seconds = time.perf_counter() - began
        if process.returncode:
            sys.exit(process.returncode)
        output.seek(0)
        return Measured(seconds, most / 1e6, json.load(output))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="airships")
    parser.add_argument("--bots", default="random")
    parser.add_argument("--games", type=int, default=1_000_000, help="of the longer runs")
    asked = parser.parse_args()
    runs = []
    print(f"{asked.game}, {asked.bots} bots\n{'games':>11}  jobs  seconds      MB")
    for games, jobs in (asked.games, 1), (asked.games, 2), (asked.games // 10, 2):
        runs.append(run := measure(asked.game, asked.bots, games, jobs))
        print(f"{games:11,} {jobs:5} {run.seconds:8.1f} {run.megabytes:7.1f}", flush=True)
    one, two, short = runs
    print(f"Two jobs are {one.seconds / two.seconds:.2f} times as fast as one.")
    print(f"Ten times the games take {two.megabytes / short.megabytes:.2f} times the memory.")
    if one.answer != two.answer:
        sys.exit("The answers of one job and of two differ.")
    print("Their answers are identical.")


if __name__ == "__main__":
    main()
