"""The state of a match as one viewer may know it: the one exit for all that is said of it."""

import time
from dataclasses import asdict

from msgspec import Raw

from wartable.engine import SPECTATOR
from wartable.engine.state import legal_moves
from wartable.table.cache import Recent
from wartable.table.json_encoding import Json, encode
from wartable.table.matches.actions import links, proposals, seating
from wartable.table.matches.match import Match

_FRESH_SECONDS = 0.05
"""A state says how much time is left on its clock."""
_encoded = Recent[tuple[Match, int], tuple[object, float, Raw]](64)


def state(match: Match, viewer: int) -> Json:
    history, settings, status = match.history, match.settings, match.status
    seen, undo = match.log.viewers[viewer], proposals.undo_offer(match, viewer)
    legal = legal_moves(history.state) if match.may_move(viewer) else []
    vocabulary = match.variant.vocabulary
    return {
        **_heading(match, viewer),
        "options": match.options,
        "version": match.version(viewer),
        "legal": [vocabulary[move] for move in legal],
        "view": {
            "board": match.frames.board(viewer, len(history), history.state),
            "prompt": status.verdict.text if status.verdict else history.view(viewer).prompt,
            "history": match.frames.latest_history(viewer),
            "frames": len(seen.moves),
            "rewinds": seen.rewinds,
        },
        "undo": undo,
        "no_undo": proposals.why_no_undo(match, viewer) if viewer and not undo else None,
        "notices": [
            {"id": n.id, "kind": n.kind, "seat": n.seat, "text": n.text}
            | {"frame": seen.frames_before(n.after)}
            for n in status.notices
        ],
        "organiser": viewer != SPECTATOR and links.organises(match, viewer),
        "spectators": match.presence.spectators,
        "trouble": match.trouble,
        "queued": match.queued,
        "dice": settings.dice,
        "hints": settings.hints,
        "scripted": bool(settings.rolls),
    }


def encoded_state(match: Match, viewer: int, mark: tuple[object, ...]) -> Raw:
    """The state whose `fingerprint` is `mark`. A move's answer and the sockets share one."""
    key, now = (match, viewer), time.monotonic()
    signs = (mark, match.presence.spectators)
    kept = _encoded.get(key)
    if kept is None or kept[0] != signs or now - kept[1] > _FRESH_SECONDS:
        kept = _encoded.put(key, (signs, now, Raw(encode(state(match, viewer)))))
    return kept[2]


def summary(match: Match, viewer: int) -> Json:
    seen = match.log.viewers[viewer]
    return {
        **_heading(match, viewer),
        "your_move": match.may_move(viewer),
        "frames": len(seen.moves),
        "updated": seen.updated,
    }


def fingerprint(match: Match, viewer: int) -> tuple[object, ...]:
    """Changes when the viewer's state does, apart from the count of spectators.

    A socket stays silent through others' secret moves.
    """
    delays = (match.trouble, match.queued)
    clock = (match.clock.deadline, match.clock.expired)
    return match.version(viewer), match.status, clock, seating.attendance(match), delays


def _heading(match: Match, viewer: int) -> Json:
    outcome, start = match.outcome, match.settings.start
    return {
        "id": match.id,
        "game": match.settings.game,
        "preset": match.settings.preset,
        "over": match.over,
        "winners": outcome.winners if outcome else [],
        "outcome": outcome and {"ending": outcome.ending, "text": outcome.text},
        "seat": None if viewer == SPECTATOR else viewer,
        "to_move": match.to_move(viewer),
        "seats": _seats(match),
        "opened": match.settings.opened,
        "practice": match.settings.practice,
        "daily": match.settings.daily,
        "start": start if match.closed else match.log.viewers[viewer].frames_before(start),
        "created": match.settings.created,
        "pace": match.settings.pace,
        "clock": _clock(match),
        "proposal": _proposal(match),
        "rematch": match.status.rematch,
    }


def _seats(match: Match) -> list[Json]:
    contenders = match.contenders
    return [
        {
            "seat": number,
            "title": match.variant.entry.seat_name(number),
            "name": seat.name,
            "bot": seat.bot,
            "claimed": seat.token is not None or not seat.human,
            "present": match.presence.is_present(number) if seat.human else seat.bot is not None,
            "absent": seating.is_absent(match, number),
            "stand_in": seat.human and seat.bot is not None,
            "resigned": seat.resigned,
            "timed_out": seat.timed_out,
            "out": not seat.resigned and number not in contenders,
            "arrived": seat.arrived,
            "new_link": links.seconds_to_refuse(match, number),
            "hints": seat.hints,
            "coached": seat.coached,
        }
        for number, seat in enumerate(match.status.seats, 1)
    ]


def _clock(match: Match) -> Json | None:
    control, left = match.settings.clock, match.clock.left
    return {**asdict(control), "left": left and round(left, 1)} if control else None


def _proposal(match: Match) -> Json | None:
    proposal = match.status.proposal
    if proposal is None:
        return None
    return {
        "id": proposal.id,
        "kind": proposal.kind,
        "by": proposal.by,
        "seat": proposal.seat,
        "bot": proposal.bot,
        "waiting": proposal.waiting,
        "die": proposals.undoes_a_die(match, proposal),
    }
