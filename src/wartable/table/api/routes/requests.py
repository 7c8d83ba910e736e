"""What requests hold."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from wartable.printing.order import Order


def _check_flat(value: Any) -> Any:
    entries = value.values() if isinstance(value, dict) else value
    if isinstance(value, list | dict) and any(isinstance(each, list | dict) for each in entries):
        raise ValueError("an option is a number, text, true, false, or a list of numbers")
    return value


Word = Annotated[str, Field(max_length=200)]
Setting = Annotated[Any, AfterValidator(_check_flat)]
"""An option's value. Its declaration judges it further."""
Overrides = Annotated[dict[Word, Setting] | None, Field(description="Laid over the preset.")]
ClaimKey = Annotated[str, Field(min_length=32, max_length=1000)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Body(BaseModel):
    # A misspelt key is refused, where ignoring it would start another game than was meant.
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class TurnClock(Body):
    seconds: Annotated[int, Field(ge=5, le=604_800)]
    """For each turn of a person."""
    timeout: Literal["autoplay", "forfeit"] = "autoplay"


class Source(Body):
    match: Word
    moves: Count | None = None
    """How many of its moves to keep; all by default."""


class Sheet(Body):
    paper: Word = "a4"
    """`a4`, `letter` or `a0`."""
    ink_saving: bool = False


class Kit(Sheet):
    preset: Word | None = None
    options: Overrides = None
    ball_mm: float = Order.ball_mm
    """The diameter of the balls, for a game that has them. The board's spaces follow it."""
    clearance_mm: float = Order.clearance_mm
    """How much wider a hole is than what goes into it."""
    bed_mm: Annotated[list[float], Field(min_length=1, max_length=2)] = list(Order.bed_mm)
    """The 3D printer's bed: one side, or both."""
    images: bool = False
    """Adds the boards and pieces as PNG files."""


class NewMatch(Body):
    game: Word | None = None
    """Needed unless there is a `source` or a `record`."""
    seats: Annotated[list[Word], Field(max_length=64)]
    """For each seat, "human" or a bot's name."""
    preset: Word | None = None
    options: Overrides = None
    clock: TurnClock | None = None
    pace: Literal["live", "slow"] = "live"
    """With no clock, how soon a bot may be given the seat of a player who has gone."""
    dice: Literal["server", "real"] | None = None
    """With real dice, people roll and send each result as a move. A `source` brings its own."""
    hints: bool = True
    """False forbids hints and coaching."""
    practice: bool = False
    """A tutorial or a puzzle: the table keeps only the newest of these."""
    moves: list[str] | str | None = None
    """Moves to start after, dice among them."""
    rolls: Annotated[list[Word], Field(max_length=1000)] | None = None
    """Results for the first dice."""
    daily: Annotated[str, Field(max_length=40)] | None = None
    """A date, as 2030-01-31: that day's daily game, which has its own rules and dice."""
    source: Source | None = None
    """A match to play on from."""
    record: str | None = None
    """The text of a record to play on from."""


class Claim(Body):
    invite: Word
    name: str | None = None
    claim: ClaimKey | None = None
    """A random key. With the same one the claim can be repeated, should its answer be lost."""


class Name(Body):
    name: str


class Version(Body):
    version: int
    """The version of the state that you saw."""


class Move(Version):
    move: Word
    """One of `legal`."""


class SeatNumber(Body):
    seat: Count


class Replacement(SeatNumber):
    bot: Word = "medium"


class Consent(Body):
    agree: bool


class Vote(Consent):
    proposal: Count


class Wanted(Body):
    id: Word
    token: Word | None = None


class Summaries(Body):
    matches: Annotated[list[Wanted], Field(max_length=100)]


class Greeting(BaseModel):
    token: Word | None = None
    frames: Count | None = None
    rewinds: Count | None = None


class Text(Body):
    text: Annotated[str, Field(min_length=1, max_length=500)]
