"""A whole kit, made in memory: nothing is written until all of it exists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from wartable.engine import Entry, Variant, WartableError, catalogue
from wartable.engine.solving import Progress, no_progress
from wartable.printing.contract import Models, Papers
from wartable.printing.order import Order, find_paper
from wartable.printing.output.archive import zipped
from wartable.printing.output.folder import manifest
from wartable.printing.output.images import Picture, pictures_of, png
from wartable.printing.output.meshes import stl, three_mf
from wartable.printing.paper.documents import trophy, writers_of
from wartable.printing.paper.parts_list import Document, file_name, parts_list
from wartable.printing.solids.plates import Plate, check_bed, filament_by_colour, lay_plates

_Half = TypeVar("_Half", Papers, Models)


@dataclass
class Kit:
    files: dict[str, bytes] = field(default_factory=dict)
    """By their paths within the kit. The last is the manifest."""
    facts: dict[str, Any] = field(default_factory=dict)
    """What the manifest says."""
    notes: list[str] = field(default_factory=list)
    """What whoever ordered it should be told."""


def kit_zip(variant: Variant, paper: str = "a4", *, ink_saving: bool = False) -> bytes:
    return zipped(make_kit(Order(variant, find_paper(paper), ink_saving)).files)


def trophy_pdf(
    variant: Variant, name: str = "", paper: str = "a4", *, ink_saving: bool = False
) -> bytes:
    _require(variant.entry, "trophy")
    return trophy(Order(variant, find_paper(paper), ink_saving, winner=name), []).pdf


def make_kit(order: Order, progress: Progress = no_progress) -> Kit:
    """Raises WartableError if the order cannot be met."""
    entry, kit = order.variant.entry, Kit()
    _require(entry, "kit")
    if order.winner:
        _require(entry, "trophy")
    progress("Designing the pieces", 0, 1)
    papers = _design(order, "paper", order.variant.entry.hooks.kit.on_paper)
    models = _design(order, "3d", order.variant.entry.hooks.kit.in_plastic)
    pictures = _pictures(order, papers)
    if models:
        models = replace(models, parts=[part for part in models.parts if part.count])
        check_bed(models.parts, order)
    plates = lay_plates(models.parts, order) if models else []
    writers = writers_of(order, papers, kit.notes) if order.only != "3d" else {}
    steps = len(writers) + 3 + order.images

    documents: list[Document] = []
    for title, write in writers.items():
        progress(f"Setting the {title.lower()}", len(documents) + 1, steps)
        documents.append(write())
        kit.files[file_name(order, title, "pdf")] = documents[-1].pdf
    if pictures:
        progress("Drawing the images", steps - 3, steps)
    for picture in pictures:
        kit.files[file_name(order, picture.title, "png")] = png(picture, order)
    progress("Writing the 3D files", steps - 2, steps)
    for part in models.parts if models else ():
        kit.files[file_name(order, part.name, "stl")] = stl(
            part.solid, f"{entry.title}, {part.name}"
        )
    for plate in plates:
        title = f"{entry.title}, {plate.name}"
        kit.files[file_name(order, plate.name, "3mf")] = three_mf(plate, title, entry.credit)
    progress("Drawing the parts list", steps - 1, steps)
    kit.files[file_name(order, "parts list", "pdf")] = parts_list(
        order, documents, papers, models, plates
    )
    kit.facts = _facts(order, papers, models, plates)
    kit.facts["images"] = [picture.facts(order) for picture in pictures]
    kit.files[file_name(order, "kit", "json")] = manifest(kit.facts, kit.files)
    return kit


def _require(entry: Entry, module: str) -> None:
    if not entry.offers(module):
        others = ", ".join(other.name for other in catalogue() if other.offers(module))
        raise WartableError(
            f"{entry.title} has no {module} to print; these games have one: {others}"
        )


def _design(order: Order, medium: str, design: Callable[[Order], _Half] | None) -> _Half | None:
    if design is None and order.only == medium:
        raise WartableError(f"the kit of {order.variant.entry.title} has no {medium} half")
    return design(order) if design and order.only in (None, medium) else None


def _pictures(order: Order, papers: Papers | None) -> list[Picture]:
    """They are drawn from the paper half, even if only the 3D half is to be printed."""
    if not order.images:
        return []
    design = order.variant.entry.hooks.kit.on_paper
    if design is None:
        raise WartableError(f"the kit of {order.variant.entry.title} has no drawings for images")
    return pictures_of(papers or design(order))


def _facts(
    order: Order, papers: Papers | None, models: Models | None, plates: Sequence[Plate]
) -> dict[str, Any]:
    variant, parts = order.variant, models.parts if models else ()
    return {
        "game": variant.entry.name,
        "preset": variant.preset,
        "options": dict(variant.options),
        "credit": variant.entry.credit,
        "paper": order.paper.title.lower(),
        "ink_saving": order.ink_saving,
        "ball_mm": order.ball_mm,
        "clearance_mm": order.clearance_mm,
        "bed_mm": list(order.bed_mm),
        "pitch_mm": papers.pitch_mm if papers else None,
        "pieces": {each.title: len(each.drawings) for each in papers.pieces} if papers else {},
        "parts": [
            {
                "name": part.name,
                "file": file_name(order, part.name, "stl"),
                "count": part.count,
                "colours": {colour.name: count for colour, count in part.counts.items()},
                "size_mm": [round(side, 2) for side in part.size],
                "grams": round(part.grams, 1),
            }
            for part in parts
        ],
        "plates": [
            {
                "file": file_name(order, plate.name, "3mf"),
                "colour": plate.colour.name,
                "parts": dict(plate.contents),
            }
            for plate in plates
        ],
        "filament_grams": filament_by_colour(plates).total(),
        "to_buy": [line.replace("**", "") for line in models.to_buy] if models else [],
    }
