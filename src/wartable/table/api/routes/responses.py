"""What the routes answer, for OpenAPI. Routes send plain JSON; a test holds it to these shapes."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from wartable.engine.options import Value
from wartable.engine.view import Mover
from wartable.table.json_encoding import Json


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Refusal(Answer):
    detail: str
    """A sentence to show."""
    code: str
    """Such as `stale`, `illegal_move` or `too_many`."""
    key: str | None = None
    """With `bad_option`, the option at fault."""


class Made(Answer):
    id: str
    """Whoever knows it may watch the match."""


class Started(Made):
    warnings: list[str]
    """Where a record that was sent may not mean what its author thought."""


class Invitation(Started):
    invites: list[str | None]
    """One for each seat; null for a bot."""
    organiser: str
    """A token with which to give a new link for a seat."""


class Opened(Started):
    game: str
    moves: int


class Invite(Answer):
    invite: str


class NewLink(Invite):
    wait: float | None
    """The seconds that the seat's holder has to refuse it; null if it works at once."""


class Seated(Answer):
    seat: int
    token: str
    """Send it as `Authorization: Bearer TOKEN`."""


class Ending(Answer):
    ending: str
    """One of the game's endings, or `resigned`, `timeout`, `agreed` or `stopped`."""
    text: str


class SeatState(Answer):
    seat: int
    title: str
    """The game's name for the seat."""
    name: str
    """The player's name."""
    bot: str | None
    claimed: bool
    present: bool
    """Connected, or heard from just now."""
    absent: bool
    """Gone long enough to be replaced."""
    stand_in: bool
    """The bot plays on behalf of a person."""
    resigned: bool
    timed_out: bool
    """It forfeited, or its clock has run out since its holder was last heard from."""
    out: bool
    """The rules have put the seat out of the game."""
    arrived: bool
    """False while its holder has yet to open a rematch or a new link."""
    new_link: float | None
    """The seconds that its holder still has to refuse a new link."""
    hints: int
    coached: bool


class ClockState(Answer):
    seconds: int
    timeout: Literal["autoplay", "forfeit"]
    left: float | None
    """Null while the clock is stopped."""


class OpenProposal(Answer):
    id: int
    kind: Literal["undo", "replace", "draw"]
    by: int
    seat: int
    bot: str | None
    waiting: list[int]
    """The seats that have yet to answer."""
    die: bool
    """The undo is of a typed die."""


class Notice(Answer):
    id: int
    kind: str
    seat: int
    text: str
    frame: int
    """The caller's frame that it follows."""


class MatchView(Answer):
    board: Json
    """The game's own account of the position, as this viewer knows it."""
    prompt: str
    """What is awaited, in words."""
    history: list[Json]
    """The events of the latest 30 frames, each with `frame`, `kind` and `text`."""
    frames: int
    """How many steps this viewer has been told of."""
    rewinds: int
    """When it changes, drop the frames that you hold."""


class Heading(Made):
    game: str
    preset: str
    over: bool
    winners: list[int]
    outcome: Ending | None
    seat: int | None
    """The caller's seat; null for a spectator."""
    to_move: Mover
    seats: list[SeatState]
    opened: bool
    """An opened record, which has no players."""
    practice: bool
    daily: str | None
    """The date whose daily game this is."""
    start: int
    """How many moves the match was set up with, by this viewer's count."""
    created: int
    pace: Literal["live", "slow"]
    clock: ClockState | None
    proposal: OpenProposal | None
    rematch: str | None
    """The id of the next match."""


class MatchState(Heading):
    options: dict[str, Value]
    version: int
    """Grows whenever this viewer learns something of the play, and never repeats."""
    legal: list[str]
    """Empty unless the caller is to move."""
    view: MatchView
    undo: Literal["free", "ask"] | None
    no_undo: str | None
    """Why a seat cannot undo."""
    notices: list[Notice]
    """The latest 30 things that happened off the board, such as a time-out."""
    organiser: bool
    """Whether the caller's seat may give new links."""
    spectators: int
    trouble: str | None
    queued: bool
    """Whether a bot has waited long for its turn to think, because the table is busy."""
    """A sentence, while a bot cannot move or its move cannot be stored."""
    dice: Literal["server", "real"]
    hints: bool
    scripted: bool


class Summary(Heading):
    your_move: bool
    frames: int
    updated: int


class RefusedSummary(Made, Refusal):
    pass


class SummaryList(Answer):
    matches: list[Summary | RefusedSummary]


class Frame(Answer):
    frame: int
    events: list[Json]
    board: Json


class Frames(Answer):
    frames: list[Frame]
    total: int
    """The number of the last frame. The first is 0."""
    rewinds: int


class History(Answer):
    history: list[Json]


class Step(Answer):
    text: str
    marks: list[dict[str, Any]]
    until: int
    """How many of the hint's moves are made once this step is done."""


class Hint(Answer):
    version: int
    moves: list[str]
    text: str | None = None
    """The moves in a few sentences, where the game can tell them."""
    marks: list[dict[str, Any]] = []
    steps: list[Step] = []
    """The same sentences and marks, one at a time."""
    wins: bool = False
    """The moves are a forced win. Only a game that looks for those says so."""


class Advice(Answer):
    model_config = ConfigDict(extra="allow")

    version: int
    text: str
    chance: float | None = None
    """The seat's chance to win."""
    rough: bool = False
    """The chance comes from a few trial games."""
    marks: list[dict[str, Any]] = []
    """Spaces to point out, each with `space` and `kind`."""
    warning: str | None = None
    warns_before: list[str] = []
    """The moves that the warning is about."""


class ReviewFrame(Frame):
    move: str | None
    by: Mover
    to_move: Mover
    prompt: str


class ReviewFrames(Answer):
    frames: list[ReviewFrame]
    total: int
    """The number of moves, and so of the last frame."""


class Account(Answer):
    """`start`, plus the three changes, is `end`."""

    seat: int
    start: float
    luck: float
    """What the dice changed."""
    skill: float
    """What the seat's own moves changed."""
    others: float
    """What its rivals' moves changed."""
    end: float


class Mistake(Answer):
    seat: int
    at: int
    """How many moves came before it."""
    turn: int
    kind: Literal["missed_win", "allowed_win", "worse"]
    fatal: bool
    """The rival won at once after it."""
    text: str
    played: list[str]
    better: list[str]
    better_text: str | None
    better_marks: list[dict[str, Any]]
    chance: float
    better_chance: float
    cost: float


class Costliest(Answer):
    at: int
    turn: int
    cost: float
    resigned: bool


class Verdict(Answer):
    seat: int
    given_away: float
    """The chance that its decisions cost, added up."""
    accuracy: float
    """The share of its chance that its decisions kept."""
    costliest: Costliest | None


class Analysis(Answer):
    done: bool
    progress: float
    margin: float | None
    """How far the chances may be off."""
    chances: list[list[float]]
    """Each seat's chance after each number of moves."""
    seats: list[Account]
    mistakes: list[Mistake]
    """Forced wins first; within those and the rest, the caller's own, and then the costliest."""
    verdicts: list[Verdict]
