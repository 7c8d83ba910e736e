import asyncio
from contextlib import closing

from tests.table.matches.fakes import FakeTable, play
from wartable.table.limits import Limits
from wartable.table.matches.registry import Registry
from wartable.table.matches.states import fingerprint, state
from wartable.table.workers import turns
from wartable.table.workers.bot_jobs import BotJobs
from wartable.table.workers.pool import InlineWorker, Workers


class WorkerWhoseExpertNeverAnswers(InlineWorker):
    async def call(self, job, arguments, seconds):
        if job is turns.measured and "expert" in arguments[1]:
            await asyncio.Event().wait()
        return await super().call(job, arguments, seconds)


def test_behind_fifty_experts_another_bot_replies_and_a_waiting_player_is_told(monkeypatch):
    async def scene():
        table, limits = FakeTable(monkeypatch), Limits()
        jobs = BotJobs(Workers(limits, WorkerWhoseExpertNeverAnswers))
        table.matches = Registry(table.store, jobs, limits)
        with closing(table.matches):
            bots = [*["expert"] * 50, "random"]
            *dear, cheap = [await table.match("connect_four", "human", bot) for bot in bots]
            for match in (*dear, cheap):
                play(match, "drop 1")
            before = fingerprint(dear[-1], 1)
            await table.wait()
            assert cheap.version(1) == 2
            await table.wait(3)
            assert [state(match, 1)["queued"] for match in (dear[0], dear[-1])] == [False, True]
            assert fingerprint(dear[-1], 1) != before, "or no socket would be told"

    asyncio.run(scene())
