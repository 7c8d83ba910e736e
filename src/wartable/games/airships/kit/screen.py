"""A folding screen to roll behind: the captain's ship outside, and what a roll finds inside."""

from wartable.engine.display.pictures import text, use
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
)

from ..art import INK, PAPER, SEAT_COLOURS

_WING, _MIDDLE, _HEIGHT = 62, 128, 83
_WIDTH = _MIDDLE + 2 * _WING
_HEADING = {"fill": INK, "font_family": DISPLAY, "font_weight": "bold"}
_FINDS = (
    ("1", "cannon", "Cannon: an ATK item."),
    ("2", "plating", "Plating: a DFN item."),
    ("3, 4", "crew", "Crew: an item, for ATK or for DFN."),
    ("5", "shop", "Shop: your next roll of 1 to 4 gives two."),
    ("6", "storm", "Storm: lose an item, and have 1 less DFN in the next attack on you."),
)
_BUILDING = (
    "Cut this out and fold it along the long dashes, with the print outside. Then bend both wings "
    "towards you, and it stands."
)
_USING = "Roll for items behind this screen, and keep your cargo sheet here."


def screen(seat: int, name: str) -> Drawing:
    """It is folded double, so the upper half is drawn upside down."""
    colour = SEAT_COLOURS[seat - 1]
    outside = [
        box(-_WIDTH / 2, 0, _WIDTH, _HEIGHT, fill="url(#airships-sky)"),
        box(-_WIDTH / 2, _HEIGHT - 8, _WIDTH, 8, fill=colour, stroke="none"),
        *(use("airships-cloud", x, 22, 44, color="#fff", opacity=0.65) for x in (-92, 98)),
        *(use(f"airships-emblem-{seat}", x, 54, 22, color=colour) for x in (-95, 95)),
        use(f"airships-ship-{seat}", 0, 31, 72, color=colour),
        text(f"Captain {name}", 0, 67, 9, **_HEADING),
    ]
    parts: list[str | Writing] = [
        moved(_WIDTH / 2, _HEIGHT, *outside, turn=180),
        box(0, _HEIGHT, _WIDTH, _HEIGHT, fill=PAPER, stroke="none"),
        text("What you find", _WIDTH / 2, _HEIGHT + 9, 6.5, **_HEADING),
        Writing(_BUILDING, 6, _HEIGHT + 8, _WING - 12, _HEIGHT - 16, 3.6),
        Writing(_USING, _WIDTH - _WING + 6, _HEIGHT + 8, _WING - 12, _HEIGHT - 16, 3.6),
    ]
    for row, (faces, symbol, words) in enumerate(_FINDS):
        y = _HEIGHT + 22 + 13 * row
        parts.append(text(faces, _WING + 14, y, 6, **_HEADING))
        parts.append(use(f"airships-{symbol}", _WING + 30, y, 11))
        parts.append(Writing(words, _WING + 39, y - 6, _MIDDLE - 44, 12, 3.8))
    parts += [line((x, 0), (x, 2 * _HEIGHT), **FOLD) for x in (_WING, _WIDTH - _WING)]
    parts.append(line((0, _HEIGHT), (_WIDTH, _HEIGHT), **FOLD))
    parts.append(box(0, 0, _WIDTH, 2 * _HEIGHT, fill="none", **CUT))
    return drawing(_WIDTH, 2 * _HEIGHT, *parts, title=f"{name}’s screen")
