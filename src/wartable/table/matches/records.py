"""The table's matches as records."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from warnings import warn

from wartable.engine import Outcome, Record, Variant, WartableError
from wartable.engine.bot import HUMAN
from wartable.table.matches.journal import Journal
from wartable.table.matches.settings import Standing, Terms
from wartable.table.storage.database import DATABASE, Archive, data_folder


def write_record(
    match: str, terms: Terms, standing: Standing, journal: Journal, outcome: Outcome | None
) -> Record:
    """A match with its players, its date, its result and any help that was had."""
    seats, variant = standing.seats, journal.variant
    notes: dict[str, Any] = {
        "match": match,
        "date": datetime.fromtimestamp(terms.created, UTC).date().isoformat(),
        "players": [seat.name or (seat.human and HUMAN) or seat.bot or "" for seat in seats],
    }
    if outcome:
        notes |= {"result": outcome.text, "ending": outcome.ending, "winners": [*outcome.winners]}
    if any(seat.hints for seat in seats):
        notes["hints"] = [seat.hints for seat in seats]
    if any(seat.coached for seat in seats):
        notes["coached"] = [seat.coached for seat in seats]
    if terms.dice == "real" or terms.rolls:
        notes["dice"] = "scripted" if terms.rolls else "real"
    if terms.start and not terms.opened:
        notes["start"] = terms.start
    return Record(variant, tuple(variant.vocabulary[move] for move in journal.moves), notes)


def finished_records(folder: Path | None = None) -> Iterator[Record]:
    """The matches played from their first move to their end at a table, oldest first.

    It only reads, so the table may be running. Opened records, set-up positions (tutorials and
    puzzles among them) and scripted dice are no playtests, and are left out. A match that ended
    by resignation stops short of the rules' end: its notes give `ending` and `winners`.
    """
    folder = data_folder(folder)
    if not (folder / DATABASE).is_file():
        raise WartableError(f"no table has kept its matches in {folder}")
    with closing(Archive(folder)) as archive:
        for match in archive.ids(over=True):
            try:
                saved = archive.load(match)
                if saved is None or saved.terms.start or saved.terms.rolls or saved.terms.opened:
                    continue
                terms = saved.terms
                variant = Variant.of(terms.game, terms.preset, terms.options)
            except WartableError as error:
                warn(f"match {match} is left out: {error}", stacklevel=2)
                continue
            journal = Journal(variant, terms.created, saved.passages)
            outcome = saved.standing.verdict or journal.game().outcome
            yield write_record(match, terms, saved.standing, journal, outcome)
