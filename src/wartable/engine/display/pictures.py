"""Self-contained SVG pictures, put together from the symbols in a game's `art.svg`.

Pictures are also drawn by resvg for the printed sheets, so they use presentation attributes and
`currentColor`, and no CSS variables, scripts or outside files.
"""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path
from xml.etree import ElementTree

from wartable.engine.layout import Point

SVG = "http://www.w3.org/2000/svg"
FONT = "DejaVu Sans, Verdana, sans-serif"
_REFERENCE = re.compile(r'(?:href="#|url\(#)([\w-]+)')
_SIZE = re.compile(r'\s(?:viewBox|width|height)="[^"]*"')


def _spell(value: object) -> str:
    return f"{round(value, 2) + 0.0:g}" if isinstance(value, float) else str(value)


def tag(name: str, *children: str, **attributes: object) -> str:
    """One element. Write `stroke_width` for `stroke-width`; an attribute of None is left out."""
    spelt = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_spell(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{spelt}>{''.join(children)}</{name}>" if children else f"<{name}{spelt}/>"


def text(words: object, x: float, y: float, size: float, **attributes: object) -> str:
    """Words centred on a point. They stay text, whatever they hold."""
    style = {"font_size": size, "text_anchor": "middle", **attributes}
    return tag("text", escape(str(words)), x=x, y=y + size * 0.36, **style)


def points(corners: Iterable[Point]) -> str:
    """Corners as the `points` of a polygon."""
    return " ".join(f"{_spell(x)},{_spell(y)}" for x, y in corners)


def use(symbol: str, x: float, y: float, size: float, **attributes: object) -> str:
    """A symbol in a square of this size, centred on a point. `color` sets its `currentColor`."""
    corner = {"x": x - size / 2, "y": y - size / 2}
    return tag("use", href=f"#{symbol}", **corner, width=size, height=size, **attributes)


@cache
def read_art(art: Path) -> dict[str, str]:
    """The markup of each symbol and definition in an `art.svg`, by its id."""
    root = ElementTree.parse(art).getroot()
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{SVG}}}")
    return {
        name: " ".join(ElementTree.tostring(element, encoding="unicode").split())
        for element in (*root.iterfind("symbol"), *root.iterfind("defs/*"))
        if (name := element.get("id"))
    }


def definitions(art: Path, markup: str) -> str:
    """A `defs` element with all that `markup` takes from `art`, directly or not, and no more."""
    known = read_art(art)
    wanted: dict[str, str] = {}
    unread = [markup]
    while unread:
        for name in _REFERENCE.findall(unread.pop()):
            if name in known and name not in wanted:
                wanted[name] = known[name]
                unread.append(known[name])
    return tag("defs", *wanted.values())


def picture(width: float, height: float, parts: Iterable[str], art: Path, title: str) -> str:
    """A whole SVG element that carries the symbols its `parts` use, and a title to read aloud."""
    body = "".join(parts)
    return tag(
        "svg",
        tag("title", escape(title)),
        definitions(art, body),
        body,
        xmlns=SVG,
        viewBox=f"0 0 {_spell(width)} {_spell(height)}",
        width=width,
        height=height,
        role="img",
        font_family=FONT,
    )


def symbol_picture(art: Path, symbol: str) -> str:
    """One symbol as a picture of its own."""
    view_box = ElementTree.fromstring(read_art(art)[symbol]).get("viewBox", "0 0 100 100")
    width, height = map(float, view_box.split()[2:])
    shown = tag("use", href=f"#{symbol}", width=width, height=height)
    return picture(width, height, [shown], art, symbol)


def overlaid(svg: str, parts: Iterable[str]) -> str:
    """A picture with more drawn on top, in its own coordinates."""
    return f"{svg.rstrip().removesuffix('</svg>')}{''.join(parts)}</svg>"


def cropped(svg: str, left: float, top: float, width: float, height: float) -> str:
    """A rectangle of a picture, as a picture of that size."""
    opening, rest = svg.split(">", 1)
    box = " ".join(map(_spell, (left, top, width, height)))
    size = f'viewBox="{box}" width="{_spell(width)}" height="{_spell(height)}"'
    return f"{_SIZE.sub('', opening)} {size}>{rest}"
