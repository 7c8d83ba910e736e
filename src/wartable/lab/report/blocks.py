"""The parts that a report is made of. `article.html` has a macro for each, of the same name."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from wartable.lab.studies.study import TextTable


class Highlight(NamedTuple):
    label: str
    value: str
    note: str


class Bar(NamedTuple):
    label: str
    plot: Markup
    value: str
    interval: str
    verdict: str = ""


class Bars(NamedTuple):
    title: str
    rows: Sequence[Bar]
    note: str = ""


class Chart(NamedTuple):
    title: str
    plot: Markup
    axis: str
    legend: Sequence[tuple[str, int]] = ()
    """Each line's name and colour."""
    note: str = ""


class Shaded(NamedTuple):
    """A number in a grid, with its interval and a shade from 0 to 5."""

    value: str
    interval: str
    shade: int


class Grid(NamedTuple):
    title: str
    heads: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Shaded | None]]]


class Picture(NamedTuple):
    title: str
    source: str
    """A data: address."""
    note: str = ""


class Pictures(NamedTuple):
    pictures: Sequence[Picture]
    across: int


class Replay(NamedTuple):
    title: str
    note: str
    frames: Sequence[Picture]
    chances: Chart
    story: Sequence[str]
    record: str
    """A data: address."""
    file_name: str


class Note(NamedTuple):
    title: str
    text: str
    variant: str = ""
    """The data: address of a variant file to save."""
    file_name: str = ""


class Section(NamedTuple):
    title: str
    blocks: Sequence[Bars | Chart | Grid | Note | Pictures | Replay | TextTable]
    lead: str = ""
