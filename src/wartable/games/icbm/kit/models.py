"""ICBM Attack in 3D. A warhead sits on another's nose, and a marker drops over either piece."""

import math

from manifold3d import Manifold

from wartable.engine.words import counted
from wartable.printing.contract import WHITE, Colour, Models, Part, Scene
from wartable.printing.order import Order
from wartable.printing.solids import jigsaw
from wartable.printing.solids.dice import d6
from wartable.printing.solids.shapes import (
    AROUND,
    dimple,
    rectangle,
    rounded,
    slab,
    turned,
    union,
    upright,
)

from ..rules.geometry import LETTERS
from .stock import PITCH_MM, warheads_needed

NIGHT = Colour("dark blue", "#35478c")
RED = Colour("red", "#e8453c")
TEAL = Colour("turquoise", "#3fd6bb")

WARHEAD_STEP = 12.0
"""How much higher a stack grows with each warhead: the height of its shoulder."""
MARKER_STEP = 3.8
ROOFS = 15.0
"""The height of a city's corner towers, on which a marker rests."""

_NOSE_RADIUS, _NOSE_HEIGHT = 5.6, 12.0
_BASE = 2.0
_STOREY = 2.9
# Each building's x, y, width, depth and height. The first rises through a marker.
_BUILDINGS = (
    (0, 0, 7.2, 7.2, 27.0),
    (-7.6, 6.6, 6.6, 8.6, ROOFS),
    (7.6, 7.6, 6.6, 6.6, ROOFS),
    (8.1, -3.4, 5.6, 9.2, ROOFS),
    (-7.6, -7.6, 6.6, 6.6, 9.0),
    (0.4, -8.3, 6.6, 5.2, 6.2),
    (-8.3, -1.0, 5.2, 4.4, ROOFS - 3),
)


def in_plastic(order: Order) -> Models:
    options, clearance = order.variant.options, order.clearance_mm
    rows = [str(row) for row in range(options.number("rows"), 0, -1)]
    board = jigsaw.Board(LETTERS[: options.number("columns")], rows, PITCH_MM, (11, 11, 3, 3))
    tiles = [Part(f"board {tile.spaces}", tile.solid, {NIGHT: 1}) for tile in board.tiles(order)]
    trial = slab(jigsaw.joint_test(clearance), 0, jigsaw.THICKNESS)
    cities = Part("city", city(), {WHITE: options.number("cities")})
    warheads = Part("warhead", warhead(clearance), {RED: warheads_needed(options)}, "They stack.")
    hint = "They stack, and drop over a warhead or a city."
    markers = Part("targeting marker", marker(clearance), {TEAL: options.number("markers")}, hint)
    test = Part("fit test", trial, {NIGHT: 2}, "Two join as the board's tiles do.", trial=True)
    steps = [
        "Press the two test pieces together. If they will not join, make the kit again with a "
        "larger `--clearance`; if they rattle, with a smaller one.",
        f"Print the plates, and lay out the board ({counted(len(tiles), 'tile')}) with row 1 "
        "farthest from you.",
    ]
    return Models(
        [cities, warheads, markers, d6(WHITE), *tiles, test],
        _scene(board, tiles, cities, warheads, markers),
        steps,
        ["**Dice:** none if you print the d6, though a bought one rolls truer."],
    )


def city() -> Manifold:
    """Towers with windows, round a skyscraper with a stepped crown and a spire."""
    blocks = [slab(rounded(rectangle(-12, -12, 12, 12), 2), 0, _BASE)]
    windows = []
    pane = dimple(0.7, 4).rotate((90, 0, 0))
    for x, y, width, depth, height in _BUILDINGS:
        plot = rectangle(-width / 2, -depth / 2, width / 2, depth / 2).translate((x, y))
        blocks.append(slab(plot, 0, height))
        for side, (along, out) in enumerate([(width, depth), (depth, width)] * 2):
            bays = int((along - 1.2) / 2.7) or 1
            windows += [
                pane.translate(
                    ((bay - (bays - 1) / 2) * 2.7, -out / 2, _BASE + 2 + floor * _STOREY)
                )
                .rotate((0, 0, 90 * side))
                .translate((x, y, 0))
                for bay in range(bays)
                for floor in range(int((height - _BASE - 4) / _STOREY) + 1)
            ]
    top = _BUILDINGS[0][-1]
    for half, height in ((2.7, top + 2.6), (1.8, top + 4.8)):
        blocks.append(slab(rectangle(-half, -half, half, half), top - 1, height))
    blocks.append(turned([(0, top), (1.4, top), (0.8, top + 11), (0, top + 11)], 12))
    return union(blocks) - union(windows)


def _nose(grown_by: float) -> list[tuple[float, float]]:
    """An ogive from its foot to its blunt tip, as radii and heights."""
    shares = [step / 8 for step in range(9)]
    return [
        (0.8 + (_NOSE_RADIUS - 0.8) * (1 - share**1.9) + grown_by, _NOSE_HEIGHT * share)
        for share in shares
    ]


def warhead(clearance: float) -> Manifold:
    """A finned rocket, hollowed to the shape of its own nose."""
    radius = 7.6
    nose = [(r, WARHEAD_STEP + z) for r, z in _nose(0)]
    outside = [(0, 0), (radius, 0), (radius, WARHEAD_STEP), *nose, (0, nose[-1][1])]
    hollow = [(r * AROUND, z) for r, z in _nose(clearance / 2)]
    roof = (0, _NOSE_HEIGHT + 1.1 * hollow[-1][0])
    fin = upright([(6, 0), (14.5, 0), (14.5, 3.4), (6, 10.6)], 1.6)
    fins = union(fin.rotate((0, 0, angle)) for angle in (45, 135, 225, 315))
    return turned(outside) + fins - turned([(0, -1), (hollow[0][0], -1), *hollow, roof])


def marker(clearance: float) -> Manifold:
    """A gunsight. The collar on top fits the chamfer beneath the next."""
    hole, chamfer, rim, collar = 6.2, 9.1, 10.5, 1.0
    foot = chamfer - clearance / 2
    ring = [
        (chamfer, 0),
        (rim, 0),
        (rim, MARKER_STEP),
        (foot, MARKER_STEP),
        (foot - collar, MARKER_STEP + collar),
        (hole, MARKER_STEP + collar),
        (hole, (chamfer - hole) / math.tan(math.radians(44.5))),
    ]
    tick = slab(rectangle(chamfer + 0.3, -1.3, 12.6, 1.3), 0, MARKER_STEP)
    return turned(ring) + union(tick.rotate((0, 0, 90 * quarter)) for quarter in range(4))


def _scene(
    board: jigsaw.Board, tiles: list[Part], cities: Part, warheads: Part, markers: Part
) -> Scene:
    width, depth = len(board.columns), len(board.rows)

    def put(part: Part, column: int, row: int, lift: float = 0) -> tuple[Manifold, Colour]:
        at = (column + 0.5) * PITCH_MM, (row + 0.5) * PITCH_MM, jigsaw.THICKNESS + lift
        return part.solid.translate(at), next(iter(part.counts))

    scene = [(tile.solid, NIGHT) for tile in tiles]
    scene += [put(cities, n * width // cities.count, 0) for n in range(cities.count)]
    scene += [put(warheads, column, depth - 1) for column in range(width)]
    scene += [put(warheads, 1, depth - 3, lift) for lift in (0, WARHEAD_STEP)]
    spots = [(0, depth - 2, 0), (width - 1, depth - 2, 0), (width - 1, depth - 2, MARKER_STEP)]
    return scene + [put(markers, *spot) for spot in [*spots, (2, 1, 0)][: markers.count]]
