"""All that is stored about a match, apart from its moves.

These fields are the stored format. A new one needs a default, so that older matches still load.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

from wartable.engine import Outcome
from wartable.engine.options import Value

Pace = Literal["live", "slow"]
_MOST_NOTICES = 30


@dataclass(frozen=True)
class TimeControl:
    """The time that a person has for a turn, and what happens when it runs out."""

    seconds: int
    timeout: Literal["autoplay", "forfeit"] = "autoplay"


@dataclass(frozen=True)
class Settings:
    """What was settled when the match was made."""

    game: str
    preset: str
    options: dict[str, Value]
    """Every option's value, so that a later change of the preset does not change the match."""
    created: int
    clock: TimeControl | None = None
    dice: Literal["server", "real"] = "server"
    hints: bool = True
    rolls: tuple[str, ...] = ()
    start: int = 0
    """How many moves the match was set up with."""
    opened: bool = False
    practice: bool = False
    pace: Pace = "live"
    organiser: str | None = None
    """The digest of the token that was given to whoever set the match up."""
    daily: str | None = None
    """The date whose daily game this is."""


@dataclass(frozen=True)
class Seat:
    """Who holds a seat. Tokens and invites are kept as digests. A person's `bot` is a stand-in."""

    human: bool
    bot: str | None = None
    name: str = ""
    token: str | None = None
    invite: str | None = None
    resigned: bool = False
    hints: int = 0
    coached: bool = False
    organiser: bool = False
    """Whether its holder set the match up."""
    arrived: bool = True
    """False until its holder opens a rematch or a new link, or is back for the clock's start."""
    timed_out: bool = False
    """Whether its clock has run out since the holder was last heard from."""
    new_link: str | None = None
    """An invite that takes the seat from its holder, unless the holder refuses in time."""
    stood_in: str | None = None
    """The first bot that moved for this person."""
    draw_declined_at: int | None = None
    """The spectators' version at which its offer of a draw was last declined."""

    @property
    def plays_in_person(self) -> bool:
        return self.human and self.bot is None and not self.resigned

    @property
    def ever_claimed(self) -> bool:
        return self.token is not None or not self.arrived

    def for_rematch(self) -> "Seat":
        """The same holder in a new match, which they have yet to open."""
        if not self.human:
            return self
        bot = None if self.ever_claimed else self.bot
        kept = Seat(True, bot, self.name, self.token, self.invite, organiser=self.organiser)
        return replace(kept, arrived=not self.ever_claimed)


@dataclass(frozen=True)
class Proposal:
    """A question from seat `by` about seat `seat`. An undo would keep the first `kept` moves."""

    id: int
    kind: Literal["undo", "replace", "draw"]
    by: int
    seat: int
    waiting: tuple[int, ...]
    agreed: tuple[int, ...] = ()
    bot: str | None = None
    kept: int = 0


@dataclass(frozen=True)
class Notice:
    """Something that happened at the table and not on the board. Everyone is told of it."""

    id: int
    kind: str
    seat: int
    text: str
    after: int
    """How many moves came before it, up to the last that a spectator was told of."""


@dataclass(frozen=True)
class Status:
    """What may change. `verdict` is an end that the table decided, and not the rules."""

    seats: tuple[Seat, ...]
    verdict: Outcome | None = None
    rematch: str | None = None
    proposal: Proposal | None = None
    proposals: int = 0
    """How many there have been."""
    notices: tuple[Notice, ...] = ()
    organiser_cut_off: bool = False
    """Whether the organiser's own token is void. Their seat's token still does all that it did."""

    def with_seat(self, number: int, **changes: Any) -> "Status":
        seats = list(self.seats)
        seats[number - 1] = replace(seats[number - 1], **changes)
        return replace(self, seats=tuple(seats))

    def with_notice(self, kind: str, seat: int, text: str, after: int) -> "Status":
        number = self.notices[-1].id + 1 if self.notices else 1
        notices = (*self.notices, Notice(number, kind, seat, text, after))
        return replace(self, notices=notices[-_MOST_NOTICES:])
