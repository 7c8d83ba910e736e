"""Ending a match other than by its rules: resigning, running out of time, and the host's stop."""

from dataclasses import replace

from wartable.engine import Outcome
from wartable.table.matches.match import AUTOPLAY, Match
from wartable.table.matches.outcomes import verdict_on
from wartable.table.refusal import RefusalError


def resign(match: Match, seat: int) -> None:
    match.check_open()
    if match.seat(seat).resigned:
        raise RefusalError("not_now", "You have resigned already.")
    if seat not in match.contenders:
        raise RefusalError("not_now", "You are out of the game already.")
    _give_up(match, seat, timed_out=False)


def time_out(match: Match) -> None:
    """The clock has run out: the seat forfeits, or a bot is to finish its turn."""
    seat, control = match.turn, match.settings.clock
    if control and control.timeout == "forfeit":
        _give_up(match, seat, timed_out=True)
        return
    status = match.status.with_seat(seat, timed_out=True)
    text = "{} ran out of time, so a bot finished the turn."
    match.amend(match.noting(status, "timeout", seat, text))
    match.clock.expired = True
    match.changed()


def _give_up(match: Match, seat: int, timed_out: bool) -> None:
    status = match.status.with_seat(seat, resigned=True, timed_out=timed_out)
    if verdict := verdict_on(match.variant, match.history.state, status.seats):
        match.amend(replace(status, verdict=verdict))
        return
    kind, deed = ("timeout", "ran out of time") if timed_out else ("resigned", "resigned")
    text = f"{{}} {deed}. A bot plays on in that seat, but cannot win."
    match.amend(match.noting(status.with_seat(seat, bot=AUTOPLAY), kind, seat, text))


def stop(match: Match) -> None:
    """End the match with no result, as the table's host may."""
    match.check_open()
    verdict = Outcome((), "stopped", "The table's host ended this match.")
    match.amend(replace(match.status, verdict=verdict))
