"""Boards, pieces and cards as PNG files, for print services and virtual tabletops."""

import struct
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.printing.contract import Papers
from wartable.printing.drawings import Drawing
from wartable.printing.order import Order
from wartable.printing.paper.parts_list import file_name
from wartable.printing.paper.typesetting import Typesetter

DPI = 300
LONGEST_SIDE = 8192
"""In pixels. Virtual tabletops take no more, so a larger board gets fewer dots to the inch."""
_MM_PER_INCH = 25.4
_HEADER = 33
"""The bytes of a PNG's signature and first chunk."""


@dataclass(frozen=True)
class Picture:
    """One PNG of a kit. `count` is how many the game needs, and None for a token."""

    title: str
    drawing: Drawing
    count: int | None
    is_board: bool = False

    @property
    def dpi(self) -> int:
        return min(DPI, int(LONGEST_SIDE * _MM_PER_INCH / max(self.drawing.size)))

    def facts(self, order: Order) -> dict[str, object]:
        size = [round(side, 2) for side in self.drawing.size]
        file = file_name(order, self.title, "png")
        return {"file": file, "count": self.count, "size_mm": size, "dpi": self.dpi}


def pictures_of(papers: Papers) -> list[Picture]:
    """Each different drawing once."""
    found = list(_numbered("board", papers.boards, is_board=True))
    for title, drawings in (
        *((kind.title, kind.drawings) for kind in papers.pieces),
        *papers.cards.items(),
    ):
        found += _numbered(title, drawings)
    return found + [Picture(f"token {title}", each, None) for title, each in papers.tokens.items()]


def _numbered(title: str, drawings: Sequence[Drawing], is_board: bool = False) -> Iterator[Picture]:
    counts = Counter(drawings)
    for number, (each, count) in enumerate(counts.items(), 1):
        yield Picture(f"{title} {number}" if len(counts) > 1 else title, each, count, is_board)


def png(picture: Picture, order: Order) -> bytes:
    """With its true size and the game's credit inside. Only a board has a background."""
    drawn = Typesetter(order).png(
        picture.title, picture.drawing, picture.dpi, clear=not picture.is_board
    )
    per_metre = round(picture.dpi * 1000 / _MM_PER_INCH)
    added = _chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
    if credit := order.variant.entry.credit:
        added += _chunk(b"iTXt", b"Copyright\0\0\0\0\0" + credit.encode())
    # Spliced in, since Pillow would take seconds to decode and encode a poster again.
    return drawn[:_HEADER] + added + drawn[_HEADER:]


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
