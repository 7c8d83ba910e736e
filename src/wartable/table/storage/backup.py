"""Copying the database while a table runs on it.

`VACUUM INTO` reads one snapshot, so it ends however busy the table is. SQLite's backup API starts
again whenever another process commits, and on a busy table it may never end.
"""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from wartable.engine import WartableError
from wartable.engine.files.textfiles import sync_file
from wartable.table.storage import schema
from wartable.table.storage.database import DATABASE, Archive
from wartable.table.storage.disk import log_of


def back_up(folder: Path, file: Path) -> int:
    """Write a checked copy of the folder's database, and give the number of matches in it.

    The copy takes the place of an earlier one only once it is complete and on the disk.
    """
    if not (folder / DATABASE).is_file():
        raise WartableError(
            f"no table has kept its matches in {folder}; name the folder with --data"
        )
    draft = None
    try:
        target = file.expanduser().resolve()
        _check_target(folder.resolve() / DATABASE, target)
        draft = target.with_name(f".{secrets.token_hex(6)}.draft")
        draft.touch(0o600, exist_ok=False)
        with closing(Archive(folder)) as archive:
            archive.copy_to(draft)
        count = _check_copy(draft)
        with draft.open("r+b") as written:
            sync_file(written.fileno())
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise WartableError(f"cannot write the backup {file}: {cause}") from None
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()
    return count


def _check_target(database: Path, target: Path) -> None:
    is_own = target.parent == database.parent and target.name.startswith((DATABASE, "table.lock"))
    if is_own or log_of(target).exists():
        raise WartableError(f"{target} belongs to a table's database: choose another name")
    if target.is_dir():
        raise WartableError(f"{target} is a folder: name a file, such as {target / DATABASE}")
    if target.exists() and not _is_replaceable(target):
        raise WartableError(f"{target} exists and is not a backup: choose another name")


def _is_replaceable(file: Path) -> bool:
    """Whether a file is empty, or has our mark where SQLite's header keeps an application's."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        header = opened.read(72)
    return not header or int.from_bytes(header[68:]) == schema.APPLICATION_ID


def _check_copy(copy: Path) -> int:
    with closing(sqlite3.connect(copy)) as connection:
        (finding,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise sqlite3.DatabaseError(f"the copy is damaged ({finding})")
        query = "SELECT count(*) FROM matches WHERE NOT practice"
        return int(connection.execute(query).fetchone()[0])
