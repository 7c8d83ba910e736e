"""Where the spaces of the sky lie, and a position as a picture. The pieces are in `art.svg`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from wartable.engine import Layout, Options, Space, View
from wartable.engine.display.pictures import picture, points, tag, text, use

from .rules.geometry import Grid

ART = Path(__file__).with_name("art.svg")
PITCH = 100
"""The side of a space. Every piece is drawn for a square of this size."""

_SIDE, _TOP, _GROUND = 40, 56, 48
_LETTERING = "#c3cdf0"


def layout(options: Options) -> Layout:
    """The spaces in reading order. Those of the last row are of the kind "ground"."""
    grid = Grid(options.number("columns"), options.number("rows"))
    spaces = tuple(
        _space(grid, column, row)
        for row in range(1, grid.rows + 1)
        for column in range(grid.columns)
    )
    right, bottom = spaces[-1].outline[2]
    return Layout(right + _SIDE, bottom + _GROUND, spaces)


def _space(grid: Grid, column: int, row: int) -> Space:
    left, top = _SIDE + column * PITCH, _TOP + (row - 1) * PITCH
    right, bottom = left + PITCH, top + PITCH
    outline = ((left, top), (right, top), (right, bottom), (left, bottom))
    name, kind = grid.name(grid.space(column, row)), "ground" if row == grid.rows else "sky"
    return Space(name, left + PITCH / 2, top + PITCH / 2, outline, kind)


def draw(view: View) -> str:
    plan, board = layout(view.options), view.board
    status = f"Wave {board['wave']} of {board['waves']}" if board["wave"] else ""
    parts = [
        *backdrop(plan),
        text(status, plan.width / 2, _TOP - 21, 22, fill=_LETTERING, font_weight="bold"),
        *(piece for space in plan.spaces for piece in _pieces(board, space)),
    ]
    return picture(plan.width, plan.height, parts, ART, f"ICBM Attack. {view.prompt}")


def backdrop(plan: Layout) -> Iterator[str]:
    """The empty board: sky, ground, grid and coordinates."""
    width, horizon = plan.width, plan.height - _GROUND
    yield tag("rect", width=width, height=horizon, fill="url(#icbm-night)")
    yield tag("rect", width=width, height=horizon - PITCH, fill="url(#icbm-stars)")
    hills = f"translate(0 {horizon - 60})"
    yield tag("rect", width=width, height=60, fill="url(#icbm-hills)", transform=hills)
    yield tag("rect", y=horizon, width=width, height=_GROUND, fill="url(#icbm-earth)")
    squares = (tag("polygon", points=points(space.outline)) for space in plan.spaces)
    yield tag("g", *squares, fill="none", stroke="#9db1f5", stroke_opacity=0.2, stroke_width=1.5)
    for space in plan.spaces:
        column, row = space.name[0], space.name[1:]
        if column == "a":
            yield text(row, _SIDE / 2, space.y, 21, fill=_LETTERING)
        if space.kind == "ground":
            yield text(column, space.x, horizon + _GROUND / 2, 23, fill=_LETTERING)


def _pieces(board: Mapping[str, Any], space: Space) -> Iterator[str]:
    x, y = space.x, space.y
    warheads, markers = (board[key].get(space.name, 0) for key in ("warheads", "markers"))
    if space.kind == "ground":
        for columns, symbol in (("cities", "icbm-city"), ("ruins", "icbm-ruin")):
            if space.name[0] in board[columns]:
                yield use(symbol, x, y, PITCH, opacity=0.45 if warheads else None)
    parts = sum(board["parts"].get(space.name, ()))
    abreast = min(max(warheads, parts), 3)
    for place in range(abreast):
        yield use("icbm-warhead", x + (place - (abreast - 1) / 2) * 25, y, 96 - 10 * abreast)
    if markers:
        yield use("icbm-marker", x, y, PITCH * 0.94)
    if warheads > 1:
        yield _count(warheads, x + 34, y - 34, "#ffb27a")
    if markers > 1:
        yield _count(markers, x + 34, y + 34, "#4ff0d2")


def _count(count: int, x: float, y: float, colour: str) -> str:
    disc = tag("circle", cx=x, cy=y, r=14, fill=colour, stroke="#0b1030", stroke_width=2)
    return disc + text(count, x, y, 18, fill="#0b1030", font_weight="bold")
