"""Kill a table with SIGKILL at random moments while people and bots play, and count what is lost.

Players move as fast as the table answers, and resend a move that got no answer. In the end each
match must hold every event that a player was shown and each of their moves exactly once, every bot
must have carried on, and no worker may have outlived its table.

Starting Python takes most of a kill's time, so there are two sorts, on one database. After a quick
kill the table is forked from a process that has its code loaded, and people alone play a few moves.
After a slow kill it starts afresh, bots play too, and it lives long enough to sync its disk. On
Windows, make all the kills slow.
"""

import argparse
import asyncio
import random
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from tools.trials.table_client import Client, RefusedError
from tools.trials.table_process import TableProcess, survivors
from wartable.engine.files.records import parse_record
from wartable.engine.game import positions
from wartable.table.storage.database import DATABASE

T = TypeVar("T")

QUICK: list[dict[str, Any]] = [
    {"game": "icbm", "seats": ["human"]},
    {"game": "airships", "seats": ["human"] * 2, "options": {"players": 2}},
    {"game": "nanobots", "seats": ["human", "random"]},
]
MATCHES = [
    *QUICK,
    {"game": "airships", "seats": ["human", "easy", "human", "easy"], "options": {"hull": 5}},
    {"game": "nanobots", "seats": ["human", "human"]},
    {"game": "connect_four", "seats": ["human", "expert"]},
]
PEOPLE_ALONE: list[dict[str, Any]] = [
    *QUICK[:2],
    {"game": "airships", "seats": ["human"] * 4, "options": {"hull": 5}},
    {"game": "connect_four", "seats": ["human", "human"]},
]
FAULTS = (
    "damaged databases",
    "events lost",
    "matches with a move lost or doubled",
    "bots stalled",
    "workers left",
)
_LONGEST_LIFE = 1.2
"""As a multiple of the time that a table takes to start, so that it suits any machine."""
_MOST_MOVES_A_LIFE = 20
_SHARE_KILLED_STARTING = 0.1
_PATIENCE_SECONDS = 120


class Player:
    """Plays all the people of one match after another."""

    def __init__(
        self,
        port: int,
        terms: dict[str, Any],
        seed: int,
        counts: Counter[str],
        is_up: asyncio.Event,
    ) -> None:
        self._is_up = is_up
        self._client = Client(port)
        self._terms = terms
        self._random = random.Random(seed)
        self._counts = counts
        self.has_bots = set(terms["seats"]) != {"human"}
        self.awaits_bot = False

    async def play(self, stop: asyncio.Event) -> None:
        with closing(self._client):
            while not stop.is_set():
                await self._play_match(stop)

    async def _play_match(self, stop: asyncio.Event) -> None:
        self._path, self._tokens = await self._insist(
            lambda: self._client.start_match(**self._terms)
        )
        made: list[str] = []
        shown: dict[int, dict[int, list[Any]]] = {seat: {} for seat in self._tokens}
        state = await self._turn_of_a_person(await self._state(1))
        while state["legal"] and not stop.is_set():
            made.append(self._random.choice(state["legal"]))
            state = await self._send(state, made[-1])
            shown[state["seat"]] |= _by_frame(state["view"]["history"])
            state = await self._turn_of_a_person(state)
        await self._check(made, shown)

    async def _insist(self, request: Callable[[], Awaitable[T]]) -> T:
        """Repeat a request until a table answers it."""
        while True:
            await self._is_up.wait()
            try:
                return await request()
            except ConnectionError:
                await asyncio.sleep(0.01)

    async def _call(self, route: str, seat: int, body: object = None) -> Any:
        return await self._insist(
            lambda: self._client.call(self._path + route, body, self._tokens[seat])
        )

    async def _state(self, seat: int) -> Any:
        return await self._call("", seat)

    async def _turn_of_a_person(self, state: Any) -> Any:
        kills, since, interrupted = self._counts["kills"], time.monotonic(), False
        while not state["legal"] and not state["over"]:
            self.awaits_bot = state["to_move"] not in self._tokens
            if kills != self._counts["kills"]:  # The bot has to start thinking again.
                kills, since = self._counts["kills"], time.monotonic()
                interrupted |= self.awaits_bot
            if time.monotonic() - since > _PATIENCE_SECONDS:
                self._counts["bots stalled"] += 1
                return state
            await asyncio.sleep(0.05 if self.awaits_bot else 0)
            state = await self._state(1 if self.awaits_bot else state["to_move"])
        self._counts["bot turns finished after a kill"] += interrupted
        self.awaits_bot = False
        return state

    async def _send(self, state: Any, move: str) -> Any:
        self._counts["moves"] += 1
        body = {"version": state["version"], "move": move}
        try:
            return await self._call("/moves", state["seat"], body)
        except RefusedError as refusal:
            if refusal.code != "already_played":
                raise
        self._counts["moves stored but not yet answered at a kill"] += 1
        return await self._state(state["seat"])

    async def _check(self, made: list[str], shown: dict[int, dict[int, list[Any]]]) -> None:
        self._counts["matches"] += 1
        for seat, frames in shown.items():
            kept: dict[int, list[Any]] = {}
            for before in range(201, max(frames, default=0) + 201, 200):
                page = await self._call(f"/history?before={before}&count=200", seat)
                kept |= _by_frame(page["history"])
            self._counts["events lost"] += sum(kept.get(n) != told for n, told in frames.items())
        for seat in self._tokens:
            with suppress(RefusedError):  # It may be over, or this seat out.
                await self._call("/resign", seat, {})
        while not (await self._state(1))["over"]:
            await asyncio.sleep(0.2)
        record = parse_record(
            await self._insist(lambda: self._client.fetch(f"{self._path}/record"))
        )
        movers = (game.to_move for game in positions(record))
        stored = [move for move, by in zip(record.moves, movers, strict=False) if by in shown]
        # After a resignation a bot may play on for the seat.
        self._counts["matches with a move lost or doubled"] += stored[: len(made)] != made


def _by_frame(history: list[Any]) -> dict[int, list[Any]]:
    frames: dict[int, list[Any]] = {}
    for event in history:
        frames.setdefault(event["frame"], []).append(event)
    return frames


async def live_a_while(table: TableProcess, counts: Counter[str], moments: random.Random) -> None:
    await asyncio.sleep(moments.uniform(0, _LONGEST_LIFE) * table.start_seconds)


async def live_some_moves(
    table: TableProcess, counts: Counter[str], moments: random.Random
) -> None:
    moves = counts["moves"] + moments.randint(1, _MOST_MOVES_A_LIFE)
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while counts["moves"] < moves:
            await asyncio.sleep(moments.uniform(0, 0.01))


async def run_trial(
    table: TableProcess,
    kills: int,
    seed: int,
    matches: list[dict[str, Any]],
    live: Callable[[TableProcess, Counter[str], random.Random], Awaitable[None]] = live_a_while,
) -> Counter[str]:
    moments, counts = random.Random(seed), Counter[str]()
    stop, is_up = asyncio.Event(), asyncio.Event()
    players = [
        Player(table.port, terms, seed + n, counts, is_up) for n, terms in enumerate(matches)
    ]
    is_up.set()
    async with asyncio.TaskGroup() as group:
        for player in players:
            group.create_task(player.play(stop))
        while counts["kills"] < kills:
            await live(table, counts, moments)
            workers = table.workers() if any(player.has_bots for player in players) else []
            counts["kills with a bot to move"] += any(player.awaits_bot for player in players)
            table.kill()
            is_up.clear()
            counts["kills"] += 1
            counts["workers left"] += len(await asyncio.to_thread(survivors, workers))
            if moments.random() < _SHARE_KILLED_STARTING:
                table.launch()
                await asyncio.sleep(moments.uniform(0.5, 1) * table.start_seconds)
                table.kill()
                counts["further kills during a start"] += 1
            await asyncio.to_thread(table.start)
            is_up.set()
            print(f"{counts['kills']} of {kills} kills", end="\r", file=sys.stderr)
        stop.set()
    with closing(sqlite3.connect(f"{(table.data / DATABASE).as_uri()}?mode=ro", uri=True)) as file:
        counts["damaged databases"] += file.execute("PRAGMA integrity_check").fetchone() != ("ok",)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--slow", type=int, default=100, help="how many of them are slow ones")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    slow, counts = min(given.slow, given.kills), Counter[str]()
    with TemporaryDirectory() as folder:
        if quick := given.kills - slow:
            from tools.trials.forked_table import ForkedTable

            with ForkedTable(Path(folder)) as fork:
                trial = run_trial(fork, quick, given.seed, PEOPLE_ALONE, live_some_moves)
                _report("Quick kills", counts, asyncio.run(trial))
        if slow:
            with TableProcess(Path(folder)) as table:
                _report(
                    "Slow kills", counts, asyncio.run(run_trial(table, slow, given.seed, MATCHES))
                )
    return any(counts[fault] for fault in FAULTS)


def _report(title: str, totals: Counter[str], counts: Counter[str]) -> None:
    totals.update(counts)
    lines = (f"{counts[name]:>8,}  {name}" for name in [*sorted(counts.keys() - FAULTS), *FAULTS])
    print(f"{title}:".ljust(30), *lines, sep="\n", flush=True)


if __name__ == "__main__":
    sys.exit(main())
