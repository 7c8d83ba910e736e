"""Airships in 3D: ships, and a stand of levels on posts.

Each post has a socket below and a peg above, which passes through a level into the next post.
Every tile of a level stands on four posts of its own, so no joint carries weight.
"""

import math
from itertools import product

from manifold3d import Manifold

from wartable.engine.layout import Point
from wartable.engine.words import counted
from wartable.printing.contract import WHITE, Colour, Models, Part, Scene
from wartable.printing.order import Order
from wartable.printing.solids import jigsaw
from wartable.printing.solids.dice import d6
from wartable.printing.solids.lettering import engraving
from wartable.printing.solids.shapes import (
    AROUND,
    dimple,
    disc,
    grounded,
    slab,
    turned,
    union,
    upright,
)

from ..art import SEAT_COLOURS
from ..rules.geometry import COLUMNS

PITCH_MM = 48
HEADROOM = 80
"""Between two levels, for a hand."""
FOOT = 6
FLYING = (0, 90, 0)
"""An airship is printed on its tail."""

SKY = Colour("light blue", "#a9d3ec")
_FRAME = 14
_PEG_RADIUS, _PEG_HOLD = 2.6, 7
_LENGTH, _GIRTH, _WIDEST_AT, _KEEL = 44, 9.0, 26, 13.4


def in_plastic(order: Order) -> Models:
    variant, clearance = order.variant, order.clearance_mm
    size, levels = variant.options.number("size"), variant.options.number("levels")
    rows = [str(row + 1) for row in range(size)]
    board = jigsaw.Board(COLUMNS[:size], rows, PITCH_MM, (_FRAME,) * 4, 2 if levels > 1 else 1)
    tiles = board.tiles(order)
    stands = [spot for tile in tiles for spot in _corners(tile)] if levels > 1 else []
    holes = union(_hole(clearance).translate((x, y, 0)) for x, y in stands)
    first, *others = (tile.solid - holes for tile in tiles)
    marked = [
        first - engraving(f"/{level + 1}", 6).translate((PITCH_MM * 0.85, -7, jigsaw.THICKNESS))
        for level in range(levels)
    ]
    where = f" {tiles[0].spaces}" if others else ""
    floors = [Part(f"level {n}{where}", solid, {SKY: 1}) for n, solid in enumerate(marked, 1)]
    floors += [
        Part(f"any level {tile.spaces}", solid, {SKY: levels})
        for tile, solid in zip(tiles[1:], others, strict=True)
    ]
    ships = [
        _ship_part(variant.entry.seat_name(seat + 1), seat + 1) for seat in range(variant.seats)
    ]
    posts = Part("post", post(clearance), {WHITE: len(stands) * (levels - 1)})
    feet = Part("foot", foot(), {WHITE: len(stands)}, "Its peg goes up through level 1.")
    trial = slab(jigsaw.joint_test(clearance), 0, jigsaw.THICKNESS)
    trial += foot().translate((14, 0, 0))
    trial -= _hole(clearance).translate((27, 0, 0))
    hint = "The peg of one should slide through the hole of the other."
    test = Part("fit test", trial, {WHITE: 2}, hint, trial=True)
    stacking = [
        "Put a foot under each hole of level 1, and a post on each peg. Lay level 2 on the posts"
        f"{', and go on up' if levels > 2 else ''}. A hand has {HEADROOM} mm to reach in."
    ]
    steps = [
        "Try the two test pieces, peg in hole and knob in socket. If they jam, make the kit again "
        "with a larger `--clearance`; if they wobble, with a smaller one.",
        "Print the plates. Give the tall, thin parts a brim if your bed grips poorly.",
        *(stacking if stands else []),
    ]
    return Models(
        [*ships, *floors, posts, feet, d6(WHITE), test],
        _scene(size, [[solid, *others] for solid in marked], stands, posts.solid, ships),
        steps,
        [
            "**Dice:** none if you print the d6. The paper hull tracks keep count of hulls"
            + (", or a d20 each does." if variant.options.number("hull") <= 20 else "."),
            "**Sweets** for the trophy, and a pencil each for the paper cargo sheets.",
        ],
    )


def _ship_part(name: str, seat: int) -> Part:
    colour = Colour(name.lower(), SEAT_COLOURS[seat - 1])
    hint = f"It is printed on its tail, and has {counted(seat, 'ring')} to know it by."
    return Part(f"{colour.name} airship", airship(seat), {colour: 1}, hint, FLYING)


def _girth(z: float) -> float:
    if z < _WIDEST_AT:
        return _GIRTH * (1 - 0.74 * math.pow(1 - z / _WIDEST_AT, 2.2))
    return _GIRTH * math.sqrt(max(0, 1 - ((z - _WIDEST_AT) / (_LENGTH - _WIDEST_AT)) ** 2))


def airship(rings: int) -> Manifold:
    """Its nose is up. Its gondola and rudder, on which it rests in play, are towards x."""
    bands = [_WIDEST_AT + 1 + 3 * (ring - (rings - 1) / 2) for ring in range(rings)]
    heights = [0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 35, 37, 39, 40.5, 42, 43, 43.7]
    profile = [(_girth(z), z) for z in heights if not bands[0] - 1 < z < bands[-1] + 1]
    for z in bands:
        profile += [(_girth(z + dz) - 0.55 * (dz == 0), z + dz) for dz in (-0.8, 0, 0.8)]
    profile.sort(key=lambda point: point[1])
    envelope = turned([(0, 0), *profile, (0, _LENGTH)], 16).rotate((0, 0, 180 / 16))
    fin = upright([(0, 0), (10, 0), (10, 5), (5.5, 13), (0, 13)], 1.7)
    fins = union(fin.rotate((0, 0, 90 * quarter)) for quarter in (1, 2, 3))
    rudder = upright([(0, 0), (_KEEL, 0), (_KEEL, 3), (5.5, 13), (0, 13)], 1.7)
    cabin = upright([(6, 13), (12.4, 19.5), (12.4, 33), (10.8, 35), (6, 35)], 7.4)
    keel = upright([(6, 13), (_KEEL, 20.6), (_KEEL, 32), (6, 35)], 5.6)
    porthole = dimple(0.9, 12).rotate((90, 0, 0))
    portholes = union(
        porthole.translate((10.5, -3.7, z)).scale((1, side, 1))
        for z, side in product((21.8, 25, 28.2, 31.4), (1, -1))
    )
    return envelope + fins + rudder + (Manifold.batch_hull([cabin, keel]) - portholes)


def _peg(bottom: float) -> list[Point]:
    top = bottom + jigsaw.THICKNESS + _PEG_HOLD
    return [(_PEG_RADIUS, bottom), (_PEG_RADIUS, top - 1), (_PEG_RADIUS - 1, top), (0, top)]


def _bore(clearance: float) -> float:
    return (_PEG_RADIUS + clearance / 2) * AROUND


def _hole(clearance: float) -> Manifold:
    return slab(disc(_bore(clearance)), -1, jigsaw.THICKNESS + 1)


def foot() -> Manifold:
    return turned([(0, 0), (6.5, 0), (6.5, FOOT - 1), (5.5, FOOT), *_peg(FOOT)])


def post(clearance: float) -> Manifold:
    bore, depth = _bore(clearance), _PEG_HOLD + 0.4
    socket = [(0, depth + 1.1 * bore), (bore, depth), (bore, 0)]
    base = [(5.5, 0), (5.5, 9), (4.4, 11), (4.4, 13), (3.4, 16)]
    capital = [(3.0, HEADROOM - 9), (3.6, HEADROOM - 4), (5.5, HEADROOM - 1.8), (5.5, HEADROOM)]
    return turned([*socket, *base, *capital, *_peg(HEADROOM)])


def _corners(tile: jigsaw.Tile) -> list[Point]:
    left, front, right, back = tile.bounds
    inset = _FRAME / 2
    return list(product((left + inset, right - inset), (front + inset, back - inset)))


def _scene(
    size: int,
    levels: list[list[Manifold]],
    stands: list[Point],
    pillar: Manifold,
    ships: list[Part],
) -> Scene:
    floors = [FOOT + level * (jigsaw.THICKNESS + HEADROOM) for level in range(len(levels))]
    decks = [z + jigsaw.THICKNESS for z in floors]
    scene = [(foot().translate((x, y, 0)), WHITE) for x, y in stands]
    scene += [(pillar.translate((x, y, z)), WHITE) for x, y in stands for z in decks[:-1]]
    for z, tiles in zip(floors, levels, strict=True):
        scene += [(tile.translate((0, 0, z)), SKY) for tile in tiles]
    middle = len(levels) // 2
    places = ((0, 1, -1), (size - 1, 0, 0), (size - 1, size - 1, -1), (0, 0, middle))
    for ship, (column, row, level) in zip(ships, places, strict=False):
        at = (column + 0.5) * PITCH_MM - _LENGTH / 2, (row + 0.5) * PITCH_MM, decks[level]
        scene.append((grounded(ship.solid.rotate(FLYING)).translate(at), next(iter(ship.counts))))
    return scene
