"""Which matches the table holds in memory, and which it wakes by itself."""

import asyncio
import weakref
from contextlib import closing

import pytest

from wartable.table.limits import Limits
from wartable.table.matches import registry
from wartable.table.matches.registry import Hall
from wartable.table.matches.settings import Clock, Seat, Terms
from wartable.table.storage.database import Store
from wartable.table.workers.pool import InlineWorker, Workers

PEOPLE = [Seat(True, token="a"), Seat(True, token="b")]


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


def terms(**more):
    return Terms("connect_four", "standard", {}, created=0, **more)


def test_an_idle_match_leaves_memory_and_comes_back_while_one_in_use_stays(store, monkeypatch):
    monkeypatch.setattr(registry, "_IDLE_SECONDS", 0)

    async def scene():
        hall = Hall(store, Limits(), Workers(Limits(), InlineWorker))
        timed = await hall.create(terms(clock=Clock(600)), PEOPLE, None)
        watched, idle = [await hall.create(terms(), PEOPLE, None) for _ in range(2)]
        for match in (timed, watched, idle):
            match.move(1, 0, "drop 1")
        watched.company.join(0)
        name, forgotten = idle.id, weakref.ref(idle)
        del idle, match
        hall.forget_idle()
        assert forgotten() is None
        assert (await hall.find(name)).version(1) == 1
        assert [await hall.find(timed.id), await hall.find(watched.id)] == [timed, watched]

    asyncio.run(scene())


def test_after_a_restart_a_clock_runs_out_though_nobody_is_looking(store):
    async def before():
        match = await Hall(store, Limits(), Workers(Limits(), InlineWorker)).create(
            terms(clock=Clock(0, "forfeit")), PEOPLE, None
        )
        match.on_change = lambda: None
        match.move(1, 0, "drop 1")

    async def after():
        await Hall(store, Limits(), Workers(Limits(), InlineWorker)).resume()
        async with asyncio.timeout(60):
            while store.ids(over=False):
                await asyncio.sleep(0.01)

    asyncio.run(before())
    (name,) = store.ids(over=False)
    asyncio.run(after())
    assert store.load(name).standing.verdict.winners == (1,)
