"""A study's summary for a terminal."""

import io

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from wartable.lab.studies.study import Study

_WIDEST_PROSE = 100
_NARROWEST = 14
"""A heading wraps if it is wider than this and than its numbers."""


def show(study: Study, console: Console) -> None:
    width = min(console.width, _WIDEST_PROSE)
    console.print(Text(study.title, "bold"), Text(study.method, "dim"), "", sep="\n", width=width)
    bullets = Grid.grid(padding=(0, 1))
    for finding in study.findings:
        bullets.add_row(Text("•", "cyan"), Text(finding))
    console.print(bullets, width=width)
    for table in study.tables():
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim", pad_edge=False)
        for at, head in enumerate(table.heads):
            if at:
                widest = max([_NARROWEST, *(len(row[at]) for row in table.rows)])
                grid.add_column(Text(head), justify="right", overflow="fold", max_width=widest)
            else:
                grid.add_column(Text(head), overflow="fold")
        for row in table.rows:
            grid.add_row(*map(Text, row))
        console.print(Padding(grid, (1, 0, 0, 2), expand=False))


def plain_text(study: Study) -> str:
    text = io.StringIO()
    show(study, Console(file=text, width=_WIDEST_PROSE, color_system=None, force_jupyter=False))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
