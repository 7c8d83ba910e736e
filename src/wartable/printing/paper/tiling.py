"""A drawing that is larger than the sheet, as tiles that overlap and a map to join them by.

Every tile shows its share of the drawing and `OVERLAP / 2` more on each side. Its crop marks
stand at the edges of the share, so neighbours' marks fall on the same line of the drawing.
"""

import math
from dataclasses import dataclass

from wartable.engine.display.pictures import tag, text
from wartable.printing.drawings import (
    CUT,
    DISPLAY,
    FOLD,
    INK,
    Drawing,
    Writing,
    box,
    caption,
    drawing,
    line,
    moved,
    placed,
)
from wartable.printing.order import Paper, Size, spell_size

OVERLAP = 10
_MARK = 4
_EDGE = OVERLAP / 2 + _MARK
_MAP_TOP = 42


@dataclass(frozen=True)
class Tiling:
    whole: Drawing
    paper: Paper
    columns: int
    rows: int

    @classmethod
    def best(cls, whole: Drawing, paper: Paper) -> "Tiling":
        """The way round that takes fewer sheets."""

        def on(way: Paper) -> "Tiling":
            across, down = (side - 2 * _EDGE for side in way.room)
            return cls(whole, way, math.ceil(whole.width / across), math.ceil(whole.height / down))

        return min(on(paper), on(paper.turned), key=lambda tiling: tiling.count)

    @property
    def count(self) -> int:
        return self.columns * self.rows

    @property
    def share(self) -> tuple[float, float]:
        return self.whole.width / self.columns, self.whole.height / self.rows

    def tile(self, index: int) -> Drawing:
        row, column = divmod(index, self.columns)
        width, height = self.share
        right, bottom = width + 2 * _EDGE, height + 2 * _EDGE
        window = box(_MARK, _MARK, width + OVERLAP, height + OVERLAP)
        markup, *writings = placed(self.whole, _EDGE - column * width, _EDGE - row * height)
        parts: list[str | Writing] = [
            tag("clipPath", window, id="tile"),
            tag("g", str(markup), clip_path="url(#tile)"),
            *(
                w
                for w in writings
                if isinstance(w, Writing) and 0 < w.x < right and 0 < w.y < bottom
            ),
        ]
        for x in (_EDGE, right - _EDGE):
            parts += [line((x, y), (x, y + _MARK), **CUT) for y in (0, bottom - _MARK)]
        for y in (_EDGE, bottom - _EDGE):
            parts += [line((x, y), (x + _MARK, y), **CUT) for x in (0, right - _MARK)]
        # A line for scissors, on the side of the cut that is thrown away.
        beside = _EDGE - 0.15
        if column:
            parts.append(line((beside, _MARK), (beside, bottom - _MARK), **FOLD))
        if row:
            parts.append(line((_MARK, beside), (right - _MARK, beside), **FOLD))
        sides = (
            (row > 0, -self.columns, right / 2, 1.2, 0),
            (row < self.rows - 1, self.columns, right / 2, bottom - 1.2, 0),
            (column > 0, -1, 1.2, bottom / 2, -90),
            (column < self.columns - 1, 1, right - 1.2, bottom / 2, 90),
        )
        for there, step, x, y, turn in sides:
            if there:
                verb = "cut at the marks and lay over" if step < 0 else "goes under"
                words = text(f"{verb} tile {index + step + 1}", 0, 0, 2.6, fill=INK)
                parts.append(moved(x, y, words, turn=turn))
        where = f"tile {index + 1} of {self.count} (row {row + 1}, column {column + 1})"
        return drawing(right, bottom, *parts, title=f"{self.whole.title}, {where}")

    def assembly_map(self, room: Size) -> Drawing:
        whole = self.whole
        scale = min((room[0] - 1) / whole.width, (room[1] - _MAP_TOP - 1) / whole.height, 0.5)
        left = (room[0] - whole.width * scale) / 2
        width, height = (side * scale for side in self.share)
        how = (
            f"{self.count} tiles make {spell_size(*map(round, whole.size))}, shown smaller here. "
            f"Neighbours overlap by {OVERLAP} mm. Where a tile says so, cut its left and top edges "
            "from crop mark to crop mark. Then glue the tiles in order, each over those before it, "
            "with its cut edges on their crop marks so that the picture runs on."
        )
        parts: list[str | Writing] = [
            caption("Assembly map", 0, 6, 9, font_family=DISPLAY, font_weight="bold"),
            Writing(how, 0, 14, room[0], 22, 3.7),
            moved(left, _MAP_TOP, whole.markup, scale=scale),
        ]
        for index in range(self.count):
            x, y = left + index % self.columns * width, _MAP_TOP + index // self.columns * height
            middle_x, middle_y = x + width / 2, y + height / 2
            parts += [
                box(x, y, width, height, fill="none", stroke="#e0531f", stroke_width=0.6),
                tag("circle", cx=middle_x, cy=middle_y, r=5, fill="#fff", **CUT),
                text(index + 1, middle_x, middle_y, 5, fill=INK, font_weight="bold"),
            ]
        return drawing(*room, *parts, title=f"{whole.title}, assembly map")
