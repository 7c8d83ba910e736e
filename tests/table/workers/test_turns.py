"""Which bot's turn gets the next worker. The workers here finish a turn when the test says so."""

import asyncio

import pytest

from wartable.table.workers import turns
from wartable.table.workers.pool import WorkerPool
from wartable.table.workers.turns import TurnQueue

COSTS = {"easy": 0.005, "hard": 0.5, "expert": 2}


class Scene:
    def __init__(self, size=3):
        self.running, self.tasks, self.told, self.workers = [], [], [], 0
        self.queue = TurnQueue(WorkerPool(self.new_worker, size, 60))

    def new_worker(self):
        self.workers += 1
        return self

    async def call(self, job, arguments, seconds):
        if job is turns.measured:
            (bot,), finished = arguments[1], asyncio.Event()
            self.running.append((bot, finished))
            await finished.wait()
            return bot, COSTS[bot]
        return None

    def close(self):
        pass

    async def settle(self):
        for _ in range(10):
            await asyncio.sleep(0)
        return [bot for bot, _ in self.running]

    async def ask(self, *bots):
        for bot in bots:
            self.tasks.append(asyncio.create_task(self.queue.run(bot, self.told.append, str, bot)))
        return await self.settle()

    async def finish(self):
        self.running.pop(0)[1].set()
        return await self.settle()

    async def measure(self, *bots):
        for bot in bots:
            await self.ask(bot)
            await self.finish()


@pytest.mark.parametrize("known", [(), ("easy", "expert")])
def test_a_cheap_turn_starts_at_once_behind_fifty_dear_ones(known):
    async def play(scene):
        await scene.measure(*known)
        assert await scene.ask(*["expert"] * 50) == ["expert"] * 2
        assert scene.workers == 3, "one is ready for a cheap turn"
        assert await scene.ask("easy") == ["expert", "expert", "easy"]
        assert scene.workers == 3

    asyncio.run(play(Scene()))


def test_several_dear_kinds_take_turns_and_leave_the_last_worker_free():
    async def play(scene):
        await scene.measure("hard", "expert")
        assert await scene.ask(*["expert"] * 50, "hard") == ["expert"] * 2
        assert await scene.finish() == ["expert", "hard"]
        assert "easy" in await scene.ask("easy")

    asyncio.run(play(Scene()))


def test_a_long_wait_is_told_and_a_cancelled_turn_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(turns, "_LONG_WAIT_SECONDS", 0)

    async def play(scene):
        await scene.ask("expert", "hard", "easy")
        assert scene.told == [True, True]
        scene.tasks[1].cancel()
        assert await scene.finish() == ["easy"]
        assert scene.told == [True, True, False, False]

    asyncio.run(play(Scene(size=1)))
