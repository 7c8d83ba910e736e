"""Drawings laid out on sheets: several to a sheet if they are small, in tiles if they are large."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from wartable.printing.contract import Pieces
from wartable.printing.drawings import MUTED, Drawing, Writing, caption, drawing, placed
from wartable.printing.order import Paper, Size
from wartable.printing.packing import Place, fits, pack
from wartable.printing.paper.tiling import Tiling

_GAP = 5
_CAPTION = 6
_HINT = 9
_NARROWEST_BLOCK = 60


@dataclass(frozen=True)
class Sheet:
    """One page. Its drawing lies at the top of the paper's room, in the middle."""

    paper: Paper
    drawing: Drawing


def holding(size: Size, paper: Paper) -> Paper | None:
    """The paper the way round that holds this size, if either does."""
    return next((way for way in (paper, paper.turned) if fits(size, way.room)), None)


def lay_out(drawings: Sequence[Drawing], paper: Paper) -> list[Sheet]:
    sheets = []
    for way, run in groupby(drawings, lambda each: holding(each.size, paper)):
        alike = list(run)
        if way:
            pages = pack([each.size for each in alike], way.room, _GAP)
            sheets += [Sheet(way, _gather(alike, places)) for places in pages]
        else:
            for tiling in (Tiling.best(each, paper) for each in alike):
                sheets.append(Sheet(paper.for_desk, tiling.assembly_map(paper.for_desk.room)))
                sheets += [Sheet(tiling.paper, tiling.tile(n)) for n in range(tiling.count)]
    return sheets


def _gather(drawings: Sequence[Drawing], places: Sequence[Place]) -> Drawing:
    here = [(drawings[index], x, y) for index, x, y in places]
    titles = {each.title for each, _, _ in here}
    return drawing(
        max(x + each.width for each, x, _ in here),
        max(y + each.height for each, _, y in here),
        *(part for each, x, y in here for part in placed(each, x, y)),
        title=titles.pop() if len(titles) == 1 else "",
    )


def in_blocks(kinds: Iterable[Pieces], room: Size) -> Iterator[Drawing]:
    """Pieces edge to edge under a caption, so that one cut serves two, a sheetful at most."""
    for kind in (kind for kind in kinds if kind.drawings):
        width, height = kind.drawings[0].size
        top = _CAPTION + (_HINT if kind.hint else 0)
        across = max(1, int(room[0] // width))
        sheetful = across * max(1, int((room[1] - top) // height))
        for first in range(0, len(kind.drawings), sheetful):
            batch = kind.drawings[first : first + sheetful]
            breadth = max(min(len(batch), across) * width, _NARROWEST_BLOCK)
            parts: list[str | Writing] = [
                caption(kind.title, 0, 2.5, 4, font_weight="bold"),
                caption(f"× {len(batch)}", breadth, 2.5, 3.4, fill=MUTED, text_anchor="end"),
            ]
            if kind.hint:
                parts.append(Writing(kind.hint, 0, _CAPTION - 0.5, breadth, _HINT - 1, 2.9))
            for index, piece in enumerate(batch):
                parts += placed(piece, index % across * width, top + index // across * height)
            yield drawing(breadth, top + -(-len(batch) // across) * height, *parts)
