"""A whole kit, made in memory: nothing is written until all of it exists."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from wartable.engine import Entry, Variant, WartableError, catalogue
from wartable.engine.errors import quote
from wartable.engine.pictures import read_art, symbol_picture
from wartable.engine.rulebook import player_aid, rulebook
from wartable.engine.solving import Progress, no_progress
from wartable.printing.archive import zipped
from wartable.printing.contract import Models, Papers
from wartable.printing.drawings import Drawing
from wartable.printing.folder import manifest
from wartable.printing.meshes import stl, three_mf
from wartable.printing.order import Order, find_paper, spell_size
from wartable.printing.parts_list import Document, file_name, parts_list
from wartable.printing.plates import Plate, check_bed, filament_by_colour, lay_plates
from wartable.printing.sheets import Sheet, holding, in_blocks, lay_out
from wartable.printing.tiling import Tiling
from wartable.printing.typesetting import Typesetter, can_write

MOST_TILES = 48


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
    return _trophy(Order(variant, find_paper(paper), ink_saving, winner=name), []).pdf


def make_kit(order: Order, progress: Progress = no_progress) -> Kit:
    """Raises WartableError if the order cannot be met."""
    entry, kit = order.variant.entry, Kit()
    _require(entry, "kit")
    if order.winner:
        _require(entry, "trophy")
    progress("Designing the pieces", 0, 1)
    papers: Papers | None = _design(order, "paper", "on_paper")
    models: Models | None = _design(order, "3d", "in_plastic")
    if models:
        models = replace(models, parts=[part for part in models.parts if part.count])
        check_bed(models.parts, order)
    plates = lay_plates(models.parts, order) if models else []
    writers = _writers(order, papers, kit.notes) if order.only != "3d" else {}
    steps = len(writers) + 3

    documents: list[Document] = []
    for title, write in writers.items():
        progress(f"Setting the {title.lower()}", len(documents) + 1, steps)
        documents.append(write())
        kit.files[file_name(order, title, "pdf")] = documents[-1].pdf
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
    kit.files[file_name(order, "kit", "json")] = manifest(kit.facts, kit.files)
    return kit


def _require(entry: Entry, module: str) -> None:
    if not entry.offers(module):
        others = ", ".join(other.name for other in catalogue() if other.offers(module))
        raise WartableError(
            f"{entry.title} has no {module} to print; these games have one: {others}"
        )


def _design(order: Order, medium: str, name: str) -> Any:
    design: Callable[[Order], Any] | None = order.variant.entry.hook("kit", name, None)
    if design is None and order.only == medium:
        raise WartableError(f"the kit of {order.variant.entry.title} has no {medium} half")
    return design(order) if design and order.only in (None, medium) else None


def _writers(
    order: Order, papers: Papers | None, notes: list[str]
) -> dict[str, Callable[[], Document]]:
    """How to make each document, by its title."""
    entry, desk = order.variant.entry, order.desk_paper
    sheets = {}
    if papers:
        sheets["Board"] = _board_sheets(order, papers)
        sheets["Pieces"] = lay_out(list(in_blocks(papers.pieces, desk.room)), desk)
        sheets |= {title: lay_out(cards, desk) for title, cards in papers.cards.items()}
    writers: dict[str, Callable[[], Document]] = {
        title: partial(_sheets, Typesetter(order), title, pages)
        for title, pages in sheets.items()
        if pages
    }
    if entry.offers("trophy"):
        writers["Trophy"] = partial(_trophy, order, notes)
    if entry.file("aid.md"):
        writers["Player aid"] = partial(_aid, order)
    return writers | {"Rulebook": partial(_rulebook, order)}


def _board_sheets(order: Order, papers: Papers) -> list[Sheet]:
    paper = order.paper
    for board in papers.boards:
        if not holding(board.size, paper):
            tiles = Tiling.best(board, paper).count
            size = f"the board is {spell_size(*map(round, board.size))}"
            if order.one_sheet:
                raise WartableError(
                    f"{size}, too large for one sheet of {paper.title}: "
                    f"leave out --one-sheet to have it in {tiles} tiles"
                )
            if tiles > MOST_TILES:
                raise WartableError(
                    f"{size}, which would take {tiles} sheets of {paper.title}, and the most is "
                    f"{MOST_TILES}: use --paper a0, or a smaller board or ball"
                )
    if paper != order.desk_paper:
        # A poster costs the same however little is on it, so it takes the pieces too if it can.
        full = lay_out([*papers.boards, *in_blocks(papers.pieces, order.desk_paper.room)], paper)
        if len(full) == 1:
            return full
    return lay_out(papers.boards, paper)


def _sheets(typesetter: Typesetter, title: str, sheets: Sequence[Sheet]) -> Document:
    return Document(title, typesetter.sheets(title, sheets), sheets[0].paper.title, len(sheets))


def _aid(order: Order) -> Document:
    aid = player_aid(order.variant)
    pdf = Typesetter(order).booklet("Player aid", aid.markdown, aid.figures, one_page=True)
    return Document("Player aid", pdf, order.desk_paper.title, 1)


def _rulebook(order: Order) -> Document:
    book, entry = rulebook(order.variant), order.variant.entry
    markdown, figures = book.markdown, dict(book.figures)
    art, cover = entry.file("art.svg"), f"{entry.name}-cover"
    if art and cover in read_art(art):
        markdown, figures[cover] = f"![]({cover}.svg)\n\n{markdown}", symbol_picture(art, cover)
    pdf = Typesetter(order).booklet("Rulebook", markdown, figures, columns=2)
    return Document("Rulebook", pdf, order.desk_paper.title)


def _trophy(order: Order, notes: list[str]) -> Document:
    """A name that our fonts lack is tried in this computer's, and else left to a pen."""
    spaced = unicodedata.normalize("NFC", " ".join(order.winner.split()))
    name = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    borrowed = bool(name) and not can_write(name)
    remark = ""
    if borrowed and not can_write(name, system_fonts=True):
        lacking = "".join(c for c in dict.fromkeys(name) if not can_write(c, system_fonts=True))
        notes.append(
            f"No font on this computer has {quote(lacking or name)}, "
            "so the trophy has a line to write the winner's name on."
        )
        name, borrowed, remark = (
            "",
            False,
            "Our fonts lack a letter of the name: write it in by hand.",
        )
    draw: Callable[[Order, str], list[Drawing]] = order.variant.entry.hook(
        "trophy", "draw", _nothing
    )
    drawings = [replace(each, title=remark or each.title) for each in draw(order, name)]
    return _sheets(Typesetter(order, borrowed), "Trophy", lay_out(drawings, order.desk_paper))


def _nothing(order: Order, name: str) -> list[Drawing]:
    raise WartableError(f"the trophy module of {order.variant.entry.name} has no `draw`")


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
