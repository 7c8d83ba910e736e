# wartable: compiled
"""The moves and their numbers: `d6 N`, `fire`, `city c`, `aim c2` and `gap c`, in that order."""

from typing import Final

from mypy_extensions import i64

from wartable.engine.options import Options

from .geometry import FACES, LETTERS, Grid

FIRST_FACE: Final = 0
FIRE: Final = FIRST_FACE + FACES
FIRST_CITY: Final = FIRE + 1


def face_of(move: i64) -> i64:
    return move - FIRST_FACE + 1


def first_aim(grid: Grid) -> i64:
    return FIRST_CITY + grid.columns


def first_gap(grid: Grid) -> i64:
    return first_aim(grid) + grid.spaces


def vocabulary(options: Options) -> list[str]:
    grid = Grid(options.number("columns"), options.number("rows"))
    letters = LETTERS[: grid.columns]
    gaps = letters if options.number("warheads") < grid.columns else ""
    return [
        *[f"d6 {face}" for face in range(1, FACES + 1)],
        "fire",
        *[f"city {letter}" for letter in letters],
        *[f"aim {grid.name(space)}" for space in range(grid.spaces)],
        *[f"gap {letter}" for letter in gaps],
    ]
