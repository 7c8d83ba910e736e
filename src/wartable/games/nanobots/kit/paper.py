"""Kamikaze Nanobots on paper. A ship is a dial: turn it for its size, and over for its side."""

import math
from collections.abc import Iterator
from dataclasses import replace

from wartable.engine import Layout
from wartable.engine.display.pictures import tag, text, use
from wartable.printing.contract import Papers, Pieces
from wartable.printing.drawings import (
    CUT,
    DISPLAY,
    FOLD,
    INK,
    Drawing,
    Writing,
    box,
    counter,
    drawing,
    line,
    moved,
    placed,
    polygon,
)
from wartable.printing.order import Order
from wartable.printing.paper.sheets import holding
from wartable.printing.solids.dice import paper_die
from wartable.printing.solids.shapes import around

from ..art import PITCH, SIDES, backdrop, layout
from ..rules.geometry import DIRECTIONS
from ..rules.pieces import FULL
from .reference import reference_card
from .sizes import Sizes

_STRONG = {"red": "#c21f33", "blue": "#1a56c4"}
_DIALS = {"red": ("#8d1526", "#fff"), "blue": ("#d3e4fc", "#123f9c")}
"""The colours of a dial and of its numbers."""
_AREAS = (
    ("In-Play", "Empty ships that are ready to be docked", "#d8f0dc", "#1d7a3a"),
    ("Out-of-Play", "Empty ships that a roll must recover", "#fadcdc", "#c21f33"),
)
_HEADING = {"font_family": DISPLAY, "font_weight": "bold"}
_GAP = 6


def on_paper(order: Order) -> Papers:
    options, pitch = order.variant.options, Sizes.of(order).pitch
    board = _board(order, pitch)
    poster = _poster(board, pitch)
    cards = {"Ship reference": [reference_card(side) for side in SIDES.values()]}
    if holding(poster.size, order.paper):
        board = poster
    else:
        cards["Areas"] = list(_areas(*order.desk_paper.turned.room))
    radius = 0.47 * pitch
    how = (
        "Fold on the dashes and glue, back to back, then cut out. Your colour goes up, and the "
        "ship's size points to the top of the board."
    )
    pieces = [Pieces("Ships", [_ship(radius)] * 2 * options.number("ships"), how)]
    for side in SIDES.values():
        dials = [_fixed_dial(side, kind, radius) for kind in ("core", *["outer"] * 6)]
        how = "Turn each to its size, as a ship. Turn a destroyed outer face down."
        pieces.append(Pieces(f"{side.title()} mothership", dials, how))
    shields = list(_covers("S", options.number("shields"), 1, pitch))
    megashields = list(_covers("M", options.number("megashields"), FULL, pitch))
    how = "Lay the one marked “by” on the ship that raises it, and one on each covered ship."
    booster = moved(0, 0.21 * pitch, use("nanobots-booster", 0, 0, 0.7 * pitch))
    pieces += [
        Pieces("Shield markers", shields, how),
        Pieces("Megashield markers", megashields, how),
        Pieces(
            "Boosters", [counter(0.3 * pitch, "#fff", booster)] * 2 * options.number("boosters")
        ),
        paper_die(12),
    ]
    return Papers(pitch, [board], pieces, cards)


def _board(order: Order, pitch: float) -> Drawing:
    """The screen's board, with every space named and the cores' places left dark grey."""
    plan, scale = layout(order.variant.options), pitch / PITCH
    spaces = [replace(s, kind="grey") if s.kind.startswith("core") else s for s in plan.spaces]
    names = [text(s.name, s.x, s.y + 24, 19, fill="#fff") for s in spaces if "outer" in s.kind]
    for space in (space for space in spaces if space.kind.startswith("dock")):
        ink = _STRONG[space.kind.removeprefix("dock-")]
        names.append(text("DOCK", space.x, space.y - 8, 15, fill=ink, letter_spacing=2))
    parts = [*backdrop(replace(plan, spaces=tuple(spaces))), *names, *_corners(plan)]
    # Without the screen's margin, the standard board takes a row of tiles fewer.
    trim = (min(x for space in spaces for x, _ in space.outline) - 3) * scale
    width, height = plan.width * scale - 2 * trim, plan.height * scale - 2 * trim
    return drawing(width, height, moved(-trim, -trim, *parts, scale=scale), title="Board")


def _corners(plan: Layout) -> Iterator[str]:
    """A title, the six directions, and each side's flagship, in hundredths of the board."""
    unit, right = plan.width / 100, plan.width
    title = [
        text(word, 0, y, 4, fill=INK, **_HEADING) for word, y in (("Kamikaze", 0), ("Nanobots", 4))
    ]
    yield moved(11 * unit, 4 * unit, *title, scale=unit * 0.88)
    rose = [polygon([(0, -3.2), (1.3, 1), (0, 0.2), (-1.3, 1)], fill="#000")]
    for name, (x, y) in zip(DIRECTIONS, around(6, 4.4), strict=True):
        rose.append(text(name, x, -y, 1.5, fill=INK))
    rose.append(text("top", 0, 2, 1.2, fill=INK, font_weight="bold"))
    yield moved(right - 8 * unit, 7 * unit, *rose, scale=unit)
    for side, x in zip(SIDES.values(), (8 * unit, right - 8 * unit), strict=True):
        flag = (
            use(f"nanobots-{side}-7", 0, 0, 9),
            text(side.title(), 0, 6.4, 2.6, fill=_STRONG[side], **_HEADING),
        )
        yield moved(x, plan.height - 10 * unit, *flag, scale=unit)


def _areas(width: float, height: float) -> Iterator[Drawing]:
    for title, words, fill, edge in _AREAS:
        for side in SIDES.values():
            heading, size = f"{side.title()}: {title}", width / 17
            yield drawing(
                width,
                height,
                box(1, 1, width - 2, height - 2, rx=8, fill=fill, stroke=edge, stroke_width=2),
                use(f"nanobots-{side}-0", width / 2, height * 0.3, height * 0.26),
                text(heading, width / 2, height * 0.57, size, fill=edge, **_HEADING),
                text(words, width / 2, height * 0.57 + size, size * 0.4, fill=INK),
                title=heading,
            )


def _poster(board: Drawing, pitch: float) -> Drawing:
    """As on the screen: In-Play above, Out-of-Play below, and Red's on the left."""
    width, height = (board.width - _GAP) / 2, 4.75 * pitch
    below = height + board.height + 2 * _GAP
    parts: list[str | Writing] = placed(board, 0, height + _GAP)
    for index, area in enumerate(_areas(width, height)):
        parts += placed(area, index % 2 * (width + _GAP), index // 2 * below)
    return drawing(board.width, below + height, *parts, title="Board")


def _dial(side: str, symbol: str, radius: float) -> str:
    """Seven-sided, about the origin, with an edge at the top."""
    fill, ink = _DIALS[side]
    parts = [polygon(around(FULL, radius, 90), fill=fill, stroke="none")]
    for size in range(1, FULL + 1):
        number = text(size, 0, -0.69 * radius, 0.39 * radius, fill=ink, font_weight="bold")
        parts.append(moved(0, 0, number, turn=size * 360 / FULL))
    return "".join([*parts, use(f"nanobots-{symbol}", 0, 0, radius)])


def _rim(radius: float) -> list[tuple[float, float]]:
    """A dial's corners, from one end of its top edge round to the other."""
    return around(FULL, radius, -90 + 180 / FULL)


def _ship(radius: float) -> Drawing:
    flat = radius * math.cos(math.pi / FULL)
    middle, rim = (radius, radius + flat), _rim(radius)
    parts = []
    for side, turn in zip(SIDES.values(), (0, 180), strict=True):
        face = _dial(side, f"{side}-0", radius) + use(f"nanobots-bot-{side}", 0, 0, 0.44 * radius)
        parts.append(moved(*middle, moved(0, flat, face, line(*rim, **CUT)), turn=turn))
    fold = line((-radius, 0), (radius, 0), **FOLD)
    return drawing(2 * radius, 2 * middle[1], *parts, moved(*middle, fold))


def _fixed_dial(side: str, kind: str, radius: float) -> Drawing:
    face = _dial(side, f"{kind}-{side}-0" if kind == "core" else f"outer-{side}-7", radius)
    plate = tag("circle", r=0.25 * radius, fill="#fff", **CUT)
    name = text(kind, 0, 0, 0.16 * radius, fill=INK, font_weight="bold")
    rim = polygon(_rim(radius), fill="none", **CUT)
    return drawing(2 * radius, 2 * radius, moved(radius, radius, face, plate, name, rim))


def _covers(letter: str, count: int, covered: int, pitch: float) -> Iterator[Drawing]:
    """Small enough to lie on a ship and leave its size in view."""
    size = 0.36 * pitch
    for side in SIDES.values():
        ring = use("nanobots-shield", 0, 0, size, color=_STRONG[side])
        style = {"fill": _STRONG[side], "font_weight": "bold"}
        for number in range(1, count + 1):
            name = text(f"{letter}{number}", 0, -0.06 * size, 0.36 * size, **style)
            name += text(side, 0, 0.22 * size, 0.17 * size, **style)
            yield counter(size, "#fff", text("by", 0, -0.34 * size, 0.2 * size, **style), name)
            yield from [counter(size, "#fff", ring, name)] * covered
