"""A board of square spaces, in tiles that fit the bed and join by knobs.

Tiles meet edge to edge and only the sockets are widened, so the pitch holds across every seam.
The front left corner of the first space is the origin.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from manifold3d import CrossSection, Manifold

from wartable.engine import WartableError
from wartable.printing.order import BED_MARGIN, Order, spell_size
from wartable.printing.solids.lettering import engraving
from wartable.printing.solids.shapes import (
    disc,
    groove,
    grown,
    joined,
    rectangle,
    rounded,
    slab,
    union,
)

THICKNESS = 2.8
_KNOB = 7.5
"""How far a knob stands out."""
_LINE = 1.4
_LETTER = 5.6


@dataclass(frozen=True)
class Tile:
    solid: Manifold
    """Where it lies in the board."""
    bounds: tuple[float, float, float, float]
    """Left, front, right and back, without knobs."""
    spaces: str
    """Such as "a1 to c3"."""


def _knob() -> CrossSection:
    """It points along x from the origin."""
    return rectangle(-1, -2.4, 4, 2.4) + disc(3.6, _KNOB - 3.6)


def _socket(clearance: float) -> CrossSection:
    return grown(_knob(), clearance / 2)


def joint_test(clearance: float) -> CrossSection:
    """The outline of a small tile, two of which join as the board's do."""
    plate = rounded(rectangle(0, -10, 34, 10), 2)
    return plate + _knob().translate((34, 0)) - _socket(clearance)


@dataclass(frozen=True)
class Board:
    columns: Sequence[str]
    """Their names, from the left."""
    rows: Sequence[str]
    """Their names, from the front."""
    pitch: float
    frame: tuple[float, float, float, float]
    """The rim at the left, front, right and back. One that is wide enough bears coordinates."""
    fewest: int = 1
    """How many spaces a tile must have each way."""

    def tiles(self, order: Order) -> list[Tile]:
        """As few as the bed allows. Raises WartableError if it is too small for any."""
        room = order.bed_room
        ways = [
            (self._split(0, across), self._split(1, down)) for across, down in (room, room[::-1])
        ]
        possible = [(xs, ys) for xs, ys in ways if xs and ys]
        if not possible:
            side = math.ceil(min(room))
            while not (self._split(0, side) and self._split(1, side)):
                side += 1
            raise WartableError(
                f"a bed of {spell_size(*order.bed_mm)} is too small for the board's tiles, "
                f"which need --bed {side + 2 * BED_MARGIN} or more"
            )
        xs, ys = min(possible, key=lambda way: len(way[0]) * len(way[1]))
        return [self._tile(columns, rows, order.clearance_mm) for rows in ys for columns in xs]

    def _edges(self, axis: int, span: range) -> tuple[float, float]:
        last = span.stop == len((self.columns, self.rows)[axis])
        low = span.start * self.pitch if span.start else -self.frame[axis]
        return low, span.stop * self.pitch + last * self.frame[axis + 2]

    def _split(self, axis: int, room: float) -> list[range]:
        count = len((self.columns, self.rows)[axis])
        for tiles in range(1, count // self.fewest + 1):
            spans = [
                range(*ends) for ends in pairwise(count * n // tiles for n in range(tiles + 1))
            ]
            edges = [(*self._edges(axis, span), span.stop < count) for span in spans]
            if all(high - low + knob * _KNOB <= room for low, high, knob in edges):
                return spans
        return []

    def _tile(self, columns: range, rows: range, clearance: float) -> Tile:
        (left, right), (front, back) = self._edges(0, columns), self._edges(1, rows)
        width, depth = len(self.columns) * self.pitch, len(self.rows) * self.pitch
        rim = self.frame
        whole = rounded(rectangle(-rim[0], -rim[1], width + rim[2], depth + rim[3]), 3)
        xs, ys = ([(n + 0.5) * self.pitch for n in span] for span in (columns, rows))

        def seams(joint: CrossSection, x: float, y: float) -> CrossSection:
            beside = [joint.translate((x, middle)) for middle in ys if 0 < x < width]
            behind = [joint.rotate(90).translate((middle, y)) for middle in xs if 0 < y < depth]
            return joined([*beside, *behind])

        outline = (whole ^ rectangle(left, front, right, back)) + seams(_knob(), right, back)
        outline -= seams(_socket(clearance), left, front)
        cuts = union([*self._lines(left, front, right, back), *self._names(columns, rows)])
        solid = slab(outline, 0, THICKNESS) - cuts.translate((0, 0, THICKNESS))
        first, last = (f"{self.columns[columns[n]]}{self.rows[rows[n]]}" for n in (0, -1))
        return Tile(solid, (left, front, right, back), f"{first} to {last}")

    def _lines(self, left: float, front: float, right: float, back: float) -> list[Manifold]:
        """The grid. A seam is a line by itself."""
        xs, ys = ([n * self.pitch for n in range(len(of) + 1)] for of in (self.columns, self.rows))
        x_ends = max(left - 1, 0), min(right + 1, xs[-1])
        y_ends = max(front - 1, 0), min(back + 1, ys[-1])
        paths = [[(x, y) for y in y_ends] for x in xs if left < x < right]
        paths += [[(x, y) for x in x_ends] for y in ys if front < y < back]
        return [groove(path, _LINE) for path in paths]

    def _names(self, columns: range, rows: range) -> list[Manifold]:
        names, spans, cuts = (self.columns, self.rows), (columns, rows), []
        for side, rim in enumerate(self.frame):
            axis, far = side % 2, side >= 2
            count, along = len(names[axis]), 1 - axis
            if rim > 1.5 * _LETTER and (
                spans[axis].stop == count if far else not spans[axis].start
            ):
                out = count * self.pitch + rim / 2 if far else -rim / 2
                for n in spans[along]:
                    x, y = (out, (n + 0.5) * self.pitch)[:: 1 if along else -1]
                    cuts.append(engraving(names[along][n], _LETTER).translate((x, y, 0)))
        return cuts
