"""A seat's view as a fixed row of numbers, for learning.

A game's `encoding.features(view)` gives named blocks of numbers from 0 to 1, and its
`encoding.VERSION` grows when they change. A game without one has its board flattened.
"""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any
from zlib import crc32

from wartable.engine.catalogue import Entry
from wartable.engine.game import Game
from wartable.engine.state import legal_moves
from wartable.engine.stream import Stream
from wartable.engine.variant import Variant
from wartable.engine.view import View

Features = Callable[[View], Mapping[str, Sequence[float]]]

_SURVEYED_MOVES = 2_000
_SPARE_SLOTS = 32
_PLAIN_BOUND = 100.0


@dataclass(frozen=True)
class Encoding:
    """How one variant's views become numbers. `layout` says where each block lies."""

    features: Features
    layout: Mapping[str, slice]
    size: int
    low: float
    high: float

    @staticmethod
    @lru_cache(maxsize=16)
    def of(variant: Variant) -> "Encoding":
        own = variant.entry.hooks.encoding.features
        features = own or _PlainFeatures(variant)
        blocks = features(Game(variant).view(1))
        edges = [0, *accumulate(map(len, blocks.values()))]
        layout = {name: slice(*edges[index : index + 2]) for index, name in enumerate(blocks)}
        bounds = (0.0, 1.0) if own else (-_PLAIN_BOUND, _PLAIN_BOUND)
        return Encoding(features, layout, edges[-1], *bounds)

    def encode(self, view: View) -> "array[float]":
        """The blocks end to end, as 32-bit floats."""
        numbers = array("f")
        for block in self.features(view).values():
            numbers += array("f", block)
        return numbers


def encoding_version(entry: Entry) -> int:
    return entry.hooks.encoding.VERSION


def one_hot(index: int | None, size: int) -> list[float]:
    """All zeros, but for a one at `index`."""
    return [float(place == index) for place in range(size)]


class _PlainFeatures:
    """A slot for each number and word that boards held in some seeded random play.

    Numbers are divided by the largest seen there. What was not seen shares a few spare slots.
    """

    def __init__(self, variant: Variant) -> None:
        largest: dict[str, float] = {}
        game, stream = Game(variant), Stream(0)
        for _ in range(_SURVEYED_MOVES):
            for seat in range(1, variant.seats + 1):
                for name, number in _leaves(game.view(seat).board, "board"):
                    largest[name] = max(largest.get(name, 1.0), abs(number))
            if legal := legal_moves(game.state):
                game.play(legal[stream.below(len(legal))])
            else:
                game = Game(variant)
        self._slots = {name: (slot, largest[name]) for slot, name in enumerate(sorted(largest))}

    def __call__(self, view: View) -> dict[str, list[float]]:
        board = [0.0] * (len(self._slots) + _SPARE_SLOTS)
        for name, number in _leaves(view.board, "board"):
            spare = len(self._slots) + crc32(name.encode()) % _SPARE_SLOTS
            slot, scale = self._slots.get(name, (spare, 1.0))
            board[slot] = max(-_PLAIN_BOUND, min(_PLAIN_BOUND, number / scale))
        return {"seat": one_hot(view.seat - 1, view.variant.seats), "board": board}


def _leaves(value: Any, path: str) -> Iterator[tuple[str, float]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        for index, inner in enumerate(value):
            yield from _leaves(inner, f"{path}.{index}")
    elif isinstance(value, str):
        for index, word in enumerate(value.split()):
            yield f"{path}.{index}={word}", 1.0
    elif value is not None:
        yield path, float(value)
