"""What a game brings to be printed.

Its `kit` module or package has `on_paper(order) -> Papers`, `in_plastic(order) -> Models`, or
both. An `aid.md` beside its `rules.md` is the one-page player aid, and a `trophy` module with
`draw(order, name) -> list[Drawing]` is a prize for the winner.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from manifold3d import Manifold

from wartable.printing.drawings import Drawing

_PLA_GRAMS_PER_MM3 = 1.24e-3
_SHELL_MM = 0.9
_INFILL = 0.15


@dataclass(frozen=True)
class Pieces:
    """Cut-outs of one kind, a drawing for each. All are of one size."""

    title: str
    drawings: Sequence[Drawing]
    hint: str = ""


@dataclass(frozen=True)
class Papers:
    """All that is needed to play from paper, at true scale."""

    pitch_mm: float
    """From the centre of a space to the next."""
    boards: Sequence[Drawing]
    """Each is tiled if it is larger than the sheet."""
    pieces: Sequence[Pieces]
    cards: Mapping[str, Sequence[Drawing]] = field(default_factory=dict)
    """Further documents, by title."""
    to_buy: Sequence[str] = ()
    tokens: Mapping[str, Drawing] = field(default_factory=dict)
    """Flat pieces for a virtual tabletop, by title, where the paper ones fold. Only for PNGs."""


@dataclass(frozen=True)
class Colour:
    name: str
    rgb: str
    """As "#rrggbb"."""


WHITE = Colour("white", "#eceef2")


@dataclass(frozen=True)
class Part:
    """One kind of 3D part. Its solid stands on z = 0 as it is printed."""

    name: str
    solid: Manifold
    counts: Mapping[Colour, int]
    hint: str = ""
    pose: tuple[float, float, float] = (0, 0, 0)
    """Degrees about x, y and z that turn it the way it is played with."""
    trial: bool = False
    """A test of the fit, to print before the rest."""

    @property
    def count(self) -> int:
        return sum(self.counts.values())

    @property
    def size(self) -> tuple[float, float, float]:
        left, front, bottom, right, back, top = self.solid.bounding_box()
        return right - left, back - front, top - bottom

    @property
    def grams(self) -> float:
        """Of PLA for one, with a solid shell around sparse infill."""
        volume: float = self.solid.volume()
        shell: float = min(volume, self.solid.surface_area() * _SHELL_MM)
        return (shell + _INFILL * (volume - shell)) * _PLA_GRAMS_PER_MM3


Scene = Sequence[tuple[Manifold, Colour]]


@dataclass(frozen=True)
class Models:
    """All that is needed to play with printed parts."""

    parts: Sequence[Part]
    scene: Scene
    """Some of the parts put together, for the parts list to show."""
    steps: Sequence[str]
    """How to build the game, in Markdown."""
    to_buy: Sequence[str] = ()
