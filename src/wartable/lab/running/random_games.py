# wartable: compiled
"""Games between random bots as a bare loop: the very games that `Batch.play` gives, but faster.

A finished game is packed into one integer, and games that came out alike are counted together.
"""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from wartable.engine.state import CHANCE, Moves, State
from wartable.engine.stream import Stream

MOST_SEATS: Final = 9
MOST_ENDINGS: Final = 255
LONGEST_GAME: Final = 250_000
"""After as many moves as a record can hold, a game is cut off and counts as unfinished."""
_LENGTH: Final = 0xFFFFF
_SLOTS: Final = 1021


def unpack(code: int) -> tuple[int, int, int, int, int]:
    """A game's first seat, winners, ending, turns and moves."""
    return code >> 58, code >> 48 & 0x3FF, code >> 40 & 0xFF, code >> 20 & _LENGTH, code & _LENGTH


@final
class RandomGames:
    """The games of a seed from one position. `endings` has "" for a game that was cut off."""

    def __init__(
        self, start: State, seed: i64, endings: list[str], turns: Callable[[State], int] | None
    ) -> None:
        self.start = start
        self.seed: i64 = seed
        self.endings = endings
        self.turns = turns
        self.moves = Moves()
        self.streams = [Stream(seed) for _ in range(start.seats + 1)]

    def play(self, number: i64) -> i64:
        state, moves, streams = self.start.copy(), self.moves, self.streams
        for lane in range(state.seats + 1):
            streams[lane].restart(self.seed, number, lane)
        solo = state.seats == 1
        first: i64 = 0
        last: i64 = 0
        turns: i64 = 0
        made: i64 = 0
        while made < LONGEST_GAME:
            count = moves.refill(state)
            if count == 0:
                break
            seat = state.to_move
            if seat != CHANCE and (solo or seat != last):
                first = first if turns else seat
                last = seat
                turns += 1
            state.play(moves.at(streams[seat].below(count)))
            made += 1
        if self.turns is not None:
            turns = self.turns(state)
        ending: i64 = 0
        while self.endings[ending] != state.ending:
            ending += 1
        return first << 58 | state.winners << 48 | ending << 40 | (turns & _LENGTH) << 20 | made

    def count(self, first: i64, stop: i64, step: i64) -> list[tuple[int, int]]:
        """Pairs of a packed game and how often it came up. A game may be in several pairs."""
        counted: list[tuple[int, int]] = []
        codes, times = vec[i64]([0] * _SLOTS), vec[i64]([0] * _SLOTS)
        while first < stop:
            code = self.play(first)
            slot = code % _SLOTS
            if times[slot] and codes[slot] != code:
                counted.append((codes[slot], times[slot]))
                times[slot] = 0
            codes[slot] = code
            times[slot] += 1
            first += step
        return counted + [(codes[at], times[at]) for at in range(_SLOTS) if times[at]]
