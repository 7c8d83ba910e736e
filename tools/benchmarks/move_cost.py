"""Measure the table's CPU time for a move, as a multiple of the least that Python could take.

Matches of ICBM Attack, each with a socket open, make three moves a second. The same load then goes
to a bare uvicorn application that stores one row and sends a 5 kB answer and a 5 kB push. The two
take turns, so that both meet the same machine. The table's time includes its workers. Matches that
have ended are replaced between rounds, which the floor has no part in, so that is timed apart.
"""

import argparse
import asyncio
import os
import random
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from websockets.asyncio.client import ClientConnection

from tools.trials.players import Findings, bot_game, open_socket, seat_players
from tools.trials.table_client import Client, quick_runner
from tools.trials.table_process import TableProcess
from wartable.engine.building import BUILD

MOST_RATIO = 2
_RATE = 3


@contextmanager
def floor_server(folder: Path) -> Iterator[tuple[psutil.Process, int]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = "--factory --lifespan off --log-level error --ws-per-message-deflate false"
    flags += " --timeout-keep-alive 600"
    command = [sys.executable, "-m", "uvicorn", "tools.benchmarks.floor_server:Floor"]
    environment = os.environ | {"FLOOR_DATABASE": str(folder / "floor.sqlite3")}
    with subprocess.Popen([*command, "--port", str(port), *flags.split()], env=environment) as run:
        try:
            server = psutil.Process(run.pid)
            while run.poll() is None and not server.net_connections():
                time.sleep(0.1)
            yield server, port
        finally:
            run.kill()


async def play_floor(client: Client, number: int, pushes: ClientConnection, seconds: int) -> None:
    start = time.monotonic() + random.Random(number).random() / _RATE
    for version in range(seconds * _RATE):
        await asyncio.sleep(start + version / _RATE - time.monotonic())
        await client.fetch(f"/{number}/moves", {"version": version, "move": "pass"}, "0" * 48)
        await pushes.recv()


async def compare(
    table: TableProcess, floor: psutil.Process, port: int, matches: int, seconds: int, rounds: int
) -> float:
    findings, sources = Findings(), [bot_game("icbm", "easy", seed) for seed in range(1, 7)]
    everyone = await seat_players(table.port, sources, matches, findings)
    bare = [(Client(port), n, await open_socket(port, f"/{n}", "")) for n in range(matches)]
    for players in everyone:
        players.moves_on = False
    ours = starting = theirs = 0.0
    for _ in range(rounds):
        start, before = time.monotonic(), table.cpu_seconds()
        await asyncio.gather(*(players.play(start, seconds, _RATE) for players in everyone))
        played = table.cpu_seconds()
        await asyncio.sleep(1)  # Or a table that was busy just now would refuse new matches.
        for players in everyone:
            await players.move_on_if_over()
        ours, starting = ours + played - before, starting + table.cpu_seconds() - played
        before = sum(floor.cpu_times()[:2])
        await asyncio.gather(*(play_floor(*player, seconds) for player in bare))
        theirs += sum(floor.cpu_times()[:2]) - before
    await asyncio.gather(*(players.leave() for players in everyone))
    for client, _, pushes in bare:
        with closing(client):
            await pushes.close()
    ours, starting = (1000 * spent / len(findings.answered) for spent in (ours, starting))
    theirs *= 1000 / (rounds * seconds * matches * _RATE)
    print(f"{len(findings.answered):,} moves in {len(findings.versions):,} matches, {BUILD}")
    print(f"a move: the table {ours:.3f} ms of CPU, the floor {theirs:.3f} ms")
    if refused := findings.refused.total():
        print(f"{refused:,} requests were refused as busy, and count against the table")
    print(
        f"ratio: {ours / theirs:.2f}; with starting the matches: {(ours + starting) / theirs:.2f}"
    )
    return ours / theirs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=3, help="of each round")
    parser.add_argument("--rounds", type=int, default=10)
    given = parser.parse_args()
    with (
        TemporaryDirectory() as folder,
        TableProcess(Path(folder)) as table,
        floor_server(Path(folder)) as floor,
        quick_runner() as runner,
    ):
        ratio = runner.run(compare(table, *floor, given.matches, given.seconds, given.rounds))
    return ratio > MOST_RATIO


if __name__ == "__main__":
    sys.exit(main())
