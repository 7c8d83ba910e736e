"""Where a board's spaces and cores lie: the hexagon, or a map that a designer drew.

 . . . .        A mark is a space (.), a dark-grey space (*) or a core (R, B), and a blank is a
. R .   .       gap. The mark in character x of line y has the axial coordinates
 . . * .        q = (x - y) // 2 and r = y.
"""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase
from textwrap import dedent

from wartable.engine.errors import OptionError, quote
from wartable.engine.options import canonical

Point = tuple[int, int]

STEPS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
"""East first, and then anticlockwise."""
MOST_ROWS, MOST_LETTERS, MOST_SPACES = 30, 40, 700
CLOSEST_CORES = 5
_LONGEST_TEXT = 20_000
_LOOK_ALIKES = str.maketrans("rb·•", "RB..")


@dataclass(frozen=True)
class Map:
    points: tuple[Point, ...]
    """Every space, by letter and then by number."""
    dark: tuple[Point, ...]
    cores: tuple[Point, ...]
    """Red's, then blue's."""

    def centre(self) -> Point:
        """The space that is nearest to the middle of the board, outside both motherships."""
        count, all_q, all_r = len(self.points), *map(sum, zip(*self.points, strict=True))
        return min(
            self.points,
            key=lambda point: (
                any(distance(point, core) < 2 for core in self.cores),
                distance((count * point[0], count * point[1]), (all_q, all_r)),
            ),
        )

    def names(self) -> list[str]:
        first_q, first_r = self.points[0][0], min(r for _, r in self.points)
        return [f"{letter(q - first_q)}{r - first_r + 1}" for q, r in self.points]


def letter(index: int) -> str:
    """a to z, and then aa, ab and so on."""
    return "a" * (index // 26) + ascii_lowercase[index % 26]


def distance(one: Point, other: Point) -> int:
    dq, dr = one[0] - other[0], one[1] - other[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def tidy_map(text: str) -> str:
    """The map without its indentation, trailing blanks and the empty lines around it."""
    if len(text) > _LONGEST_TEXT:
        raise OptionError(f"map: a map has at most {MOST_SPACES} spaces", "map")
    plain = "".join(
        " " if unicodedata.category(mark) == "Zs" else mark
        for mark in text.translate(_LOOK_ALIKES)
        if unicodedata.category(mark) != "Cf"
    )
    rows = dedent("\n".join(row.rstrip() for row in plain.splitlines())).strip("\n")
    return f"{rows}\n" if rows else ""


def tidy_motherships(text: str) -> str:
    return canonical(text.replace(",", " ").replace(";", " "))


@lru_cache(maxsize=32)
def map_of(radius: int, layout: str, drawn: str, motherships: str) -> Map:
    """The board that these four options give. Raises OptionError, with the cause."""
    board = _read(drawn, needs_cores=not motherships) if drawn else _hexagon(radius, layout)
    if motherships:
        board = Map(board.points, board.dark, _place(board, motherships))
        if not drawn:
            _check_designers_rule(board, radius)
    _check_cores(board, "motherships" if motherships else "map", drawn)
    return board


def _hexagon(radius: int, layout: str) -> Map:
    span = range(-radius, radius + 1)
    points = tuple((q, r) for q in span for r in span if abs(q + r) <= radius)
    corners = [(dq * (radius - 2), dr * (radius - 2)) for dq, dr in STEPS]
    return Map(points, ((0, 0), *corners), (corners[3], corners[1 if layout == "flank" else 0]))


def _fault(drawn: str, row: int, cause: str, option: str = "map") -> OptionError:
    shown = quote(drawn.splitlines()[row].strip())
    return OptionError(f"map, line {row + 1} ({shown}): {cause}", option)


def _read(drawn: str, needs_cores: bool) -> Map:
    marks = _marks(drawn)
    letters = max(q for q, _ in marks) - min(q for q, _ in marks) + 1
    if letters > MOST_LETTERS:
        cause = f"the map needs {letters} letters, and may have at most {MOST_LETTERS}"
        raise _fault(drawn, max(marks)[1], cause)
    cores: list[Point] = []
    for mark, side in (("R", "red"), ("B", "blue")):
        found = [point for point in marks if marks[point] == mark]
        if len(found) > 1:
            raise _fault(drawn, found[1][1], f"a second {mark}, but {side} has only one core")
        if not found and needs_cores:
            raise OptionError(f"map: no line has the mark {mark} for {side}'s core", "map")
        cores += found
    points = tuple(sorted(marks))
    return Map(points, tuple(point for point in points if marks[point] != "."), tuple(cores))


def _marks(drawn: str) -> dict[Point, str]:
    marks: dict[Point, str] = {}
    rows = drawn.splitlines()
    if len(rows) > MOST_ROWS:
        raise _fault(drawn, MOST_ROWS, f"a map has at most {MOST_ROWS} rows")
    if tabbed := [y for y, row in enumerate(rows) if "\t" in row]:
        raise _fault(drawn, tabbed[0], "a tab has no fixed width, so use spaces in its place")
    parity = len(rows[0]) - len(rows[0].lstrip())
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark == " ":
                continue
            if mark not in ".*RB":
                raise _fault(drawn, y, f"{quote(mark)} is not a mark: use . * R B or a blank")
            if (x - y - parity) % 2:
                cause = (
                    f"the mark in character {x + 1} is out of step: marks stand two characters "
                    "apart, and each row is offset by one from the next"
                )
                raise _fault(drawn, y, cause)
            marks[(x - y) // 2, y] = mark
        if len(marks) > MOST_SPACES:
            raise _fault(drawn, y, f"a map has at most {MOST_SPACES} spaces")
    return marks


def _place(board: Map, motherships: str) -> tuple[Point, ...]:
    names = dict(zip(board.points, board.names(), strict=True))
    dark = {names[point]: point for point in sorted(board.dark)}
    wanted = motherships.split()
    choices = f"the dark-grey spaces are {', '.join(dark)}" if dark else "the map has no * mark"
    if len(wanted) != 2:
        message = f"motherships takes two spaces, red's first, not {quote(motherships)}: {choices}"
        raise OptionError(message, "motherships")
    for name in wanted:
        if name not in dark:
            message = f"motherships: {quote(name)} is not a dark-grey space; {choices}"
            raise OptionError(message, "motherships")
    return tuple(dark[name] for name in wanted)


def _check_designers_rule(board: Map, radius: int) -> None:
    if (0, 0) in board.cores:
        raise OptionError("motherships: no core may stand on the centre", "motherships")
    if distance(*board.cores) == radius - 2:
        message = "motherships: the cores may not stand on two neighbouring dark-grey spaces"
        raise OptionError(message, "motherships")


def _check_cores(board: Map, option: str, drawn: str) -> None:
    def fault(core: Point, cause: str) -> OptionError:
        if option == "map":
            return _fault(drawn, core[1], cause)
        return OptionError(f"{option}: {cause}", option)

    apart = distance(*board.cores)
    if apart < CLOSEST_CORES:
        cause = f"the cores are {apart} steps apart, and must be {CLOSEST_CORES} or more"
        raise fault(board.cores[1], cause)
    for side, (q, r) in zip(("red", "blue"), board.cores, strict=True):
        if any((q + dq, r + dr) not in board.points for dq, dr in STEPS):
            cause = f"{side}'s mothership is not wholly on the board: a core needs six neighbours"
            raise fault((q, r), cause)
