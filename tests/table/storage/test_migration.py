"""A database of each format reaches the newest one, or stays as it was."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.devices import Device
from tests.serving import Table, Viewer, body_of
from wartable.table.storage import schema
from wartable.table.storage.database import DATABASE, Archive, Store

SAMPLES = Path(__file__).parents[2] / "samples"
KILLED_IN_MID_MIGRATION = """
import os, sys
from pathlib import Path
from wartable.table.storage import database, schema

def spill_and_die(connection):
    connection.execute("PRAGMA cache_size = 1")
    connection.execute("CREATE TABLE ballast AS SELECT zeroblob(1000000)")
    os._exit(9)

schema.FORMATS[-1].append(spill_and_die)
database.Store(Path(sys.argv[1]))
"""


def restore(folder, version=1):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript((SAMPLES / f"table-{version}.sql").read_text("utf-8"))
    return folder


def dump(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        return [*database.execute("PRAGMA user_version"), *database.iterdump()]


def matches_in(archive):
    with closing(archive):
        return [archive.load(name) for name in (*archive.ids(False), *archive.ids(True))]


def columns(store):
    query = (
        "SELECT m.name, c.name, c.type FROM sqlite_master m "
        "LEFT JOIN pragma_table_info(m.name) c ORDER BY 1, 2"
    )
    with closing(store):
        return store.query(query), store.query("PRAGMA user_version")


def test_format_1_keeps_every_match(tmp_path):
    old = restore(tmp_path / "old")
    before = matches_in(Archive(old))
    assert len(before) == 5
    assert matches_in(Store(old)) == before
    assert dump(old)[0] == (schema.VERSION,)


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_the_sample_of_each_format_has_the_tables_of_a_new_database_once_opened(tmp_path, version):
    """This fails if a released format's steps are changed, where a new format was needed."""
    old = restore(tmp_path / "old", version)
    assert columns(Store(old)) == columns(Store(tmp_path / "new"))


@pytest.mark.slow
def test_a_database_of_format_2_opens_with_its_proposals_and_devices(tmp_path):
    """Seat N of its first match has the token `token-N`."""
    restore(tmp_path / "data", 2)
    with Table(tmp_path) as table:
        endings = [
            Viewer(table, name).state()["outcome"]["ending"] for name in ("resigned", "stopped")
        ]
        assert endings == ["resigned", "stopped"]
        device = Device(table)
        body_of(device.join("1VPN-5DMY-BFCX-PJ48-4W8K-TFW7"))  # The recovery code.
        (first,) = device.seats("airships")
        assert (first.state()["seat"], first.state()["proposal"]["kind"]) == (1, "draw")
        assert Viewer(table, "airships", "token-2").play("pass")["version"] == 2


def test_a_match_that_ended_in_format_1_is_dated_by_its_last_move(tmp_path):
    with closing(Store(restore(tmp_path))) as store:
        ended = store.query("SELECT id, finished FROM matches WHERE finished ORDER BY key")
    assert ended == [("resigned", 1798168201), ("opened", 1798168203)]


@pytest.mark.slow
def test_a_kill_in_mid_migration_leaves_format_1_whole(tmp_path):
    before, matches = dump(restore(tmp_path)), matches_in(Archive(tmp_path))
    run = subprocess.run([sys.executable, "-c", KILLED_IN_MID_MIGRATION, tmp_path], check=False)
    assert run.returncode == 9
    assert (tmp_path / f"{DATABASE}-wal").stat().st_size > 500_000, "it was half written"
    assert dump(tmp_path) == before
    assert matches_in(Store(tmp_path)) == matches
