"""Kills, a full disk, damage, and databases of other releases."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.helpers import run_wartable
from tests.serving import Table, Viewer, body_of, code_of, next_message
from tools.dev.environments import ROOT
from tools.trials import kill_trial, load_trial, players
from tools.trials.table_process import survivors
from wartable.engine import WartableError
from wartable.table.storage.database import DATABASE, Store
from wartable.table.storage.finished import finished_records

SAMPLE = Path(__file__).parents[2] / "samples" / "table-1.sql"
"""A dump of a database of format 1. Seat N of each match has the token `token-N`."""


def change(folder, script):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(script)
    return folder / DATABASE


@pytest.fixture
def database(tmp_path):
    return change(tmp_path / "data", SAMPLE.read_text("utf-8"))


@pytest.mark.slow
def test_after_a_kill_all_is_as_it_was_and_a_thinking_bot_resumes(tmp_path):
    with Table(tmp_path) as table:
        (player,) = table.match("icbm", ["human"], preset="easy")
        player.play("city a", "city b", "city c", "fire", "aim a3", "aim b3")
        before = body_of(player.undo())
        last = player.play("aim c3")
        red, _ = table.match("connect_four", ["human"] * 2, clock={"seconds": 600})
        red.play("drop 1")
        (rival,) = table.match("connect_four", ["human", "easy"])
        rival.play("drop 1")
        rival.wait()
        with table.workers_held() as workers:
            rival.play("drop 1")
            table.kill()
        assert workers
        assert survivors(workers) == []
        table.start()
        assert player.state() == last
        resent = player.post("/moves", version=before["version"], move="aim c3")
        assert code_of(resent) == (409, "already_played")
        assert red.state()["clock"]["left"] > 0
        with rival.socket({"frames": 3}) as socket:
            message = next_message(socket, lambda message: message["state"]["legal"])
        assert [frame["frame"] for frame in message["frames"]] == [4]


@pytest.mark.slow
def test_a_short_kill_trial_loses_nothing(tmp_path):
    with Table(tmp_path) as table:
        counts = asyncio.run(kill_trial.run_trial(table, kills=3, seed=1, matches=kill_trial.QUICK))
    assert counts["moves"] > 10
    assert {fault: counts[fault] for fault in kill_trial.FAULTS if counts[fault]} == {}


@pytest.mark.slow
def test_quick_kills_lose_nothing():
    command = [sys.executable, "-m", "tools.trials.kill_trial", "--kills", "10", "--slow", "0"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (run.returncode, " 10  kills\n" in run.stdout) == (0, True), run.stdout + run.stderr


@pytest.mark.slow
def test_a_short_load_trial_loses_nothing(tmp_path):
    sources = [players.bot_game(name, "random", 1) for name in ("icbm", "airships")]
    with Table(tmp_path) as table:
        findings = asyncio.run(load_trial.run_load(table, sources, 12, seconds=3, bot_matches=0))
    assert len(findings.delivered) + findings.refused.total() >= 36 > findings.refused.total()
    assert findings.lost.total() == 0


@pytest.mark.slow
def test_a_full_disk_refuses_a_move_and_play_goes_on_once_there_is_room(tmp_path):
    with Table(tmp_path) as table:
        (player,) = table.match("icbm", ["human"])
        before = player.play("city a")
        server = psutil.Process(table.process.pid)
        room = server.rlimit(psutil.RLIMIT_FSIZE)
        (rival,) = table.match("connect_four", ["easy", "human"])
        rival.wait()
        with table.workers_held():
            rival.play("drop 1")
            server.rlimit(psutil.RLIMIT_FSIZE, (1_000, room[1]))
        assert "disk is full" in rival.wait(lambda state: state["trouble"])["trouble"]
        new = {"game": "icbm", "seats": ["human"]}
        for refused in (player.send("city b"), table.http.post("/api/matches", json=new)):
            assert code_of(refused) == (507, "storage")
            assert "disk is full" in refused.json()["detail"]
        assert code_of(player.post("/resign")) == code_of(player.undo()) == (507, "storage")
        assert player.state() == before
        server.rlimit(psutil.RLIMIT_FSIZE, room)
        assert rival.wait()["trouble"] is None
        after = player.play("city c")
        table.restart()
        assert player.state() == after


def cut_short(saved):
    return saved[: len(saved) // 2]


def scribbled_on(saved):
    return saved[:4_096] + b"\xa5" * 4_096 + saved[8_192:]


def headless(saved):
    return bytes(100) + saved[100:]


@pytest.mark.parametrize("harm", [cut_short, scribbled_on, headless])
def test_a_damaged_database_is_refused_and_left_as_it_is(database, harm):
    database.write_bytes(damaged := harm(database.read_bytes()))
    with pytest.raises(WartableError, match=r"is damaged.*left as it is.*backup"):
        Store(database.parent)
    assert database.read_bytes() == damaged


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("PRAGMA user_version = 99", "format 99, which is newer .* upgrade"),
        ("PRAGMA application_id = 7", "not a database of Wartable's"),
    ],
)
def test_a_newer_or_a_foreign_database_is_refused_and_left_as_it_is(database, script, said):
    saved = change(database.parent, script).read_bytes()
    with pytest.raises(WartableError, match=said):
        Store(database.parent)
    assert database.read_bytes() == saved


def test_a_log_without_its_database_is_not_overwritten(tmp_path):
    (log := tmp_path / f"{DATABASE}-wal").write_bytes(b"moves")
    with pytest.raises(WartableError, match="empty or missing"):
        Store(tmp_path)
    assert log.read_bytes() == b"moves"


@pytest.mark.slow
def test_the_command_says_so_in_one_message(database):
    database.write_bytes(headless(database.read_bytes()))
    run = run_wartable("serve", "--no-browser", "--port", 0, "--data", database.parent)
    assert (run.returncode, "is damaged" in run.stderr, "Traceback" in run.stderr) == (2, 1, 0)


@pytest.mark.slow
def test_damage_within_one_match_spares_the_others(tmp_path, database):
    script = """
        UPDATE passages SET moves = 'city f' WHERE match = 1 AND serial = 0;
        UPDATE matches SET standing = '{' WHERE key = 2;
        UPDATE matches SET terms = replace(terms, 'nanobots', 'uninstalled') WHERE key = 3;
    """
    change(database.parent, script)
    with Table(tmp_path) as table:
        assert code_of(Viewer(table, "icbm").get()) == (507, "storage")
        assert code_of(Viewer(table, "airships").get()) == (507, "storage")
        assert "uninstalled" in Viewer(table, "nanobots").get().json()["detail"]
        assert Viewer(table, "resigned").state()["over"]


@pytest.mark.slow
def test_a_database_of_format_1_opens_and_play_goes_on(tmp_path, database):
    with Table(tmp_path) as table:
        state = Viewer(table, "icbm", "token-1").state()
        assert state["view"]["board"]["markers"] == {"c3": 1}
        assert (state["version"], state["view"]["rewinds"], state["undo"]) == (13, 1, "free")

        first, second = (Viewer(table, "airships", f"token-{seat}") for seat in (1, 2))
        assert (second.state()["version"], second.state()["clock"]["seconds"]) == (2, 3600)
        assert first.play("crew dfn")["view"]["board"]["ships"][0]["cargo"]["dfn"] == 2

        assert Viewer(table, "nanobots", "token-1").play("d12 4")["dice"] == "real"

        state = Viewer(table, "resigned").state()
        assert (state["winners"], state["seats"][0]["name"]) == ([1], "Zoë")
        assert table.claim(state["rematch"], "invite-1").seat == 2
    assert [record.notes["match"] for record in finished_records(database.parent)] == ["resigned"]


def test_two_tables_never_share_a_folder(tmp_path):
    with closing(Store(tmp_path)), pytest.raises(WartableError, match="already running"):
        Store(tmp_path)
