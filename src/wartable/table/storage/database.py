"""The table's SQLite database: reading it, and changing it.

A match's play is an append-only list of batches of moves, so an undo deletes nothing.

Every write and every checkpoint goes through the store's one connection, which SQLite's module
ties to one thread, and every other connection is read-only. That rules out the WAL-reset bug of
SQLite 3.7.0 to 3.51.2, which needs a commit and a checkpoint on two connections at once:
https://sqlite.org/wal.html#walresetbug
"""

import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

from platformdirs import user_data_path
from pydantic import TypeAdapter

from wartable.engine import WartableError
from wartable.table.matches.settings import Settings, Status
from wartable.table.matches.store import Batch, SavedMatch
from wartable.table.refusal import RefusalError
from wartable.table.storage import schema
from wartable.table.storage.disk import Disk, LocalDisk, log_of

DATABASE = "table.sqlite3"
_FAULTS_OF_THE_DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
_DETACHED = "its data folder or its database has been deleted, moved or replaced"
_log = logging.getLogger("wartable")
_SETTINGS = TypeAdapter(Settings)
_STATUS = TypeAdapter(Status)


def data_folder(given: Path | None = None) -> Path:
    """The folder given, or else the user's own."""
    return given.expanduser() if given else user_data_path("wartable", appauthor=False)


class Archive:
    """Reads a database and never changes it, even while a table is running on it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE
        try:
            self._connection = self._connect("ro")
            self.is_blank = self._check_format()
        except sqlite3.Error as error:
            raise self._unreadable(error) from None

    def _connect(self, mode: str) -> sqlite3.Connection:
        address = f"{self.path.resolve().as_uri()}?mode={mode}"
        return sqlite3.connect(address, uri=True, isolation_level=None, timeout=1)

    def _number(self, query: str) -> int:
        return int(self._connection.execute(query).fetchone()[0])

    def _check_format(self) -> bool:
        version = self._number("PRAGMA user_version")
        if version == 0 and self._number("SELECT count(*) FROM sqlite_master") == 0:
            return True
        if self._number("PRAGMA application_id") != schema.APPLICATION_ID:
            raise self._unreadable("it is not a database of Wartable's")
        if version > schema.VERSION:
            raise WartableError(
                f"{self.path} has format {version}, which is newer than this Wartable reads "
                f"({schema.VERSION}); upgrade Wartable"
            )
        return False

    def _unreadable(self, cause: object) -> WartableError:
        name = getattr(cause, "sqlite_errorname", "")
        if isinstance(cause, OSError) or name.startswith(_FAULTS_OF_THE_DISK):
            advice = "Check that the disk has room, and that the folder and its files are writable."
            return WartableError(f"cannot use the database {self.path}: {cause}. {advice}")
        return WartableError(
            f"the database {self.path} is damaged: {cause}. It has been left as it is. Restore "
            "the folder from a backup, or choose another with --data."
        )

    def check_pages(self) -> None:
        try:
            (finding,) = self._connection.execute("PRAGMA quick_check(1)").fetchone()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._unreadable(error) from None
        if finding != "ok":
            raise self._unreadable(finding.splitlines()[-1])

    def ids(self, over: bool) -> list[str]:
        """The finished or the unfinished matches, oldest first, without those for practice."""
        if self.is_blank:
            return []
        try:
            query = "SELECT id FROM matches WHERE over = ? AND NOT practice ORDER BY key"
            return [match for (match,) in self._connection.execute(query, (over,))]
        except sqlite3.Error as error:
            raise self._unreadable(error) from None

    def load(self, match: str) -> SavedMatch | None:
        try:
            query = "SELECT key, terms, standing FROM matches WHERE id = ?"
            row = self._connection.execute(query, (match,)).fetchone()
            if row is None:
                return None
            settings, status = _SETTINGS.validate_json(row[1]), _STATUS.validate_json(row[2])
            return SavedMatch(match, settings, status, list(self._batches(row[0])))
        except (sqlite3.Error, ValueError, TypeError):
            detail = "This match is damaged in the table's database. It has been left as it is."
            raise RefusalError("storage", detail) from None

    def _batches(self, key: int) -> Iterator[Batch]:
        rows = self._connection.execute(
            "SELECT * FROM passages WHERE match = ? ORDER BY serial", (key,)
        )
        # Format 1, which an Archive may be reading, has no column for the position.
        for serial, (_, _, first, moves, marks, at, checksum, *position) in enumerate(rows):
            if checksum != _checksum(serial, first, moves, marks):
                raise ValueError("a batch is missing or changed")
            spelt = tuple(moves.split(";")) if moves else ()
            yield Batch(first, spelt, tuple(map(int, marks.split())), at, *position)

    def copy_to(self, empty_file: Path) -> None:
        """Write the database as it is at this moment. Raises SQLite's errors."""
        self._connection.execute("VACUUM INTO ?", (str(empty_file),))

    def close(self) -> None:
        self._connection.close()


class Store(Archive):
    """The database of a running table. Each change is one transaction, or a refusal."""

    def __init__(self, folder: Path, disk: Disk | None = None) -> None:
        self.path = folder / DATABASE
        self._disk = disk or LocalDisk(folder)
        self._is_synced = self._is_checkpointed = False
        self._sync_failure: str | None = None
        with ExitStack() as opened:
            opened.callback(self._disk.close)
            try:
                self._open(opened)
            except (sqlite3.Error, OSError) as error:
                raise self._unreadable(error) from None
            opened.pop_all()

    def _open(self, opened: ExitStack) -> None:
        has_log = _size(log_of(self.path)) > 0
        if has_log and not _size(self.path):
            raise self._unreadable("the file is empty or missing, though its log is not")
        if has_log:
            # A connection that may write would, on closing, copy the log into a damaged file.
            with closing(Archive(self.path.parent)) as archive:
                archive.check_pages()
        self._connection = opened.enter_context(closing(self._connect("rwc")))
        if not self._check_format() and not has_log:
            self.check_pages()
        for pragma in (*self._disk.pragmas, "foreign_keys = ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        schema.migrate(self._connection)
        self._disk.attach(self.path)
        self.is_blank = False
        self.count = self._number("SELECT count(*) FROM matches WHERE NOT practice")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the changes within are stored, or none. Nothing within may await."""
        if self._sync_failure or not self._disk.is_attached():
            cause = self._sync_failure or _DETACHED
            raise RefusalError("storage", f"The table could not store that: {cause}.")
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield
            self._is_synced = self._is_checkpointed = False
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "")
            full = name.startswith(("SQLITE_FULL", "SQLITE_IOERR"))
            cause = "its disk is full or failing" if full else f"its database failed ({error})"
            detail = f"The table could not store that: {cause}. Nothing earlier is lost."
            raise RefusalError("storage", detail) from None

    def probe(self) -> None:
        """Write a page as a move would, and change nothing. Refuses if that fails."""
        with self.transaction():
            self._connection.execute(f"PRAGMA user_version = {schema.VERSION}")

    def execute(self, statement: str, values: Sequence[object] = ()) -> int:
        """Change a feature's own table, within a `transaction`. Gives the rows changed."""
        return self._connection.execute(statement, values).rowcount

    def query(self, statement: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        """Read a feature's own table."""
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise RefusalError("storage", f"The table's database failed ({error}).") from None

    def add(self, saved: SavedMatch, over: bool) -> None:
        settings, status = _SETTINGS.dump_json(saved.settings), _STATUS.dump_json(saved.status)
        self._connection.execute(
            "INSERT INTO matches (id, over, finished, practice, terms, standing) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            (
                saved.id,
                over,
                _now_if(over),
                saved.settings.practice,
                settings.decode(),
                status.decode(),
            ),
        )
        for serial, batch in enumerate(saved.batches):
            self.append(saved.id, serial, batch)

    def append(self, match: str, serial: int, batch: Batch) -> None:
        moves, marks = ";".join(batch.moves), " ".join(map(str, batch.marks))
        checksum = _checksum(serial, batch.first, moves, marks)
        self._connection.execute(
            "INSERT INTO passages "
            "VALUES ((SELECT key FROM matches WHERE id = ?), ?, ?, ?, ?, ?, ?, ?)",
            (match, serial, batch.first, moves, marks, batch.at, checksum, batch.position),
        )

    def amend(self, match: str, status: Status, over: bool) -> None:
        self._connection.execute(
            "UPDATE matches SET standing = ?, over = ?, "
            "finished = CASE WHEN ? THEN coalesce(finished, ?) END WHERE id = ?",
            (_STATUS.dump_json(status).decode(), over, over, _now_if(over), match),
        )

    def delete(self, matches: Sequence[str]) -> int:
        """Delete these matches in a transaction of their own, and give how many there were."""
        query = "SELECT key, practice FROM matches WHERE id = ?"
        with self.transaction():
            rows = [row for match in matches for row in self.query(query, (match,))]
            for key, _ in rows:
                self._delete(key)
        self.count -= sum(not practice for _, practice in rows)
        return len(rows)

    def _delete(self, key: int) -> None:
        self._connection.execute("DELETE FROM passages WHERE match = ?", (key,))
        self._connection.execute("DELETE FROM matches WHERE key = ?", (key,))

    def drop_practice(self, kept: int) -> list[str]:
        """Delete all but the newest `kept` practice matches, and give their ids."""
        query = "SELECT key, id FROM matches WHERE practice ORDER BY key DESC LIMIT -1 OFFSET ?"
        dropped = self._connection.execute(query, (kept,)).fetchall()
        for key, _ in dropped:
            self._delete(key)
        return [match for _, match in dropped]

    async def flush(self) -> None:
        """Take new commits on to the disk or, if there are none, checkpoint. Call it each second.

        After a failed fsync the system may have dropped the data and yet report the next one as
        a success. So the store takes nothing more until a restart has read what the disk holds.
        """
        if self._sync_failure:
            return
        if not self._is_synced:
            self._is_synced = True
            try:
                await self._disk.sync()
            except OSError as error:
                cause = error.strerror or error
                self._sync_failure = f"its disk failed ({cause}), and its host has to restart it"
                _log.error("The table takes no more moves: %s.", self._sync_failure)
        elif not self._is_checkpointed:
            self._is_checkpointed = True
            try:
                self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
            except sqlite3.Error as error:
                _log.warning("A checkpoint failed (%s). The log still holds every move.", error)

    def close(self) -> None:
        super().close()
        self._disk.close()


def _now_if(over: bool) -> int | None:
    return int(time.time()) if over else None


def _checksum(serial: int, first: int, moves: str, marks: str) -> int:
    return crc32(f"{serial} {first} {moves} {marks}".encode())


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
