"""PDFs, set by Typst from `template.typ`, in fonts that come with Wartable."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten

import typst

from wartable.engine.display.pictures import SVG, definitions, tag
from wartable.printing.drawings import Writing
from wartable.printing.order import FOOT_MARGIN, SIDE_MARGIN, TOP_MARGIN, Order, Paper
from wartable.printing.paper.fonts import FALLBACK, load_fonts
from wartable.printing.paper.ink import save_ink
from wartable.printing.paper.prose import Prose, array, string
from wartable.printing.paper.sheets import Sheet

_TEMPLATE = Path(__file__).with_name("template.typ")
_BLEED = 1
"""Around a drawing, so that the outer half of a line on its edge is kept."""


@dataclass(frozen=True)
class Typesetter:
    """Sets the documents of one order. Every page gets a heading, a ruler and the credit."""

    order: Order
    spare_font: str = FALLBACK
    """For letters that the usual fonts lack."""

    def sheets(self, title: str, sheets: Sequence[Sheet]) -> bytes:
        return self._compile(title, [self._sheet(title, sheet) for sheet in sheets])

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
        """Markdown that shows each of `figures` as `![caption](name.svg)`."""
        styled = {name: self._styled(svg, outline=1) for name, svg in figures.items()}
        body, paper = Prose(styled, icon_mm).convert(markdown), self.order.desk_paper
        if one_page:
            body = f"fitted({paper.room[0]}mm, {paper.room[1] - 2}mm, 11.5pt, {body})"
        return self._compile(title, [f"{_page(paper, title, columns)}({body})"])

    def _sheet(self, title: str, sheet: Sheet) -> str:
        drawing, art = sheet.drawing, self.order.variant.entry.file("art.svg")
        width, height = drawing.width + 2 * _BLEED, drawing.height + 2 * _BLEED
        svg = tag(
            "svg",
            definitions(art, drawing.markup) if art else "",
            drawing.markup,
            xmlns=SVG,
            viewBox=f"{-_BLEED} {-_BLEED} {width:.3f} {height:.3f}",
            font_family="Inter",
        )
        size = f"{drawing.width:.3f}mm, {drawing.height:.3f}mm, {_BLEED}mm"
        writings = array(map(_writing, drawing.writings))
        body = f"sheet({string(self._styled(svg, outline=0.2))}, {size}, {writings})"
        return f"{_page(sheet.paper, drawing.title or title)}({body})"

    def _styled(self, svg: str, outline: float) -> str:
        return save_ink(svg, outline) if self.order.ink_saving else svg

    def _compile(self, title: str, pages: Sequence[str]) -> bytes:
        variant = self.order.variant
        facts = {
            "game": string(variant.entry.title),
            "document": string(title),
            "variant": string(shorten(variant.label, 70, placeholder=" …")),
            "credit": string(variant.entry.credit),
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
        pdf = typst.compile("\n".join(source).encode(), font_paths=fonts, pdf_tags=False)
        assert isinstance(pdf, bytes)
        return pdf


def _page(paper: Paper, title: str, columns: int = 1) -> str:
    return f"paper({paper.width}mm, {paper.height}mm, {string(title)}, columns: {columns})"


def _writing(box: Writing) -> str:
    lengths = (f"{length:.3f}mm" for length in (box.x, box.y, box.width, box.height, box.size))
    return array([string(box.words), *lengths, str(box.heading).lower()])
