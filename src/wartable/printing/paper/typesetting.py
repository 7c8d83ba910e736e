"""PDFs and PNGs, set by Typst from `template.typ`, in fonts that come with Wartable."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from textwrap import shorten
from typing import Any

import typst
from pypdf import PdfWriter
from pypdf.generic import NameObject

from wartable.engine import WartableError
from wartable.engine.display.pictures import SVG, definitions, tag
from wartable.printing.drawings import Drawing, Writing
from wartable.printing.order import FOOT_MARGIN, SIDE_MARGIN, TOP_MARGIN, Order, Paper
from wartable.printing.paper.fonts import FALLBACK, load_fonts
from wartable.printing.paper.ink import save_ink
from wartable.printing.paper.linked_images import as_figure, with_images
from wartable.printing.paper.prose import Prose, array, string
from wartable.printing.paper.sheets import Sheet

_TEMPLATE = Path(__file__).with_name("template.typ")
_XLINK = "http://www.w3.org/1999/xlink"
_BLEED = 1
"""Around a drawing, so that the outer half of a line on its edge is kept."""


@dataclass(frozen=True)
class Typesetter:
    """Sets the documents of one order. Every page gets a heading, a ruler and the credit."""

    order: Order
    spare_font: str = FALLBACK
    """For letters that the usual fonts lack."""

    def sheets(self, title: str, sheets: Sequence[Sheet]) -> bytes:
        pages = [
            f"{_page(sheet.paper, sheet.drawing.title or title)}({self._drawn(sheet.drawing)})"
            for sheet in sheets
        ]
        return self._pdf(title, pages)

    def booklet(
        self,
        title: str,
        markdown: str,
        figures: Mapping[str, str],
        *,
        columns: int = 1,
        icon_mm: float = 9,
        one_page: bool = False,
    ) -> bytes:
        """Markdown that shows each of `figures` as `![caption](name.svg)`, or the game's files."""

        def svg_at(address: str) -> str:
            figure = figures.get(address.removesuffix(".svg"))
            return self._styled(figure or as_figure(address, self.order.variant.entry), outline=1)

        body, paper = Prose(svg_at, icon_mm).convert(markdown), self.order.desk_paper
        if one_page:
            body = f"fitted({paper.room[0]}mm, {paper.room[1] - 2}mm, 11.5pt, {body})"
        return self._pdf(title, [f"{_page(paper, title, columns)}({body})"])

    def png(self, title: str, drawing: Drawing, dpi: int, *, clear: bool) -> bytes:
        """A drawing alone, on a `clear` background or else on white."""
        size = f"width: {drawing.width:.3f}mm, height: {drawing.height:.3f}mm"
        page = f"page({size}, margin: 0mm, fill: {'none' if clear else 'white'})"
        return self._compile(title, [f"{page}[#{self._drawn(drawing)}]"], format="png", ppi=dpi)

    def _drawn(self, drawing: Drawing) -> str:
        art = self.order.variant.entry.file("art.svg")
        width, height = drawing.width + 2 * _BLEED, drawing.height + 2 * _BLEED
        svg = tag(
            "svg",
            definitions(art, drawing.markup) if art else "",
            drawing.markup,
            xmlns=SVG,
            **{"xmlns:xlink": _XLINK},
            viewBox=f"{-_BLEED} {-_BLEED} {width:.3f} {height:.3f}",
            font_family="Inter",
        )
        size = f"{drawing.width:.3f}mm, {drawing.height:.3f}mm, {_BLEED}mm"
        writings = array(map(_writing, drawing.writings))
        return f"sheet({string(self._styled(svg, outline=0.2))}, {size}, {writings})"

    def _styled(self, svg: str, outline: float) -> str:
        svg = with_images(svg, self.order.variant.entry, grey=self.order.ink_saving)
        return save_ink(svg, outline) if self.order.ink_saving else svg

    def _pdf(self, title: str, pages: Sequence[str]) -> bytes:
        """It asks the viewer to print at actual size, which Typst has no setting for."""
        document = PdfWriter(clone_from=BytesIO(self._compile(title, pages, pdf_tags=False)))
        preferences = document.viewer_preferences or document.create_viewer_preferences()
        preferences[NameObject("/PrintScaling")] = NameObject("/None")
        document.pdf_header = "%PDF-1.7"
        written = BytesIO()
        document.write(written)
        return written.getvalue()

    def _compile(self, title: str, pages: Sequence[str], **settings: Any) -> bytes:
        variant = self.order.variant
        facts = {
            "game": string(variant.entry.title),
            "document": string(title),
            "variant": string(shorten(variant.label, 70, placeholder=" …")),
            "credit": string(variant.entry.credit),
            "origin": string(f"{'Adapted for' if variant.entry.adapted else 'Made with'} Wartable"),
            "fallbacks": array(map(string, (FALLBACK, self.spare_font))),
            "plain": str(self.order.ink_saving).lower(),
            "side": f"{SIDE_MARGIN}mm",
            "top": f"{TOP_MARGIN}mm",
            "foot": f"{FOOT_MARGIN}mm",
        }
        source = [
            f"#let facts = {array(f'{key}: {value}' for key, value in facts.items())}",
            _TEMPLATE.read_text("utf-8"),
            *(f"#{page}" for page in pages),
        ]
        fonts = load_fonts(of_system=self.spare_font != FALLBACK)
        try:
            output = typst.compile("\n".join(source).encode(), font_paths=fonts, **settings)
        except typst.TypstError as error:
            what = f"the {title.lower()} of {variant.entry.name}"
            raise WartableError(f"{what} cannot be typeset: {error.message}") from None
        assert isinstance(output, bytes)
        return output


def _page(paper: Paper, title: str, columns: int = 1) -> str:
    return f"paper({paper.width}mm, {paper.height}mm, {string(title)}, columns: {columns})"


def _writing(box: Writing) -> str:
    lengths = (f"{length:.3f}mm" for length in (box.x, box.y, box.width, box.height, box.size))
    return array([string(box.words), *lengths, str(box.heading).lower()])
