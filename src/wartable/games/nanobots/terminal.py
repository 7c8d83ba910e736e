"""The board for a terminal. It is plain ASCII, and reads the same without its colours."""

from string import ascii_lowercase
from typing import Any

from wartable.engine import View

from .rules.geometry import BLUE, RED
from .words import SEAT_NAMES

HELP = """\
A space is a letter and a number: the number is its row, and the letter its slanting column.
Begin a turn:  steady, or roll and then keep or reroll
On-board:      dock e10 5 (add boost for a booster), fill e10 3, then launch
Use a ship:    select e10, perhaps move g10, then one action or done
Actions:       shoot m10, eject f10 2, detonate f10, shield f10, megashield, emp
Clusters:      select e10, join f10, shift e (or ne, nw, w, sw, se), halt, use its ships, release
Finish:        end
A ship moves 7 less its size and sees as far as its size. Shoot the enemy core to win."""

_KEY = (
    "R5 a ship and its size   r5 finished   (R5) covered   <R5> selected   R5+ boosted\n"
    "@7 core   #7 outer   o dock   * within reach"
)
_COLOURS = ("", "bright_red", "bright_blue")
_CELL = 4


def draw(view: View) -> str:
    shown = view.board
    radius, cells = view.options.number("radius"), _cells(shown)
    lines = []
    for r in range(-radius, radius + 1):
        qs = range(max(-radius, -radius - r), min(radius, radius - r) + 1)
        row = "".join(
            cells.get(f"{ascii_lowercase[q + radius]}{r + radius + 1}", " [dim].[/]  ") for q in qs
        )
        indent = " " * (abs(r) * _CELL // 2)
        # A column runs down to the right, so its letter stands just past its lower end.
        letter = f" [bold]{ascii_lowercase[qs[-1] + radius + 1]}[/]" if r > 0 else ""
        lines.append(f"{indent}[bold]{r + radius + 1:>2}[/] {row}{letter}".rstrip())
    feet = "".join(f" {letter}  " for letter in ascii_lowercase[: radius + 1])
    lines.append(f"{' ' * (3 + (radius + 1) * _CELL // 2)}[bold]{feet.rstrip()}[/]")
    stocks = [_stocks(shown, seat) for seat in (RED, BLUE)]
    return "\n".join([*lines, f"[dim]{_KEY}[/]", *stocks, _progress(shown)])


def _cells(shown: dict[str, Any]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for seat, mothership in enumerate(shown["motherships"], RED):
        colour = _COLOURS[seat]
        cells |= dict.fromkeys(mothership["docks"], f" [{colour}]o[/]  ")
        for space in mothership["outers"]:
            cells[space] = f" [{colour}]#{shown['outers'][space]}[/] "
        cells[mothership["core"]] = f" [bold reverse {colour}]@{shown['cores'][seat - 1]}[/] "
    if shown["selected"]:
        cells |= dict.fromkeys(shown["ships"][shown["selected"]]["reach"], " [yellow]*[/]  ")
    chosen = shown["cluster"]["ships"] if shown["cluster"] else []
    for space, ship in shown["ships"].items():
        cells[space] = _ship(ship, space == shown["selected"] or space in chosen)
    return cells


def _ship(ship: dict[str, Any], chosen: bool) -> str:
    letter = SEAT_NAMES[ship["seat"]][0]
    left, right = "()" if ship["covered"] else "<>" if chosen else "  "
    body = f"{letter.lower() if ship['finished'] else letter}{ship['size']}"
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
    counts = "   ".join(f"{label} {shown[key][seat - 1]}" for key, label in labels.items())
    return f"[bold {_COLOURS[seat]}]{SEAT_NAMES[seat]:<5}[/] {counts}"


def _progress(shown: dict[str, Any]) -> str:
    if not shown["turn"]:
        return "The higher roll starts."
    grace = "; no core can be shot yet" if shown["grace"] else ""
    return f"Turn {shown['turn']} of {shown['turn_limit']}{grace}."
