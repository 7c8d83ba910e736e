"""The board for a terminal. It is plain ASCII, and reads the same without its colours."""

import re
from typing import Any

from wartable.engine import Options, View
from wartable.engine.words import counted

from .centre import scoring_spaces
from .rules.game import start
from .rules.geometry import BLUE, RED, Board, board_of
from .rules.maps import letter
from .words import SEAT_NAMES

HELP = """\
A space is a letter and a number: the number is its row, and the letter its slanting column.
Begin a turn:  steady, or roll and then keep or reroll
On-board:      dock e10 5 (add boost for a booster), fill e10 3, then launch
Use a ship:    select e10, perhaps move g10, then one action or done
Actions:       shoot m10, eject f10 2, detonate f10, shield f10, megashield, emp
Clusters:      select e10, join f10, shift e (or ne, nw, w, sw, se), halt, use its ships, release
Finish:        end
Each size's speed, reach and shots are listed under the board. Shoot the enemy core to win."""

_KEY = (
    "R5 a ship and its size   r5 finished   (R5) covered   <R5> selected   R5+ boosted\n"
    "@7 core   #7 outer   o dock   * can move here"
)
_COLOURS = ("", "bright_red", "bright_blue")
_CELL = 4


def draw(view: View) -> str:
    shown = view.board
    scoring = dict.fromkeys(scoring_spaces(start(view.options)), " [bold yellow]+[/]  ")
    rows = _rows(board_of(view.options), _cells(shown, scoring))
    key = f"[dim]{_KEY}{'   + scores' if scoring else ''}\n{_ship_table(view.options)}[/]"
    stocks = [_stocks(shown, seat) for seat in (RED, BLUE)]
    return "\n".join([*rows, key, *stocks, _progress(shown)])


def _rows(board: Board, cells: dict[str, str]) -> list[str]:
    """A row begins with its number. A column runs down to the right, and ends with its letter."""
    places = dict(zip(board.axial, board.names, strict=True))
    marks = {point: cells.get(name, " [dim].[/]  ") for point, name in places.items()}
    first_q, first_r = min(q for q, _ in places), min(r for _, r in places)
    lowest = dict(sorted(places))
    marks |= {(q, r + 1): f" [bold]{letter(q - first_q):<3}[/]" for q, r in lowest.items()}
    left, last_r = min(2 * q + r for q, r in marks), max(lowest.values())
    lines = []
    for r in range(first_r, last_r + 2):
        qs = [q for q, row in marks if row == r] or [first_q]
        number = r - first_r + 1 if r <= last_r else ""
        indent = " " * ((2 * min(qs) + r - left) * _CELL // 2)
        row = "".join(marks.get((q, r), " " * _CELL) for q in range(min(qs), max(qs) + 1))
        lines.append(re.sub(r" +(\[/\])? *$", r"\1", f"{indent}[bold]{number:>2}[/] {row}"))
    return lines


def _ship_table(options: Options) -> str:
    columns = ("speed", "reach", "shots")
    table = (f"{name} {' '.join(map(str, options.numbers(name)))}" for name in columns)
    return f"Sizes 1 to 7:  {'   '.join(table)}"


def _cells(shown: dict[str, Any], scoring: dict[str, str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for seat, mothership in enumerate(shown["motherships"], RED):
        colour = _COLOURS[seat]
        cells |= dict.fromkeys(mothership["docks"], f" [{colour}]o[/]  ")
        for space in mothership["outers"]:
            cells[space] = f" [{colour}]#{shown['outers'][space]}[/] "
        cells[mothership["core"]] = f" [bold reverse {colour}]@{shown['cores'][seat - 1]}[/] "
    cells |= scoring
    for space in shown["ships"][shown["selected"]]["reach"] if shown["selected"] else ():
        cells[space] = f" [yellow]*{'+' if space in scoring else ' '}[/] "
    chosen = shown["cluster"]["ships"] if shown["cluster"] else []
    for space, ship in shown["ships"].items():
        cells[space] = _ship(ship, space == shown["selected"] or space in chosen)
    return cells


def _ship(ship: dict[str, Any], chosen: bool) -> str:
    side = SEAT_NAMES[ship["seat"]][0]
    left, right = "()" if ship["covered"] else "<>" if chosen else "  "
    body = f"{side.lower() if ship['finished'] else side}{ship['size']}"
    weight = "" if ship["finished"] else "bold "
    return f"[{weight}{_COLOURS[ship['seat']]}]{left}{body}{'+' if ship['boosted'] else right}[/]"


def _stocks(shown: dict[str, Any], seat: int) -> str:
    labels = {
        "in_play": "In-Play",
        "out_of_play": "Out-of-Play",
        "shields": "shields",
        "megashields": "megashields",
    }
    if any(shown["boosters"]):
        labels["boosters"] = "boosters"
    if shown["centre"]:
        labels["points"] = "points"
    counts = "   ".join(f"{label} {shown[key][seat - 1]}" for key, label in labels.items())
    return f"[bold {_COLOURS[seat]}]{SEAT_NAMES[seat]:<5}[/] {counts}"


def _progress(shown: dict[str, Any]) -> str:
    if not shown["turn"]:
        return "The higher roll starts."
    grace = "; no core can be shot yet" if shown["grace"] else ""
    limit = counted(shown["centre"]["limit"], "point") if shown["centre"] else ""
    stake = f" Whoever ends a turn {limit} behind loses." if limit else ""
    return f"Turn {shown['turn']} of {shown['turn_limit']}{grace}.{stake}"
