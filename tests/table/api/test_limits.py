"""Each limit gives a clear refusal, and none holds up a script on the table's own machine."""

import asyncio
import multiprocessing
import re
import select
import socket
import time
from contextlib import ExitStack
from dataclasses import asdict
from itertools import count
from pathlib import Path

import pytest

from tests.serving import PATIENCE, Table, Viewer, body_of, code_of, next_message, until
from wartable.table.limits import Limits
from wartable.table.refusal import RefusalError
from wartable.table.workers.pool import Workers
from wartable.table.workers.processes import ProcessWorker

pytestmark = pytest.mark.slow

LOW = {
    "body_seconds": 1,
    "requests_a_second": 2,
    "matches_an_hour": 2,
    "sockets_an_address": 2,
    "sockets": 6,
    "sockets_a_seat": 3,
    "spectators": 3,
    "practice_matches": 3,
    "bot_matches": 2,
    "waiting_jobs": 1,
}
NEW = {"game": "icbm", "seats": ["human"]}
_strangers = count(1)


def flags(limits):
    return [f"--limit={name}={value}" for name, value in limits.items()]


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("strict"), *flags(LOW)) as table:
        yield table


@pytest.fixture
def stranger():
    """The header by which a proxy on this machine passes on somebody else's request."""
    return {"X-Forwarded-For": f"203.0.113.{next(_strangers)}"}


def assert_too_many(response, said):
    assert code_of(response) == (429, "too_many")
    assert said in response.json()["detail"]
    assert int(response.headers["retry-after"]) > 0


def test_the_manual_states_every_limit_with_its_default():
    manual = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text("utf-8")
    stated = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", manual, re.MULTILINE)
    assert {name: int(value.replace(",", "")) for name, value in stated} == asdict(Limits())


def test_the_defaults_admit_a_local_script_that_makes_hundreds_of_matches(table):
    limits = Limits()
    for _ in range(limits.matches_an_hour + 50):
        (player,) = table.match("icbm", ["human"])
        body_of(player.post("/moves", version=0, move="city a"))


def test_a_large_body_is_refused_however_it_is_sent(table):
    limits = Limits()
    for path, most in (("/api/qr", limits.body_bytes), ("/api/records", limits.record_bytes)):
        for content in (b" " * (most + 1), iter([b" " * most, b" "])):
            refused = table.http.post(path, content=content)
            assert code_of(refused) == (413, "too_large")
            assert f"{most:,}" in refused.json()["detail"]


@pytest.mark.parametrize(("promised", "status"), [(10**12, b"413"), (100, b"408")])
def test_the_table_waits_neither_for_a_huge_body_nor_long_for_a_slow_one(strict, promised, status):
    with socket.create_connection(("127.0.0.1", strict.port), PATIENCE) as line:
        head = b"POST /api/qr HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
        line.sendall(head % promised)
        assert line.recv(1_000).split()[1] == status


def test_a_long_name_is_refused_and_spends_no_invite(table):
    made = table.create(**NEW)
    refused = Viewer(table, made["id"]).post("/seats", invite=made["invites"][0], name="é" * 41)
    assert "40 characters" in refused.json()["detail"]
    assert table.claim(made["id"], made["invites"][0], name="é" * 40).seat == 1


def test_each_address_has_its_own_rate_of_requests(strict, stranger):
    answers = (strict.http.get("/api/table", headers=stranger) for _ in range(1_000))
    refused = next(answer for answer in answers if answer.status_code != 200)
    assert_too_many(refused, "2 requests a second")
    body_of(strict.http.get("/api/table", headers={"X-Forwarded-For": "198.51.100.1"}))
    assert all(strict.http.get("/api/table").is_success for _ in range(100))
    until(lambda: strict.http.get("/api/table", headers=stranger).is_success)


def test_an_address_makes_only_so_many_matches_and_practice_counts_a_tenth(strict, stranger):
    def create(**terms):
        return strict.http.post("/api/matches", json=NEW | terms, headers=stranger)

    assert all(create(practice=True).is_success for _ in range(5))
    body_of(create())
    assert_too_many(create(), "2 matches an hour")
    body_of(create(practice=True))


def test_only_the_newest_practice_matches_are_kept(strict):
    (real,) = strict.match(**NEW)
    lessons = [strict.match(**NEW, practice=True)[0] for _ in range(5)]
    lessons[-1].play("city a")
    assert [lesson.get().status_code for lesson in lessons] == [404, 404, 200, 200, 200]
    assert (real.state()["practice"], lessons[-1].state()["practice"]) == (False, True)


def test_a_full_table_refuses_a_match_and_still_teaches(tmp_path):
    with Table(tmp_path, *flags({"matches": 1})) as table:
        table.create(**NEW, practice=True)
        table.create(**NEW)
        assert_too_many(table.http.post("/api/matches", json=NEW), "limit of 1 matches")
        table.create(**NEW, practice=True)


def first_refusal(viewers, **keywords):
    """How many of these viewers' sockets are admitted, and what the next is told."""
    with ExitStack() as stack:
        for admitted, viewer in enumerate(viewers):
            message = next_message(stack.enter_context(viewer.socket(**keywords)))
            if message["type"] == "refusal":
                assert message["code"] == "too_many"
                return admitted, message["detail"]
    return None


def test_sockets_are_limited_by_seat_match_address_and_table(strict, stranger):
    def refuses(viewers, admitted, detail, **keywords):
        """Sockets that have just closed may count for a moment more."""
        return until(lambda: first_refusal(viewers, **keywords) == (admitted, detail))

    players = [strict.match(**NEW)[0] for _ in range(7)]
    assert refuses(players[:1] * 4, 3, "A match takes at most 3 connections for one seat.")
    assert refuses([players[0].spectator] * 4, 3, "A match takes at most 3 spectators.")
    assert refuses(players, 6, "This table takes at most 6 sockets.")
    assert refuses(players, 2, "One address may hold 2 sockets.", additional_headers=stranger)


def test_bot_work_is_limited_in_matches_and_in_jobs_that_wait(strict):
    bots = {"game": "connect_four", "seats": ["random", "random"]}
    Viewer(strict, strict.create(**bots)["id"]).wait()
    (player,) = strict.match("connect_four", ["human", "easy"])
    with strict.workers_held(), ExitStack() as stack:
        for _ in range(2):
            strict.create(**bots)
        assert_too_many(strict.http.post("/api/matches", json=bots), "2 matches of bots alone")
        hint = f"POST {player.path}/hint HTTP/1.1\r\nHost: localhost\r\n"
        lines = [
            stack.enter_context(socket.create_connection(("127.0.0.1", strict.port), PATIENCE))
            for _ in range(8)
        ]
        for line in lines:
            line.sendall(f"{hint}Authorization: Bearer {player.token}\r\n\r\n".encode())
        select.select(lines, [], [], PATIENCE)  # Only a refusal can come, so the queue is full.
        assert_too_many(player.post("/hint"), "too much work waiting")


def test_work_that_overruns_is_stopped():
    before = multiprocessing.active_children()
    with pytest.raises(RefusalError, match="limit of 1 s"):
        asyncio.run(Workers(Limits(job_seconds=1), ProcessWorker).advice.run(time.sleep, PATIENCE))
    assert set(multiprocessing.active_children()) <= set(before)
