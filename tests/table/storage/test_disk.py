"""A store never says yes to a change that its disk will not keep."""

import asyncio
import errno
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from wartable.engine import WartableError
from wartable.engine.files import textfiles
from wartable.table.refusal import RefusalError
from wartable.table.storage import disk
from wartable.table.storage.database import DATABASE, Archive, Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        yield store


def change(store):
    with store.transaction():
        store.execute("CREATE TABLE IF NOT EXISTS notes (text)")
        store.execute("INSERT INTO notes VALUES ('one more')")


def delete_the_folder(database):
    shutil.rmtree(database.parent)


def delete_the_log(database):
    disk.log_of(database).unlink()


def replace_the_database(database):
    shutil.move(shutil.copy(database, database.with_name("copy")), database)


@pytest.mark.parametrize("harm", [delete_the_folder, delete_the_log, replace_the_database])
def test_a_change_is_refused_once_the_files_are_gone(store, harm):
    change(store)
    harm(store.path)
    with pytest.raises(RefusalError, match="deleted, moved or replaced"):
        change(store)


def test_a_folder_that_is_moved_back_takes_changes_again(store, tmp_path):
    away = store.path.parent.rename(tmp_path / "away")
    with pytest.raises(RefusalError):
        change(store)
    away.rename(store.path.parent)
    change(store)


def test_a_file_that_may_not_be_written_stops_the_start(tmp_path, monkeypatch):
    Store(tmp_path).close()
    # The tests may run as root, whom a file's mode does not stop.
    monkeypatch.setattr(os, "access", lambda path, mode: mode == os.F_OK or path.name != DATABASE)
    with pytest.raises(WartableError, match=r"table\.sqlite3 is read-only"):
        Store(tmp_path)


def test_a_database_that_sqlite_opens_read_only_stops_the_start(tmp_path):
    Store(tmp_path).close()
    with (tmp_path / DATABASE).open("r+b") as file:
        file.seek(18)  # The version that a writer has to know.
        file.write(b"\3")
    with pytest.raises(WartableError, match="readonly database"):
        Store(tmp_path)


def test_after_a_failed_fsync_nothing_more_is_taken_until_a_restart(tmp_path, monkeypatch, caplog):
    def fail(descriptor):
        raise OSError(errno.EIO, "Input/output error")

    with closing(Store(tmp_path)) as store:
        change(store)
        with monkeypatch.context() as failing:
            failing.setattr(os, "fsync", fail)
            asyncio.run(store.flush())
        asyncio.run(store.flush())
        with pytest.raises(RefusalError, match=r"Input/output error.*restart"):
            change(store)
    assert "Input/output error" in caplog.text
    with closing(Store(tmp_path)) as store:
        change(store)
        assert len(store.query("SELECT * FROM notes")) == 2


@pytest.mark.parametrize(
    ("failure", "calls"), [(None, ["full"]), (errno.ENOTSUP, ["full", "plain"]), (errno.EIO, None)]
)
def test_macos_is_asked_for_a_full_sync(monkeypatch, failure, calls):
    made = []

    def control(descriptor, command):
        made.append(command)
        if failure:
            raise OSError(failure, os.strerror(failure))

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
    monkeypatch.setattr(textfiles, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: made.append("plain"))
    if calls is None:
        with pytest.raises(OSError, match="Input/output"):
            disk.sync_file(3)
    else:
        disk.sync_file(3)
        assert made == calls


def test_sqlites_own_syncs_are_full_ones(store):
    assert store.query("PRAGMA fullfsync") == [(1,)]


def test_one_connection_commits_and_checkpoints_so_the_wal_reset_bug_cannot_strike(
    tmp_path, monkeypatch
):
    connect, opened = sqlite3.connect, []

    def spy(address, **keywords):
        if DATABASE in str(address):
            opened.append((address.rpartition("=")[2], keywords.get("check_same_thread", True)))
        return connect(address, **keywords)

    monkeypatch.setattr(sqlite3, "connect", spy)
    with closing(Store(tmp_path)) as store:
        change(store)
        assert b"one more" not in store.path.read_bytes()
        for _ in range(2):
            asyncio.run(store.flush())
        assert b"one more" in store.path.read_bytes(), "an idle second brings a checkpoint"
        Archive(tmp_path).close()
    assert opened == [("rwc", True), ("ro", True)]
