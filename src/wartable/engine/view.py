"""What one seat may know of a game: all that a bot, a page or a learner is given."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Final, Literal

from wartable.engine.events import Chronicle, Event
from wartable.engine.state import CHANCE, NOBODY, State, legal_moves, winning_seats
from wartable.engine.stream import Stream
from wartable.engine.survey import is_one_side
from wartable.engine.variant import Variant
from wartable.engine.words import listed

SPECTATOR: Final = 0
"""The viewer who holds no seat."""

Mover = int | Literal["chance"] | None
Sampler = Callable[[Stream], State]


def name_mover(to_move: int) -> Mover:
    """A state's `to_move` as the public API gives it."""
    return "chance" if to_move == CHANCE else None if to_move == NOBODY else to_move


class View:
    """One viewer's knowledge at one moment. Later moves do not change it.

    A game with secrets builds each part in its `view` module; otherwise all is known.
    """

    def __init__(
        self, variant: Variant, seat: int, state: State, chronicle: Chronicle, played: int
    ) -> None:
        self.variant = variant
        self.options = variant.options
        self.seat = seat
        self._state = state
        self._chronicle = chronicle
        self._played = played

    @property
    def over(self) -> bool:
        return self._state.to_move == NOBODY

    @property
    def winners(self) -> list[int]:
        return winning_seats(self._state)

    @property
    def to_move(self) -> Mover:
        """Who is to move, as far as this viewer can tell."""
        return name_mover(self.variant.entry.hooks.view.to_move(self._state, self.seat))

    @cached_property
    def legal(self) -> list[int]:
        """The numbers of this seat's legal moves; none unless it is to move."""
        mine = self.seat != SPECTATOR and self._state.to_move == self.seat
        return legal_moves(self._state) if mine else []

    def legal_moves(self) -> list[str]:
        return [self.variant.vocabulary[move] for move in self.legal]

    @cached_property
    def board(self) -> dict[str, Any]:
        """The position as this viewer sees it, in JSON values."""
        return self.variant.entry.hooks.view.board(self._state, self.seat)

    @cached_property
    def history(self) -> tuple[Event, ...]:
        return self._chronicle.history(self.seat, self._played)

    @property
    def prompt(self) -> str:
        """What the game is waiting for, or how it ended, as a sentence."""
        entry = self.variant.entry
        if self.over:
            return announce_end(self.variant, self._state)
        if own := entry.hooks.view.prompt(self._state, self.seat):
            return own
        mover = self.to_move
        return f"{entry.seat_name(mover)} to move." if isinstance(mover, int) else "Roll the die."

    def sample(self, stream: Stream) -> State:
        """A full position, the caller's to change, that agrees with all this viewer has seen."""
        return self._sampler(stream)

    @cached_property
    def _sampler(self) -> Sampler:
        return (self.variant.entry.hooks.view.sampler or _copier)(self)

    def svg(self) -> str:
        """A picture of the position, as one self-contained SVG element."""
        return self.variant.entry.hooks.art.draw(self)

    def markup(self) -> str:
        """The position for a terminal, coloured with rich's markup."""
        return self.variant.entry.hooks.terminal.draw(self)

    def __str__(self) -> str:
        from rich.markup import render

        return f"{render(self.markup(), emoji=False).plain}\n{self.prompt}"

    def __reduce__(self) -> tuple[Any, ...]:
        return _view_again, (self.variant, self.seat, self._chronicle, self._played)

    def _repr_svg_(self) -> str:
        return self.svg()


def announce_end(variant: Variant, state: State) -> str:
    """Who won a finished game and why."""
    reason = variant.entry.endings[state.ending]
    names = [variant.entry.seat_name(seat) for seat in winning_seats(state)]
    if state.seats == 1:
        verdict = "You win" if names else "You lose"
    elif len(names) in (0, state.seats) and is_one_side(variant):
        verdict = "You all win" if names else "You all lose"
    elif len(names) > 1:
        verdict = f"{listed(names)} share the win"
    else:
        verdict = f"{names[0]} wins" if names else "A draw"
    return f"{verdict}: {reason}."


def _view_again(variant: Variant, seat: int, chronicle: Chronicle, played: int) -> View:
    return View(variant, seat, chronicle.replay(played), chronicle, played)


def _copier(view: View) -> Sampler:
    state = view._state
    return lambda stream: state.copy()
