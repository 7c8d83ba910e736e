"""What the store needs from the place where its file lies, and how a computer's disk gives it."""

import asyncio
import os
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Protocol

from wartable.engine import WartableError
from wartable.engine.files.textfiles import sync_file

_MOST_PAGES_IN_LOG = 4_000
"""A table that is never idle checkpoints when its write-ahead log has grown to this."""


class Disk(Protocol):
    """A server uses `LocalDisk`. A browser has no locks, threads or fsync, and brings its own."""

    @property
    def pragmas(self) -> Sequence[str]:
        """SQLite's settings for this place, such as "journal_mode = WAL"."""

    def attach(self, database: Path) -> None:
        """Take note of the database, which is now open."""

    def is_attached(self) -> bool:
        """Whether what is committed now would still be found after a restart."""

    async def sync(self) -> None:
        """Make all that has been committed survive a power cut, or raise OSError."""

    def close(self) -> None: ...


class LocalDisk:
    """A data folder that this process holds alone.

    A commit has reached the write-ahead log in the operating system when it returns, which is
    what survives a kill. `sync` takes the log on to the disk from a thread, so no move waits.
    """

    pragmas = (
        "journal_mode = WAL",
        "synchronous = NORMAL",
        "fullfsync = ON",
        "secure_delete = ON",
        f"wal_autocheckpoint = {_MOST_PAGES_IN_LOG}",
    )

    def __init__(self, folder: Path) -> None:
        _check_writable(folder)
        self._held = ExitStack()
        self._held.enter_context(closing(_lock(folder)))
        self._files: dict[str, os.stat_result] = {}

    def attach(self, database: Path) -> None:
        log = log_of(database)
        # Closing a file drops the process's locks on it. SQLite has none on the log.
        self._log = self._held.enter_context(log.open("r+b", buffering=0))
        self._files = {str(path): path.stat() for path in (database, log)}

    def is_attached(self) -> bool:
        try:
            for name, opened in self._files.items():
                if not os.path.samestat(opened, os.stat(name)):  # noqa: PTH116 (for speed)
                    return False
        except OSError:
            return False
        return True

    async def sync(self) -> None:
        await asyncio.to_thread(sync_file, self._log.fileno())

    def close(self) -> None:
        self._held.close()


def log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-wal")


def _check_writable(folder: Path) -> None:
    """SQLite would open a read-only database without a word, and give its log the same mode."""
    for path in (folder, *folder.glob("table.sqlite3"), *folder.glob("table.sqlite3-*")):
        if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
            raise WartableError(
                f"{path} is read-only, so the table could not store a move: "
                "make it writable, or choose another folder with --data"
            )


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
