# wartable: compiled
"""Seeded random streams: one for the dice and one for each bot, in each game of a batch.

The generator is Marsaglia's multiply-with-carry, with a period near 2^62. It is ours because a
batch opens millions of streams, so opening one must cost nanoseconds, and because a seed must
repeat in every build and release. No step overflows 63 bits, so compiled and interpreted agree.
It is predictable: dice at the table come from `secrets` instead.
"""

from typing import Any, Final, final

from mypy_extensions import i64

MAX_SEED: Final = 2**63 - 1
_WORD: Final = 0xFFFFFFFF
_MULTIPLIER: Final = 2083801278  # _MULTIPLIER * 2^32 - 1 is a safe prime


def _scramble(word: i64) -> i64:
    word &= _WORD
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & _WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & _WORD
    return word ^ (word >> 15)


@final
class Stream:
    """Random numbers named by a seed, a game's number and a lane (CHANCE, or a seat)."""

    def __init__(self, seed: i64, game: i64 = 0, lane: i64 = 0) -> None:
        self.register: i64 = 0
        self.restart(int(seed), int(game), int(lane))  # numpy's integers would overflow

    def restart(self, seed: i64, game: i64, lane: i64) -> None:
        """Become the stream that these three numbers name."""
        low = _scramble((seed & _WORD) + 0x9E3779B9)
        high = _scramble((seed >> 32) + low)
        low = _scramble(low + high + game)
        high = _scramble(high + low + lane)
        low = _scramble(low + high)
        self.register = ((high >> 2) + 1) << 32 | low

    def __reduce__(self) -> tuple[Any, ...]:
        return Stream, (0,), self.register

    def __setstate__(self, register: i64) -> None:
        self.register = register

    def word(self) -> i64:
        """32 random bits."""
        register = _MULTIPLIER * (self.register & _WORD) + (self.register >> 32)
        self.register = register
        return register & _WORD

    def below(self, bound: i64) -> i64:
        """A whole number from 0 to `bound` - 1, for a bound under 2^31."""
        return self.word() * i64(bound) >> 32

    def fraction(self) -> float:
        """A number that is at least 0 and less than 1."""
        return float(self.word()) / 4294967296.0
