"""The board in a terminal. Every piece has a sign of its own, so colour only helps."""

from typing import Any

from wartable.engine import View
from wartable.engine.words import counted

from .rules.geometry import LETTERS

HELP = """\
city c    place a city in column c
aim c2    put a marker on c2; aim at a space again to stack markers
fire      end your aiming; each warhead then falls one row, to the left, straight or to the right
d6 4      with real dice: the roll that is awaited
gap c     with real dice: the column that a short wave leaves empty"""

_WIDTH = 6
_KEY = (
    "[bold red]v[/] warhead  [bold cyan]+[/] marker  [bold green]#[/] city  [dim]x[/] ruin  "
    "[yellow]%[/] chance of a warhead"
)


def draw(view: View) -> str:
    board = view.board
    letters = LETTERS[: board["columns"]]
    edge = "-" * (_WIDTH * len(letters))
    lines = [_status(board), "    " + "".join(letter.center(_WIDTH) for letter in letters)]
    lines.append(f"   [dim]+{edge}+[/]")
    for row in range(1, board["rows"] + 1):
        spaces = "".join(_space(board, letter, row) for letter in letters)
        lines.append(f"{row:>2} [dim]|[/]{spaces}[dim]|[/]")
    return "\n".join([*lines, f"   [dim]+{edge}+[/]", _KEY])


def _status(board: dict[str, Any]) -> str:
    wave = f"Wave {board['wave']} of {board['waves']}" if board["wave"] else "Before the attack"
    cities = f"{counted(len(board['cities']), 'city')}, {board['must_survive']} must survive"
    return f"[bold]{wave}[/] | {cities} | {counted(board['markers_left'], 'marker')} in hand"


def _space(board: dict[str, Any], letter: str, row: int) -> str:
    name = f"{letter}{row}"
    signs = []
    if row == board["rows"] and letter in board["cities"]:
        signs.append(("#", "bold green"))
    if row == board["rows"] and letter in board["ruins"]:
        signs.append(("x", "dim"))
    if warheads := board["warheads"].get(name):
        # Over a city a MIRV shows as its parts, since each must be hit.
        signs.append((_stack("v", max(warheads, sum(board["parts"].get(name, [])))), "bold red"))
    if markers := board["markers"].get(name):
        signs.append((_stack("+", markers), "bold cyan"))
    if not warheads and not markers and name in board["threats"]:
        signs.append((f"{board['threats'][name]:.0%}", "yellow"))
    signs = signs or [(".", "dim")]
    plain = "".join(sign for sign, _ in signs)
    marked = "".join(f"[{style}]{sign}[/]" for sign, style in signs)
    return plain.center(_WIDTH).replace(plain, marked)


def _stack(sign: str, count: int) -> str:
    return sign if count == 1 else f"{sign}{count}"
