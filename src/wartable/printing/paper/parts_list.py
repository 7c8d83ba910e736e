"""The parts list: what to print, what to buy and how to build the game, with pictures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.engine.display.rulebook import table
from wartable.engine.words import counted
from wartable.printing.contract import Models, Papers, Part
from wartable.printing.order import Order, spell_size
from wartable.printing.paper.typesetting import Typesetter
from wartable.printing.solids.plates import Plate, filament_by_colour
from wartable.printing.solids.previews import as_svg, portrait

_NEW_LINE = "&#10;"
"""Within a table's cell."""
_IMAGES = (
    "The folder `png` has the board and each different piece as an image, for a print service or "
    "a virtual tabletop. Each file knows its true size, so print it at 100%."
)


@dataclass(frozen=True)
class Document:
    """A PDF of the kit."""

    title: str
    pdf: bytes
    paper: str
    sheets: int | None = None
    """Unknown for running text."""


def file_name(order: Order, title: str, kind: str) -> str:
    """Such as "stl/icbm-city.stl". Kits of different games can share a folder."""
    words = re.findall(r'[^\s/\\:*?"<>|]+', title.lower())
    name = "-".join([order.variant.entry.name, *words]) + f".{kind}"
    return name if kind in ("pdf", "json") else f"{kind}/{name}"


def parts_list(
    order: Order,
    documents: Sequence[Document],
    papers: Papers | None,
    models: Models | None,
    plates: Sequence[Plate],
) -> bytes:
    entry = order.variant.entry
    passages = [
        f"# Build {entry.title}",
        f"{entry.summary} This kit is for: {order.variant.label}.",
    ]
    figures = {}
    if models:
        figures["scene"] = as_svg(portrait(models.scene, 1100, 620, order.ink_saving))
        for number, part in enumerate(models.parts):
            scene = [(part.solid.rotate(part.pose), next(iter(part.counts)))]
            figures[f"part-{number}"] = as_svg(portrait(scene, 300, 220, order.ink_saving))
        passages.append("![](scene.svg)")
    if documents:
        passages += _on_paper(order, documents, papers)
    if models:
        passages += _in_plastic(order, models, plates)
    if order.images:
        passages += ["## As images", _IMAGES]
    return Typesetter(order).booklet("Parts list", "\n\n".join(passages), figures, icon_mm=22)


def _bullets(lines: Sequence[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _on_paper(order: Order, documents: Sequence[Document], papers: Papers | None) -> Iterator[str]:
    yield "## On paper"
    yield "Print on one side, at actual size, and measure the ruler at the foot of a sheet."
    rows = [
        (
            each.title,
            f"`{file_name(order, each.title, 'pdf')}`",
            f"{counted(each.sheets, 'sheet')} of {each.paper}" if each.sheets else each.paper,
        )
        for each in documents
    ]
    yield table(("What", "File", "Paper"), rows)
    if papers:
        pieces = [f"{each.title} × {len(each.drawings)}" for each in papers.pieces if each.drawings]
        yield f"The board's spaces are {spell_size(papers.pitch_mm)} apart."
        yield f"**Pieces to cut out:** {'; '.join(pieces)}."
        needs = ["scissors", "glue", "thin card to stick the pieces on", *papers.to_buy]
        yield f"**You also need:** {', '.join(needs)}."


def _in_plastic(order: Order, models: Models, plates: Sequence[Plate]) -> Iterator[str]:
    yield "## In 3D"
    yield (
        f"For a bed of {spell_size(*order.bed_mm)}, with a clearance of {order.clearance_mm:g} mm. "
        "Print in PLA with 0.2 mm layers and 15% infill, as the parts lie, with no supports. "
        "They are checked by geometry and by a slicer, not yet on a printer, so start with "
        f"`{file_name(order, 'fit test', '3mf')}`."
    )
    yield "\n".join(f"1. {step}" for step in models.steps)
    yield "### What to buy"
    spools = filament_by_colour(plates)
    filament = ", ".join(f"{grams} g {colour}" for colour, grams in spools.items())
    yield _bullets([f"**Filament,** about {spools.total()} g: {filament}.", *models.to_buy])
    yield "### Parts"
    rows = [_part_row(order, number, part) for number, part in enumerate(models.parts)]
    yield table(("", "Part", "Count", "Size", "Each"), rows)
    yield "### Plates"
    yield "Print each plate once, and you have every part."
    contents = [
        (
            f"`{file_name(order, plate.name, '3mf')}`",
            plate.colour.name,
            ", ".join(f"{count} × {name}" for name, count in plate.contents.items()),
            f"{plate.grams} g",
        )
        for plate in plates
    ]
    yield table(("File", "Colour", "Holds", "Filament"), contents)


def _part_row(order: Order, number: int, part: Part) -> tuple[str, ...]:
    lines = f"**{part.name}**", part.hint, f"`{file_name(order, part.name, 'stl')}`"
    return (
        f"![](part-{number}.svg)",
        _NEW_LINE.join(line for line in lines if line),
        ", ".join(f"{count} {colour.name}" for colour, count in part.counts.items()),
        spell_size(*map(round, part.size)),
        f"{part.grams:.1f} g",
    )
