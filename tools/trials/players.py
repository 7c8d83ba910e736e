"""Simulated people for the load trials and benchmarks: they move on time, and time the answers."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass, field

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from tools.trials.table_client import Client, RefusedError
from wartable.bots import find_bot
from wartable.bots.playing import play_out
from wartable.engine import Game, Stream, Variant


@dataclass
class Findings:
    answered: list[float] = field(default_factory=list)
    """Milliseconds from when each move was due to its answer."""
    delivered: list[float] = field(default_factory=list)
    """And to its arrival on the socket of the seat that moves next."""
    megabytes: float = 0
    cpu_seconds: float = 0
    refused: Counter[str] = field(default_factory=Counter)
    """The moves and the new matches that the table was too busy for."""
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


class Players:
    """The people of one match after another, with their sockets."""

    def __init__(self, port: int, source: Game, seed: int, findings: Findings) -> None:
        self._port = port
        self._client = Client(port)
        self._source = source
        self._random = random.Random(seed)
        self._findings = findings
        self._news = asyncio.Event()
        self.moves_on = True
        """Whether a match that ends is followed by another at once."""

    async def sit_down(self) -> None:
        variant, moves = self._source.variant, self._source.moves
        self._path, self._tokens = await self._client.start_match(
            game=variant.entry.name,
            seats=["human"] * variant.seats,
            moves=moves[: self._random.randrange(len(moves) * 9 // 10)],
        )
        self._states: dict[int, Seen] = {}
        self._moved_at: dict[int, int] = {}
        self._sockets = [
            await open_socket(self._port, self._path, t) for t in self._tokens.values()
        ]
        self._listeners = [asyncio.create_task(self._listen(socket)) for socket in self._sockets]
        self._next = await self._next_state()
        await self.move_on_if_over()

    async def move_on_if_over(self) -> None:
        if self._next.over:
            await self._close_sockets()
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

    async def play(self, start: float, seconds: float, rate: float = 1) -> None:
        """Make `rate` moves a second. A move that is refused as busy is not made up for."""
        phase = self._random.random()
        for number in range(int(seconds * rate + self._random.random())):
            due = start + (phase + number) / rate
            await asyncio.sleep(due - time.monotonic())
            await self.move(due)

    async def move(self, due: float) -> None:
        try:
            if not self._next.over:
                await self._send_move(due)
            if self.moves_on:
                await self.move_on_if_over()
        except RefusedError as refusal:
            if refusal.code != "busy":
                raise
            self._findings.refused["matches" if self._next.over else "moves"] += 1

    async def _send_move(self, due: float) -> None:
        state, token = self._next, self._tokens[self._next.seat]
        move = {"version": state.version, "move": self._random.choice(state.legal)}
        answer = _read_state(await self._client.fetch(f"{self._path}/moves", move, token))
        self._findings.answered.append(1000 * (time.monotonic() - due))
        self._findings.versions[self._path, token] = answer.version
        self._moved_at[state.seat] = state.version
        self._next = await self._next_state()
        self._findings.delivered.append(1000 * (time.monotonic() - due))

    async def _close_sockets(self) -> None:
        for socket in self._sockets:
            await socket.close()
        await asyncio.gather(*self._listeners)

    async def leave(self) -> None:
        await self._close_sockets()
        self._client.close()


async def open_socket(port: int, path: str, token: str) -> ClientConnection:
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


async def seat_players(
    port: int, sources: list[Game], matches: int, findings: Findings
) -> list[Players]:
    """So many matches, each starting from some point in one of these games."""
    everyone = [Players(port, sources[n % len(sources)], n, findings) for n in range(matches)]
    for players in everyone:
        await players.sit_down()
    return everyone
