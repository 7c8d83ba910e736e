"""The ink-saving style: any picture redrawn as black lines around pale greys.

Skies, glows and shadows go. Every other shape keeps a faint share of its darkness, so that dark
and pale pieces still differ, and gets an outline if it had none. All words are black.
"""

import re
from xml.etree import ElementTree

from PIL import ImageColor

from wartable.engine import WartableError
from wartable.engine.display.pictures import SVG

_FAINTEST, _DARKEST = 0.05, 0.36
"""How much ink a tinted area and a nearly black one are left with. Pure black stays."""
_TINT, _BACKGROUND_TINT = 0.075, 0.24
"""What is paler than this is left white. Rectangles are backgrounds, and must be darker."""
_BROAD = 6
"""A stroke as wide as this is an area rather than a line."""
_SHAPES = {"path", "rect", "circle", "ellipse", "polygon"}


def save_ink(svg: str, outline: float) -> str:
    """`outline` is the width of the lines that are added outside symbols."""
    try:
        root = ElementTree.fromstring(svg)
    except ElementTree.ParseError as error:
        raise WartableError(f"a drawing of the kit is not valid SVG: {error}") from None
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{SVG}}}")
    widths = {f"#{each.get('id')}": each.get("stroke-width") for each in root.iterfind(".//*[@id]")}
    for use in root.iter("use"):
        if width := widths.get(use.get("href", "")):
            use.set("stroke-width", width)
    _redraw(root, outline, stroked=False)
    root.set("xmlns", SVG)
    return ElementTree.tostring(root, encoding="unicode")


def _redraw(element: ElementTree.Element, outline: float, stroked: bool) -> None:
    style = element.attrib
    if element.tag == "text":
        style.update(fill="#000", stroke="none")
        return
    stroked = stroked or "stroke" in style
    faint = float(style.get("opacity", 1)) < 0.7
    if faint and style.get("color") == "#fff":
        style["display"] = "none"
    if style.get("fill", "").startswith("url") or (faint and not stroked):
        style["fill"] = "#fff" if stroked else "none"
    for paint in ("fill", "color"):
        if paint in style:
            style[paint] = _grey(style[paint], _BACKGROUND_TINT if element.tag == "rect" else _TINT)
    if style.get("stroke", "none") != "none":
        broad = float(style.get("stroke-width", 1)) >= _BROAD
        style["stroke"] = _grey(style["stroke"], _TINT) if broad else "#000"
        style.pop("stroke-opacity", None)
    elif not stroked and element.tag in _SHAPES and style.get("fill") not in (None, "none"):
        style.update({"stroke": "#000", "stroke-width": f"{outline:g}"})
    for child in element:
        _redraw(child, 1.2 if element.tag == "defs" else outline, stroked)


def _grey(paint: str, palest: float) -> str:
    if re.fullmatch(r"none|currentColor|url.*|#000", paint):
        return paint
    red, green, blue = ImageColor.getrgb(paint)[:3]
    darkness = 1 - (0.3 * red + 0.59 * green + 0.11 * blue) / 255
    ink = 0 if darkness < palest else _FAINTEST + (_DARKEST - _FAINTEST) * darkness
    return "#" + f"{round(255 * (1 - ink)):02x}" * 3
