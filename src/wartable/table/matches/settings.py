"""All that is stored about a match, apart from its moves. These fields are the stored format."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from wartable.engine import Outcome
from wartable.engine.options import Value


@dataclass(frozen=True)
class Clock:
    """The time that a person has for a turn, and what happens when it runs out."""

    seconds: int
    timeout: Literal["autoplay", "forfeit"] = "autoplay"


@dataclass(frozen=True)
class Terms:
    """What was settled when the match was made."""

    game: str
    preset: str
    options: dict[str, Value]
    created: int
    clock: Clock | None = None
    dice: Literal["server", "real"] = "server"
    hints: bool = True
    rolls: tuple[str, ...] = ()
    start: int = 0
    opened: bool = False
    practice: bool = False


@dataclass(frozen=True)
class Seat:
    """Who holds a seat. `token` and `invite` are digests. A person's `bot` is a stand-in."""

    human: bool
    bot: str | None = None
    name: str = ""
    token: str | None = None
    invite: str | None = None
    resigned: bool = False
    hints: int = 0
    coached: bool = False

    @property
    def plays_in_person(self) -> bool:
        return self.human and self.bot is None and not self.resigned


@dataclass(frozen=True)
class Standing:
    """What may change. `verdict` is an end that the table decided, and not the rules."""

    seats: tuple[Seat, ...]
    verdict: Outcome | None = None
    rematch: str | None = None

    def with_seat(self, number: int, **changes: Any) -> "Standing":
        seats = list(self.seats)
        seats[number - 1] = replace(seats[number - 1], **changes)
        return replace(self, seats=tuple(seats))
