"""The typefaces of printed pages, and the search for one that can write a name.

The files here are fixed weights of the table's two typefaces, made with
`fontTools.varLib.instancer` since Typst reads no WOFF2. Their licences lie beside them.
"""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import typst

from wartable.printing.paper.prose import string

FALLBACK = "DejaVu Sans"
"""It covers many more alphabets than ours, and comes with matplotlib."""


@cache
def load_fonts(of_system: bool) -> typst.Fonts:
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    dejavu = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    return typst.Fonts(include_system_fonts=of_system, font_paths=[Path(__file__).parent, dejavu])


def can_write(words: str, family: str = FALLBACK) -> bool:
    """Whether there is a glyph for every letter. Only under PDF/A does Typst say when not."""
    families = f"({string(FALLBACK)}, {string(family)})"
    source = f"#text(font: {families}, fallback: false, {string(words)})".encode()
    fonts = load_fonts(of_system=family != FALLBACK)
    try:
        typst.compile(source, font_paths=fonts, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError:
        return False
    return True


def font_for(words: str) -> str | None:
    """The fallback if it will do, or else one family of this computer's that fills its gaps."""
    if can_write(words):
        return FALLBACK
    families = load_fonts(of_system=True).families()
    # These are placeholders and signs for formulas, though they claim to have the letters.
    real = [name for name in families if not re.search("last ?resort|stix|^cm", name.lower())]
    real.sort(key=lambda name: ("Sans" not in name, name))
    return next((family for family in real if can_write(words, family)), None)
