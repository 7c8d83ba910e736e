"""What is refused when requests come too fast. Time is simulated; `./run load_trial` is real."""

import asyncio
from statistics import median, quantiles

from wartable.table.api.guard import refuse
from wartable.table.api.overload import Overload
from wartable.table.refusal import RefusalError


class SimulatedTable:
    """Takes 2 ms to answer a request, and a tenth of that to refuse one."""

    def __init__(self):
        self.now = 100.0
        self.overload = Overload(lambda: self.now)

    def ask(self, starts_match=False, cost=0.002):
        try:
            self.overload.admit(starts_match)
        except RefusalError as refusal:
            self.now += cost / 10
            return refusal
        self.now += cost
        return None

    async def serve(self, rate, seconds):
        """The time that each admitted request took, and how many were refused."""
        due = [self.now + number / rate for number in range(rate * seconds)]
        times, refused = [], 0
        while due:
            self.now = max(self.now, due[0])
            for arrival in [arrival for arrival in due[:1_000] if arrival <= self.now]:
                del due[0]
                if self.ask():
                    refused += 1
                else:
                    times.append(self.now - arrival)
            await asyncio.sleep(0)
        return times, refused


def run(scene):
    return asyncio.run(scene(SimulatedTable()))


def test_within_its_capacity_nothing_is_refused():
    async def scene(table):
        return (await table.serve(450, 2))[1], table.ask(starts_match=True)

    assert run(scene) == (0, None)


def test_at_twice_its_capacity_admitted_requests_stay_quick_and_most_of_the_work_is_useful():
    times, refused = run(lambda table: table.serve(1_000, 4))
    assert quantiles(times, n=100)[-1] < 0.25
    assert median(times) < 0.1
    assert len(times) > 0.85 * 4 * 500
    assert refused + len(times) == 4_000


def test_new_matches_are_refused_before_any_move_is_and_are_taken_again_afterwards():
    async def scene(table):
        assert not any(table.ask() for _ in range(100))
        refusal = refuse(table.ask(starts_match=True))
        assert (refusal.status_code, refusal.headers["retry-after"]) == (503, "5")
        assert table.ask() is None
        for _ in range(2):
            await asyncio.sleep(0)
        table.now += 5
        assert table.ask(starts_match=True) is None

    run(scene)


def test_a_few_slow_requests_or_one_burst_are_no_overload():
    async def scene(table):
        refusals = [table.ask(starts_match=True, cost=1) for _ in range(8)]
        for _ in range(2):
            await asyncio.sleep(0)
        table.now += 2
        return refusals + [table.ask() for _ in range(100)]

    assert not any(run(scene))
