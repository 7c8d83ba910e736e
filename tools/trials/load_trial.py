"""Load a table on loopback with live matches, each making a move a second, and time the answers.

Every seat has a socket open. The matches are shared among the three games and start from all
stages of games between bots, while experts play each other in a worker. A move's time counts from
when it was due, so a table that falls behind cannot hide it. In the end the table is killed, and
must come back with every move. Last, a long game and a short one are opened from the disk.
"""

import argparse
import asyncio
import gc
import sys
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from tools.trials.players import Findings, bot_game, open_socket, seat_players
from tools.trials.table_client import Client, quick_runner
from tools.trials.table_process import TableProcess
from wartable.engine import Game, Variant
from wartable.engine.building import BUILD
from wartable.table.server import allow_open_files

GAMES = ("icbm", "airships", "nanobots")
MOST_MILLISECONDS = 100
MOST_MEGABYTES = 500
_SHORT_GAME = 20
_OPENINGS_TIMED = 3


async def run_load(
    table: TableProcess, sources: list[Game], matches: int, seconds: int, bot_matches: int
) -> Findings:
    findings, server = Findings(), psutil.Process(table.process.pid)
    everyone = await seat_players(table.port, sources, matches, findings)
    with closing(Client(table.port)) as client:
        for game in islice(cycle(sources), bot_matches):
            seats = ["expert"] * game.variant.seats
            await client.start_match(game=game.variant.entry.name, seats=seats)
    gc.freeze()  # Or the trial's own pauses would count against the table.
    start, cpu_before = time.monotonic(), sum(server.cpu_times()[:2])
    playing = asyncio.gather(*(players.play(start, seconds) for players in everyone))
    while not playing.done():
        await asyncio.wait([playing], timeout=2)
        findings.megabytes = max(findings.megabytes, await asyncio.to_thread(table.megabytes))
    await playing
    gc.unfreeze()
    findings.cpu_seconds = sum(server.cpu_times()[:2]) - cpu_before
    await asyncio.gather(*(players.leave() for players in everyone))
    await asyncio.to_thread(table.restart)
    with closing(Client(table.port)) as client:
        for (path, token), version in findings.versions.items():
            findings.lost["moves"] += (await client.call(path, None, token))["version"] < version
    return findings


async def time_openings(table: TableProcess, lengths: list[int]) -> list[float]:
    """Milliseconds to open finished Nanobots games of these lengths, at a table just started."""
    games = (bot_game("nanobots", "random", seed) for seed in range(100))
    moves = next(game.moves for game in games if len(game.played) > max(lengths))
    with closing(Client(table.port)) as client:
        matches = [await _enter(client, moves[:length]) for length in (_SHORT_GAME, *lengths)]
    rounds = []
    for _ in range(_OPENINGS_TIMED):
        await asyncio.to_thread(table.restart)
        # The first one only loads the game's code.
        rounds.append([await _time_opening(table.port, *match) for match in matches][1:])
    return [median(times) for times in zip(*rounds, strict=True)]


async def _enter(client: Client, moves: list[str]) -> tuple[str, str]:
    """Play a game in, move by move, as people would."""
    path, tokens = await client.start_match(game="nanobots", seats=["human"] * 2, dice="real")
    game = Game(Variant.of("nanobots"))
    for version, move in enumerate(moves):
        token = tokens[game.state.to_move or 1]
        await client.fetch(f"{path}/moves", {"version": version, "move": move}, token)
        game.play(move)
    await client.fetch(f"{path}/resign", {}, tokens[1])
    return path, tokens[1]


async def _time_opening(port: int, path: str, token: str) -> float:
    """What the page waits for: the state, and then the socket's first message."""
    start = time.monotonic()
    with closing(Client(port)) as client:
        await client.call(path)
    async with await open_socket(port, path, token) as socket:
        await socket.recv()
        return 1000 * (time.monotonic() - start)


def report(findings: Findings) -> bool:
    """Print the findings, and say whether they are within the targets."""
    moves, slowest = len(findings.answered), 0.0
    print(f"{moves:,} moves, {1000 * findings.cpu_seconds / moves:.2f} ms of the server's CPU each")
    for name, times in (("answered", findings.answered), ("on the socket", findings.delivered)):
        last = quantiles(times, n=100, method="inclusive")[-1]
        print(f"{name}: median {median(times):.1f} ms, 99% {last:.1f}, most {max(times):.1f}")
        slowest = max(slowest, last)
    print(f"refused as busy: {findings.refused['moves']:,} moves")
    print(f"memory of the server and its workers: at most {findings.megabytes:.0f} MB")
    print(f"lost: {findings.lost['moves']} moves after a kill, {findings.lost['frames']} frames")
    within = slowest < MOST_MILLISECONDS and findings.megabytes < MOST_MEGABYTES
    return within and not findings.lost.total() and not findings.refused.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--bot-matches", type=int, default=6, help="experts playing meanwhile")
    parser.add_argument("--long", type=int, default=5_000, help="moves in the long game; 0: none")
    given = parser.parse_args()
    allow_open_files(10 * given.matches + 100)
    print(f"{given.matches} matches of {', '.join(given.games)} for {given.seconds} s, {BUILD}")
    sources = [bot_game(name, "easy", seed) for seed in (1, 2) for name in given.games]
    with TemporaryDirectory() as folder:
        with TableProcess(Path(folder, "load")) as table:
            trial = run_load(table, sources, given.matches, given.seconds, given.bot_matches)
            with quick_runner() as runner:
                passed = report(runner.run(trial))
        if given.long:
            with TableProcess(Path(folder, "opening")) as table:
                short, long = asyncio.run(time_openings(table, [_SHORT_GAME, given.long]))
            print(f"opening {_SHORT_GAME} moves: {short:.0f} ms; {given.long:,}: {long:.0f} ms")
    return not passed


if __name__ == "__main__":
    sys.exit(main())
