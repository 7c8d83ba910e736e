"""A view as numbers for learning. docs/learning.md describes the blocks."""

from typing import Final

from wartable.engine import View
from wartable.engine.features import one_hot

from .rules.geometry import LETTERS
from .view import PHASES

VERSION: Final = 1


def features(view: View) -> dict[str, list[float]]:
    board, number = view.board, view.options.number
    letters = LETTERS[: board["columns"]]
    spaces = [f"{letter}{row + 1}" for row in range(board["rows"]) for letter in letters]
    markers = max(number("markers"), 1)
    return {
        "warheads": [board["warheads"].get(space, 0) / number("warheads") for space in spaces],
        "threats": [board["threats"].get(space, 0.0) for space in spaces],
        "markers": [board["markers"].get(space, 0) / markers for space in spaces],
        "cities": [float(letter in board["cities"]) for letter in letters],
        "markers_left": [board["markers_left"] / markers],
        "wave": [board["wave"] / board["waves"]],
        "phase": one_hot(PHASES.index(board["phase"]), len(PHASES)),
    }
