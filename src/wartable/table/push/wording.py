"""What each notice says. It is built only from what a spectator may know."""

from wartable.engine.words import counted, listed
from wartable.table.matches.match import Match

_MOST_CHARACTERS = 200
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))
_QUESTIONS = {
    "undo": "{} asks to take a move back.",
    "draw": "{} offers a draw.",
    "replace": "{} asks to hand a seat to a bot.",
}


def word_notice(kind: str, match: Match, seat: int) -> tuple[str, str]:
    """The title and the body of a notice for this seat."""
    game, proposal, outcome = match.variant.entry.title, match.status.proposal, match.outcome
    others = [_name(match, other) for other in match.seat_numbers if other != seat]
    title, body = f"Your move in {game}", f"Against {listed(others)}." if others else ""
    if kind == "result" and outcome:
        result = "You won" if seat in outcome.winners else "You lost"
        result = result if outcome.winners or not others else "A draw"
        result = "No result" if outcome.ending == "stopped" else result
        title, body = f"{result} at {game}", f"{body} {outcome.text}"
    elif kind == "rematch":
        title = f"A rematch of {game} is waiting"
    elif kind == "link":
        title, body = (
            f"Your seat in {game}",
            "A new link was asked for it. Open the game to refuse.",
        )
    elif kind == "proposal" and proposal:
        title = f"A question in {game}"
        body = _QUESTIONS[proposal.kind].format(_name(match, proposal.by))
    elif (left := match.clock.left) is not None:
        title = f"Time is running out in {game}" if kind == "clock" else title
        body = f"{body} You have {_duration(left)} left."
    return title[:_MOST_CHARACTERS], body.strip()[:_MOST_CHARACTERS]


def _name(match: Match, number: int) -> str:
    seat = match.seat(number)
    return seat.name or (
        match.variant.entry.seat_name(number) if seat.human else f"the {seat.bot} bot"
    )


def _duration(seconds: float) -> str:
    unit, length = next((found for found in _UNITS if seconds >= 1.9 * found[1]), _UNITS[-1])
    return counted(round(seconds / length), unit)
