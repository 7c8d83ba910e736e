"""The typefaces of printed pages, and the search for one that can write a name.

Inter and Bricolage Grotesque are fixed weights of the page's two typefaces, made with
`fontTools.varLib.instancer` since Typst reads no WOFF2. DejaVu Sans 2.37 is unchanged. The licences
lie beside the files.
"""

import re
from functools import cache
from pathlib import Path

import typst

from wartable.printing.paper.prose import string

FALLBACK = "DejaVu Sans"
"""It covers many more alphabets than ours do, Hebrew and Arabic among them."""


@cache
def load_fonts(of_system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=of_system, font_paths=[Path(__file__).parent])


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
