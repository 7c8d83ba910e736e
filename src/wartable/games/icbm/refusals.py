"""The rule that forbids a move."""

import re

from wartable.engine.words import counted

from .rules.game import AIMING, BUILDING, PICKING_GAPS, Attack
from .rules.geometry import FACES, LETTERS
from .view import cities_left, prompt

_MOVE = re.compile(
    r"(?P<verb>city|gap) (?P<column>[a-z])"
    r"|aim (?P<aimed>[a-z])(?P<row>0|[1-9][0-9]{0,8})"
    r"|d(?P<sides>[1-9][0-9]{0,8}) (?P<face>0|[1-9][0-9]{0,8})"
    r"|fire"
)


def explain(state: Attack, move: str) -> str | None:
    """Why an illegal move cannot be played now, or None if it is not written like a move.

    The rules have judged already. What is left after the phase is ruled out must be the reason.
    """
    match = _MOVE.fullmatch(move)
    if match is None:
        return None
    if match["verb"] == "city":
        return _off_the_side(state, match["column"]) or _city(state, match["column"])
    if match["verb"] == "gap":
        return _off_the_side(state, match["column"]) or _gap(state, match["column"])
    if match["aimed"]:
        return _off_the_side(state, match["aimed"]) or _aim(state, int(match["row"]))
    if match["face"]:
        return _die(state, int(match["sides"]), int(match["face"]))
    return _not_aiming(state)


def _off_the_side(state: Attack, letter: str) -> str | None:
    letters = LETTERS[: state.grid.columns]
    return None if letter in letters else f"the columns run from a to {letters[-1]}"


def _city(state: Attack, letter: str) -> str | None:
    if state.phase != BUILDING:
        return "cities are placed only before the first wave, and never move"
    return f"a space holds one city, and column {letter} has one"


def _gap(state: Attack, letter: str) -> str | None:
    if state.scenario.warheads == state.grid.columns:
        return "a wave has a warhead in every column, so it has no gaps"
    if state.phase != PICKING_GAPS:
        return "gaps are picked by chance, and only as a wave arrives"
    return f"each gap is a different column, and {letter} is picked already"


def _aim(state: Attack, row: int) -> str | None:
    markers = state.scenario.markers
    if not 1 <= row <= state.grid.rows:
        return f"the rows run from 1 to {state.grid.rows}"
    if markers == 0:
        return "this variant has no markers to aim"
    return _not_aiming(state) or f"a turn has at most {counted(markers, 'marker')}: now fire"


def _not_aiming(state: Attack) -> str | None:
    if state.phase == BUILDING:
        return f"the cities come first: {counted(cities_left(state), 'city')} still to place"
    if state.phase == PICKING_GAPS:
        return "aiming starts once chance has picked the gaps of the wave"
    if state.phase != AIMING:
        return f"fire has ended the aiming for this turn. {prompt(state, 1)[:-1]}"
    return None


def _die(state: Attack, sides: int, face: int) -> str | None:
    if sides != FACES or not 1 <= face <= FACES:
        return f"every roll is one d{FACES}, which shows 1 to {FACES}"
    if state.phase == AIMING:
        return "no die is rolled until you fire"
    if state.phase == PICKING_GAPS:
        return "chance first picks a column for the wave to leave empty, as in: gap c"
    return _not_aiming(state)
