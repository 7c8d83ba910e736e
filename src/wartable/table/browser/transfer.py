"""Exporting all the games of a browser as one file, and importing such a file into another.

The file is a zip of the table's database and of `browser.json`, which has what the page stores:
the seats' tokens, puzzles solved, and so on. Each keeps its own version, and its own migrations.
"""

import io
import json
import zipfile
import zlib
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import APIRouter, Request, Response

from wartable.engine import WartableError, find_entry
from wartable.table.api.access import Table, table_of
from wartable.table.api.guard import answer
from wartable.table.api.routes.files import Zip
from wartable.table.browser.disk import MemoryDisk
from wartable.table.matches.store import SavedMatch
from wartable.table.storage.database import DATABASE, Store

MOST_BYTES = 200_000_000
_VALUES = "browser.json"
_NOT_AN_EXPORT = "That is not a file of exported games, or it is damaged. Nothing has changed."

router = APIRouter(prefix="/api")


@router.get("/export")
async def describe_export(request: Request) -> Response:
    """How many unfinished games have secrets, which an export would show."""
    store, count = table_of(request).store, 0
    for match_id in store.ids(over=False):
        count += 1
        with suppress(WartableError):  # A match that cannot be read may have some.
            saved = store.load(match_id)
            count -= saved is not None and not find_entry(saved.settings.game).has_secrets
    return answer({"with_secrets": count})


@router.post("/export", response_class=Zip)
async def export_games(request: Request) -> Response:
    """The body is what goes into `browser.json`."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(DATABASE, table_of(request).store.path.read_bytes())
        archive.writestr(_VALUES, await request.body())
    return Zip(packed.getvalue())


@router.post("/import")
async def import_games(request: Request) -> Response:
    """Add an export's matches, all or none. Gives what became of them, and its `values`."""
    table = table_of(request)
    database, values = _unpack(await request.body())
    matches = _matches_in(database)
    with table.store.transaction():
        outcomes = {saved.id: _merge(table, saved, over) for saved, over in matches}
    for match_id, outcome in outcomes.items():
        if outcome == "continued":
            table.matches.drop(match_id)
    return answer({"matches": Counter(outcomes.values()), "values": values})


def _unpack(export: bytes) -> tuple[bytes, dict[str, Any]]:
    """A zip that has been unpacked and packed again may have them in a folder."""
    try:
        with zipfile.ZipFile(io.BytesIO(export)) as archive:
            members = {PurePosixPath(member.filename).name: member for member in archive.infolist()}
            if members[DATABASE].file_size + members[_VALUES].file_size > MOST_BYTES:
                raise WartableError(f"An export may hold at most {MOST_BYTES:,} bytes.")
            database = archive.read(members[DATABASE])
            values = json.loads(archive.read(members[_VALUES]))
    except WartableError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
        raise WartableError(_NOT_AN_EXPORT) from None
    if not database or not isinstance(values, dict):
        raise WartableError(_NOT_AN_EXPORT)
    return database, values


def _matches_in(database: bytes) -> list[tuple[SavedMatch, bool]]:
    """Each match, and whether it is over. Opening the database brings it to today's format."""
    with TemporaryDirectory() as folder:
        Path(folder, DATABASE).write_bytes(database)
        try:
            with closing(Store(Path(folder), MemoryDisk())) as store:
                rows = store.query("SELECT id, over FROM matches WHERE NOT practice ORDER BY key")
                loaded = [(store.load(match_id), bool(over)) for match_id, over in rows]
        except WartableError:
            raise WartableError(
                "The games in that file are damaged, or come from a newer version of this site. "
                "Nothing has changed."
            ) from None
    return [(saved, over) for saved, over in loaded if saved]


def _merge(table: Table, theirs: SavedMatch, over: bool) -> str:
    """A match that is here already takes only moves that follow its own, so none is ever lost."""
    store = table.store
    ours = store.load(theirs.id)
    if ours is None:
        store.add(theirs, over)
        return "added"
    known = len(ours.batches)
    if theirs.batches[:known] != ours.batches[: len(theirs.batches)]:
        return "different"
    is_over_here = store.query("SELECT over FROM matches WHERE id = ?", (ours.id,))[0][0]
    if is_over_here or (len(theirs.batches), over) <= (known, False):
        return "known"
    for serial, batch in enumerate(theirs.batches[known:], known):
        store.append(theirs.id, serial, batch)
    store.amend(theirs.id, theirs.status, over)
    return "continued"
