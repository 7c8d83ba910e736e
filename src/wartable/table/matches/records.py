"""A match as a record, and what a record says of its match."""

from datetime import UTC, datetime
from typing import Any

from wartable.engine import Outcome, Record
from wartable.engine.bot import HUMAN
from wartable.engine.files.pinning import Checksum
from wartable.engine.history import History
from wartable.engine.words import tidy_name
from wartable.table.matches.outcomes import outcome_by_rules
from wartable.table.matches.settings import Settings, Status

_VERDICTS = ("resigned", "timeout", "agreed", "stopped")
_LONGEST_RESULT = 200


def write_record(match: str, settings: Settings, status: Status, history: History) -> Record:
    """A match with its players, its date, its result and any help that was had."""
    seats, variant = status.seats, history.variant
    notes: dict[str, Any] = {
        "match": match,
        "date": datetime.fromtimestamp(settings.created, UTC).date().isoformat(),
        "players": [seat.name or (seat.human and HUMAN) or seat.bot or "" for seat in seats],
    }
    if outcome := status.verdict or outcome_by_rules(variant, history.state):
        notes |= {"result": outcome.text, "ending": outcome.ending, "winners": [*outcome.winners]}
    # A match from before `stood_in` was kept shows only the stand-ins that it ended with.
    stand_ins = [seat.stood_in or (seat.human and seat.bot) or "" for seat in seats]
    if any(stand_ins):
        notes["stand_ins"] = stand_ins
    if any(seat.hints for seat in seats):
        notes["hints"] = [seat.hints for seat in seats]
    if any(seat.coached for seat in seats):
        notes["coached"] = [seat.coached for seat in seats]
    if settings.dice == "real" or settings.rolls:
        notes["dice"] = "scripted" if settings.rolls else "real"
    if settings.daily:
        notes["daily"] = settings.daily
    if settings.start and not settings.opened:
        notes["start"] = settings.start
    moves = tuple(variant.vocabulary[move] for move in history.moves)
    return Record(variant, moves, notes, checksum=Checksum.of(variant, moves, history.state))


def noted_verdict(record: Record) -> Outcome | None:
    """How a record's notes say that its match ended, if that was not by the rules."""
    ending, winners, result = (record.notes.get(key) for key in ("ending", "winners", "result"))
    if ending not in _VERDICTS or not isinstance(winners, list) or not isinstance(result, str):
        return None
    seats = tuple(seat for seat in range(1, record.variant.seats + 1) if seat in winners)
    return Outcome(seats, str(ending), tidy_name(result[:_LONGEST_RESULT]) or f"{ending}.")
