"""A game's moves, who was told of each, and how far an undo may go.

The table and the terminal both keep a game in a `History`. Each move has a *mark*, a small number
whose bits say which viewers were told of the move and whether it is final. Marks can be stored, so
a long game opens again without being narrated.

A move is final if it is a die that the program rolled, if it reveals a secret, or if it ends a
stretch of secret moves. A die that a person rolled and typed in is not final.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from wartable.engine.events import Chronicle, Event, narrator
from wartable.engine.game import Game
from wartable.engine.state import CHANCE, NOBODY, State
from wartable.engine.variant import Variant
from wartable.engine.view import SPECTATOR, View

FINAL = 1
"""The bit of a mark that stops an undo."""
_MOVES_BETWEEN_POSITIONS = 128
_MOST_STEPS_KEPT = 256


def told_bit(viewer: int) -> int:
    """The bit of a mark that says that this viewer was told of the move."""
    return 2 << viewer


class Step:
    """One move with the positions around it, which must not be changed. It is narrated once."""

    def __init__(self, variant: Variant, before: State, move: int) -> None:
        self._variant = variant
        self.before = before
        self.move = move
        self.after = before.copy()
        self.after.play(move)

    @cached_property
    def events(self) -> list[Event]:
        return narrator(self._variant)(self.before, self.move, self.after)

    def mark(self, real_dice: bool) -> int:
        """Who is told of this move, and whether it is final."""
        variant, mover = self._variant, self.before.to_move
        everyone = told_bit(variant.seats + 1) - told_bit(SPECTATOR)
        rolled = mover == CHANCE and not real_dice
        if not variant.entry.has_secrets:
            return everyone | (FINAL if rolled else 0)
        told = everyone if self.after.to_move == NOBODY else 0
        for event in self.events:
            told |= everyone if event.only is None else told_bit(event.only)
        for seat in (mover, self.after.to_move):
            if seat > 0:
                told |= told_bit(seat)
        reveals = any(event.kind in variant.entry.hooks.story.REVEALS for event in self.events)
        # To ask the others for a secret choice back would tell them that there was one. With
        # real dice the roll before it can be asked back too, so the asking tells them nothing.
        has_secret = any(event.only is not None for event in self.events)
        ends_secret = told & told_bit(SPECTATOR) and has_secret and not real_dice
        return told | (FINAL if rolled or reveals or ends_secret else 0)


class Draft:
    """Moves that would follow a history. They count only once `History.commit` takes them."""

    def __init__(self, history: "History") -> None:
        self._history = history
        self.state = history.state
        self.steps: list[Step] = []
        self.marks: list[int] = []

    def play(self, move: str | int, real_dice: bool = False) -> None:
        """Add a move, or raise as `Game.play` does. With `real_dice`, people roll this turn's."""
        step = Step(self._history.variant, self.state, self._history.check(move, self.state))
        self.marks.append(step.mark(real_dice))
        self.steps.append(step)
        self.state = step.after


class History:
    """The moves of one game. Read `state` and never play on it: earlier steps share it."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.state = variant.start()
        self.moves = array("i")
        self.movers = array("b")
        self.marks: list[int] = []
        self._positions = [self.state]
        """The position after every 128th move, from which the others are worked out."""
        self._steps: dict[int, Step] = {}
        self._referee = Game(variant)
        self._no_events = Chronicle(variant, [])

    def __len__(self) -> int:
        return len(self.moves)

    def draft(self) -> Draft:
        return Draft(self)

    def check(self, move: str | int, state: State) -> int:
        """The number of a move that is legal in `state`. Raises as `Game.play` does."""
        self._referee.state = state
        return self._referee.check(move)

    def commit(self, draft: Draft) -> None:
        """Take a draft's moves, and keep their steps for whoever is about to be told of them."""
        for step, mark in zip(draft.steps, draft.marks, strict=True):
            self._steps[len(self)] = step
            self._steps.pop(len(self) - _MOST_STEPS_KEPT, None)
            self._note(step.before.to_move, step.move, mark, step.after)
        self.state = draft.state

    def play(self, move: str | int, real_dice: bool = False) -> None:
        """Make one move at once."""
        draft = self.draft()
        draft.play(move, real_dice)
        self.commit(draft)

    def restore(self, moves: Sequence[str], marks: Sequence[int]) -> None:
        """Take stored moves with their marks. At an illegal one, stop and raise as `Game.play`."""
        state = self.state = self.state.copy()
        for spelt, mark in zip(moves, marks, strict=True):
            mover, move = state.to_move, self.check(spelt, state)
            state.play(move)
            self._note(mover, move, mark, state)

    def _note(self, mover: int, move: int, mark: int, after: State) -> None:
        self.movers.append(mover)
        self.moves.append(move)
        self.marks.append(mark)
        if len(self) % _MOVES_BETWEEN_POSITIONS == 0:
            self._positions.append(after.copy())

    def rewind(self, kept: int) -> None:
        """Take back all but the first `kept` moves."""
        self.state = self.position(kept)
        del self.moves[kept:], self.movers[kept:], self.marks[kept:]
        del self._positions[kept // _MOVES_BETWEEN_POSITIONS + 1 :]
        self._steps = {index: step for index, step in self._steps.items() if index < kept}

    def drop_steps(self) -> None:
        """Free the positions of the latest moves. They can be worked out again."""
        self._steps.clear()

    def position(self, played: int) -> State:
        """The position after this many moves, which must not be changed."""
        if step := self._steps.get(played):
            return step.before
        stretch = played // _MOVES_BETWEEN_POSITIONS
        state = self._positions[stretch].copy()
        for move in self.moves[stretch * _MOVES_BETWEEN_POSITIONS : played]:
            state.play(move)
        return state

    def steps(self, indexes: Iterable[int]) -> Iterator[tuple[int, Step]]:
        """Each of these rising indexes, with the step of its move."""
        played, state = -1, self.state
        for index in indexes:
            step = self._steps.get(index)
            if step is None:
                before = state if index == played else self.position(index)
                step = Step(self.variant, before, self.moves[index])
            played, state = index + 1, step.after
            yield index, step

    def view(self, viewer: int, state: State | None = None) -> View:
        """The present position, or another, as a viewer may know it. It has no events."""
        return View(self.variant, viewer, state or self.state, self._no_events, 0)

    def was_told(self, index: int, viewer: int) -> bool:
        return bool(self.marks[index] & told_bit(viewer))

    def known(self, viewer: int) -> int:
        """How many moves there are, up to the last one that this viewer was told of."""
        told = (index + 1 for index in reversed(range(len(self))) if self.was_told(index, viewer))
        return next(told, 0)

    def last_seat(self, played: int) -> int:
        """The seat that moved last among the first `played` moves; before any has, seat 1."""
        movers = (self.movers[index] for index in reversed(range(played)))
        return next((mover for mover in movers if mover != CHANCE), 1)

    def undo_point(self, seat: int, start: int = 0) -> int | None:
        """How many moves an undo by this seat would keep, if it has a move to take back.

        That is its last move after `start`, or a die typed in since, unless the seat knows of a
        final move in the way. One that it does not know of is for `is_final` to find.
        """
        for index in range(self.known(seat) - 1, start - 1, -1):
            if self.marks[index] & FINAL:
                return None
            if self.movers[index] == seat or self._may_have_typed(index, seat):
                return index
        return None

    def _may_have_typed(self, index: int, seat: int) -> bool:
        if self.movers[index] != CHANCE:
            return False
        return not self.variant.entry.has_secrets or self.last_seat(index) == seat

    def is_final(self, first: int, end: int | None = None) -> bool:
        """Whether a final move lies among these."""
        return any(mark & FINAL for mark in self.marks[first:end])
