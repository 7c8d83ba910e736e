"""A track that counts up to a large number on a small card: a row and a marker for each digit."""

from wartable.engine.display.pictures import tag, text
from wartable.printing.contract import Pieces
from wartable.printing.drawings import (
    CUT,
    DISPLAY,
    INK,
    Writing,
    box,
    caption,
    counter,
    drawing,
)

_WIDTH, _STEP, _TOP = 186, 17.6, 20
_MARKER_MM = 13


def counting_track(title: str, most: int, note: str) -> list[Pieces]:
    """The track for 0 to `most`, and its markers. `note` says when to count."""
    units = [10**power for power in range(len(str(most)))]
    height = _TOP + len(units) * _STEP + 4
    how = f"{note} The count is the sum of the marked spaces." if len(units) > 1 else note
    parts: list[str | Writing] = [
        box(0, 0, _WIDTH, height, fill="#fff", **CUT),
        caption(title, 6, 10, 6, font_family=DISPLAY, font_weight="bold"),
        Writing(how, 58, 3, _WIDTH - 64, 14),
    ]
    for row, unit in enumerate(units):
        for digit in range(min(most // unit, 9) + 1):
            x, y = 5 + (digit + 0.5) * _STEP, _TOP + (row + 0.5) * _STEP
            parts.append(tag("circle", cx=x, cy=y, r=8, fill="#eef2f8", **CUT))
            parts.append(text(digit * unit, x, y, 5.2, fill=INK, font_weight="bold"))
    markers = [
        counter(_MARKER_MM, "#ffe79a", text(f"{unit}s", 0, 0, 3.6, fill=INK, font_weight="bold"))
        for unit in units
    ]
    return [Pieces(title, [drawing(_WIDTH, height, *parts)]), Pieces(f"{title} markers", markers)]
