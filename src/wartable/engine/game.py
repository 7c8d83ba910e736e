"""A game in progress, as users meet it: it checks legality and speaks the notation."""

import secrets
from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from operator import index as whole
from os import PathLike
from typing import Any
from warnings import warn

from wartable.engine.errors import (
    IllegalMoveError,
    NotationError,
    RecordWarning,
    WartableError,
    nearest,
    quote,
)
from wartable.engine.events import Chronicle, Event
from wartable.engine.files.pinning import Checksum
from wartable.engine.files.records import Record, read_record
from wartable.engine.options import canonical
from wartable.engine.state import CHANCE, NOBODY, State, is_legal, legal_moves, winning_seats
from wartable.engine.stream import Stream
from wartable.engine.variant import Variant
from wartable.engine.view import SPECTATOR, Mover, View, announce_end, name_mover


@dataclass(frozen=True)
class Outcome:
    """How a game ended: who won, the ending's name, and both in a sentence."""

    winners: tuple[int, ...]
    ending: str
    text: str


class Game:
    """The referee's side of a game. Give players a `view`, never the game."""

    def __init__(self, variant: Variant, moves: Sequence[str | int] = ()) -> None:
        self.variant = variant
        self.state = variant.start()
        self.played: list[int] = []
        self._chronicle = Chronicle(variant, self.played)
        for move in moves:
            self.play(move)

    @classmethod
    def from_record(cls, record: Record) -> "Game":
        """The position after a record's last move. A refusal names the move and its line."""
        return deque(positions(record), maxlen=1).pop()

    @property
    def over(self) -> bool:
        return self.state.to_move == NOBODY

    @property
    def to_move(self) -> Mover:
        """A seat, "chance", or None when the game is over."""
        return name_mover(self.state.to_move)

    @property
    def winners(self) -> list[int]:
        return winning_seats(self.state)

    @property
    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        text = announce_end(self.variant, self.state)
        return Outcome(tuple(self.winners), self.state.ending, text)

    @property
    def moves(self) -> list[str]:
        """Every move so far, dice among them."""
        return [self.variant.vocabulary[move] for move in self.played]

    @property
    def movers(self) -> list[int]:
        """Who made each move so far: a seat, or CHANCE."""
        state = self.variant.start()
        movers: list[int] = []
        for move in self.played:
            movers.append(state.to_move)
            state.play(move)
        return movers

    def legal_moves(self) -> list[str]:
        """What may be played now: a seat's choices, or the equally likely outcomes of chance."""
        return [self.variant.vocabulary[move] for move in legal_moves(self.state)]

    def play(self, move: str | int) -> None:
        """Make a move, or raise NotationError or IllegalMoveError and change nothing."""
        number = self.check(move)
        self.state.play(number)
        self.played.append(number)

    def check(self, move: str | int) -> int:
        """The number of a legal move. Raises as `play` does."""
        if isinstance(move, str):
            number = self.variant.numbers.get(move := canonical(move))
            if number is None:
                raise self._refusal(move)
        elif isinstance(move, int | Integral) and 0 <= move < len(self.variant.vocabulary):
            number = int(move)
        else:
            raise NotationError(f"{quote(move)} is neither the spelling of a move nor its number")
        if not is_legal(self.state, number):
            raise self._refusal(self.variant.vocabulary[number])
        return number

    def _refusal(self, move: str) -> WartableError:
        if self.over:
            return IllegalMoveError("the game is over")
        explain = self.variant.entry.hooks.refusals.explain
        if explain and (rule := explain(self.state, move)):
            return IllegalMoveError(rule)
        legal = self.legal_moves()
        some = ", ".join(legal[:8]) + (" and more" if len(legal) > 8 else "")
        if move in self.variant.numbers:
            return IllegalMoveError(f"{quote(move)} is not allowed now; the moves are {some}")
        guess = nearest(move, legal)
        advice = f'did you mean "{guess}"?' if guess else f"the moves now are {some}"
        return NotationError(f"{quote(move)} is not a move of {self.variant.entry.title}: {advice}")

    def roll(self, dice: Stream | None = None) -> list[str]:
        """Play for chance until a seat is to move. With no stream the dice are unpredictable."""
        below = secrets.randbelow if dice is None else dice.below
        rolled = []
        while self.state.to_move == CHANCE:
            faces = legal_moves(self.state)
            face = faces[below(len(faces))]
            self.state.play(face)
            self.played.append(face)
            rolled.append(self.variant.vocabulary[face])
        return rolled

    def view(self, seat: int = SPECTATOR) -> View:
        """What a seat knows now; with no seat, what a spectator knows."""
        if not 0 <= seat <= self.state.seats:
            raise WartableError(f"the seats are 1 to {self.state.seats}, so there is no {seat}")
        return View(self.variant, whole(seat), self.state.copy(), self._chronicle, len(self.played))

    def told(self, index: int, seat: int = SPECTATOR) -> list[Event]:
        """What the move at this index, counted from 0, told a seat."""
        return self._chronicle.told(index, seat)

    def after(self, count: int) -> "Game":
        """A separate game that stands as this one did after its first `count` moves."""
        game = Game(self.variant)
        for move in self.played[:count]:
            game.state.play(move)
            game.played.append(move)
        return game

    def copy(self) -> "Game":
        game = Game(self.variant)
        game.state = self.state.copy()
        game.played.extend(self.played)
        game._chronicle = self._chronicle.fork(game.played)
        return game

    @classmethod
    def imagined(cls, view: View, stream: Stream) -> "Game":
        """A game that the view's seat cannot tell from the real one. Its moves start from now."""
        game = cls(view.variant)
        origin = partial(_sample_again, view, copy(stream))
        game.state = view.sample(stream)
        start = game.state.copy()
        game._chronicle = Chronicle(view.variant, game.played, start, view.history, origin)
        return game

    def position(self) -> dict[str, Any]:
        """The position with nothing hidden, as `wartable replay --json` prints it."""
        return {
            "over": self.over,
            "winners": self.winners,
            "to_move": self.to_move,
            "legal": self.legal_moves(),
            "state": self.state.snapshot(),
            "ending": self.state.ending or None,
        }

    def record(self, **notes: Any) -> Record:
        """The game so far. `notes` are further keys for the file, such as players or date."""
        moves = tuple(self.moves)
        checksum = Checksum.of(self.variant, moves, self.state)
        return Record(self.variant, moves, notes, checksum=checksum)

    def __reduce__(self) -> tuple[Any, ...]:
        """A compiled state cannot be pickled, so it is played again."""
        return Game, (self.variant,), (self.played, self._chronicle)

    def __setstate__(self, pickled: tuple[list[int], Chronicle]) -> None:
        self.played, self._chronicle = pickled
        self.state = self._chronicle.replay(len(self.played))

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __repr__(self) -> str:
        return f"<Game {self.variant.entry.name} ({self.variant.label}), {len(self.played)} moves>"

    def __str__(self) -> str:
        return str(self.view())

    def _repr_svg_(self) -> str:
        return self.view().svg()


def _sample_again(view: View, stream: Stream) -> State:
    return view.sample(copy(stream))


def positions(record: Record) -> Iterator[Game]:
    """One game, yielded at the start and again after each move of the record.

    If the very moves that were saved now lead elsewhere, a RecordWarning says so.
    """
    game, saved = Game(record.variant), record.checksum
    checked = saved.moves if saved and saved.covers(record.variant, record.moves) else 0
    changed = f"so the rules of {record.variant.entry.title} have changed since"
    yield game
    for index, move in enumerate(record.moves):
        try:
            game.play(move)
        except WartableError as error:
            why = f" (it was legal when this was saved, {changed})" if index < checked else ""
            raise type(error)(f"{record.locate(index)}: {error}{why}") from None
        if index + 1 == checked and game.record().checksum != saved:
            doubt = f"leads to another position than when this was saved, {changed}"
            warn(f"{record.locate(index)} {doubt}", RecordWarning, stacklevel=1)
        yield game


def new_game(name: str, preset: str | None = None, **options: object) -> Game:
    """Start a game from the catalogue, with `options` laid over a preset."""
    return Game(Variant.of(name, preset, options))


def load_game(path: str | PathLike[str]) -> Game:
    """Open a record, or a variant file, at its last position."""
    return Game.from_record(read_record(path))
