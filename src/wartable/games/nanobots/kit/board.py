"""The printed board and the players' areas.

The designer lets the players choose dark-grey spaces for the motherships, so the board marks those
spaces alone: it shows no mothership, dock or side.
"""

from collections.abc import Iterator
from dataclasses import replace

from wartable.engine import Layout, Options
from wartable.engine.display.pictures import text, use
from wartable.printing.drawings import DISPLAY, INK, Drawing, box, drawing, moved, polygon
from wartable.printing.solids.shapes import around

from ..art import PITCH, backdrop, corners_are_free, layout
from ..rules.geometry import DIRECTIONS, board_of

_HEADING = {"font_family": DISPLAY, "font_weight": "bold"}
_AREAS = (
    ("Out-of-Play", "Empty ships that a roll must recover", "left", "#fadcdc", "#c21f33"),
    ("In-Play", "Empty ships that are ready to be docked", "right", "#d8f0dc", "#1d7a3a"),
)
"""From a player's left to their right."""
_GAP = 6


def board(options: Options, pitch: float) -> Drawing:
    spaces, plan, scale = board_of(options), layout(options), pitch / PITCH
    dark = {spaces.name(space) for space in spaces.dark}
    plain = (replace(each, kind="grey" if each.name in dark else "open") for each in plan.spaces)
    parts = list(backdrop(replace(plan, spaces=tuple(plain))))
    if corners_are_free(plan) and plan.width > plan.height:
        banner = 0.0
        parts += _in_the_corners(plan)
    else:
        unit = min(plan.width / 42, 12)
        banner = 11 * unit
        parts.append(moved(11 * unit + 16, 16 - 8.5 * unit, _title(), scale=unit))
        parts.append(moved(plan.width - 6 * unit - 16, 16 - 6 * unit, _compass(), scale=unit * 0.8))
    # Without the screen's margin, the standard board takes a row of tiles fewer.
    trim = min(x for space in plan.spaces for x, _ in space.outline) - 3
    whole = moved(-trim * scale, (banner - trim) * scale, *parts, scale=scale)
    width, height = plan.width - 2 * trim, plan.height + banner - 2 * trim
    return drawing(width * scale, height * scale, whole, title="Board")


def _title() -> str:
    words = (("Kamikaze", 0), ("Nanobots", 4))
    return "".join(text(word, 0, y, 4, fill=INK, **_HEADING) for word, y in words)


def _compass() -> str:
    rose = [polygon([(0, -3.2), (1.3, 1), (0, 0.2), (-1.3, 1)], fill="#000")]
    for name, (x, y) in zip(DIRECTIONS, around(6, 4.4), strict=True):
        rose.append(text(name, x, -y, 1.5, fill=INK))
    return "".join([*rose, text("top", 0, 2, 1.2, fill=INK, font_weight="bold")])


def _in_the_corners(plan: Layout) -> Iterator[str]:
    """Sizes are in hundredths of the board's width."""
    unit, right, bottom = plan.width / 100, plan.width, plan.height
    yield moved(11 * unit, 4 * unit, _title(), scale=unit * 0.88)
    yield moved(right - 8 * unit, 7 * unit, _compass(), scale=unit)
    lines = ("Each mothership’s", "core stands on a", "dark-grey space.")
    note = (text(words, 0, 2.2 * row, 1.5, fill=INK) for row, words in enumerate(lines))
    yield moved(9 * unit, bottom - 9 * unit, *note, scale=unit)
    ships = use("nanobots-red-7", -3.2, 0, 6.5), use("nanobots-blue-7", 3.2, 0, 6.5)
    yield moved(right - 9 * unit, bottom - 7 * unit, *ships, scale=unit)


def areas(width: float, height: float) -> list[Drawing]:
    """One player's two areas, from their left to their right."""
    size = min(width / 13, height / 6)
    return [
        drawing(
            width,
            height,
            box(1, 1, width - 2, height - 2, rx=8, fill=fill, stroke=edge, stroke_width=2),
            text(title, width / 2, height * 0.44, size, fill=edge, **_HEADING),
            text(words, width / 2, height * 0.44 + size, size * 0.34, fill=INK),
            title=f"{title}: lay it on your {hand}",
        )
        for title, words, hand, fill, edge in _AREAS
    ]


def poster(board: Drawing, pitch: float) -> Drawing:
    """The players sit at its two ends, each with their areas in front of them, facing them."""
    width, depth = (board.width - _GAP) / 2, 4.75 * pitch
    left, right = areas(width, depth)
    pair = left.markup, moved(width + _GAP, 0, right.markup)
    near_end = depth + board.height + 2 * _GAP
    return drawing(
        board.width,
        near_end + depth,
        moved(board.width, depth, *pair, turn=180),
        moved(0, depth + _GAP, board.markup),
        moved(0, near_end, *pair),
        title="Board",
    )
