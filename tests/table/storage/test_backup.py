"""`wartable backup`"""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import takewhile
from threading import Event

import pytest

from tests.helpers import run_wartable
from tests.serving import Table, Viewer, until
from tests.table.storage.test_migration import matches_in, restore
from wartable.engine import WartableError
from wartable.table.storage.backup import back_up
from wartable.table.storage.database import DATABASE, Archive, Store


@pytest.fixture
def data(tmp_path):
    return restore(tmp_path / "data")


@pytest.mark.slow
def test_a_copy_made_under_load_restores_every_move_that_was_answered_before_it(tmp_path):
    answered, stop = {}, Event()

    def play(table):
        while not stop.is_set():
            red, yellow = table.match("connect_four", ["human", "human"])
            turns = enumerate([red, yellow] * 3)
            for version, player in takewhile(lambda _: not stop.is_set(), turns):
                player.post("/moves", version=version, move="drop 1").raise_for_status()
                answered[red.match, red.token] = version + 1

    (copy := tmp_path / "restored" / "data").mkdir(parents=True)
    with Table(tmp_path / "busy") as busy, ThreadPoolExecutor() as threads:
        players = [threads.submit(play, busy) for _ in range(2)]
        try:
            until(lambda: len(answered) > 3)
            before = answered.copy()
            run = run_wartable("backup", copy / DATABASE, "--data", busy.data)
        finally:
            stop.set()
        assert [player.result() for player in players] == [None, None]
    assert (run.returncode, run.stderr) == (0, "")
    assert sum(answered.values()) > sum(before.values()), "play went on meanwhile"
    with closing(sqlite3.connect(copy / DATABASE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with Table(copy.parent) as restored:
        for (match, token), version in before.items():
            state = Viewer(restored, match, token).state()
            assert state["version"] >= version
        player = Viewer(restored, match, token)
        assert player.post("/resign").json()["over"]


def test_a_backup_is_private_and_replaces_an_earlier_one(data, tmp_path):
    (copies := tmp_path / "copies").mkdir()
    for _ in range(2):
        assert back_up(data, copies / DATABASE) == 5
    assert [(file.name, file.stat().st_mode & 0o777) for file in copies.iterdir()] == [
        (DATABASE, 0o600)
    ]
    assert matches_in(Store(copies)) == matches_in(Archive(data))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        (f"data/{DATABASE}", "belongs to a table's database"),
        (f"data/../data/{DATABASE}-wal", "belongs to a table's database"),
        ("data", "is a folder"),
        ("letter.txt", "is not a backup"),
        ("nowhere/copy", "No such file or directory"),
    ],
)
def test_a_backup_destroys_nothing(data, tmp_path, name, said):
    (tmp_path / "letter.txt").write_text("Dear all")
    files = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    with pytest.raises(WartableError, match=said):
        back_up(data, tmp_path / name)
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == files


def test_a_damaged_database_leaves_the_last_backup_as_it_was(data, tmp_path):
    back_up(data, copy := tmp_path / "copy")
    good, saved = copy.read_bytes(), (data / DATABASE).read_bytes()
    (data / DATABASE).write_bytes(saved[:4_096] + b"\xa5" * 4_096 + saved[8_192:])
    with pytest.raises(WartableError, match="malformed"):
        back_up(data, copy)
    assert (copy.read_bytes(), [*tmp_path.glob(".*")]) == (good, [])


def test_a_folder_with_no_table_is_named(tmp_path):
    with pytest.raises(WartableError, match="no table has kept its matches in"):
        back_up(tmp_path, tmp_path / "copy")
