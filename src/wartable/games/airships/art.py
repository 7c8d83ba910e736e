"""The sky as a picture: slanted levels stacked like shelves, the lowest at the bottom.

More than three levels stand in two stacks, so that the picture stays about as wide as it is tall.
"""

from pathlib import Path
from typing import Any

from wartable.engine import Layout, Options, Space, View
from wartable.engine.display.pictures import picture, points, tag, text, use
from wartable.engine.layout import Point

from .rules.geometry import COLUMNS, sky_of

ART = Path(__file__).with_name("art.svg")
SEAT_COLOURS = ("#d9483b", "#3a7bd5", "#2f9e63", "#eab020")
INK = "#2a2438"
PAPER = "#fff8e7"

_WIDTH = 116.0  # of a space
_SLANT = 28.0  # how far each row lies to the right of the row in front
_GAP = 36.0  # between one level and the next
_MARGIN = 30.0
_TALLEST_STACK = 3
_SHIP = 92.0
_CLOUDS = ((0.1, 0.07, 130), (0.93, 0.33, 150), (0.04, 0.66, 120), (0.86, 0.97, 190))


def layout(options: Options) -> Layout:
    """A space's outline starts at its front left corner and runs along the front edge."""
    sky = sky_of(options)
    depth = 62.0 if sky.levels > 1 else 84.0
    stacks = 1 if sky.levels <= _TALLEST_STACK else 2
    per_stack = -(-sky.levels // stacks)
    across = sky.size * (_WIDTH + _SLANT) + _MARGIN
    storey = sky.size * depth + _GAP
    height = per_stack * storey + _MARGIN

    def corner(column: float, row: float, level: int) -> Point:
        stack, floor = divmod(level, per_stack)
        x = _MARGIN + stack * across + column * _WIDTH + row * _SLANT
        return x, height - _MARGIN - floor * storey - row * depth

    spaces = tuple(
        Space(
            name,
            *corner(column + 0.5, row + 0.5, level),
            tuple(corner(column + x, row + y, level) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))),
            "light" if (column + row) % 2 else "dark",
        )
        for name, (column, row, level) in zip(sky.names, sky.places, strict=True)
    )
    return Layout(stacks * across + _MARGIN / 2, height, spaces)


def draw(view: View) -> str:
    plan = layout(view.options)
    size = view.options.number("size")
    by_name = {space.name: space for space in plan.spaces}
    parts = [tag("rect", width=plan.width, height=plan.height, rx=14, fill="url(#airships-sky)")]
    for across, down, breadth in _CLOUDS:
        at = across * plan.width, down * plan.height
        parts.append(use("airships-cloud", *at, breadth, color="#fff", opacity=0.6))
    for level, first in enumerate(range(0, len(plan.spaces), size * size), 1):
        parts += _level(plan.spaces[first : first + size * size], size, level)
    flying = [(seat, ship) for seat, ship in enumerate(view.board["ships"], 1) if ship["at"]]
    for seat, ship in sorted(flying, key=lambda pair: by_name[pair[1]["at"]].y):
        parts += _ship(seat, ship, by_name[ship["at"]])
    return picture(plan.width, plan.height, parts, ART, f"Airships. {view.prompt}")


def _level(spaces: tuple[Space, ...], size: int, level: int) -> list[str]:
    (left, front), (right, _) = spaces[0].outline[0], spaces[size - 1].outline[1]
    rim = {"x": left, "y": front, "width": right - left, "height": 16}
    parts = [
        tag(
            "polygon",
            points=points(space.outline),
            fill="#fff",
            fill_opacity=0.7 if space.kind == "light" else 0.36,
            stroke="#41618a",
            stroke_linejoin="round",
        )
        for space in spaces
    ]
    parts.append(tag("rect", **rim, fill="#41618a"))
    for index in range(size):
        x = left + (index + 0.5) * _WIDTH
        parts.append(text(COLUMNS[index], x, front + 7, 13, fill="#fff", font_weight="bold"))
        row = spaces[index * size]
        parts.append(text(index + 1, row.x - _WIDTH / 2 - 13, row.y, 13, fill=INK))
    parts.append(text("LEVEL", right + 36, front - 16, 10, fill=INK))
    parts.append(text(level, right + 36, front + 4, 26, fill=INK, font_weight="bold"))
    return parts


def _ship(seat: int, ship: dict[str, Any], space: Space) -> list[str]:
    x, y = space.x, space.y
    edged = {"fill": PAPER, "stroke": INK, "stroke_width": 1.5}
    parts = [
        tag("ellipse", cx=x, cy=y + 17, rx=30, ry=7, fill=INK, opacity=0.2),
        use(f"airships-ship-{seat}", x, y - 12, _SHIP, color=SEAT_COLOURS[seat - 1]),
        tag("circle", cx=x + 38, cy=y + 6, r=12, **edged),
        text(ship["hull"], x + 38, y + 6, 12, fill=INK, font_weight="bold"),
    ]
    if cargo := ship["cargo"]:
        parts += [
            tag("rect", x=x - 46, y=y + 16, width=84, height=15, rx=7.5, **edged),
            text(f"ATK {cargo['atk']} DFN {cargo['dfn']}", x - 4, y + 23.5, 9.5, fill=INK),
        ]
    return parts
