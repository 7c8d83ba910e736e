"""Rectangles laid out in rows, on as few sheets or plates as that takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartable.printing.order import Size

_SLACK = 1e-6

Place = tuple[int, float, float]
"""Which rectangle, and where its corner lies."""


@dataclass
class _Row:
    sheet: int
    top: float
    height: float
    used: float = 0


def fits(size: Size, room: Size) -> bool:
    return size[0] <= room[0] + _SLACK and size[1] <= room[1] + _SLACK


def pack(sizes: Sequence[Size], room: Size, gap: float) -> list[list[Place]]:
    """Put each rectangle, in turn, in the first place that holds it. Each must fit the room."""
    sheets: list[list[Place]] = []
    filled: list[float] = []
    rows: list[_Row] = []
    for index, size in enumerate(sizes):
        row = next((row for row in rows if fits(size, (room[0] - row.used, row.height))), None)
        if row is None:
            roomy = (n for n, top in enumerate(filled) if fits(size, (room[0], room[1] - top)))
            sheet = next(roomy, len(sheets))
            if sheet == len(sheets):
                sheets.append([])
                filled.append(0)
            rows.append(row := _Row(sheet, filled[sheet], size[1]))
            filled[sheet] += size[1] + gap
        sheets[row.sheet].append((index, row.used, row.top))
        row.used += size[0] + gap
    return sheets
