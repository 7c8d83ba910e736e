"""A match's play, and how much of it each viewer knows.

Every move carries a mark: who was told of it, and whether it may be undone. Frames and versions
count only the moves that a viewer was told of, so no number gives a secret away. The marks are
stored and positions are kept at intervals, so a long match opens without being narrated again.
"""

import time
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any

from wartable.engine import CHANCE, NOBODY, SPECTATOR, Event, Game, State, Variant, View
from wartable.engine.events import Chronicle, narrator
from wartable.table.store import Passage

Json = dict[str, Any]

FINAL = 1
"""The bit of a mark that stops an undo. Viewer N's bit is `2 << N`."""
_MOVES_BETWEEN_POSITIONS = 128
_MOST_EVENTS_KEPT = 256


def write_passage(game: Game, moves: Sequence[str | int], first: int) -> Passage:
    """Play `moves` in a game that stands after `first` moves, and mark them."""
    variant, marks = game.variant, []
    everyone = (4 << variant.seats) - 2
    for move in moves:
        if variant.entry.has_secrets:
            before = game.state.copy()
            game.play(move)
            marks.append(_mark_secrets(variant, before, game.played[-1], game.state, everyone))
        else:
            marks.append(everyone | (FINAL if game.state.to_move == CHANCE else 0))
            game.play(move)
    spelt = tuple(variant.vocabulary[move] for move in game.played[len(game.played) - len(marks) :])
    return Passage(first, spelt, tuple(marks), int(time.time()))


def _mark_secrets(variant: Variant, before: State, move: int, after: State, everyone: int) -> int:
    events = narrator(variant)(before, move, after)
    told = everyone if after.to_move == NOBODY else 0
    for event in events:
        told |= everyone if event.only is None else 2 << event.only
    for seat in (before.to_move, after.to_move):
        if seat > 0:
            told |= 2 << seat
    reveals: Sequence[str] = variant.entry.hook("story", "REVEALS", ())
    # To ask the others for a secret choice back would tell them that there was one.
    closes_secret = told & 2 << SPECTATOR and any(event.only is not None for event in events)
    final = before.to_move == CHANCE or closes_secret or any(e.kind in reveals for e in events)
    return told | (FINAL if final else 0)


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
        self.hearings = [Hearing(created) for _ in range(variant.seats + 1)]
        self._positions = [variant.start()]
        self._recent = (0, self._positions[0])
        self._no_history = Chronicle(variant, [])
        self._events: dict[int, list[Event]] = {}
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
            for viewer, hearing in enumerate(self.hearings):
                if state.to_move in (viewer, CHANCE):
                    hearing.last_sent = (hearing.version, numbers[passage.moves[0]])
                bit, marks = 2 << viewer, enumerate(passage.marks, passage.first)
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

    def _rewind(self, kept: int) -> None:
        self.state = self.position(kept)
        self._recent = (kept, self.state.copy())
        del self.moves[kept:], self.movers[kept:], self.marks[kept:]
        del self._positions[kept // _MOVES_BETWEEN_POSITIONS + 1 :]
        self._events.clear()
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
        state = state.copy()
        for move in self.moves[first:played]:
            state.play(move)
        return state

    def walk(self, indexes: Sequence[int]) -> Iterator[tuple[list[Event], State]]:
        """All the events of each of these moves, in rising order, and the position after it."""
        if not indexes:
            return
        if len(self._events) > _MOST_EVENTS_KEPT:
            self._events.clear()
        narrate = narrator(self.variant)
        played, before = indexes[0], self.position(indexes[0])
        for index in indexes:
            if played < index:
                before = self.position(index)
            after = before.copy()
            after.play(self.moves[index])
            if index not in self._events:
                self._events[index] = narrate(before, self.moves[index], after)
            yield self._events[index], after
            played, before = index + 1, after

    def frames(self, viewer: int, first: int, count: int) -> list[Json]:
        """Up to `count` of a viewer's frames, from number `first`."""
        frames: list[Json] = []
        if first == 0 and count:
            board = self.view(viewer, self._positions[0]).board
            frames.append({"frame": 0, "events": [], "board": board})
            first, count = 1, count - 1
        indexes = self.hearings[viewer].moves[first - 1 : first - 1 + count]
        for number, (events, after) in enumerate(self.walk(indexes), first):
            board = self.view(viewer, after).board
            frames.append({"frame": number, "events": told_to(viewer, events), "board": board})
        return frames

    def history(self, viewer: int, before: int, count: int) -> list[Json]:
        """The events of up to `count` of a viewer's frames before frame number `before`."""
        heard = self.hearings[viewer].moves
        end = max(0, min(before - 1, len(heard)))
        start = max(0, end - count)
        events = {index: self._events.get(index) for index in heard[start:end]}
        missing = [index for index, known in events.items() if known is None]
        events.update(zip(missing, (told for told, _ in self.walk(missing)), strict=True))
        return [
            {**event.facts, "frame": number, "kind": event.kind, "text": event.text}
            for number, told in enumerate(events.values(), start + 1)
            for event in told or ()
            if event.only is None or event.only == viewer
        ]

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


def told_to(viewer: int, events: list[Event]) -> list[Json]:
    return [event.to_json() for event in events if event.only in (None, viewer)]
