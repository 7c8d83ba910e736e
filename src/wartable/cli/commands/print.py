"""`wartable print`"""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wartable.cli import flags
from wartable.engine.options import canonical
from wartable.engine.words import counted
from wartable.printing.order import Order, find_paper, read_bed, read_length

_PAPER, _PLASTIC = "Paper", "3D"


def _flag(name: str, metavar: str | None, words: str, panel: str | None = None) -> Any:
    return typer.Option(name, metavar=metavar, help=words, rich_help_panel=panel)


def command(
    game: flags.GameName,
    out: Annotated[
        Path, _flag("--out", "DIR", "The folder for the kit. Your files in it are safe.")
    ],
    preset: flags.PresetName = None,
    settings: flags.Settings = None,
    variant: flags.VariantFile = None,
    only: Annotated[str | None, _flag("--only", "paper|3d", "Make one half of the kit.")] = None,
    paper: Annotated[
        str, _flag("--paper", "a4|letter|a0", "With a0, all but the board is on A4.", _PAPER)
    ] = "a4",
    ink_saving: Annotated[
        bool, _flag("--ink-saving", None, "Black lines and pale greys, with no colour.", _PAPER)
    ] = False,
    one_sheet: Annotated[
        bool, _flag("--one-sheet", None, "Refuse a board that would have to be tiled.", _PAPER)
    ] = False,
    winner: Annotated[str, _flag("--winner", "NAME", "The name on the trophy.", _PAPER)] = "",
    images: Annotated[
        bool,
        _flag("--images", None, "Add the boards and pieces as PNG, for print shops and screens."),
    ] = False,
    ball: Annotated[
        str, _flag("--ball", "MM", "A nanobot's diameter. The board follows it.", _PLASTIC)
    ] = f"{Order.ball_mm:g}",
    clearance: Annotated[
        str, _flag("--clearance", "MM", "How much wider a hole is than what goes in.", _PLASTIC)
    ] = f"{Order.clearance_mm:g}",
    bed: Annotated[
        str, _flag("--bed", "MM", "The printer's bed, such as 220 or 250x210.", _PLASTIC)
    ] = f"{Order.bed_mm[0]:g}",
    as_json: flags.AsJson = False,
) -> None:
    """Make a kit to build a game at home: PDFs, STL and 3MF files, and a parts list.

    Examples: `wartable print icbm --out kit`,
    `wartable print nanobots --out kit --paper a0 --ball 8 --bed 250x210`
    """
    order = Order(
        flags.choose_variant(game, preset, settings, variant),
        find_paper(paper),
        ink_saving,
        read_length(ball, "--ball"),
        read_length(clearance, "--clearance"),
        read_bed(bed),
        winner,
        one_sheet,
        None if only is None else canonical(only),
        images,
    )
    from wartable.cli.progress import progress_bar
    from wartable.printing.making import make_kit
    from wartable.printing.output.folder import write_kit
    from wartable.printing.paper.parts_list import file_name

    out = out.expanduser()
    if sys.stderr.isatty():
        with progress_bar() as progress:
            kit = make_kit(order, progress)
    else:
        kit = make_kit(order, _say_step)
    kept = write_kit(kit.files, out)
    notes = kit.notes + [f"You changed {name} of the earlier kit, so it stays." for name in kept]
    for note in notes:
        print(note, file=sys.stderr)
    if as_json:
        flags.print_json({**kit.facts, "out": str(out), "files": list(kit.files), "notes": notes})
        return
    print(f"{order.variant.entry.title} ({order.variant.label}) is in {out}")
    for name in kit.files:
        if name.endswith(".pdf"):
            print(f"  {name}")
    if parts := kit.facts["parts"]:
        plates, grams = counted(len(kit.facts["plates"]), "plate"), kit.facts["filament_grams"]
        print(f"  3mf/  {plates} to print, about {grams} g of filament")
        print(f"  stl/  {counted(len(parts), 'part')}, one to a file")
    if images:
        print(f"  png/  {counted(len(kit.facts['images']), 'image')}")
    print(f"Start with {out / file_name(order, 'parts list', 'pdf')}")


def _say_step(doing: str, done: float, total: float) -> None:
    """A kit has few steps, so a log is told each. None is told before the order is accepted."""
    if done:
        print(f"{doing}: {done / total:.0%}", file=sys.stderr)
