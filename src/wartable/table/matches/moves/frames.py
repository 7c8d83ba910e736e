"""Builds the boards, frames and event history that one viewer may see.

A move is told several times within moments: in its answer, and on each socket. So boards and
events are encoded once and kept for a while.
"""

import asyncio
from collections import deque
from collections.abc import Callable

from msgspec import Raw

from wartable.engine import SPECTATOR, State
from wartable.engine.history import Step
from wartable.engine.view import name_mover
from wartable.table.cache import Recent
from wartable.table.json_encoding import Json, array_of, encode
from wartable.table.matches.moves.boards import board_maker
from wartable.table.matches.moves.move_log import MoveLog

MOST_FRAMES = 200
_FRAMES_AT_ONCE = 8
_FRAMES_OF_HISTORY = 30
_MOST_MOVES_NARRATED = 48
_boards = Recent[tuple[MoveLog, int, int, int], Raw](400)

_Told = list[tuple[int | None, bytes]]
"""A move's events: for a secret the one seat that is told, and the JSON, left unclosed."""


class Frames:
    def __init__(self, log: MoveLog) -> None:
        self._log = log
        self._history = log.history
        self._narrated: dict[int, _Told] = {}
        self._latest: dict[int, tuple[int, deque[bytes]]] = {}
        self._rewinds = log.rewinds
        self._draw = board_maker(log.history)
        self._has_one_board = log.history.variant.entry.hooks.view.ONE_BOARD

    def board(self, viewer: int, played: int, state: State) -> Raw:
        """A viewer's board of `state`, which is the position after this many moves."""
        viewer = SPECTATOR if self._has_one_board else viewer
        key = (self._log, self._log.rewinds, played, viewer)
        board = _boards.get(key)
        return board or _boards.put(key, Raw(encode(self._draw(state, viewer))))

    def history(self, viewer: int, before: int, count: int) -> Raw:
        """The events of up to `count` of a viewer's frames before frame number `before`."""
        end = max(0, min(before - 1, len(self._log.viewers[viewer].moves)))
        return array_of(self._events(viewer, max(0, end - count), end))

    def latest_history(self, viewer: int) -> Raw:
        """The same for the frames that every state brings."""
        self._forget_stale()
        viewer = viewer if self._history.variant.entry.has_secrets else SPECTATOR
        total = len(self._log.viewers[viewer].moves)
        told, latest = self._latest.get(viewer) or (0, deque(maxlen=_FRAMES_OF_HISTORY))
        if told < total:
            latest.extend(self._events(viewer, max(told, total - _FRAMES_OF_HISTORY), total))
            self._latest[viewer] = (total, latest)
        return array_of(latest)

    def _events(self, viewer: int, start: int, end: int) -> list[bytes]:
        """For each frame after number `start`, up to `end`: its events, joined."""
        self._forget_stale()
        indexes, narrated = self._log.viewers[viewer].moves[start:end], self._narrated
        for step in self._history.steps([index for index in indexes if index not in narrated]):
            self._narrate(*step)
        return [
            _join(narrated[index], viewer, b',"frame":%d}' % number)
            for number, index in enumerate(indexes, start + 1)
        ]

    async def seen_by(self, viewer: int, first: int, count: int) -> list[Json]:
        """Up to `count` of a viewer's frames from number `first`, as they stand on return."""
        return await self._gather(first, count, lambda numbers: self._frames(viewer, numbers))

    async def for_review(self, seat: int | None, first: int, count: int) -> list[Json]:
        """A frame for every move, as `seat` saw it, or else as the seat that last moved did."""
        return await self._gather(first, count, lambda numbers: self._review(seat, numbers))

    async def _gather(
        self, first: int, count: int, draw: Callable[[range], list[Json]]
    ) -> list[Json]:
        """Draws a few at a time, so that other matches' moves are answered in between."""
        frames, rewinds = list[Json](), self._log.rewinds
        while True:
            numbers = range(first + len(frames), first + count)[:_FRAMES_AT_ONCE]
            drawn = draw(numbers)
            frames += drawn
            if len(drawn) < _FRAMES_AT_ONCE:
                return frames
            await asyncio.sleep(0)
            if rewinds != self._log.rewinds:
                frames, rewinds = [], self._log.rewinds

    def _frames(self, viewer: int, numbers: range) -> list[Json]:
        seen = self._log.viewers[viewer].moves
        frames = [self._first_frame(viewer)] if 0 in numbers else []
        told = [number for number in numbers if 0 < number <= len(seen)]
        steps = self._history.steps(seen[number - 1] for number in told)
        return frames + [
            self._frame(viewer, number, *step) for number, step in zip(told, steps, strict=True)
        ]

    def _review(self, seat: int | None, numbers: range) -> list[Json]:
        history, frames = self._history, []

        def viewer_after(played: int) -> int:
            return history.last_seat(played) if seat is None else seat

        def awaited(played: int, state: State) -> Json:
            prompt = history.view(viewer_after(played), state).prompt
            return {"to_move": name_mover(state.to_move), "prompt": prompt}

        if 0 in numbers:
            start = {"move": None, "by": None, **awaited(0, history.position(0))}
            frames.append(self._first_frame(viewer_after(0)) | start)
        indexes = (number - 1 for number in numbers if 0 < number <= len(history))
        for index, step in history.steps(indexes):
            frame = self._frame(viewer_after(index + 1), index + 1, index, step)
            move = history.variant.vocabulary[history.moves[index]]
            played = {"move": move, "by": name_mover(step.before.to_move)}
            frames.append(frame | played | awaited(index + 1, step.after))
        return frames

    def _first_frame(self, viewer: int) -> Json:
        return {"frame": 0, "events": [], "board": self.board(viewer, 0, self._history.position(0))}

    def _frame(self, viewer: int, number: int, index: int, step: Step) -> Json:
        self._forget_stale()
        told = self._narrated.get(index) or self._narrate(index, step)
        events = array_of([_join(told, viewer, b"}")])
        board = self.board(viewer, index + 1, step.after)
        return {"frame": number, "events": events, "board": board}

    def _forget_stale(self) -> None:
        """Drop what an undo has voided, and what is long past."""
        if self._rewinds != self._log.rewinds:
            self._rewinds, self._narrated, self._latest = self._log.rewinds, {}, {}
        elif len(self._narrated) > _MOST_MOVES_NARRATED:
            self._narrated = dict(sorted(self._narrated.items())[-_MOST_MOVES_NARRATED // 2 :])

    def _narrate(self, index: int, step: Step) -> _Told:
        told = [(event.only, encode(event.to_json())[:-1]) for event in step.events]
        self._narrated[index] = told
        return told


def _join(told: _Told, viewer: int, closing: bytes) -> bytes:
    return b",".join([event + closing for only, event in told if only in (None, viewer)])
