"""The database's tables, as the steps that lead from each format to the next.

A new database takes every step, so there is one definition of the tables, and migrations are
exercised all the time. All the steps that a database lacks run in one transaction together with
the change of its version number, so a kill leaves either the old format or the new one, whole.

Once a format has been released, its steps never change: add a format. A new field of a match's
JSON needs no step if it has a default. A table that belongs to matches should declare
`REFERENCES matches ON DELETE CASCADE`, so that its rows are deleted with them.
"""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = int.from_bytes(b"Wart")

Step = str | Callable[[sqlite3.Connection], None]
"""One SQL statement, or a function that does not commit."""

_FORMAT_1: list[Step] = [
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE matches (
        key INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        over INTEGER NOT NULL,
        practice INTEGER NOT NULL,
        terms TEXT NOT NULL,
        standing TEXT NOT NULL
    )""",
    "CREATE INDEX practice_matches ON matches (key) WHERE practice",
    """CREATE TABLE passages (
        match INTEGER NOT NULL REFERENCES matches,
        serial INTEGER NOT NULL,
        first INTEGER NOT NULL,
        moves TEXT NOT NULL,
        marks TEXT NOT NULL,
        at INTEGER NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (match, serial)
    ) WITHOUT ROWID""",
]

_FORMAT_2: list[Step] = [
    # When a match ended. Format 1 did not say, so the time of the last move stands in for it.
    "ALTER TABLE matches ADD COLUMN finished INTEGER",
    """UPDATE matches SET finished = coalesce(
        (SELECT at FROM passages WHERE match = matches.key ORDER BY serial DESC LIMIT 1),
        CAST(strftime('%s') AS INTEGER)
    ) WHERE over""",
    "CREATE INDEX finished_matches ON matches (finished) WHERE finished IS NOT NULL",
    # A digest of the position that a batch of moves led to, to notice a change in the rules.
    "ALTER TABLE passages ADD COLUMN position TEXT NOT NULL DEFAULT ''",
    # Linked devices, notices and the TV. The classes in devices.py, held_seats.py and push.py say
    # what the columns hold.
    """CREATE TABLE devices (
        id TEXT PRIMARY KEY,
        player TEXT NOT NULL,
        token TEXT UNIQUE,
        name TEXT NOT NULL,
        created INTEGER NOT NULL,
        seen INTEGER NOT NULL
    )""",
    "CREATE INDEX devices_of_player ON devices (player)",
    """CREATE TABLE codes (
        digest TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        player TEXT NOT NULL,
        made_by TEXT NOT NULL,
        expires REAL,
        used_by TEXT
    )""",
    "CREATE INDEX codes_of_player ON codes (player)",
    """CREATE TABLE held_seats (
        player TEXT NOT NULL,
        match TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
        key TEXT NOT NULL,
        token TEXT NOT NULL,
        source TEXT,
        PRIMARY KEY (player, match, token)
    )""",
    "CREATE INDEX held_seats_of_match ON held_seats (match)",
    "CREATE INDEX held_seats_of_token ON held_seats (token)",
    """CREATE TABLE tv_codes (
        match TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
        digest TEXT NOT NULL UNIQUE
    )""",
    """CREATE TABLE subscriptions (
        device TEXT PRIMARY KEY REFERENCES devices ON DELETE CASCADE,
        endpoint TEXT NOT NULL UNIQUE,
        p256dh TEXT NOT NULL,
        auth TEXT NOT NULL
    )""",
    """CREATE TABLE push_keys (
        private_pem TEXT NOT NULL,
        public_pem TEXT NOT NULL,
        application_server_key TEXT NOT NULL
    )""",
]

FORMATS = [_FORMAT_1, _FORMAT_2]
VERSION = len(FORMATS)


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a database, blank or not, to the newest format. It fails if it cannot be written."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for steps in FORMATS[version:]:
            for step in steps:
                if isinstance(step, str):
                    connection.execute(step)
                else:
                    step(connection)
        connection.execute(f"PRAGMA user_version = {VERSION}")
