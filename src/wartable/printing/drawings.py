"""Drawings at true scale: SVG whose unit is the millimetre, with the symbols of a game's art."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from html import escape

from wartable.engine.display.pictures import points, tag
from wartable.engine.layout import Point

INK = "#1d232b"
MUTED = "#575e68"
DISPLAY = "Bricolage Grotesque"
"""The typeface of headings."""
CUT = {"stroke": INK, "stroke_width": 0.25, "stroke_linejoin": "round"}
FOLD = {"stroke": INK, "stroke_width": 0.25, "stroke_dasharray": "1.6 1.2", "fill": "none"}


@dataclass(frozen=True)
class Writing:
    """Words that are wrapped, and shrunk if need be, to fit a box. They stay pure text."""

    words: str
    x: float
    y: float
    width: float
    height: float
    size: float = 3.2
    heading: bool = False
    """Bold, and in the middle of the box rather than at its left."""


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    markup: str
    title: str = ""
    writings: tuple[Writing, ...] = ()

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height


def drawing(width: float, height: float, *parts: str | Writing, title: str = "") -> Drawing:
    markup = "".join(part for part in parts if isinstance(part, str))
    writings = tuple(part for part in parts if isinstance(part, Writing))
    return Drawing(width, height, markup, title, writings)


def moved(x: float, y: float, *parts: str, scale: float = 1, turn: float = 0) -> str:
    """Markup with its origin put on a point, scaled and turned clockwise by degrees."""
    change = f"translate({x:.3f} {y:.3f}) rotate({turn:.3f}) scale({scale:.6f})"
    return tag("g", *parts, transform=change)


def placed(inner: Drawing, x: float, y: float) -> list[str | Writing]:
    """A drawing as parts of another."""
    writings = (replace(box, x=box.x + x, y=box.y + y) for box in inner.writings)
    return [moved(x, y, inner.markup), *writings]


def box(x: float, y: float, width: float, height: float, **style: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, **style)


def line(*corners: Point, **style: object) -> str:
    return tag("polyline", points=points(corners), **{"fill": "none", **style})


def polygon(corners: Iterable[Point], **style: object) -> str:
    return tag("polygon", points=points(corners), **style)


def caption(words: object, x: float, y: float, size: float, **style: object) -> str:
    """One line of words that starts at x, level with y."""
    style = {"font_size": size, "fill": INK, **style}
    return tag("text", escape(str(words)), x=x, y=y + size * 0.36, **style)


def counter(side: float, fill: str, *face: str) -> Drawing:
    """A square cut-out. Its face is drawn around the origin."""
    return drawing(
        side, side, box(0, 0, side, side, fill=fill, **CUT), moved(side / 2, side / 2, *face)
    )
