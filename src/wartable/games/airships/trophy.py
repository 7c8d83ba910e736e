"""The prize: a cup to cut out, and a pocket for sweets that is stapled on and stands it up."""

from manifold3d import CrossSection

from wartable.engine.display.pictures import points, tag, text, use
from wartable.printing.drawings import (
    CUT,
    DISPLAY,
    FOLD,
    Drawing,
    Writing,
    box,
    drawing,
    line,
    moved,
    polygon,
)
from wartable.printing.order import Order
from wartable.printing.solids.shapes import around, grown, joined, rectangle, rounded, shape

from .art import INK, PAPER, SEAT_COLOURS

_WIDTH, _HEIGHT = 186, 234
_GOLD, _SHADE, _SHINE, _WOOD = "#f7c83e", "#e09a1c", "#fff3b8", "#9a6238"
_EDGE = {"stroke": INK, "stroke_width": 0.9, "stroke_linejoin": "round"}
_PLINTH = 180
_POCKET_WIDTH, _POCKET_DEPTH, _POCKET_HEIGHT, _TAB = 84, 38, 54, 12
_STAPLES = (14, 38)
"""Their heights above the table."""


def draw(order: Order, name: str) -> list[Drawing]:
    return [_cup(name), _pocket()]


def _oval(x: float, y: float, across: float, down: float) -> CrossSection:
    return CrossSection.circle(1, 120).scale((across, down)).translate((x, y))


def _star(x: float, y: float, radius: float) -> CrossSection:
    pairs = zip(around(5, radius, -90), around(5, radius * 0.48, -54), strict=True)
    return rounded(shape([corner for pair in pairs for corner in pair]), radius / 14).translate(
        (x, y)
    )


def _both(half: CrossSection) -> CrossSection:
    return half + half.scale((-1, 1))


def _paint(area: CrossSection, fill: str, **style: object) -> str:
    outline = "".join(f"M{points(map(tuple, ring.tolist()))}z" for ring in area.to_polygons())
    return tag("path", d=outline, fill=fill, fill_rule="evenodd", **(style or {"stroke": "none"}))


def _gilded(area: CrossSection, shadow: float) -> str:
    shade = _paint(area - area.translate((-shadow, -shadow / 4)), _SHADE)
    return _paint(area, _GOLD) + shade + _paint(area, "none", **_EDGE)


def _cup(name: str) -> Drawing:
    """It is drawn about its own middle line."""
    bowl = _oval(0, 52, 58, 92) ^ rectangle(-60, 46, 60, 150)
    lip = rounded(rectangle(-64, 39, 64, 49), 4.9)
    handles = _both(_oval(61, 83, 27, 30) - _oval(61, 83, 18, 21))
    stem = rectangle(-36, 138, 36, 174) - _both(
        _oval(40, 148, 29, 26) + rectangle(20, 130, 40, 150)
    )
    knop = rounded(rectangle(-19, 143, 19, 151), 3.9)
    step = rounded(rectangle(-44, 172, 44, _PLINTH + 3), 3)
    plinth = rectangle(-62, _PLINTH, 62, _HEIGHT)
    stars = [_star(-33, 33, 15), _star(33, 33, 15), _star(0, 26, 23)]
    ribbon = _both(shape([(40, 108), (72, 108), (66, 116.5), (72, 125), (40, 125)]))
    whole = joined([bowl, lip, handles, stem, step, plinth, ribbon, *stars])
    cut = grown(grown(whole, 13), -10) ^ rectangle(-_WIDTH, -5, _WIDTH, _HEIGHT)
    gleam = (_oval(0, 52, 52, 84) - _oval(5, 52, 52, 90)) ^ rectangle(-60, 54, 0, 100)
    heading = {"font_family": DISPLAY, "font_weight": "bold"}
    parts = [
        _paint(cut, "none", **{**CUT, "stroke_width": 0.4}),
        *(_paint(star, SEAT_COLOURS[n], **_EDGE) for star, n in zip(stars, (1, 2, 0), strict=True)),
        text(1, 0, 26, 16, fill="#fff", **heading),
        *(_gilded(area, shadow) for area, shadow in ((handles, 2.5), (stem, 5))),
        _paint(ribbon, "#a8281d", **_EDGE),
        *(_gilded(area, shadow) for area, shadow in ((bowl, 12), (lip, 7), (knop, 5), (step, 8))),
        _paint(gleam, _SHINE),
        *(
            _paint(_star(x, y, size), "#fff")
            for x, y, size in ((-38, 60, 4), (41, 91, 3), (37, 58, 2.4))
        ),
        use("airships-cloud", -20, 94, 36, color="#fff"),
        use("airships-cloud", 24, 96, 28, color="#fff"),
        use("airships-ship-1", 0, 77, 68, color=SEAT_COLOURS[0]),
        box(-57, 103, 114, 18, rx=1.5, fill=SEAT_COLOURS[0], **_EDGE),
        text("CHAMPION", 0, 112, 14.5, fill="#fff", letter_spacing=1.6, **heading),
        _paint(plinth, _WOOD, **_EDGE),
        box(-43, _PLINTH + 7, 86, 40, rx=3, fill=PAPER, **_EDGE),
        text("Ace of the Airships", 0, _PLINTH + 14, 5.6, fill=_WOOD, **heading),
        *(
            _staple(side * (_POCKET_WIDTH + _TAB) / 2, _HEIGHT - z)
            for side in (-1, 1)
            for z in _STAPLES
        ),
    ]
    if not name:
        parts.append(line((-37, _PLINTH + 39), (37, _PLINTH + 39), **CUT))
    plate = Writing(name, _WIDTH / 2 - 40, _PLINTH + 20, 80, 24, 15, heading=True)
    return drawing(_WIDTH, _HEIGHT, moved(_WIDTH / 2, 0, *parts), plate, title="Trophy")


def _staple(x: float, y: float) -> str:
    return box(x - 1, y - 6, 2, 12, rx=1, fill="#fff", **CUT)


def _sweet(x: float, y: float, turn: float, colour: str) -> str:
    wrapper = _both(shape([(3, 0), (10, -4), (9, 0), (10, 4)]))
    edge = {**_EDGE, "stroke_width": 0.45}
    body = _paint(wrapper, "#fff", **edge) + _paint(_oval(0, 0, 5.5, 4), colour, **edge)
    return moved(x, y, body, turn=turn)


def _pocket() -> Drawing:
    """An open box with no front, seen from outside: the trophy is its fourth wall."""
    half, wall, top = _POCKET_WIDTH / 2, _POCKET_HEIGHT, 52
    side, floor = half + _POCKET_DEPTH, _POCKET_HEIGHT + _POCKET_DEPTH
    edge = [(side + _TAB, 0), (side + _TAB, wall), (half + 1, wall), (half + _TAB, wall + 8)]
    edge += [(half + _TAB, floor - 8), (half, floor), (half - 8, floor + _TAB)]
    outline = [*edge, *((-x, y) for x, y in reversed(edge))]
    parts = [
        polygon(outline, fill="#e9e9e9", stroke="none"),
        box(-side, 0, 2 * side, wall, fill="#b9dcf0", stroke="none"),
        box(-half, wall, 2 * half, _POCKET_DEPTH, fill="#b9dcf0", stroke="none"),
        polygon(outline, fill="none", **CUT),
        text("Captured cargo", 0, 14, 9.5, fill=INK, font_family=DISPLAY, font_weight="bold"),
        *(line((-half, y), (half, y), **FOLD) for y in (wall, floor)),
        *(_sweet(24 * n - 24, 36, 25 * n - 30, SEAT_COLOURS[n]) for n in range(3)),
    ]
    for sign in (-1, 1):
        parts += [
            line((sign * x, 0), (sign * x, y), **FOLD) for x, y in ((half, floor), (side, wall))
        ]
        parts += [_staple(sign * (side + _TAB / 2), wall - z) for z in _STAPLES]
        parts.append(use("airships-trophy", sign * (half + side) / 2, wall / 2, 28))
    how = (
        "Cut out the trophy and this pocket, and stick the trophy on card. Fold the pocket into an "
        "open box, picture outside, and glue its two small flaps inside the side walls. Fold the "
        "long tabs outwards and staple them behind the trophy's base, mark on mark. Glue the last "
        "tab up against the trophy. Now it stands: fill it with sweets!"
    )
    return drawing(
        _WIDTH,
        top + floor + _TAB,
        Writing("A pocket for sweets", 0, 0, _WIDTH, 14, 9, heading=True),
        Writing(how, 8, 16, _WIDTH - 16, 30, 4),
        moved(_WIDTH / 2, top, *parts),
        title="Pocket",
    )
