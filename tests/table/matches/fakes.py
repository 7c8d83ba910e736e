"""A table of matches with no HTTP, database, processes or threads.

async def test_something(table):
    match = await table.match("connect_four", "human", "human")
    play(match, "drop 1", "drop 2")
    match = await table.restart(match)
"""

import asyncio
import time
from contextlib import contextmanager
from dataclasses import replace

import pytest

from wartable.engine import SPECTATOR, Variant
from wartable.table.limits import Limits
from wartable.table.matches.actions import seating
from wartable.table.matches.registry import Registry
from wartable.table.matches.settings import Seat, Settings
from wartable.table.matches.states import state
from wartable.table.matches.tokens import digest
from wartable.table.refusal import RefusalError
from wartable.table.workers import match_jobs


class MemoryStore:
    def __init__(self):
        self.saved, self.over, self.count, self.is_full = {}, {}, 0, False

    def ids(self, over):
        return [match for match in self.saved if self.over[match] == over]

    def load(self, match):
        return self.saved.get(match)

    @contextmanager
    def transaction(self):
        if self.is_full:
            raise RefusalError("storage", "The disk is full.")
        yield

    def add(self, saved, over):
        self.saved[saved.id], self.over[saved.id] = saved, over

    def append(self, match, serial, batch):
        assert serial == len(self.saved[match].batches)
        self.saved[match].batches.append(batch)

    def amend(self, match, status, over):
        self.saved[match], self.over[match] = replace(self.saved[match], status=status), over

    def drop_practice(self, kept):
        return []


class InlineJobs:
    """The real bots, unless a test puts the moves of their turns, or a fault, in `turns`."""

    def __init__(self):
        self.turns = []

    async def bot_turn(self, match, bot):
        await asyncio.sleep(0)
        if not self.turns:
            return match_jobs.take_turn(match_jobs.Play.of(match), "random", match.scripted_rolls)
        if isinstance(turn := self.turns.pop(0), Exception):
            raise turn
        return [match.variant.numbers[move] for move in turn.split("; ")]

    async def accepts_draw(self, match, seat):
        return match_jobs.accepts_draw(match_jobs.Play.of(match, seat), seat, match.contenders)


class FakeTable:
    def __init__(self, monkeypatch):
        self.store, self.jobs = MemoryStore(), InlineJobs()
        self.matches = Registry(self.store, self.jobs, Limits())
        self._skipped = 0
        for name, now in (("time", time.time), ("monotonic", time.monotonic)):
            monkeypatch.setattr(time, name, lambda now=now: now() + self._skipped)

    async def match(self, game, *players, options=None, moves="", claimed=True, **settings):
        """A person's invite is "invite N" and, once claimed, their token is in `tokens`."""
        variant = Variant.of(game, None, options)
        opening = match_jobs.set_up(variant, moves)
        settings = Settings(
            game,
            variant.preset,
            dict(variant.options),
            created=int(time.time()),
            start=len(opening.moves),
            organiser=digest("organiser"),
            **settings,
        )
        seats = [
            Seat(True, invite=digest(f"invite {seat}")) if name == "human" else Seat(False, name)
            for seat, name in enumerate(players, 1)
        ]
        match = await self.matches.create(settings, seats, opening)
        people = match.people if claimed else []
        self.tokens = dict(seating.claim(match, f"invite {seat}", "") for seat in people)
        return match

    async def airships(self, players, **more):
        """People who are all in range of one another."""
        options = {"players": players, "range": 4, **more.pop("options", {})}
        return await self.match("airships", *["human"] * players, options=options, **more)

    async def restart(self, match):
        self.matches.close()
        self.matches = Registry(self.store, self.jobs, Limits())
        return await self.matches.find(match.id)

    async def wait(self, seconds=0):
        """Skip time, and let whatever falls due be done."""
        self._skipped += seconds
        for _ in range(30):
            await asyncio.sleep(0)


def play(match, *moves, seat=None):
    """Make moves for a seat, or else for whoever is to move."""
    for move in moves:
        mover = seat or match.turn
        match.move(mover, match.version(mover), move)


def notices(match):
    return [notice["text"] for notice in state(match, SPECTATOR)["notices"]]


@contextmanager
def refused(code, saying=""):
    with pytest.raises(RefusalError, match=saying or None) as caught:
        yield
    assert caught.value.code == code
