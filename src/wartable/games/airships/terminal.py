"""The board in a terminal: the levels side by side, then a line for each ship."""

from typing import Any

from wartable.engine import View

from .rules.geometry import COLUMNS, name_place
from .rules.notation import SEAT_NAMES

HELP = """\
fly b1/2     fly one space, to column b, row 1, level 2 (optional, and first)
item         roll for an item, in secret
attack 3     attack the ship of seat 3
pass         end your turn
crew atk     put a new Crew on ATK (or: crew dfn)
lose dfn     give a DFN item to a Storm (or: lose atk)"""

_COLOURS = ("bright_red", "bright_blue", "green", "yellow")
_LEVELS_ABREAST = 3


def draw(view: View) -> str:
    board, levels = view.board, view.options.number("levels")
    cells = dict.fromkeys(board["reach"], "[cyan] + [/]")
    for seat, ship in enumerate(board["ships"], 1):
        cells[ship["at"]] = f"[bold {_COLOURS[seat - 1]}]({seat})[/]"
    lines = []
    for first in range(0, levels, _LEVELS_ABREAST):
        abreast = range(first, min(first + _LEVELS_ABREAST, levels))
        grids = [_level(cells, view.options.number("size"), level) for level in abreast]
        lines += [*("    ".join(row).rstrip() for row in zip(*grids, strict=True)), ""]
    lines += [_ship(view, seat) for seat in range(1, len(board["ships"]) + 1)]
    legend = "  + where you can fly." if len(board["reach"]) > 1 else ""
    quiet = f"{board['quiet']} of {view.options['quiet_turns']} without a hit"
    return "\n".join([*lines, f"[dim]Turn {board['turn']}, {quiet}.{legend}[/]"])


def _level(cells: dict[str, str], size: int, level: int) -> list[str]:
    rows = [
        f"[dim]{row + 1}[/] "
        + "".join(cells.get(name_place(column, row, level), " . ") for column in range(size))
        for row in reversed(range(size))
    ]
    letters = "".join(f" {letter} " for letter in COLUMNS[:size])
    return [f"[bold]{f'Level {level + 1}':<{2 + 3 * size}}[/]", *rows, f"[dim]  {letters}[/]"]


def _ship(view: View, seat: int) -> str:
    board = view.board
    ship = board["ships"][seat - 1]
    pointer = ">" if seat == board["captain"] and not view.over else " "
    name = f"{pointer} [bold {_COLOURS[seat - 1]}]({seat}) {SEAT_NAMES[seat - 1]:<5}[/]"
    if ship["at"] is None:
        return f"{name} [dim]out[/]"
    targets = board["reach"].get(board["ships"][view.seat - 1]["at"], [])
    notes = [_cargo(ship["cargo"], view) if ship["cargo"] else _sightings(ship)]
    notes += ["[bold]in range[/]"] if seat in targets else []
    return f"{name} {ship['at']}  hull {ship['hull']:>2}  {', '.join(notes)}"


def _cargo(cargo: dict[str, Any], view: View) -> str:
    hold = f"hold {cargo['atk'] + cargo['dfn'] - 2}/{view.options['max_items']}"
    marks = [f"{mark.title()} mark" for mark in ("shop", "storm") if cargo[mark]]
    return ", ".join([f"ATK {cargo['atk']}", f"DFN {cargo['dfn']}", hold, *marks])


def _sightings(ship: dict[str, Any]) -> str:
    notes = [f"{ship['rolls']} roll{'' if ship['rolls'] == 1 else 's'}"]
    for label, seen in (("ATK", ship["seen_atk"]), ("DFN", ship["seen_dfn"])):
        if seen is None:
            notes.append(f"{label} ?")
        elif seen["rolls_since"]:
            notes.append(f"{label} {seen['value']} at roll {ship['rolls'] - seen['rolls_since']}")
        else:
            notes.append(f"{label} {seen['value']}")
    return ", ".join(notes) + (" before wear" if ship["worn"] else "")
