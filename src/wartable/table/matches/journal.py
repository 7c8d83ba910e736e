"""A match's play, and how much of it each viewer knows.

Frames and versions count only the moves that a viewer was told of, so no number gives a secret
away. The marks that say so are stored, and positions are kept at intervals, so a long match opens
without being narrated again.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from wartable.engine import CHANCE, Game, State, Variant, View
from wartable.engine.events import Chronicle
from wartable.table.matches.stored_moves import FINAL, Passage, told_bit

_MOVES_BETWEEN_POSITIONS = 128


class Hearing:
    """What one viewer has been told."""

    def __init__(self, created: int) -> None:
        self.moves = array("i")
        """The index of the move behind each frame, from frame 1."""
        self.version = 0
        self.rewinds = 0
        self.updated = created
        self.last_sent: tuple[int, int] | None = None
        """The version and the move that this seat last sent, to know a resend by."""


class Journal:
    """The moves of one match. `enter` is the only way to change it."""

    def __init__(self, variant: Variant, created: int, passages: Sequence[Passage]) -> None:
        self.variant = variant
        self.state = variant.start()
        self.moves = array("i")
        self.movers = array("b")
        self.marks: list[int] = []
        self.passages = 0
        self.rewinds = 0
        self.hearings = [Hearing(created) for _ in range(variant.seats + 1)]
        self._positions = [variant.start()]
        self._recent = (0, self._positions[0])
        self._no_history = Chronicle(variant, [])
        for passage in passages:
            self._follow(passage)

    def __len__(self) -> int:
        return len(self.moves)

    def game(self) -> Game:
        """A game to try moves in. It has the position and no history."""
        game = Game(self.variant)
        game.state = self.state.copy()
        return game

    def view(self, viewer: int, state: State | None = None) -> View:
        """The position, without its history, as a viewer may know it."""
        return View(self.variant, viewer, state or self.state, self._no_history, 0)

    def enter(self, passage: Passage) -> None:
        if passage.first == len(self):
            self._recent = (len(self), self.state.copy())
        self._follow(passage)

    def _follow(self, passage: Passage) -> None:
        if passage.first < len(self):
            self._rewind(passage.first)
        numbers, state = self.variant.numbers, self.state
        if passage.moves:
            for hearing in self._senders():
                hearing.last_sent = (hearing.version, numbers[passage.moves[0]])
            for viewer, hearing in enumerate(self.hearings):
                bit, marks = told_bit(viewer), enumerate(passage.marks, passage.first)
                if told := [index for index, mark in marks if mark & bit]:
                    hearing.moves.extend(told)
                    hearing.version += len(told)
                    hearing.updated = passage.at
        for move in passage.moves:
            self.movers.append(state.to_move)
            self.moves.append(numbers[move])
            state.play(numbers[move])
            if len(self.moves) % _MOVES_BETWEEN_POSITIONS == 0:
                self._positions.append(state.copy())
        self.marks += passage.marks
        self.passages += 1

    def _senders(self) -> list[Hearing]:
        """Who may send the next move. Anyone may type in a die, unless it could be a secret."""
        if self.state.to_move != CHANCE:
            return [self.hearings[self.state.to_move]]
        if self.variant.entry.has_secrets:
            return [self.hearings[self.last_seat(len(self))]]
        return self.hearings

    def _rewind(self, kept: int) -> None:
        self.state = self.position(kept)
        self._recent = (kept, self.state.copy())
        del self.moves[kept:], self.movers[kept:], self.marks[kept:]
        del self._positions[kept // _MOVES_BETWEEN_POSITIONS + 1 :]
        self.rewinds += 1
        for hearing in self.hearings:
            if hearing.moves and hearing.moves[-1] >= kept:
                del hearing.moves[bisect_left(hearing.moves, kept) :]
                hearing.version += 1
                hearing.rewinds += 1
                hearing.last_sent = None

    def position(self, played: int) -> State:
        """A copy of the position after this many moves."""
        stretch = played // _MOVES_BETWEEN_POSITIONS
        first, state = stretch * _MOVES_BETWEEN_POSITIONS, self._positions[stretch]
        if first < self._recent[0] <= played:
            first, state = self._recent
        return self._after(state, first, played)

    def _after(self, state: State, first: int, end: int) -> State:
        state = state.copy()
        for move in self.moves[first:end]:
            state.play(move)
        return state

    def walk(self, indexes: Iterable[int]) -> Iterator[tuple[int, State, State]]:
        """Each of these rising indexes, with the positions before and after its move."""
        played, state = 0, None
        for index in indexes:
            before = self.position(index) if state is None else self._after(state, played, index)
            played, state = index + 1, self._after(before, index, index + 1)
            yield index, before, state

    def last_seat(self, played: int) -> int:
        """The seat that moved last among the first `played` moves; before any has, seat 1."""
        movers = (self.movers[index] for index in reversed(range(played)))
        return next((mover for mover in movers if mover != CHANCE), 1)

    def known(self, viewer: int) -> int:
        """How many moves there are, up to the last one that this viewer was told of."""
        heard = self.hearings[viewer].moves
        return heard[-1] + 1 if heard else 0

    def undo_point(self, seat: int, start: int) -> int | None:
        """The index of a seat's last move after `start`, unless it knows that to be final."""
        for index in range(self.known(seat) - 1, start - 1, -1):
            if self.marks[index] & FINAL:
                return None
            if self.movers[index] == seat:
                return index
        return None

    def is_final(self, first: int, end: int) -> bool:
        """Whether a die or a reveal lies among these moves."""
        return any(mark & FINAL for mark in self.marks[first:end])
