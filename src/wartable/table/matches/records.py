"""A match as a record."""

from datetime import UTC, datetime
from typing import Any

from wartable.engine import Record
from wartable.engine.bot import HUMAN
from wartable.engine.history import History
from wartable.table.matches.outcomes import outcome_by_rules
from wartable.table.matches.settings import Settings, Status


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
    if settings.start and not settings.opened:
        notes["start"] = settings.start
    return Record(variant, tuple(variant.vocabulary[move] for move in history.moves), notes)
