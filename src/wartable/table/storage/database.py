"""The table's SQLite database.

A match's play is an append-only list of passages, so an undo deletes nothing. A commit reaches the
operating system before it returns, which is what survives a kill; `flush` takes it on to the disk.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from platformdirs import user_data_path
from pydantic import TypeAdapter

from wartable.engine import WartableError
from wartable.table.matches.settings import Standing, Terms
from wartable.table.matches.stored_moves import Passage
from wartable.table.refusal import RefusalError

DATABASE = "table.sqlite3"
SCHEMA_VERSION = 1
_MOST_PAGES_IN_LOG = 16_000
"""Only a table that is never idle fills this many, and then has to wait for the disk."""
_APPLICATION_ID = int.from_bytes(b"Wart")
_SCHEMA = f"""
BEGIN;
CREATE TABLE matches (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    over INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    terms TEXT NOT NULL,
    standing TEXT NOT NULL
);
CREATE INDEX practice_matches ON matches (key) WHERE practice;
CREATE TABLE passages (
    match INTEGER NOT NULL REFERENCES matches,
    serial INTEGER NOT NULL,
    first INTEGER NOT NULL,
    moves TEXT NOT NULL,
    marks TEXT NOT NULL,
    at INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (match, serial)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_TERMS = TypeAdapter(Terms)
_STANDING = TypeAdapter(Standing)


@dataclass(frozen=True)
class Saved:
    """A match as it is stored."""

    id: str
    terms: Terms
    standing: Standing
    passages: list[Passage]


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
        if self._number("PRAGMA application_id") != _APPLICATION_ID:
            raise self._unreadable("it is not a database of Wartable's")
        if version > SCHEMA_VERSION:
            raise WartableError(
                f"{self.path} has format {version}, which is newer than this Wartable reads "
                f"({SCHEMA_VERSION}); upgrade Wartable"
            )
        return False

    def _unreadable(self, cause: object) -> WartableError:
        name = getattr(cause, "sqlite_errorname", "")
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
            advice = "Check that the disk has room and that the folder may be written to."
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

    def load(self, match: str) -> Saved | None:
        try:
            query = "SELECT key, terms, standing FROM matches WHERE id = ?"
            row = self._connection.execute(query, (match,)).fetchone()
            if row is None:
                return None
            terms, standing = _TERMS.validate_json(row[1]), _STANDING.validate_json(row[2])
            return Saved(match, terms, standing, list(self._passages(row[0])))
        except (sqlite3.Error, ValueError, TypeError):
            detail = "This match is damaged in the table's database. It has been left as it is."
            raise RefusalError("storage", detail) from None

    def _passages(self, key: int) -> Iterator[Passage]:
        rows = self._connection.execute(
            "SELECT first, moves, marks, at, checksum FROM passages "
            "WHERE match = ? ORDER BY serial",
            (key,),
        )
        for serial, (first, moves, marks, at, checksum) in enumerate(rows):
            if checksum != _checksum(serial, first, moves, marks):
                raise ValueError("a passage is missing or changed")
            spelt = tuple(moves.split(";")) if moves else ()
            yield Passage(first, spelt, tuple(map(int, marks.split())), at)

    def close(self) -> None:
        self._connection.close()


class Store(Archive):
    """The database of a running table. Each change is one transaction, or a refusal."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE
        self._log = folder / f"{DATABASE}-wal"
        self._lock = _lock(folder)
        self.is_flushed = True
        try:
            self._open(folder)
        except BaseException:
            self._lock.close()
            raise

    def _open(self, folder: Path) -> None:
        if _size(self.path):
            with closing(Archive(folder)) as archive:
                archive.check_pages()
        elif _size(self._log):
            raise self._unreadable("the file is empty or missing, though its log is not")
        try:
            self._connection = self._connect("rwc")
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute("PRAGMA synchronous = NORMAL")
            self._connection.execute(f"PRAGMA wal_autocheckpoint = {_MOST_PAGES_IN_LOG}")
            if self._check_format():
                self._connection.executescript(_SCHEMA)
            self.is_blank = False
            self.count = self._number("SELECT count(*) FROM matches WHERE NOT practice")
        except sqlite3.Error as error:
            raise self._unreadable(error) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the changes within are stored, or none."""
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield
            self.is_flushed = False
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "")
            full = name.startswith(("SQLITE_FULL", "SQLITE_IOERR"))
            cause = "its disk is full or failing" if full else f"its database failed ({error})"
            detail = f"The table could not store that: {cause}. Nothing earlier is lost."
            raise RefusalError("storage", detail) from None

    def add(self, saved: Saved, over: bool) -> None:
        terms, standing = _TERMS.dump_json(saved.terms), _STANDING.dump_json(saved.standing)
        self._connection.execute(
            "INSERT INTO matches (id, over, practice, terms, standing) VALUES (?, ?, ?, ?, ?)",
            (saved.id, over, saved.terms.practice, terms.decode(), standing.decode()),
        )
        for serial, passage in enumerate(saved.passages):
            self.append(saved.id, serial, passage)

    def append(self, match: str, serial: int, passage: Passage) -> None:
        moves, marks = ";".join(passage.moves), " ".join(map(str, passage.marks))
        checksum = _checksum(serial, passage.first, moves, marks)
        self._connection.execute(
            "INSERT INTO passages "
            "VALUES ((SELECT key FROM matches WHERE id = ?), ?, ?, ?, ?, ?, ?)",
            (match, serial, passage.first, moves, marks, passage.at, checksum),
        )

    def amend(self, match: str, standing: Standing, over: bool) -> None:
        self._connection.execute(
            "UPDATE matches SET standing = ?, over = ? WHERE id = ?",
            (_STANDING.dump_json(standing).decode(), over, match),
        )

    def drop_practice(self, kept: int) -> list[str]:
        """Delete all but the newest `kept` practice matches, and give their ids."""
        query = "SELECT key, id FROM matches WHERE practice ORDER BY key DESC LIMIT -1 OFFSET ?"
        dropped = self._connection.execute(query, (kept,)).fetchall()
        for key, _ in dropped:
            self._connection.execute("DELETE FROM passages WHERE match = ?", (key,))
            self._connection.execute("DELETE FROM matches WHERE key = ?", (key,))
        return [match for _, match in dropped]

    def flush(self) -> None:
        """Force the log to the disk and into the database, from a thread that may wait for it."""
        self.is_flushed = True
        with suppress(OSError), self._log.open("r+b") as log:  # SQLite holds no lock on this file.
            os.fsync(log.fileno())
        with suppress(sqlite3.Error), closing(self._connect("rw")) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        super().close()
        self._lock.close()


def _checksum(serial: int, first: int, moves: str, marks: str) -> int:
    return crc32(f"{serial} {first} {moves} {marks}".encode())


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _lock(folder: Path) -> sqlite3.Connection:
    """Keep a second table out. SQLite's lock works on every system, and dies with its process."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "table.lock", isolation_level=None, timeout=1)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise WartableError(
                f"a table is already running on the data folder {folder}: "
                "use that one, stop it, or choose another folder with --data"
            ) from None
        cause = getattr(error, "strerror", None) or error
        raise WartableError(f"cannot use {folder} as the data folder: {cause}") from None
    return lock
