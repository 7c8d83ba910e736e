"""Kamikaze Nanobots on paper. A ship is a dial: turn it for its size, and over for its side."""

import math
from collections.abc import Iterator
from itertools import product

from wartable.engine.display.pictures import tag, text, use
from wartable.printing.contract import Papers, Pieces
from wartable.printing.drawings import (
    CUT,
    FOLD,
    INK,
    Drawing,
    counter,
    drawing,
    line,
    moved,
    polygon,
)
from wartable.printing.order import Order
from wartable.printing.paper.sheets import holding
from wartable.printing.solids.dice import paper_die
from wartable.printing.solids.shapes import around

from ..art import SIDES
from ..rules.pieces import FULL
from .board import areas, board, poster
from .reference import reference_card
from .sizes import Sizes
from .tracks import lead_track, turn_track

_STRONG = {"red": "#c21f33", "blue": "#1a56c4"}
_DIALS = {"red": ("#8d1526", "#fff"), "blue": ("#d3e4fc", "#123f9c")}
"""The colours of a dial and of its numbers."""


def on_paper(order: Order) -> Papers:
    options, pitch = order.variant.options, Sizes.of(order).pitch
    plain = board(options, pitch)
    whole = poster(plain, pitch)
    cards = {"Ship reference": [reference_card(side, options) for side in SIDES.values()]}
    if not holding(whole.size, order.paper):
        whole, cards["Areas"] = plain, areas(*order.desk_paper.turned.room) * len(SIDES)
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
        Pieces(
            "Finished markers",
            [_finished_marker(0.33 * pitch)] * options.number("ships"),
            "Lay one on each ship that has had its go, and gather them when the turn ends.",
        ),
        *turn_track(options),
        *lead_track(options),
        paper_die(12),
    ]
    return Papers(pitch, [whole], pieces, cards, tokens=dict(_tokens(pitch)))


def _finished_marker(side: float) -> Drawing:
    tick = [(x * side, y * side) for x, y in ((-0.2, -0.12), (-0.05, 0.04), (0.22, -0.3))]
    mark = line(*tick, stroke=INK, stroke_width=side / 12, stroke_linecap="round")
    return counter(side, "#e4e7ec", mark, text("finished", 0, 0.28 * side, 0.2 * side, fill=INK))


def _tokens(pitch: float) -> Iterator[tuple[str, Drawing]]:
    """A face for each size, since a piece on a screen is swapped rather than turned."""
    symbols = {"booster": "booster"}
    for side, size in product(SIDES.values(), range(FULL + 1)):
        symbols[f"{side} ship {size}"] = f"{side}-{size}"
        symbols |= {f"{side} {kind} {size}": f"{kind}-{side}-{size}" for kind in ("outer", "core")}
    for title, symbol in symbols.items():
        yield title, drawing(pitch, pitch, use(f"nanobots-{symbol}", pitch / 2, pitch / 2, pitch))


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
