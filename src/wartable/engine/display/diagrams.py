"""A position as a figure: the game's own picture, with notes on its spaces, cut to size."""

import math
from collections.abc import Mapping, Sequence

from wartable.engine.display.pictures import FONT, cropped, overlaid, points, tag, text
from wartable.engine.errors import WartableError, unknown
from wartable.engine.layout import Layout, Space, find_layout
from wartable.engine.view import View

_INK = "#14181f"
_HIGHLIGHT = "#ffd23f"


def draw_diagram(
    view: View,
    around: Sequence[str] = (),
    rings: Sequence[str] = (),
    arrows: Sequence[Sequence[str]] = (),
    labels: Mapping[str, object] | None = None,
) -> str:
    """The view's picture, with notes on the named spaces of the game's `art.layout`.

    `around` crops it to the smallest rectangle that holds those spaces, with a margin.
    Each of `arrows` is a path through two or more spaces.
    """
    svg = view.svg()
    if not (around or rings or arrows or labels):
        return svg
    layout = find_layout(view.variant) or Layout(0, 0, ())
    by_name = {space.name: space for space in layout.spaces}

    def find(name: str) -> Space:
        if name not in by_name:
            raise WartableError(unknown("space", name, by_name))
        return by_name[name]

    notes = [_ring(find(name)) for name in rings]
    notes += [_arrow([find(name) for name in path]) for path in arrows]
    notes += [_label(find(name), words) for name, words in (labels or {}).items()]
    svg = overlaid(svg, notes)
    return cropped(svg, *_frame([find(name) for name in around], layout)) if around else svg


def _breadth(space: Space) -> float:
    return max(x for x, _ in space.outline) - min(x for x, _ in space.outline)


def _frame(spaces: list[Space], layout: Layout) -> tuple[float, float, float, float]:
    margin = _breadth(spaces[0]) * 0.4
    xs, ys = zip(*(corner for space in spaces for corner in space.outline), strict=True)
    left, top = max(min(xs) - margin, 0), max(min(ys) - margin, 0)
    right, bottom = min(max(xs) + margin, layout.width), min(max(ys) + margin, layout.height)
    return left, top, right - left, bottom - top


def _edged(name: str, width: float, **shape: object) -> str:
    """A bright line with a dark edge, which shows on any board and in black and white."""
    style = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round", **shape}
    edge = tag(name, stroke=_INK, stroke_width=width * 1.9, **style)
    return edge + tag(name, stroke=_HIGHLIGHT, stroke_width=width, **style)


def _ring(space: Space) -> str:
    return _edged("polygon", _breadth(space) * 0.04, points=points(space.outline))


def _arrow(path: list[Space]) -> str:
    """Points as complex numbers. The ends stop short, to leave the pieces in view."""
    size = _breadth(path[0])
    line = [complex(space.x, space.y) for space in path]
    leaving, arriving = line[1] - line[0], line[-1] - line[-2]
    line[0] += leaving / abs(leaving) * size * 0.3
    line[-1] -= arriving / abs(arriving) * size * 0.25
    back = -arriving / abs(arriving) * size * 0.18
    turn = complex(math.cos(0.6), math.sin(0.6))
    head = [line[-1] + back * turn, line[-1], line[-1] + back / turn]
    strokes = (points((z.real, z.imag) for z in stroke) for stroke in (line, head))
    return _edged("path", size * 0.055, d="".join(f"M{stroke}" for stroke in strokes))


def _label(space: Space, words: object) -> str:
    size = _breadth(space) * 0.22
    width, height = size * (0.68 * len(str(words)) + 0.9), size * 1.55
    box = {"x": space.x - width / 2, "y": space.y - height / 2, "width": width, "height": height}
    plate = tag("rect", **box, rx=height / 2, fill=_HIGHLIGHT, stroke=_INK, stroke_width=size / 9)
    style = {"fill": _INK, "font_family": FONT, "font_weight": "bold"}
    return plate + text(words, space.x, space.y, size, **style)
