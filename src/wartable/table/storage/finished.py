"""The finished matches of a table's database, as records for the lab."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from warnings import warn

from wartable.engine import Record, WartableError
from wartable.table.matches.moves.move_log import MoveLog, stored_variant
from wartable.table.matches.records import write_record
from wartable.table.storage.database import DATABASE, Archive, data_folder


def finished_records(folder: Path | None = None) -> Iterator[Record]:
    """The matches played from their first move to their end at a table, oldest first.

    It only reads, so the table may be running. Opened records, set-up positions (tutorials and
    puzzles among them), scripted dice, daily games and matches that the host stopped are no
    playtests, and are left out. A match that ended by resignation or agreement stops short of the
    rules' end: its notes give `ending` and `winners`.
    """
    folder = data_folder(folder)
    if not (folder / DATABASE).is_file():
        raise WartableError(f"no table has kept its matches in {folder}")
    with closing(Archive(folder)) as archive:
        for match in archive.ids(over=True):
            try:
                if record := _playtest(archive, match):
                    yield record
            except WartableError as error:
                warn(f"match {match} is left out: {error}", stacklevel=2)


def _playtest(archive: Archive, match: str) -> Record | None:
    saved = archive.load(match)
    if saved is None:
        return None
    settings, verdict = saved.settings, saved.status.verdict
    stopped = verdict is not None and verdict.ending == "stopped"
    if settings.start or settings.rolls or settings.daily or settings.opened or stopped:
        return None
    log = MoveLog(stored_variant(settings), settings.created)
    for _ in log.load(saved.batches):
        pass
    return write_record(match, settings, saved.status, log.history)
