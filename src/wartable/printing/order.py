"""What is asked for: a variant, the paper, and the sizes that printed parts must fit."""

import re
from dataclasses import dataclass

from wartable.engine import Variant, WartableError
from wartable.engine.errors import quote, unknown
from wartable.engine.options import canonical

Size = tuple[float, float]

SIDE_MARGIN, TOP_MARGIN, FOOT_MARGIN = 10, 16, 25
"""Around the room on a sheet. The heading, the ruler and the credit stand in these margins."""
BED_MARGIN = 3
LONGEST_NAME = 80
MEDIA = ("paper", "3d")


@dataclass(frozen=True)
class Paper:
    title: str
    width: float
    height: float

    @property
    def room(self) -> Size:
        """How large a drawing fits on one sheet."""
        return self.width - 2 * SIDE_MARGIN, self.height - TOP_MARGIN - FOOT_MARGIN

    @property
    def turned(self) -> "Paper":
        return Paper(self.title, self.height, self.width)

    @property
    def for_desk(self) -> "Paper":
        """What all but the board goes on: nobody wants a rulebook as a poster."""
        return PAPERS["a4"] if self.title == "A0" else self


PAPERS = {
    "a4": Paper("A4", 210, 297),
    "letter": Paper("Letter", 215.9, 279.4),
    "a0": Paper("A0", 841, 1189),
}


@dataclass(frozen=True)
class Order:
    """Everything that decides a kit's bytes. Raises WartableError for a value out of range."""

    variant: Variant
    paper: Paper = PAPERS["a4"]
    ink_saving: bool = False
    ball_mm: float = 10.0
    clearance_mm: float = 0.4
    """How much wider a hole is than what goes into it."""
    bed_mm: Size = (180.0, 180.0)
    winner: str = ""
    one_sheet: bool = False
    """Refuse a board that would have to be tiled."""
    only: str | None = None
    images: bool = False
    """Add the boards and pieces as PNG files."""

    def __post_init__(self) -> None:
        _check_range("the ball diameter", self.ball_mm, 6, 20)
        _check_range("the clearance", self.clearance_mm, 0.1, 1)
        for side in self.bed_mm:
            _check_range("a side of the bed", side, 1, 2000)
        if self.only not in (None, *MEDIA):
            raise WartableError(unknown("half of a kit", str(self.only), MEDIA))
        if len(self.winner) > LONGEST_NAME:
            raise WartableError(f"a winner's name may have {LONGEST_NAME} characters at most")

    @property
    def desk_paper(self) -> Paper:
        return self.paper.for_desk

    @property
    def bed_room(self) -> Size:
        """The bed, less a margin on each side."""
        return self.bed_mm[0] - 2 * BED_MARGIN, self.bed_mm[1] - 2 * BED_MARGIN


def _check_range(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise WartableError(f"{what} must be from {low:g} to {high:g} mm, not {value:g}")


def find_paper(name: str) -> Paper:
    if canonical(name) not in PAPERS:
        raise WartableError(unknown("paper", canonical(name), PAPERS))
    return PAPERS[canonical(name)]


def read_length(given: str, flag: str) -> float:
    """Millimetres as people type them: "9.5", "9,5" or "9.5 mm"."""
    number = re.fullmatch(r"([+-]?(?:\d+\.?|\d*\.\d+|\d+,\d\d?)) ?(?:mm)?", canonical(given))
    if not number:
        raise WartableError(f"{flag} takes a length in millimetres, not {quote(given)}")
    return float(number[1].replace(",", "."))


def read_bed(given: str) -> Size:
    """One side of a square bed, or two as in "250x210"."""
    sides = re.split("[x×*]", given.lower())
    if len(sides) > 2 or not all(side.strip() for side in sides):
        raise WartableError(f"--bed takes a size such as 180 or 250x210, not {quote(given)}")
    return read_length(sides[0], "--bed"), read_length(sides[-1], "--bed")


def spell_size(*lengths: float) -> str:
    """Such as "35 × 36.4 mm"."""
    return " × ".join(f"{round(length, 1):g}" for length in lengths) + " mm"
