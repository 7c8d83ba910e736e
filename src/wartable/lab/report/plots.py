"""Plots as SVG that the style sheet colours. They stretch to any width, and their text does not."""

from collections.abc import Iterable, Sequence
from html import escape
from math import ceil, floor, log10
from typing import NamedTuple

from markupsafe import Markup

from wartable.engine import Entry
from wartable.engine.display.pictures import points, tag
from wartable.engine.layout import Point
from wartable.lab.statistics.intervals import Estimate

NEUTRAL, PLAIN, BAD = -1, 0, 1
COLOURS = 6
"""Colour 0 is the report's own, 1 to 4 are the seats', and -1 is grey."""
_SEAT_COLOURS = {"Red": 1, "Blue": 2, "Green": 3, "Gold": 4, "Yellow": 4}
_MOST_TICKS = 8


class Scale(NamedTuple):
    low: float
    high: float

    def at(self, value: float) -> float:
        """How far along a value lies, in percent."""
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return 100 * min(1.0, max(0.0, share))

    def __call__(self, value: float) -> str:
        return f"{self.at(value):.2f}%"


class Line(NamedTuple):
    name: str
    colour: int
    places: Sequence[tuple[float, Estimate]]


def seat_colour(entry: Entry, seat: int) -> int:
    return _SEAT_COLOURS.get(entry.seat_name(seat), (seat - 1) % 4 + 1)


def ticks(low: float, high: float, least_step: float = 1e-4) -> list[float]:
    """Round numbers, a few steps apart, that enclose these two."""
    rough = max(least_step, (high - low) / 5)
    step = next(s for n in (1, 2, 5, 10) if (s := n * 10 ** floor(log10(rough))) >= rough - 1e-12)
    first = floor(low / step + 1e-9)
    return [round(n * step, 9) for n in range(first, max(first + 1, ceil(high / step - 1e-9)) + 1)]


def bar(
    estimate: Estimate,
    scale: Scale,
    colour: int = PLAIN,
    mark: float | None = None,
    band: tuple[float, float] | None = None,
    filled: bool = True,
) -> Markup:
    """A value and its interval, beside a dashed `mark` or inside a wanted `band`."""

    def box(low: float, high: float, look: str, y: int, height: int) -> str:
        width = f"{scale.at(high) - scale.at(low):.2f}%"
        return tag("rect", x=scale(low), width=width, y=y, height=height, rx=3, class_=look)

    parts = [box(*scale, "track", 4, 16), box(*band, "wanted", 0, 24) if band else ""]
    if filled:
        parts.append(box(min(0, estimate.value), max(0, estimate.value), "fill", 4, 16))
    if mark is not None:
        parts.append(tag("line", x1=scale(mark), x2=scale(mark), y1=0, y2=24, class_="mark"))
    ends = {"x1": scale(estimate.low), "x2": scale(estimate.high)}
    parts.append(tag("line", **ends, y1=12, y2=12, class_="whisker" if filled else "line"))
    if not filled:
        parts.append(tag("circle", cx=scale(estimate.value), cy=12, r=5, class_="dot"))
    return Markup(tag("svg", *parts, class_=f"bar colour{colour}", aria_hidden="true"))


def lines(
    title: str,
    series: Sequence[Line],
    x_ticks: Sequence[tuple[float, str]],
    is_rate: bool,
    whole: bool = False,
    dots: bool = False,
) -> Markup:
    """Lines, each in the band of its intervals. With `whole`, rates run from 0 to 100%."""
    places = [place for line in series for place in line.places]
    least, most = min(each.low for _, each in places), max(each.high for _, each in places)
    y_ticks = [0, 0.25, 0.5, 0.75, 1] if whole else ticks(min(0, least) if is_rate else least, most)
    every_x = [x for x, _ in (*places, *x_ticks)]
    across, up = Scale(min(every_x), max(every_x)), Scale(y_ticks[0], y_ticks[-1])

    def place(x: float, y: float) -> Point:
        return across.at(x), 100 - up.at(y)

    shapes, marks = [], []
    for line in series:
        edge = [place(x, each.low) for x, each in line.places]
        edge += [place(x, each.high) for x, each in reversed(line.places)]
        path = [place(x, each.value) for x, each in line.places]
        band = tag("polygon", points=points(edge), class_="band")
        look = f"colour{line.colour}"
        shapes.append(
            tag("g", band, tag("polyline", points=points(path), class_="line"), class_=look)
        )
        marks += [
            tag("circle", cx=f"{x:.2f}%", cy=f"{y:.2f}%", r=3.5, class_=f"dot {look}")
            for x, y in (path if dots else ())
        ]
    return _frame(title, [_stretched(shapes), *marks], across, x_ticks, y_ticks, is_rate)


def histogram(title: str, shares: Sequence[float], first: int, width: int) -> Markup:
    """Shares of whole numbers, in bins of this width from `first` on."""
    across = Scale(first - 0.5, first + len(shares) * width - 0.5)
    y_ticks = ticks(0, max(shares))
    up, step = Scale(0, y_ticks[-1]), 100 / len(shares)
    columns = [
        tag("rect", x=(at + 0.06) * step, width=0.88 * step, y=100 - up.at(s), height=up.at(s))
        for at, s in enumerate(shares)
    ]
    shape = _stretched([tag("g", *columns, class_="fill colour0")])
    return _frame(title, [shape], across, whole_ticks(*across), y_ticks, is_rate=True)


def whole_ticks(low: float, high: float) -> list[tuple[float, str]]:
    return [(x, f"{x:,.0f}") for x in ticks(low, high, 1) if low <= x <= high]


def _stretched(shapes: Iterable[str]) -> str:
    return tag("svg", *shapes, viewBox="0 0 100 100", preserveAspectRatio="none")


def _frame(
    title: str,
    shapes: Sequence[str],
    across: Scale,
    x_ticks: Sequence[tuple[float, str]],
    y_ticks: Sequence[float],
    is_rate: bool,
) -> Markup:
    up, parts = Scale(y_ticks[0], y_ticks[-1]), []
    for tick in y_ticks:
        y, words = f"{100 - up.at(tick):.2f}%", f"{100 * tick:g}%" if is_rate else f"{tick:,g}"
        parts.append(tag("line", x1=0, x2="100%", y1=y, y2=y, class_="rule"))
        parts.append(tag("text", words, x=-8, y=y, dy=4, text_anchor="end"))
    for tick, words in x_ticks[:: ceil(len(x_ticks) / _MOST_TICKS) or 1]:
        parts.append(
            tag("text", escape(words), x=across(tick), y="100%", dy=18, text_anchor="middle")
        )
    return Markup(tag("svg", *parts, *shapes, class_="chart", role="img", aria_label=title))
