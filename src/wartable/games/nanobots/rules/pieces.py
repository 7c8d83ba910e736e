# wartable: compiled
"""What stands on a space, packed into one number so that a position is quick to copy.

    bits  0-2   size, in nanobots        bits 13-22  space
          3-4   seat                          23-40  the covers that lie over it
          5-8   kind                          41-58  the cover that it raised
          9-12  marks

An empty space is 0. A set of covers has one bit for each shield and megashield of either player.
"""

from typing import Final

from mypy_extensions import i64

DROID: Final = 3
NUKE: Final = 4
FIGHTER: Final = 5
DEFENDER: Final = 6
DESTROYER: Final = 7
FULL: Final = 7
"""The most nanobots that a ship, an outer or a core holds."""
SHIP_NAMES: Final = ("", "Bit", "Byte", "Droid", "Nuke", "Fighter", "Defender", "Destroyer")

EMPTY: Final = 0
SHIP: Final = 1 << 5
OUTER: Final = 1 << 6
CORE: Final = 1 << 7
EDGE: Final = 1 << 8

BOOSTED: Final = 1 << 9
FINISHED: Final = 1 << 10
MEMBER: Final = 1 << 11
"""In the group that is being joined or shifted, or in the open cluster."""
LOADED: Final = 1 << 12
"""Docked or filled in this turn."""

_SEAT: Final = 3
_SPACE: Final = 13
_SPACE_BITS: Final = 1023 << _SPACE
_COVERED: Final = 23
_RAISED: Final = 41
_ALL_COVERS: Final = (1 << 18) - 1
_COVERED_BITS: Final = _ALL_COVERS << _COVERED
_COVERS_EACH: Final = 9
_MOST_SHIELDS: Final = 6


def new_piece(kind: i64, seat: i64, size: i64, space: i64) -> i64:
    return kind | seat << _SEAT | size | space << _SPACE


def size_of(piece: i64) -> i64:
    return piece & FULL


def seat_of(piece: i64) -> i64:
    return piece >> _SEAT & 3


def space_of(piece: i64) -> i64:
    return (piece & _SPACE_BITS) >> _SPACE


def resized(piece: i64, size: i64) -> i64:
    return piece & ~FULL | size


def moved(piece: i64, space: i64) -> i64:
    return piece & ~_SPACE_BITS | space << _SPACE


def has(piece: i64, mark: i64) -> bool:
    """Whether the piece is of this kind or bears this mark."""
    return piece & mark != 0


def is_ship_of(piece: i64, seat: i64) -> bool:
    return piece & (SHIP | 3 << _SEAT) == SHIP | seat << _SEAT


def is_covered(piece: i64) -> bool:
    return piece & _COVERED_BITS != 0


def is_ready(piece: i64, seat: i64) -> bool:
    """Whether it is this seat's ship, not covered and not finished."""
    return piece & (SHIP | 3 << _SEAT | FINISHED | _COVERED_BITS) == SHIP | seat << _SEAT


def is_exposed(piece: i64, seat: i64) -> bool:
    """Whether it is this seat's, holds nanobots and is not covered: a ship, an outer or a core."""
    return piece & (3 << _SEAT | _COVERED_BITS) == seat << _SEAT and piece & FULL != 0


def blocks_sight(piece: i64) -> bool:
    return piece & (FULL | EDGE) != 0


def covers_over(piece: i64) -> i64:
    return piece >> _COVERED & _ALL_COVERS


def cover_raised_by(piece: i64) -> i64:
    return piece >> _RAISED


def under(piece: i64, cover: i64) -> i64:
    return piece | cover << _COVERED


def raising(piece: i64, cover: i64) -> i64:
    return piece | cover << _RAISED


def without_covers(piece: i64, covers: i64) -> i64:
    return piece & ~(covers << _COVERED | covers << _RAISED)


def shield_set(seat: i64, count: i64) -> i64:
    """The first `count` shields of a seat, as a set of covers."""
    return ((1 << count) - 1) << (seat - 1) * _COVERS_EACH


def megashield_set(seat: i64, count: i64) -> i64:
    return shield_set(seat, count) << _MOST_SHIELDS


def covers_of(seat: i64) -> i64:
    return shield_set(seat, _COVERS_EACH)
