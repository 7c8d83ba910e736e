"""Airships on paper: each level seen from above, standing ships, hull tracks and cargo sheets."""

from wartable.engine import Game
from wartable.engine.display.pictures import tag, text, use
from wartable.engine.words import counted
from wartable.printing.contract import Papers, Pieces
from wartable.printing.drawings import (
    CUT,
    DISPLAY,
    FOLD,
    MUTED,
    Drawing,
    Writing,
    box,
    caption,
    counter,
    drawing,
    line,
    moved,
)
from wartable.printing.order import Order
from wartable.printing.paper.tracks import counting_track
from wartable.printing.solids.dice import paper_die

from ..art import INK, PAPER, SEAT_COLOURS, layout
from ..rules.geometry import COLUMNS, sky_of
from .models import PITCH_MM
from .screen import screen

_CARD_WIDTH = 186
_RIM, _BANNER = 12, 30
_BLUE = "#41618a"
_BOLD = {"fill": INK, "font_weight": "bold"}
_HEADING = {**_BOLD, "font_family": DISPLAY}


def on_paper(order: Order) -> Papers:
    variant = order.variant
    seats = range(1, variant.seats + 1)
    markers = [counter(14, "#fff", _emblem(seat, 0, 0, 11)) for seat in seats]
    quiet = variant.options.number("quiet_turns")
    stalling = (
        f"Count each turn that costs nobody hull, and go back to 0 on a hit. {quiet} ends it."
    )
    pieces = [
        Pieces(
            "Airships",
            [_ship(seat) for seat in seats],
            "Fold each like a tent, then glue its flaps together underneath.",
        ),
        Pieces("Hull tracks", [_hull_track(order, seat) for seat in seats]),
        Pieces("Hull counters", markers, "Each goes on its hull track."),
        *counting_track("Quiet turns", quiet, stalling),
        paper_die(6),
    ]
    levels = [_level(order, level) for level in range(variant.options.number("levels"))]
    names = {seat: variant.entry.seat_name(seat) for seat in seats}
    cards = {
        "Cargo sheets": [_cargo_sheet(order, seat) for seat in seats],
        "Screens": [screen(seat, name) for seat, name in names.items()],
    }
    tokens = {
        f"{name} airship": drawing(42, 42, _airship(seat, 21, 21, 42))
        for seat, name in names.items()
    }
    to_buy = ["pencils", "a rubber", "a stapler", "sweets"]
    return Papers(PITCH_MM, levels, pieces, cards, to_buy, tokens)


def _airship(seat: int, x: float, y: float, size: float, **style: object) -> str:
    return use(f"airships-ship-{seat}", x, y, size, color=SEAT_COLOURS[seat - 1], **style)


def _emblem(seat: int, x: float, y: float, size: float) -> str:
    return use(f"airships-emblem-{seat}", x, y, size, color=SEAT_COLOURS[seat - 1])


def _level(order: Order, level: int) -> Drawing:
    variant = order.variant
    sky = sky_of(variant.options)
    side = sky.size * PITCH_MM
    width, floor = side + 2 * _RIM, _BANNER + side
    kinds = {space.name: space.kind for space in layout(variant.options).spaces}
    ships = Game(variant).view().board["ships"]
    starts = {ship["at"]: seat for seat, ship in enumerate(ships, 1)}
    parts = [
        box(0, 0, width, floor + _RIM, rx=4, fill="url(#airships-sky)", **CUT),
        use("airships-cloud", width - 28, 16, 44, color="#fff", opacity=0.65),
        use("airships-cloud", width * 0.4, floor * 0.6, side * 0.7, color="#fff", opacity=0.4),
        _airship(level % variant.seats + 1, width - 26, 15, 28),
        caption(f"Level {level + 1}", _RIM, 15, 14, **_HEADING),
    ]
    for name, (column, row, height) in zip(sky.names, sky.places, strict=True):
        if height == level:
            x, y = _RIM + column * PITCH_MM, floor - (row + 1) * PITCH_MM
            haze = {"fill": "#fff", "fill_opacity": 0.7 if kinds[name] == "light" else 0.36}
            parts.append(box(x, y, PITCH_MM, PITCH_MM, **haze, stroke=_BLUE, stroke_width=0.5))
            parts.append(caption(name, x + 2.5, y + PITCH_MM - 4, 3.8, fill=_BLUE))
            if seat := starts.get(name):
                words = f"{variant.entry.seat_name(seat)} starts"
                parts.append(_emblem(seat, x + PITCH_MM / 2, y + 20, 13))
                parts.append(text(words, x + PITCH_MM / 2, y + 31, 3.6, fill=INK))
    for index in range(sky.size):
        along = (index + 0.5) * PITCH_MM
        parts.append(text(COLUMNS[index], _RIM + along, floor + _RIM / 2 - 0.5, 6, **_BOLD))
        parts.append(text(index + 1, _RIM / 2, floor - along, 6, **_BOLD))
    return drawing(width, floor + _RIM, *parts, title=f"Level {level + 1}")


def _ship(seat: int) -> Drawing:
    width, face, flap = 42, 36, 16
    half = [
        box(-width / 2, 0, width, face, fill="#d9edf8", stroke="none"),
        box(-width / 2, face - 4, width, 4, fill=SEAT_COLOURS[seat - 1], stroke="none"),
        _airship(seat, 0, 16, 39),
        line((-width / 2, face), (width / 2, face), **FOLD),
    ]
    middle = face + flap
    return drawing(
        width,
        2 * middle,
        *(moved(width / 2, middle, *half, turn=turn) for turn in (0, 180)),
        line((0, middle), (width, middle), **FOLD),
        box(0, 0, width, 2 * middle, fill="none", **CUT),
    )


def _hull_track(order: Order, seat: int) -> Drawing:
    hull, step, top = order.variant.options.number("hull"), 17.6, 14
    height = top + -(-hull // 10) * step + 3
    parts = [
        box(0, 0, _CARD_WIDTH, height, fill=PAPER, **CUT),
        _emblem(seat, 10, 7.5, 8),
        caption(f"{order.variant.entry.seat_name(seat)}’s hull", 16, 7.5, 6, **_HEADING),
        caption("Move down 1 for each hit.", _CARD_WIDTH - 6, 7.5, 3.2, text_anchor="end"),
    ]
    for index, value in enumerate(range(hull, 0, -1)):
        x, y = 5 + (index % 10 + 0.5) * step, top + (index // 10 + 0.5) * step
        edge = {"stroke": SEAT_COLOURS[seat - 1], "stroke_width": 0.6}
        parts.append(tag("circle", cx=x, cy=y, r=8, fill="#fff" if value > 1 else INK, **edge))
        if value > 1:
            parts.append(text(value, x, y, 6.5, **_BOLD))
        else:
            parts.append(text("1: out", x, y, 4, fill="#fff", font_weight="bold"))
    return drawing(_CARD_WIDTH, height, *parts)


def _cargo_sheet(order: Order, seat: int) -> Drawing:
    """It folds shut like a book. The hold is on the right, and what rivals showed on the left."""
    variant = order.variant
    items, height, fold = variant.options.number("max_items"), 114, _CARD_WIDTH / 2
    left = fold + 6
    parts: list[str | Writing] = [
        box(0, 0, _CARD_WIDTH, height, fill=PAPER, **CUT),
        line((fold, 0), (fold, height), **FOLD),
        _airship(seat, 20, 17, 30),
        caption(f"{variant.entry.seat_name(seat)}’s", 39, 11, 7, **_HEADING),
        caption("secret cargo", 39, 19, 7, **_HEADING),
        Writing("Write in pencil, and keep this folded shut between your turns.", 6, 32, 81, 10),
        caption("What the others have shown", 6, 49, 3.8, **_BOLD),
        caption(f"Your hold takes {counted(items, 'item')} in all", left, 9, 3.8, **_BOLD),
    ]
    for row, rival in enumerate(other for other in range(1, variant.seats + 1) if other != seat):
        parts.append(_emblem(rival, 10, 63 + 18 * row, 8))
        for value, y in (("ATK", 59.5 + 18 * row), ("DFN", 66.5 + 18 * row)):
            parts.append(caption(value, 17, y, 3, fill=MUTED))
            parts.append(line((25, y + 2), (fold - 6, y + 2), stroke=MUTED, stroke_width=0.15))
    for symbol, value, y in (("cannon", "ATK", 20), ("plating", "DFN", 54)):
        parts.append(use(f"airships-{symbol}", left + 5, y, 10))
        parts.append(caption(value, left + 12, y, 5.5, **_HEADING))
        parts.append(caption("is 1. Tick a box for each item.", left + 26, y + 0.4, 3))
        for index in range(items):
            x, top = left + index % 10 * 8.1, y + 7 + index // 10 * 9
            parts.append(box(x, top, 7.4, 8, rx=1, fill="#fff", **CUT))
            parts.append(text(index + 2, x + 3.7, top + 4, 3.4, fill=MUTED))
    marks = (
        ("shop", "Shop: your next roll of 1 to 4 gives two.", 89),
        ("storm", "Storm: 1 less DFN in the next attack on you.", 103),
    )
    for symbol, words, y in marks:
        parts.append(use(f"airships-{symbol}", left + 5, y, 10))
        parts.append(box(left + 12, y - 4, 7.4, 8, rx=1, fill="#fff", **CUT))
        parts.append(Writing(words, left + 22, y - 5, 60, 10))
    return drawing(_CARD_WIDTH, height, *parts)
