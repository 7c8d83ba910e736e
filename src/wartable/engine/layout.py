"""Board geometry as the page, the reports and the printed sheets share it, and plain pictures."""

import json
from dataclasses import dataclass
from html import escape
from textwrap import wrap
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wartable.engine.variant import Variant
    from wartable.engine.view import View

Point = tuple[float, float]


@dataclass(frozen=True)
class Space:
    """A place on the board: its name in the notation, its centre and its corners."""

    name: str
    x: float
    y: float
    outline: tuple[Point, ...]
    kind: str = ""
    """What a game's art makes of it, such as "dock"."""


@dataclass(frozen=True)
class Layout:
    """Where the spaces lie in a picture of this size, with y running down. See `art.layout`."""

    width: float
    height: float
    spaces: tuple[Space, ...]
    marked: tuple[str, ...] = ()
    """The names of spaces that a game's art sets apart whatever their kind, such as a goal."""


def find_layout(variant: "Variant") -> Layout | None:
    """The game's `art.layout`, if it brings one."""
    return variant.entry.hooks.art.layout(variant.options)


def _plain_lines(view: "View") -> list[str]:
    """A line for each key of the board; a list of strings is a diagram, and keeps its rows."""
    lines = []
    for key, value in view.board.items():
        if value and isinstance(value, list) and all(isinstance(row, str) for row in value):
            lines += [f"{key}:", *(f"  {row}" for row in value)]
        else:
            lines += wrap(f"{key}: {json.dumps(value)}", 72, subsequent_indent="  ")
    return lines


def write_plainly(view: "View") -> str:
    """The terminal board of a game that brings none."""
    from rich.markup import escape as escape_markup

    return escape_markup("\n".join(_plain_lines(view)))


def draw_plainly(view: "View") -> str:
    """The picture of a game that brings no art."""
    lines = [view.variant.entry.title, *_plain_lines(view), view.prompt]
    width, height = 32 + 9 * max(map(len, lines)), 24 + 22 * len(lines)
    rows = "".join(
        f'<text x="16" y="{30 + 22 * row}" xml:space="preserve">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="DejaVu Sans Mono, monospace" font-size="14.5">'
        f'<rect width="{width}" height="{height}" rx="8" fill="#f6f2e8"/>{rows}</svg>'
    )
