"""A study's summary for a terminal."""

import io
import shlex
from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from wartable.lab.auditing.study import Audit
from wartable.lab.studies.study import Study

_WIDEST_PROSE = 100
_NARROWEST = 14
"""A heading wraps if it is wider than this and than its numbers."""


def show(study: Study, console: Console) -> None:
    width = min(console.width, _WIDEST_PROSE)
    console.print(Text(study.title, "bold"), Text(study.method, "dim"), "", sep="\n", width=width)
    bullets = Grid.grid(padding=(0, 1))
    for mark, words in _audit_rows(study) if isinstance(study, Audit) else _rows(study):
        bullets.add_row(mark, words)
    console.print(bullets, width=width)
    for table in study.tables():
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim", pad_edge=False)
        for at, head in enumerate(table.heads):
            if at and not table.prose:
                widest = max([_NARROWEST, *(len(row[at]) for row in table.rows)])
                grid.add_column(Text(head), justify="right", overflow="fold", max_width=widest)
            else:
                grid.add_column(Text(head), overflow="fold")
        for row in table.rows:
            grid.add_row(*map(Text, row))
        console.print(
            Padding(grid, (1, 0, 0, 2), expand=False), width=width if table.prose else None
        )


def _rows(study: Study) -> Iterator[tuple[Text, Text]]:
    return ((Text("•", "cyan"), Text(finding)) for finding in study.findings)


def _audit_rows(audit: Audit) -> Iterator[tuple[Text, Text]]:
    for number, flaw in enumerate(audit.flaws, 1):
        yield Text(f"{number}.", "bold"), Text(flaw.title, "bold")
        yield Text(), Text(f"{flaw.evidence} {flaw.second_opinion}")
        if flaw.remedy:
            yield Text(), Text(flaw.remedy, "green" if flaw.fix else "yellow")
        if flaw.game_file:
            yield Text(), Text(f"Watch it:  wartable replay {shlex.quote(flaw.game_file)}", "dim")
        if flaw.fix_file:
            yield Text(), Text(f"Try the fix:  wartable play {shlex.quote(flaw.fix_file)}", "dim")
        yield Text(), Text()
    for sentence in (audit.verdict, *audit.disagreements):
        yield Text("•", "cyan"), Text(sentence)


def plain_text(study: Study) -> str:
    text = io.StringIO()
    show(study, Console(file=text, width=_WIDEST_PROSE, color_system=None, force_jupyter=False))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
