"""Offer a table twice the moves that it can answer, and time those that it admits.

Its capacity is measured first: a few matches move as fast as they are answered. Then all the
matches move at a fixed rate, whatever the answers, and a move's time counts from when it was due.
Meanwhile someone tries to start a match twice a second. The game is Nanobots, whose moves cost the
table much more than they cost this program, which shares the machine.
"""

import argparse
import asyncio
import gc
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tools.trials.players import Findings, Players, seat_players
from tools.trials.table_client import Client, RefusedError, quick_runner
from tools.trials.table_process import TableProcess
from wartable.bots import RandomBot
from wartable.bots.playing import play_move
from wartable.engine import Game, Stream, Variant
from wartable.engine.building import BUILD
from wartable.table.server import allow_open_files

MOST_MILLISECONDS = 250
_CAPACITY_SECONDS = 4
_MOVING_AT_ONCE = 8
_OPENING_MOVES = 100


def _opening(seed: int) -> Game:
    """A game that has only begun, so that its match will outlast the trial."""
    game, stream = Game(Variant.of("nanobots")), Stream(seed)
    while len(game.played) < _OPENING_MOVES:
        game.roll(stream)
        play_move(game, RandomBot(stream))
    return game


async def measure_capacity(everyone: list[Players], findings: Findings) -> float:
    async def rush(group: list[Players]) -> None:
        while time.monotonic() < start + _CAPACITY_SECONDS:
            group.append(group.pop(0))
            await group[0].move(time.monotonic())

    start = time.monotonic()
    await asyncio.gather(*(rush(everyone[n::_MOVING_AT_ONCE]) for n in range(_MOVING_AT_ONCE)))
    capacity = len(findings.answered) / (time.monotonic() - start)
    findings.answered.clear()
    findings.delivered.clear()
    return capacity


async def try_new_matches(port: int, seconds: int) -> int:
    """How many of the tries were refused."""
    refused = 0
    with closing(Client(port)) as client:
        for _ in range(2 * seconds):
            await asyncio.sleep(0.45)
            try:
                await client.call("/api/matches", {"game": "icbm", "seats": ["human"]})
            except RefusedError as refusal:
                refused += refusal.code == "busy"
    return refused


async def run_trial(port: int, matches: int, seconds: int, load: float) -> bool:
    findings = Findings()
    sources = [_opening(seed) for seed in range(10)]
    everyone = await seat_players(port, sources, matches, findings)
    gc.disable()  # Or the trial's own pauses would count against the table.
    capacity = await measure_capacity(everyone, findings)
    start, rate = time.monotonic(), load * capacity / matches
    newcomer = asyncio.create_task(try_new_matches(port, seconds))
    await asyncio.gather(*(players.play(start, seconds, rate) for players in everyone))
    admitted, refused = len(findings.answered), findings.refused["moves"]
    slow = quantiles(findings.answered, n=100, method="inclusive")[-1]
    print(f"capacity: {capacity:.0f} moves a second, {BUILD}")
    print(f"offered: {(admitted + refused) / seconds:.0f}; admitted: {admitted / seconds:.0f}")
    print(f"admitted moves: median {median(findings.answered):.0f} ms, 99% {slow:.0f} ms")
    print(f"new matches refused: {await newcomer} of {2 * seconds}")
    print(f"frames lost: {findings.lost['frames']}")
    await asyncio.gather(*(players.leave() for players in everyone))
    return slow < MOST_MILLISECONDS and not findings.lost.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--load", type=float, default=2, help="as a multiple of the capacity")
    given = parser.parse_args()
    allow_open_files(10 * given.matches + 100)
    with (
        TemporaryDirectory() as folder,
        TableProcess(Path(folder)) as table,
        quick_runner() as runner,
    ):
        return not runner.run(run_trial(table.port, given.matches, given.seconds, given.load))


if __name__ == "__main__":
    sys.exit(main())
