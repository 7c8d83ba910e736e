"""Kamikaze Nanobots in 3D. Ships change hands, so all are white: the balls show whose they are."""

import math

from manifold3d import CrossSection, Manifold

from wartable.engine.layout import Point
from wartable.printing.contract import WHITE, Colour, Models, Part, Scene
from wartable.printing.order import Order
from wartable.printing.solids.dice import d12
from wartable.printing.solids.lettering import engraving
from wartable.printing.solids.shapes import (
    AROUND,
    WALL,
    around,
    disc,
    grounded,
    grown,
    joined,
    rectangle,
    rounded,
    shape,
    slab,
    turned,
    union,
    upright,
)

from ..rules.geometry import board_of
from ..rules.pieces import FULL
from .sizes import CORNER_RADIUS, Sizes

RED = Colour("red", "#d8303f")
BLUE = Colour("blue", "#3f7fe0")
ROOF = 1.6
PLATFORM = 1.6
"""What joins a mothership's seven parts. A megashield raised beside it rests on this."""
OVER = (0, 180, 0)
"""Covers are printed on their roofs."""

_BLACK = Colour("black", "#3a3d46")
_CORE_LIFT = 5


def in_plastic(order: Order) -> Models:
    options, sizes = order.variant.options, Sizes.of(order)
    ships, boosters = options.number("ships"), options.number("boosters")

    def each(count: int) -> dict[Colour, int]:
        return {RED: count, BLUE: count}

    covering = "It is printed on its roof, and goes over "
    hint = f"{ships} for each player. All are one colour, since they change hands."
    parts = [
        Part("ship", ship(sizes), {WHITE: 2 * ships}, hint),
        Part("mothership", mothership(sizes), each(1), "The core is the raised part."),
        Part(
            "shield",
            shield(sizes),
            each(options.number("shields")),
            covering + "a loaded ship.",
            OVER,
        ),
        Part(
            "megashield",
            megashield(sizes),
            each(options.number("megashields")),
            covering + "seven spaces, shields and all.",
            OVER,
        ),
        Part(
            "finished marker",
            finished_marker(sizes),
            {WHITE: ships},
            "Rest it on the middle ball of a ship that has had its go.",
        ),
        d12(each(1)),
        Part(
            "fit test",
            fit_test(sizes),
            {WHITE: 1},
            "Each cup is marked with its clearance.",
            trial=True,
        ),
    ]
    ball = f"of {sizes.ball:g} mm"
    crew = FULL * (ships + 6)
    to_buy = [
        f"**{crew} red and {crew} blue balls** {ball}. They fill a player's outers and all {ships} "
        f"ships at once. Only a fleet of captured Destroyers could use more, {crew + FULL * ships} "
        "at most.",
        f"**{2 * FULL} black balls** {ball} for the cores.",
        *([f"**{2 * boosters} yellow balls** {ball} for the boosters."] if boosters else []),
        "**Dice:** none if you print the two d12s, though bought ones roll truer.",
    ]
    board = board_of(options)
    cores = "Red's on {} and Blue's on {}".format(*(board.name(board.core(n)) for n in (1, 2)))
    steps = [
        "Put a ball in each cup of the test piece. It should settle to the bottom, and fall out "
        f"when you turn the piece over. This kit has the cup marked {sizes.clearance:g}; "
        "if another is better, make the kit again with that `--clearance`.",
        f"Print the board from this same kit: its spaces ({sizes.pitch} mm) follow the pieces.",
        f"Stand each mothership's core on a dark-grey space, {cores}, and fill it. Set ships "
        "square in their spaces, with a cup towards each corner, so that covers drop over them.",
    ]
    return Models(parts, _scene(sizes, *(part.solid for part in parts[:4])), steps, to_buy)


def cups(sizes: Sizes) -> list[Point]:
    return [(0, 0), *around(6, sizes.cup_spacing, 30)]


def spaces(sizes: Sizes) -> list[Point]:
    """A space and its neighbours."""
    return [(0, 0), *around(6, sizes.pitch)]


def _hexagon(reach: float, first_corner: float = 30) -> CrossSection:
    return shape(around(6, reach * 2 / math.sqrt(3), first_corner))


def _cup(diameter: float) -> Manifold:
    """To cut from a face at z = 0: half a ball, whose facets lie outside the true one."""
    radius = diameter / 2 * AROUND
    bowl = [(x * AROUND, z) for x, z in around(32, radius, -90 + 180 / 32)[:8]]
    return turned([(0, bowl[0][1]), *bowl, (bowl[-1][0], 1), (0, 1)])


def _hull(sizes: Sizes, deck: float) -> Manifold:
    cells = joined(_hexagon(sizes.cell / 2, 0).translate(at) for at in cups(sizes))
    hollows = union(_cup(sizes.cup).translate((x, y, deck)) for x, y in cups(sizes))
    return slab(rounded(cells, CORNER_RADIUS), 0, deck) - hollows


def ship(sizes: Sizes) -> Manifold:
    return _hull(sizes, sizes.deck)


def _flower(sizes: Sizes, reach: float) -> CrossSection:
    """Seven spaces, less a margin that leaves `reach` from the middle of each outer one."""
    whole = joined(_hexagon(sizes.pitch / 2 + 0.01).translate(at) for at in spaces(sizes))
    return grown(whole, reach - sizes.pitch / 2 - 0.01).simplify(0.005)


def mothership(sizes: Sizes) -> Manifold:
    outer, core = (_hull(sizes, sizes.deck + lift) for lift in (0.4, _CORE_LIFT))
    platform = slab(rounded(_flower(sizes, sizes.shield_reach), 3), 0, PLATFORM)
    keep = slab(rounded(_hexagon(sizes.shield_reach), 3), 0, _CORE_LIFT - 1)
    return union(
        [platform, keep, core, *(outer.translate((x, y, 0)) for x, y in spaces(sizes)[1:])]
    )


def _arch(reach: float, height: float) -> Manifold:
    """To cut from the wall that faces x, leaving a leg at each corner."""
    half = reach / math.sqrt(3) - 3.2
    sill, shoulder = ROOF + 2.5, min(half * 0.5, 4)
    profile = [(-half + shoulder, sill), (half - shoulder, sill), (half, sill + shoulder)]
    profile += [(half, height + 1), (-half, height + 1), (-half, sill + shoulder)]
    return upright(profile, 4 * WALL).rotate((0, 0, 90)).translate((reach - WALL / 2, 0, 0))


def shield(sizes: Sizes) -> Manifold:
    """A canopy on six legs, with a window over each ball."""
    height, outside = ROOF + sizes.shield_room, rounded(_hexagon(sizes.shield_reach), 3)
    windows = joined(_hexagon(sizes.cup / 2 - 0.2, 0).translate(at) for at in cups(sizes))
    arch = _arch(sizes.shield_reach, height)
    walls = slab(outside - grown(outside, -WALL), 0, height)
    walls -= union(arch.rotate((0, 0, 60 * side)) for side in range(6))
    return walls + slab(outside - windows, 0, ROOF)


def megashield(sizes: Sizes) -> Manifold:
    """A honeycomb roof on legs round its rim, tall enough for a shielded ship."""
    reach, height = sizes.megashield_reach, 2 * ROOF + sizes.shield_room + 1
    outside = rounded(_flower(sizes, reach), 3)
    windows = joined(rounded(_hexagon(reach - 3.5), 3).translate(at) for at in spaces(sizes))
    arch = _arch(reach, height)
    arches = union(
        arch.rotate((0, 0, turn)).translate((sizes.pitch, 0, 0)).rotate((0, 0, 60 * petal))
        for petal in range(6)
        for turn in (-60, 0, 60)
    )
    walls = slab(outside - grown(outside, -WALL), 0, height) - arches
    return walls + slab(outside - windows, 0, ROOF)


def finished_marker(sizes: Sizes) -> Manifold:
    """A ring that sits on a ball like a crown, clear of the balls around it."""
    hole = 0.35 * sizes.ball
    return slab(disc(hole + 3) - disc(hole), 0, ROOF)


def fit_test(sizes: Sizes) -> Manifold:
    """Three cups: the kit's own, and two others within the range of the option."""
    least = min(max(sizes.clearance - 0.2, 0.1), 0.6)
    trials = [round(least + 0.2 * step, 2) for step in range(3)]
    trials[min(range(3), key=lambda n: abs(trials[n] - sizes.clearance))] = sizes.clearance
    step, deck = max(sizes.ball + 5, 17), sizes.deck + 0.4
    plate = rounded(rectangle(-1.5 * step, -sizes.ball / 2 - 11, 1.5 * step, sizes.ball / 2 + 3), 3)
    cuts = []
    for place, clearance in enumerate(trials, -1):
        mark = engraving(f"{clearance:.2g}", 5).translate((0, -sizes.ball / 2 - 5.8, 0))
        cuts.append((_cup(sizes.ball + clearance) + mark).translate((place * step, 0, deck)))
    return slab(plate, 0, deck) - union(cuts)


def _scene(
    sizes: Sizes, hull: Manifold, mother: Manifold, small: Manifold, mega: Manifold
) -> Scene:
    ball, pitch = Manifold.sphere(sizes.ball / 2, 20), sizes.pitch

    def at(q: float, r: float) -> tuple[float, float, float]:
        return (q + r / 2) * pitch, -r * pitch * math.sqrt(3) / 2, 0

    def crew(x: float, y: float, z: float, size: int, colour: Colour) -> Scene:
        return [(ball.translate((x + u, y + v, z)), colour) for u, v in cups(sizes)[:size]]

    scene = [(mother, RED), *crew(0, 0, sizes.deck + _CORE_LIFT, FULL, _BLACK)]
    for x, y in spaces(sizes)[1:]:
        scene += crew(x, y, sizes.deck + 0.4, FULL, RED)
    fleets = {
        RED: {(0, 2): 3, (2, 1): 7, (3, -1): 4},
        BLUE: {(5, 1): 6, (4, 2): 2, (6, 0): 5, (1, 3): 1},
    }
    for colour, fleet in fleets.items():
        for place, size in fleet.items():
            scene += [
                (hull.translate(at(*place)), WHITE),
                *crew(*at(*place)[:2], sizes.deck, size, colour),
            ]
    covers = ((small, (2, 1), RED), (mega, (5, 1), BLUE))
    return scene + [
        (grounded(cover.rotate(OVER)).translate(at(*place)), colour)
        for cover, place, colour in covers
    ]
