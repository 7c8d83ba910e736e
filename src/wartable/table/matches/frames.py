"""A journal told as boards, frames and history.

A move is told several times within moments: in its answer, and on each socket. So boards and
events are encoded once and kept for a while.
"""

import asyncio
from collections import deque
from collections.abc import Callable

from msgspec import Raw

from wartable.engine import SPECTATOR, State
from wartable.engine.events import narrator
from wartable.engine.view import name_mover
from wartable.table.cache import Recent
from wartable.table.json_encoding import Json, array_of, encode
from wartable.table.matches.journal import Journal

MOST_FRAMES = 200
_FRAMES_AT_ONCE = 8
_FRAMES_OF_HISTORY = 30
_MOST_MOVES_NARRATED = 48
_boards = Recent[tuple[Journal, int, int, int], Raw](400)

_Told = list[tuple[int | None, bytes]]
"""A move's events: for a secret the one seat that is told, and the JSON, left unclosed."""


class Teller:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._narrated: dict[int, _Told] = {}
        self._latest: dict[int, tuple[int, deque[bytes]]] = {}
        self._rewinds = journal.rewinds
        self._has_one_board: bool = journal.variant.entry.hooks.view.ONE_BOARD

    def board(self, viewer: int, played: int, state: State) -> Raw:
        """A viewer's board of `state`, which is the position after this many moves."""
        journal, viewer = self._journal, SPECTATOR if self._has_one_board else viewer
        key = (journal, journal.rewinds, played, viewer)
        board = _boards.get(key)
        return board or _boards.put(key, Raw(encode(journal.view(viewer, state).board)))

    def history(self, viewer: int, before: int, count: int) -> Raw:
        """The events of up to `count` of a viewer's frames before frame number `before`."""
        end = max(0, min(before - 1, len(self._journal.hearings[viewer].moves)))
        return array_of(self._history(viewer, max(0, end - count), end))

    def latest_history(self, viewer: int) -> Raw:
        """The same for the frames that every state brings."""
        self._forget_stale()
        viewer = viewer if self._journal.variant.entry.has_secrets else SPECTATOR
        total = len(self._journal.hearings[viewer].moves)
        told, latest = self._latest.get(viewer) or (0, deque(maxlen=_FRAMES_OF_HISTORY))
        if told < total:
            latest.extend(self._history(viewer, max(told, total - _FRAMES_OF_HISTORY), total))
            self._latest[viewer] = (total, latest)
        return array_of(latest)

    def _history(self, viewer: int, start: int, end: int) -> list[bytes]:
        """For each frame after number `start`, up to `end`: its events, joined."""
        self._forget_stale()
        indexes, narrated = self._journal.hearings[viewer].moves[start:end], self._narrated
        for step in self._journal.walk([index for index in indexes if index not in narrated]):
            self._narrate(*step)
        return [
            _join(narrated[index], viewer, b',"frame":%d}' % number)
            for number, index in enumerate(indexes, start + 1)
        ]

    async def frames(self, viewer: int, first: int, count: int) -> list[Json]:
        """Up to `count` of a viewer's frames from number `first`, as they stand on return."""
        return await self._gather(first, count, lambda numbers: self._frames(viewer, numbers))

    async def review_frames(self, seat: int | None, first: int, count: int) -> list[Json]:
        """A frame for every move, as `seat` saw it, or else as the seat that last moved did."""
        return await self._gather(first, count, lambda numbers: self._review(seat, numbers))

    async def _gather(
        self, first: int, count: int, draw: Callable[[range], list[Json]]
    ) -> list[Json]:
        """Draws a few at a time, so that other matches' moves are answered in between."""
        frames, rewinds = list[Json](), self._journal.rewinds
        while True:
            numbers = range(first + len(frames), first + count)[:_FRAMES_AT_ONCE]
            drawn = draw(numbers)
            frames += drawn
            if len(drawn) < _FRAMES_AT_ONCE:
                return frames
            await asyncio.sleep(0)
            if rewinds != self._journal.rewinds:
                frames, rewinds = [], self._journal.rewinds

    def _frames(self, viewer: int, numbers: range) -> list[Json]:
        heard = self._journal.hearings[viewer].moves
        frames = [self._first_frame(viewer)] if 0 in numbers else []
        told = [number for number in numbers if 0 < number <= len(heard)]
        steps = self._journal.walk(heard[number - 1] for number in told)
        return frames + [
            self._frame(viewer, number, *step) for number, step in zip(told, steps, strict=True)
        ]

    def _review(self, seat: int | None, numbers: range) -> list[Json]:
        journal, frames = self._journal, []

        def viewer_after(played: int) -> int:
            return journal.last_seat(played) if seat is None else seat

        def awaited(played: int, state: State) -> Json:
            prompt = journal.view(viewer_after(played), state).prompt
            return {"to_move": name_mover(state.to_move), "prompt": prompt}

        if 0 in numbers:
            start = {"move": None, "by": None, **awaited(0, journal.position(0))}
            frames.append(self._first_frame(viewer_after(0)) | start)
        indexes = (number - 1 for number in numbers if 0 < number <= len(journal))
        for index, before, after in journal.walk(indexes):
            frame = self._frame(viewer_after(index + 1), index + 1, index, before, after)
            move = journal.variant.vocabulary[journal.moves[index]]
            played = {"move": move, "by": name_mover(before.to_move)}
            frames.append(frame | played | awaited(index + 1, after))
        return frames

    def _first_frame(self, viewer: int) -> Json:
        return {"frame": 0, "events": [], "board": self.board(viewer, 0, self._journal.position(0))}

    def _frame(self, viewer: int, number: int, index: int, before: State, after: State) -> Json:
        self._forget_stale()
        told = self._narrated.get(index) or self._narrate(index, before, after)
        events = array_of([_join(told, viewer, b"}")])
        return {"frame": number, "events": events, "board": self.board(viewer, index + 1, after)}

    def _forget_stale(self) -> None:
        """Drop what an undo has voided, and what is long past."""
        if self._rewinds != self._journal.rewinds:
            self._rewinds, self._narrated, self._latest = self._journal.rewinds, {}, {}
        elif len(self._narrated) > _MOST_MOVES_NARRATED:
            self._narrated = dict(sorted(self._narrated.items())[-_MOST_MOVES_NARRATED // 2 :])

    def _narrate(self, index: int, before: State, after: State) -> _Told:
        events = narrator(self._journal.variant)(before, self._journal.moves[index], after)
        told = [(event.only, encode(event.to_json())[:-1]) for event in events]
        self._narrated[index] = told
        return told


def _join(told: _Told, viewer: int, closing: bytes) -> bytes:
    return b",".join([event + closing for only, event in told if only in (None, viewer)])
