"""The ship reference card: what a ship of each size can do."""

from wartable.engine import Options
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

from ..rule_text.ships import ship_table
from ..rules.pieces import FULL

_WIDTH, _TOP, _ROW = 186, 17, 13.6
_SPECIALS = {
    "detonate": "Detonate: destroy itself and one adjacent enemy outer or uncovered ship.",
    "shield": "Shield itself or a ship of yours in sight.",
    "megashield": "Raise a megashield.",
    "EMP": "EMP: destroy itself and all adjacent ships and outers.",
}
_COLUMNS = {"Steps": 56, "Ejects": 69, "Shots": 82, "Reach": 94, "Damage": 107}


def reference_card(side: str, options: Options) -> Drawing:
    height = _TOP + FULL * _ROW + 2
    heading = {"font_family": DISPLAY, "font_weight": "bold"}
    parts: list[str | Writing] = [
        box(0, 0, _WIDTH, height, rx=3, fill="#fff", **CUT),
        caption(f"{side.title()}’s ships", 5, 9, 6.5, **heading),
        *(text(head, x, 13, 3, fill=MUTED) for head, x in _COLUMNS.items()),
        caption("Or, as its one action", 118, 13, 3, fill=MUTED),
    ]
    for ship in ship_table(options):
        top = _TOP + (ship.size - 1) * _ROW
        y = top + _ROW / 2
        if ship.size % 2:
            parts.append(box(2, top, _WIDTH - 4, _ROW, rx=2, fill="#eef2f8"))
        values = (
            ship.speed,
            f"1–{ship.size}" if ship.size > 1 else 1,
            ship.shots or "–",
            ship.reach if ship.uses_reach else "–",
            ship.size if ship.shots else "–",
        )
        specials = " ".join(_SPECIALS[name] for name in ship.specials)
        parts += [
            use(f"nanobots-{side}-{ship.size}", 11, y, _ROW - 1),
            caption(ship.name, 21, y, 5, **heading),
            *(text(v, x, y, 4.6, fill=INK) for v, x in zip(values, _COLUMNS.values(), strict=True)),
            Writing(specials or "–", 118, top + 1, 64, _ROW - 2, 3),
        ]
    return drawing(_WIDTH, height, *parts)
