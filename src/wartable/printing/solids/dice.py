"""A d6 and a d12: as solids to print, and as nets to cut out and fold. Opposite faces add up."""

import cmath
import math
from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold

from wartable.engine.display.pictures import tag, text
from wartable.engine.layout import Point
from wartable.printing.contract import Colour, Part, Pieces
from wartable.printing.drawings import CUT, FOLD, INK, drawing, line, moved, polygon
from wartable.printing.solids.lettering import engraving
from wartable.printing.solids.shapes import dimple, groove, grounded, union

_D6_SIDE = 16
_D12_ACROSS = 28
_PENTAGON_TILT = math.degrees(math.atan(2))
"""The angle between the normals of neighbouring faces of a d12."""


def _pips(number: int, apart: float) -> list[Point]:
    halves = [(1, 1), (1, -1), (1, 0)][: number // 2]
    spots = [(sign * x * apart, sign * y * apart) for x, y in halves for sign in (1, -1)]
    return spots + [(0, 0)] * (number % 2)


def d6(colour: Colour) -> Part:
    half, bevel = _D6_SIDE / 2, 1
    bars = [[_D6_SIDE - 2 * bevel * (axis != long) for axis in range(3)] for long in range(3)]
    cube = Manifold.batch_hull([Manifold.cube((x, y, z), True) for x, y, z in bars])
    turns = {5: (0, 0), 2: (180, 0), 6: (90, 0), 1: (-90, 0), 3: (0, 90), 4: (0, -90)}
    pips = union(
        dimple(1.45).translate((x, y, half)).rotate((*turn, 0))
        for number, turn in turns.items()
        for x, y in _pips(number, 4.25)
    )
    return Part("d6", grounded(cube - pips), {colour: 1}, "Dab paint into the pips.")


def d12(counts: dict[Colour, int]) -> Part:
    half = _D12_ACROSS / 2
    upper = {12: (0.0, 0.0)} | {
        number: (_PENTAGON_TILT, 72.0 * place) for place, number in enumerate((2, 10, 6, 4, 8))
    }
    turns = upper | {13 - number: (tilt + 180, spin) for number, (tilt, spin) in upper.items()}
    body, numerals = Manifold.cube((4 * half,) * 3, True), []
    for number, (tilt, spin) in turns.items():
        lean, towards = np.radians((tilt, spin))
        normal = (np.sin(lean) * np.sin(towards), -np.sin(lean) * np.cos(towards), np.cos(lean))
        body = body.trim_by_plane((-normal[0], -normal[1], -normal[2]), -half)
        numeral = engraving(str(number), 8)
        if number in (6, 9):
            numeral += groove([(-2, -6.6), (2, -6.6)], 1.2)
        numerals.append(numeral.translate((0, 0, half)).rotate((tilt, 0, spin)))
    return Part("d12", grounded(body - union(numerals)), counts, "The 6 and the 9 are underlined.")


# A net is a tree of faces. Each has its number, and the faces that hang on its edges, counted
# clockwise from the edge that it hangs by itself.
_Net = tuple[int, dict[int, "_Net"]]
_CUBE: _Net = (1, {0: (3, {}), 1: (2, {2: (6, {})}), 2: (4, {}), 3: (5, {})})
_FAR_FLOWER: _Net = (1, {1: (3, {}), 2: (11, {}), 3: (5, {}), 4: (9, {})})
_DODECAHEDRON: _Net = (
    12,
    {0: (2, {2: (7, {3: _FAR_FLOWER})}), 1: (10, {}), 2: (6, {}), 3: (4, {}), 4: (8, {})},
)


def paper_die(faces: int, fill: str = "#fff") -> Pieces:
    """A d6 or a d12, with a tab on one of every two edges that meet."""
    sides, edge, net, lean = (4, 20, _CUBE, 0.0) if faces == 6 else (5, 19, _DODECAHEDRON, 0.2)
    flat = list(_unfold(net, 0, edge * cmath.exp(1j * lean), sides))
    edges = [
        (a, b)
        for _, corners in flat
        for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)
    ]
    folds = [(a, b) for a, b in edges if any(abs(a - d) + abs(b - c) < 0.01 for c, d in edges)]
    rim = [each for each in edges if each not in folds]
    tabbed = list(_one_of_each_seam(rim, [corners for _, corners in flat]))
    tabs = [[a, a + (b - a) * (0.36 - 0.24j), a + (b - a) * (0.64 - 0.24j), b] for a, b in tabbed]
    parts = [polygon(_xy(corners), fill=fill, stroke="none") for _, corners in flat]
    parts += [line(*_xy(tab), **CUT, fill="#e9e9e9") for tab in tabs]
    parts += [line(*_xy([a, b]), **CUT) for a, b in rim if (a, b) not in tabbed]
    parts += [line(*_xy([a, b]), **FOLD) for a, b in folds if _xy([a]) < _xy([b])]
    parts += [line(*_xy([a, b]), **FOLD) for a, b in tabbed]
    for number, corners in flat:
        middle = sum(corners) / sides
        turn = math.degrees(cmath.phase(corners[0] - corners[1]))
        parts.append(moved(middle.real, middle.imag, _face(number, faces), turn=turn))
    xs, ys = zip(*_xy([z for each in (*tabs, *(c for _, c in flat)) for z in each]), strict=True)
    die = drawing(max(xs) - min(xs), max(ys) - min(ys), moved(-min(xs), -min(ys), *parts))
    return Pieces(f"Paper d{faces}", [die], "Fold on the dashes, and glue the grey tabs inside.")


def _xy(corners: list[complex]) -> list[Point]:
    return [(round(z.real, 3), round(z.imag, 3)) for z in corners]


def _unfold(net: _Net, a: complex, b: complex, sides: int) -> Iterator[tuple[int, list[complex]]]:
    """Each face's number and corners. The first face has the edge from a to b."""
    number, hanging = net
    corners = [a, b]
    while len(corners) < sides:
        corners.append(corners[-1] + (corners[-1] - corners[-2]) * cmath.exp(2j * math.pi / sides))
    yield number, corners
    for edge, branch in hanging.items():
        yield from _unfold(branch, corners[(edge + 1) % sides], corners[edge], sides)


def _one_of_each_seam(
    rim: list[tuple[complex, complex]], faces: list[list[complex]]
) -> Iterator[tuple[complex, complex]]:
    """Zip the rim shut: two edges meet wherever three faces have gathered at a corner."""
    ring = [rim[0]]
    while len(ring) < len(rim):
        ring.append(next(edge for edge in rim if abs(edge[0] - ring[-1][1]) < 0.01))
    gathered = [sum(abs(z - a) < 0.01 for face in faces for z in face) for a, _ in ring]
    while len(ring) > 2:
        at = gathered.index(3)
        ring, gathered = ring[at - 1 :] + ring[: at - 1], gathered[at - 1 :] + gathered[: at - 1]
        yield ring[0]
        ring, gathered = ring[2:], [gathered[0] + gathered[2], *gathered[3:]]
    yield ring[0]


def _face(number: int, faces: int) -> str:
    if faces == 6:
        pips = _pips(number, 5.2)
        return "".join(tag("circle", cx=x, cy=y, r=1.7, fill="#000") for x, y in pips)
    return text(
        f"{number}." if number in (6, 9) else number, 0, 0, 12, fill=INK, font_weight="bold"
    )
