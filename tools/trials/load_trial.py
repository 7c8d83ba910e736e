"""Load a table on loopback with live matches, each making a move a second, and time the answers.

Every seat has a socket open. The matches are shared among the three games and start from all
stages of games between bots, while experts play each other in a worker. A move's time counts from
when it was due, so a table that falls behind cannot hide it. In the end the table is killed, and
must come back with every move. Last, a long game and a short one are opened from the disk.
"""

import argparse
import asyncio
import gc
import random
import sys
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import msgspec
import psutil
from uvicorn.loops.auto import auto_loop_factory
from websockets.asyncio.client import ClientConnection, connect

from tools.trials.table_client import Client
from tools.trials.table_process import TableProcess
from wartable.bots import find_bot
from wartable.bots.playing import play_out
from wartable.engine import Game, Stream, Variant
from wartable.engine.building import BUILD
from wartable.table.server import allow_open_files

GAMES = ("icbm", "airships", "nanobots")
MOST_MILLISECONDS = 100
MOST_MEGABYTES = 500
_SHORT_GAME = 20
_OPENINGS_TIMED = 3


@dataclass
class Findings:
    answered: list[float] = field(default_factory=list)
    """Milliseconds from when each move was due to its answer."""
    delivered: list[float] = field(default_factory=list)
    """And to its arrival on the socket of the seat that moves next."""
    megabytes: float = 0
    cpu_seconds: float = 0
    lost: Counter[str] = field(default_factory=Counter)
    versions: dict[tuple[str, str], int] = field(default_factory=dict)
    """The last version acknowledged to each token of each match."""


class Counted(msgspec.Struct):
    """A frame's number, or a view's count of frames."""

    frame: int = 0
    frames: int = 0


class Seen(msgspec.Struct):
    """All that the trial reads of a state. Decoding the boards too would take the table's CPU."""

    seat: int
    version: int
    over: bool
    legal: list[str]
    view: Counted


class Told(msgspec.Struct):
    state: Seen
    frames: list[Counted]


_read_state = msgspec.json.Decoder(Seen).decode
_read_message = msgspec.json.Decoder(Told).decode


class Sitting:
    """The people of one match after another, with their sockets."""

    def __init__(self, port: int, source: Game, seed: int, findings: Findings) -> None:
        self._port = port
        self._client = Client(port)
        self._source = source
        self._random = random.Random(seed)
        self._findings = findings
        self._news = asyncio.Event()

    async def sit_down(self) -> None:
        variant, moves = self._source.variant, self._source.moves
        self._path, self._tokens = await self._client.start_match(
            game=variant.entry.name,
            seats=["human"] * variant.seats,
            moves=moves[: self._random.randrange(len(moves) * 9 // 10)],
        )
        self._states: dict[int, Seen] = {}
        self._moved_at: dict[int, int] = {}
        self._sockets = [await _open(self._port, self._path, t) for t in self._tokens.values()]
        self._listeners = [asyncio.create_task(self._listen(socket)) for socket in self._sockets]
        self._next = await self._next_state()
        await self._move_on_if_over()

    async def _move_on_if_over(self) -> None:
        if self._next.over:
            await self.leave()
            await self.sit_down()

    async def _listen(self, socket: ClientConnection) -> None:
        told = None
        async for text in socket:
            message = _read_message(text)
            state = message.state
            total, numbers = state.view.frames, [frame.frame for frame in message.frames]
            if told is not None and numbers != list(range(told + 1, total + 1)):
                self._findings.lost["frames"] += 1
            told, self._states[state.seat] = total, state
            self._news.set()

    async def _next_state(self) -> Seen:
        """The state, from its socket, of the seat that is to move, or of any at the end."""
        while True:
            for state in self._states.values():
                is_new = state.version > self._moved_at.get(state.seat, -1)
                if is_new and (state.legal or state.over):
                    return state
            self._news.clear()
            await self._news.wait()

    async def play(self, start: float, seconds: int) -> None:
        phase = self._random.random()
        for second in range(seconds):
            due = start + phase + second
            await asyncio.sleep(due - time.monotonic())
            state = self._next
            move = {"version": state.version, "move": self._random.choice(state.legal)}
            self._moved_at[state.seat] = state.version
            token = self._tokens[state.seat]
            answer = _read_state(await self._client.fetch(f"{self._path}/moves", move, token))
            self._findings.answered.append(1000 * (time.monotonic() - due))
            self._findings.versions[self._path, token] = answer.version
            self._next = await self._next_state()
            self._findings.delivered.append(1000 * (time.monotonic() - due))
            await self._move_on_if_over()

    async def leave(self) -> None:
        for socket in self._sockets:
            await socket.close()
        await asyncio.gather(*self._listeners)
        self._client.close()


async def _open(port: int, path: str, token: str) -> ClientConnection:
    address = f"ws://127.0.0.1:{port}{path}/socket"
    socket = await connect(address, proxy=None, max_size=None, ping_interval=None, open_timeout=300)
    await socket.send(msgspec.json.encode({"token": token}), text=True)
    return socket


def bot_game(name: str, bot: str, seed: int) -> Game:
    game = Game(Variant.of(name))
    make = find_bot(game.variant.entry, bot)
    bots = [make(Stream(seed, 0, seat + 1)) for seat in range(game.variant.seats)]
    play_out(game, bots, Stream(seed))
    return game


async def run_load(
    table: TableProcess, sources: list[Game], matches: int, seconds: int, bot_matches: int
) -> Findings:
    findings, server = Findings(), psutil.Process(table.process.pid)
    games = enumerate(islice(cycle(sources), matches))
    sittings = [Sitting(table.port, game, seed, findings) for seed, game in games]
    for sitting in sittings:
        await sitting.sit_down()
    with closing(Client(table.port)) as client:
        for game in islice(cycle(sources), bot_matches):
            seats = ["expert"] * game.variant.seats
            await client.start_match(game=game.variant.entry.name, seats=seats)
    gc.freeze()  # Or the trial's own pauses would count against the table.
    start, cpu_before = time.monotonic(), sum(server.cpu_times()[:2])
    playing = asyncio.gather(*(sitting.play(start, seconds) for sitting in sittings))
    while not playing.done():
        await asyncio.wait([playing], timeout=2)
        findings.megabytes = max(findings.megabytes, await asyncio.to_thread(table.megabytes))
    await playing
    gc.unfreeze()
    findings.cpu_seconds = sum(server.cpu_times()[:2]) - cpu_before
    await asyncio.gather(*(sitting.leave() for sitting in sittings))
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
    async with await _open(port, path, token) as socket:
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
    print(f"memory of the server and its workers: at most {findings.megabytes:.0f} MB")
    print(f"lost: {findings.lost['moves']} moves after a kill, {findings.lost['frames']} frames")
    within = slowest < MOST_MILLISECONDS and findings.megabytes < MOST_MEGABYTES
    return within and not findings.lost.total()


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
            with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
                passed = report(runner.run(trial))
        if given.long:
            with TableProcess(Path(folder, "opening")) as table:
                short, long = asyncio.run(time_openings(table, [_SHORT_GAME, given.long]))
            print(f"opening {_SHORT_GAME} moves: {short:.0f} ms; {given.long:,}: {long:.0f} ms")
    return not passed


if __name__ == "__main__":
    sys.exit(main())
