"""Where the hexes lie, and a position as a picture. The pieces are in `art.svg`."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

from wartable.engine import Layout, Options, Space, View
from wartable.engine.display.pictures import picture, points, tag, text, use
from wartable.engine.layout import Point

from .centre import scoring_spaces
from .rules.game import start
from .rules.geometry import BLUE, RED, board_of
from .rules.maps import STEPS

ART = Path(__file__).with_name("art.svg")
PITCH = 100
"""From one centre to the next. Every piece is drawn for a square of this size."""
SIDES = {RED: "red", BLUE: "blue"}
"""Each seat as the symbols and the kinds of space name it."""

_CORNER = PITCH / math.sqrt(3)
_MARGIN = 16
_GOLD = "#e09a00"
_INKS = {RED: "#c21f33", BLUE: "#1a56c4"}
_FILLS = {
    "open": "#eef2f8",
    "grey": "#666e7e",
    "dock-red": "#fadcdc",
    "dock-blue": "#d3e4fc",
    **dict.fromkeys(("outer-red", "core-red"), "#470a14"),
    **dict.fromkeys(("outer-blue", "core-blue"), "#1d3f85"),
}


def layout(options: Options) -> Layout:
    """The spaces in reading order, with a corner at the top of each.

    A space's kind is "open", "grey", or "dock", "outer" or "core" with its side, as in "dock-red".
    The spaces that score under the `centre` rule are `marked`.
    """
    board = board_of(options)
    kinds = dict.fromkeys(board.dark, "grey")
    for seat, side in SIDES.items():
        kinds |= dict.fromkeys(board.docks(seat), f"dock-{side}")
        kinds |= dict.fromkeys(board.outers(seat), f"outer-{side}")
        kinds[board.core(seat)] = f"core-{side}"
    across, rows = [q + r / 2 for q, r in board.axial], [r for _, r in board.axial]
    left, middle_row = min(across), (min(rows) + max(rows)) / 2
    middle_y = round(_MARGIN + (1.5 * (max(rows) - middle_row) + 1) * _CORNER)
    spaces = [
        _hex(
            board.name(space),
            _MARGIN + (x - left + 0.5) * PITCH,
            middle_y + 1.5 * (row - middle_row) * _CORNER,
            kinds.get(space, "open"),
        )
        for space, (x, row) in enumerate(zip(across, rows, strict=True))
    ]
    spaces.sort(key=lambda space: (space.y, space.x))
    width = 2 * _MARGIN + (max(across) - left + 1) * PITCH
    return Layout(width, 2 * middle_y, tuple(spaces), tuple(scoring_spaces(start(options))))


def corners_are_free(plan: Layout) -> bool:
    """Whether there is as much room in the picture's corners as a hexagon leaves."""
    reach_x, reach_y = 0.165 * plan.width, 0.115 * plan.width
    return plan.height > 2 * reach_y and not any(
        min(x, plan.width - x) < reach_x and min(y, plan.height - y) < reach_y
        for space in plan.spaces
        for x, y in (*space.outline, (space.x, space.y))
    )


def _hex(name: str, x: float, y: float, kind: str) -> Space:
    angles = (math.radians(degrees) for degrees in range(0, 360, 60))
    corners = ((x + _CORNER * math.sin(a), y - _CORNER * math.cos(a)) for a in angles)
    return Space(name, x, round(y, 2), tuple((round(u, 2), round(v, 2)) for u, v in corners), kind)


def draw(view: View) -> str:
    plan, board = layout(view.options), view.board
    at = {space.name: space for space in plan.spaces}
    unit = plan.width / 100
    if corners_are_free(plan):
        height = plan.height
        places = [(x * unit, y) for y in (6.5 * unit, height - 6.5 * unit) for x in (9, 91)]
    else:
        height = plan.height + 12 * unit
        places = [(x * unit, height - 6.5 * unit) for x in (9, 75, 25, 91)]
    if board["centre"]:
        height += 5 * unit
    parts = [
        tag("rect", width=plan.width, height=height, rx=24, fill="#fff"),
        *backdrop(plan),
        *_areas(board, places, unit),
        *_motherships(board, at),
        *_ships(board, at),
    ]
    if board["centre"]:
        score = "Points: Red {}, Blue {}. Ending a turn {} behind loses."
        words = score.format(*board["points"], board["centre"]["limit"])
        parts.append(text(words, plan.width / 2, height - 3 * unit, 2.6 * unit, fill="#232a38"))
    return picture(plan.width, height, parts, ART, f"Kamikaze Nanobots. {view.prompt}")


def backdrop(plan: Layout) -> Iterator[str]:
    """The empty board, with names, a gold ring on each space that scores, and crosses in gaps."""
    for space in plan.spaces:
        fill, outline = _FILLS[space.kind], points(space.outline)
        yield tag("polygon", points=outline, fill=fill, stroke="#b4bfd2", stroke_width=2)
    for space in plan.spaces:
        if space.name in plan.marked:
            fill = "none" if space.kind == "grey" else "#ffe9a6"
            yield tag(
                "circle", cx=space.x, cy=space.y, r=45, fill=fill, stroke=_GOLD, stroke_width=5
            )
    for space in plan.spaces:
        if not space.kind.startswith(("outer", "core")):
            ink = "#fff" if space.kind == "grey" else "#77839b"
            yield text(space.name, space.x, space.y + 24, 19, fill=ink)
    yield _crosses(plan)


def _crosses(plan: Layout) -> str:
    """A gap that spaces all but enclose is crossed out, or its outline would pass for a space."""
    row_height = 1.5 * _CORNER
    first = plan.spaces[0]
    cells = {
        (round((space.x - first.x) / PITCH * 2), round((space.y - first.y) / row_height))
        for space in plan.spaces
    }
    beside = Counter((x + 2 * dq + dr, y + dr) for x, y in sorted(cells) for dq, dr in STEPS)
    strokes = "".join(
        f"M{first.x + x * PITCH / 2 - 20:g} {first.y + y * row_height - 20:.1f}l40 40m0-40l-40 40"
        for (x, y), neighbours in beside.items()
        if neighbours > 3 and (x, y) not in cells
    )
    return tag("path", d=strokes, stroke="#77839b", stroke_width=5, fill="none") if strokes else ""


def _areas(board: Mapping[str, Any], places: list[Point], unit: float) -> Iterator[str]:
    """Red's and blue's In-Play, and then their Out-of-Play, each around its place."""
    areas = (("in_play", "In-Play", "#d8f0dc"), ("out_of_play", "Out-of-Play", "#fadcdc"))
    for ((key, title, fill), seat), (x, y) in zip(product(areas, SIDES), places, strict=True):
        box = {"x": x - 7.5 * unit, "y": y - 5 * unit, "width": 15 * unit, "height": 10 * unit}
        yield tag("rect", **box, rx=unit, fill=fill)
        yield text(title, x, y - 2.8 * unit, 2 * unit, fill="#232a38")
        yield use(f"nanobots-{SIDES[seat]}-0", x - 3.2 * unit, y + 1.5 * unit, 5 * unit)
        count = board[key][seat - 1]
        yield text(count, x + 3 * unit, y + 1.5 * unit, 4 * unit, font_weight="bold")


def _motherships(board: Mapping[str, Any], at: Mapping[str, Space]) -> Iterator[str]:
    for side, mothership, size in zip(
        SIDES.values(), board["motherships"], board["cores"], strict=True
    ):
        yield _piece(f"core-{side}-{size}", at[mothership["core"]])
        for name in mothership["outers"]:
            yield _piece(f"outer-{side}-{board['outers'][name]}", at[name])


def _ships(board: Mapping[str, Any], at: Mapping[str, Space]) -> Iterator[str]:
    for cover in board["covers"]:
        raiser, ink = at[cover["raiser"]], _INKS[cover["seat"]]
        if cover["kind"] == "megashield":
            dome = {"cx": raiser.x, "cy": raiser.y, "r": 1.52 * PITCH}
            yield tag("circle", **dome, fill=ink, fill_opacity=0.1, stroke=ink, stroke_width=5)
        else:
            link = points((at[name].x, at[name].y) for name in (raiser.name, *cover["ships"]))
            yield tag("polyline", points=link, stroke=ink, stroke_width=5, stroke_dasharray="9 9")
    for name, ship in board["ships"].items():
        yield _piece(f"{SIDES[ship['seat']]}-{ship['size']}", at[name])
        if ship["boosted"]:
            yield _piece("booster", at[name])
    for cover in board["covers"]:
        for space in (at[name] for name in cover["ships"]):
            yield use("nanobots-shield", space.x, space.y, 1.1 * PITCH, color=_INKS[cover["seat"]])


def _piece(symbol: str, space: Space) -> str:
    return use(f"nanobots-{symbol}", space.x, space.y, PITCH)
