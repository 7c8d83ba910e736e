"""What matches need from a store. `table/storage/` gives it with SQLite."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol
from zlib import crc32

from msgspec import json

from wartable.engine import State, Variant
from wartable.table.matches.settings import Settings, Status

_encode_sorted = json.Encoder(order="sorted").encode


@dataclass(frozen=True)
class Batch:
    """Moves that follow a match's `first` moves, in place of any that did. An undo has none."""

    first: int
    moves: tuple[str, ...]
    marks: tuple[int, ...]
    """Each move's mark, as `engine/history.py` describes."""
    at: int
    position: str = ""
    """The digest of the position that the moves led to, if it is known."""

    @classmethod
    def of(
        cls, variant: Variant, first: int, moves: Sequence[int], marks: Sequence[int], after: State
    ) -> "Batch":
        spelt = tuple(variant.vocabulary[move] for move in moves)
        return cls(first, spelt, tuple(marks), int(time.time()), _digest(after))

    def leads_to(self, state: State) -> bool:
        """Whether the moves still lead where they did, as far as can be told.

        If the game's snapshot has gained or lost a key since, the two cannot be compared.
        """
        then, now = self.position.partition(":"), _digest(state).partition(":")
        return then == now or then[0] != now[0]


def _digest(state: State) -> str:
    """A checksum of the keys of a position's snapshot, a colon, and one of the whole position."""
    snapshot = state.snapshot()
    position = (state.to_move, state.winners, state.ending, snapshot)
    try:
        encoded = _encode_sorted(position)
    except TypeError:  # Only keys that are text can be sorted.
        encoded = json.encode(position)
    return f"{crc32(' '.join(sorted(map(str, snapshot))).encode()):x}:{crc32(encoded):x}"


@dataclass(frozen=True)
class SavedMatch:
    """A match as it is stored."""

    id: str
    settings: Settings
    status: Status
    batches: list[Batch]


class MatchStore(Protocol):
    count: int
    """How many matches it holds, without those for practice."""

    def ids(self, over: bool) -> list[str]:
        """The finished or the unfinished matches, oldest first, without those for practice."""

    def load(self, match: str) -> SavedMatch | None: ...

    def transaction(self) -> AbstractContextManager[None]:
        """The changes below are made within one. All are stored, or it raises RefusalError."""

    def add(self, saved: SavedMatch, over: bool) -> None: ...

    def append(self, match: str, serial: int, batch: Batch) -> None: ...

    def amend(self, match: str, status: Status, over: bool) -> None: ...

    def drop_practice(self, kept: int) -> list[str]:
        """Delete all but the newest `kept` practice matches, and give their ids."""
