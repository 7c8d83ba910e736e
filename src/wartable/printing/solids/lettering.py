"""Digits and column letters, engraved as V-shaped grooves: no islands, and no flat ceilings."""

from functools import cache

from manifold3d import Manifold

from wartable.printing.solids.shapes import groove, union

_STROKES = {
    "0": "12 32 43 49 3a 1a 09 03 12",
    "1": "08 2a 22",
    "2": "09 1a 3a 49 47 03 02 42",
    "3": "09 1a 3a 49 47 36 45 43 32 12 03, 26 36",
    "4": "1a 05 45, 48 42",
    "5": "4a 0a 06 36 45 43 32 02",
    "6": "3a 2a 08 03 12 32 43 45 36 06",
    "7": "0a 4a 12",
    "8": "16 07 09 1a 3a 49 47 36 16 05 03 12 32 43 45 36",
    "9": "12 22 44 49 3a 1a 09 07 16 46",
    "a": "18 38 47 42 12 03 04 15 45",
    "b": "0b 02 32 43 47 38 08",
    "c": "48 18 07 03 12 42",
    "d": "4b 42 12 03 07 18 48",
    "e": "42 12 03 07 18 38 47 45 05",
    "f": "4b 2b 1a 12, 08 38",
    "g": "00 30 41 48 18 07 04 13 43",
    "h": "0b 02, 08 38 47 42",
    "i": "08 02, 0b 0b",
    "j": "28 21 10 00, 2b 2b",
    "k": "0b 02, 48 15 42, 05 15",
    "l": "0b 03 12",
    "/": "01 3b",
    ".": "02 02",
}
"""Each pen stroke passes through points xy, with y in hexadecimal. Digits stand from 2 to a."""
_SPACING = 2.8


@cache
def engraving(words: str, height: float) -> Manifold:
    """To cut from a face at z = 0, centred on the origin. `height` is that of a digit."""
    unit, left = height / 8, 0.0
    cuts = []
    for letter in words:
        strokes = [
            [(int(point[0]), int(point[1], 16)) for point in stroke.split()]
            for stroke in _STROKES[letter].split(",")
        ]
        for stroke in strokes:
            cuts.append(
                groove([((left + x) * unit, (y - 6) * unit) for x, y in stroke], 1.4 * unit)
            )
        left += max(x for stroke in strokes for x, _ in stroke) + _SPACING
    return union(cuts).translate((-(left - _SPACING) * unit / 2, 0, 0))
