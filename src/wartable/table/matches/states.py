"""The state of a match as one viewer may know it: the one exit for all that is said of it."""

import time
from bisect import bisect_left
from dataclasses import asdict

from wartable.engine import SPECTATOR
from wartable.engine.state import legal_moves
from wartable.table.json_encoding import Json
from wartable.table.matches.consent import is_absent, undo_offer
from wartable.table.matches.match import Match


def state(match: Match, viewer: int) -> Json:
    journal, terms = match.journal, match.terms
    view, hearing, verdict = journal.view(viewer), journal.hearings[viewer], match.standing.verdict
    legal = legal_moves(journal.state) if match.may_move(viewer) else []
    vocabulary = match.variant.vocabulary
    return {
        **_heading(match, viewer),
        "options": dict(match.variant.options),
        "version": match.version(viewer),
        "legal": [vocabulary[move] for move in legal],
        "view": {
            "board": match.teller.board(viewer, len(journal), journal.state),
            "prompt": verdict.text if verdict else view.prompt,
            "history": match.teller.latest_history(viewer),
            "frames": len(hearing.moves),
            "rewinds": hearing.rewinds,
        },
        "undo": undo_offer(match, viewer),
        "spectators": match.company.spectators,
        "clock": _clock(match),
        "proposal": _proposal(match),
        "rematch": match.standing.rematch,
        "trouble": match.trouble,
        "dice": terms.dice,
        "hints": terms.hints,
        "scripted": bool(terms.rolls),
        "start": terms.start if match.closed else bisect_left(hearing.moves, terms.start),
    }


def summary(match: Match, viewer: int) -> Json:
    hearing = match.journal.hearings[viewer]
    return {
        **_heading(match, viewer),
        "your_move": match.may_move(viewer),
        "frames": len(hearing.moves),
        "updated": hearing.updated,
    }


def fingerprint(match: Match, viewer: int) -> tuple[object, ...]:
    """Changes when the viewer's state does. A socket stays silent through others' secret moves."""
    company = (match.company.attendance(), match.company.spectators)
    beside = (match.standing, company, _proposal(match), match.trouble)
    return match.version(viewer), match.deadline, match.overdue, beside


def _heading(match: Match, viewer: int) -> Json:
    outcome = match.outcome
    return {
        "id": match.id,
        "game": match.terms.game,
        "preset": match.terms.preset,
        "over": match.over,
        "winners": outcome.winners if outcome else [],
        "outcome": outcome and {"ending": outcome.ending, "text": outcome.text},
        "seat": None if viewer == SPECTATOR else viewer,
        "to_move": match.to_move(viewer),
        "seats": _seats(match),
        "opened": match.terms.opened,
        "practice": match.terms.practice,
        "created": match.terms.created,
    }


def _seats(match: Match) -> list[Json]:
    return [
        {
            "seat": number,
            "title": match.variant.entry.seat_name(number),
            "name": seat.name,
            "bot": seat.bot,
            "claimed": seat.token is not None or not seat.human,
            "present": match.company.is_present(number) if seat.human else seat.bot is not None,
            "absent": is_absent(match, number),
            "stand_in": seat.human and seat.bot is not None,
            "resigned": seat.resigned,
            "hints": seat.hints,
            "coached": seat.coached,
        }
        for number, seat in enumerate(match.standing.seats, 1)
    ]


def _clock(match: Match) -> Json | None:
    clock, deadline = match.terms.clock, match.deadline
    left = None if deadline is None else max(0.0, round(deadline - time.monotonic(), 1))
    return {**asdict(clock), "left": left} if clock else None


def _proposal(match: Match) -> Json | None:
    proposal = match.proposal
    if proposal is None:
        return None
    return {
        "id": proposal.id,
        "kind": proposal.kind,
        "by": proposal.by,
        "seat": proposal.seat,
        "bot": proposal.bot,
        "waiting": list(proposal.waiting),
    }
