"""The ship reference card: what a ship of each size can do."""

from wartable.engine.display.pictures import text, use
from wartable.printing.drawings import (
    CUT,
    DISPLAY,
    INK,
    MUTED,
    Drawing,
    Writing,
    box,
    caption,
    drawing,
)

from ..rules.pieces import DEFENDER, DESTROYER, DROID, FIGHTER, FULL, NUKE, SHIP_NAMES

_WIDTH, _TOP, _ROW = 186, 17, 13.6
_SPECIALS = {
    NUKE: "Detonate: destroy itself and one adjacent enemy outer or uncovered ship.",
    FIGHTER: "Shoot twice, at one target or at two.",
    DEFENDER: "Shield itself or a ship of yours in sight, or raise a megashield around it.",
    DESTROYER: "Shield or megashield. EMP: destroy itself and all adjacent ships and outers.",
}
_COLUMNS = {"Steps": 58, "Ejects": 73, "Range and damage": 96}


def reference_card(side: str) -> Drawing:
    height = _TOP + FULL * _ROW + 2
    heading = {"font_family": DISPLAY, "font_weight": "bold"}
    parts: list[str | Writing] = [
        box(0, 0, _WIDTH, height, rx=3, fill="#fff", **CUT),
        caption(f"{side.title()}’s ships", 5, 9, 6.5, **heading),
        *(text(head, x, 13, 3, fill=MUTED) for head, x in _COLUMNS.items()),
        caption("Or, as its one action", 116, 13, 3, fill=MUTED),
    ]
    for size in range(1, FULL + 1):
        top = _TOP + (size - 1) * _ROW
        y = top + _ROW / 2
        if size % 2:
            parts.append(box(2, top, _WIDTH - 4, _ROW, rx=2, fill="#eef2f8"))
        values = FULL - size, f"1–{size}" if size > 1 else 1, size if size >= DROID else "–"
        parts += [
            use(f"nanobots-{side}-{size}", 11, y, _ROW - 1),
            caption(SHIP_NAMES[size], 21, y, 5, **heading),
            *(text(v, x, y, 4.6, fill=INK) for v, x in zip(values, _COLUMNS.values(), strict=True)),
            Writing(_SPECIALS.get(size, "–"), 116, top + 1, 66, _ROW - 2, 3),
        ]
    return drawing(_WIDTH, height, *parts)
