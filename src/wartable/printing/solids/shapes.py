"""Shapes that parts are built from. None overhangs by more than 45 degrees."""

import math
from collections.abc import Iterable, Sequence

from manifold3d import CrossSection, JoinType, Manifold, OpType

from wartable.engine.layout import Point

WALL = 1.3
"""The thinnest wall that is drawn, which leaves 1.2 mm when curves become facets."""
FACETS = 32
AROUND = 1 / math.cos(math.pi / FACETS)
"""Widens a faceted hole so that its flats, not its corners, lie on the circle."""


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def joined(shapes: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(shapes), OpType.Add)


def shape(corners: Sequence[Point]) -> CrossSection:
    return CrossSection.even_odd([list(corners)])


def rectangle(left: float, front: float, right: float, back: float) -> CrossSection:
    return CrossSection.square((right - left, back - front)).translate((left, front))


def disc(radius: float, x: float = 0, y: float = 0) -> CrossSection:
    return CrossSection.circle(radius, FACETS).translate((x, y))


def grown(outline: CrossSection, by: float) -> CrossSection:
    return outline.offset(by, JoinType.Round, 2, FACETS)


def rounded(outline: CrossSection, radius: float) -> CrossSection:
    """With its outer corners rounded off."""
    return grown(grown(outline, -radius), radius).simplify(0.005)


def slab(outline: CrossSection, bottom: float, top: float) -> Manifold:
    return outline.extrude(top - bottom).translate((0, 0, bottom))


def turned(profile: Sequence[Point], facets: int = FACETS) -> Manifold:
    """As on a lathe: each point is a radius and a height."""
    return shape(profile).revolve(facets)


def upright(profile: Sequence[Point], thickness: float) -> Manifold:
    """A plate that stands on the x axis: each point is an x and a height."""
    return slab(shape(profile), -thickness / 2, thickness / 2).rotate((90, 0, 0))


def dimple(radius: float, facets: int = 20) -> Manifold:
    """To cut from a face at z = 0: a cone whose sides fall at 45 degrees."""
    beyond = 0.1
    width = (radius + beyond) / math.cos(math.pi / facets)
    cone = Manifold.cylinder(radius + beyond, width, 0, facets)
    return cone.rotate((180, 0, 180 / facets)).translate((0, 0, beyond))


def groove(path: Sequence[Point], width: float) -> Manifold:
    """To cut from a face at z = 0: a V along a path."""
    tool = dimple(width / 2, 8)
    stops = [tool.translate((x, y, 0)) for x, y in path]
    return union(Manifold.batch_hull(stops[step : step + 2]) for step in range(len(stops) - 1))


def around(count: int, radius: float, first: float = 0) -> list[Point]:
    """Points evenly round a circle, starting at an angle in degrees."""
    angles = (math.radians(first + 360 * step / count) for step in range(count))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def grounded(solid: Manifold) -> Manifold:
    """Moved up or down to rest on z = 0."""
    return solid.translate((0, 0, -solid.bounding_box()[2]))


def cornered(solid: Manifold) -> Manifold:
    """Moved so that the low corner of its bounding box is the origin."""
    left, front, bottom = solid.bounding_box()[:3]
    return solid.translate((-left, -front, -bottom))
