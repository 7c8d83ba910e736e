# wartable: compiled
"""All that a page needs to draw ICBM Attack. The game has no secrets, so every seat sees it."""

from collections import Counter
from functools import cache, lru_cache
from typing import Any

from wartable.engine.words import counted

from .rules.game import (
    AIMING,
    BUILDING,
    CHECKING_MIRVS,
    INTERCEPTING,
    MIRV_FACE,
    MOVING,
    PICKING_GAPS,
    Attack,
)
from .rules.geometry import FACES, LETTERS, Grid, letters_in

PHASES = ("build", "gap", "aim", "move", "mirv", "intercept", "over")
ONE_BOARD = True  # every viewer is shown the same board, so the table draws it once


def board(state: Attack, seat: int) -> dict[str, Any]:
    """The position. Columns are letters, and spaces are names such as "c2".

    columns, rows     the size of the board
    phase             build, gap, aim, move, mirv, intercept or over
    cities, ruins     the columns of the standing and of the destroyed cities
    cities_left       how many are still to be placed
    must_survive      how many must stand at the end
    warheads, markers space to count
    markers_left      how many are not on the board
    wave, waves       how many waves have arrived, and how many there are in all
    gaps              the columns picked so far to stay empty in the wave that is arriving
    hit               the least roll that destroys
    parts             a city's space to the live parts (1 to 3) of each checked warhead on it
    landings          for each space whose warheads have yet to move this turn: where one of them
                      may land, to its chance
    threats           space to the chance that a warhead is there once all have moved
    die               null, or what the awaited die is for: `for` (move, mirv or intercept),
                      `space`, and `faces`, what each face from 1 to 6 would bring: a space for
                      move, "single" or "mirv" for mirv, "miss" or "hit" for intercept
    """
    scenario, grid = state.scenario, state.grid
    sky, waiting = _sky(grid.columns, grid.rows), yet_to_move(state)
    return {
        **state.snapshot(),
        "columns": grid.columns,
        "rows": grid.rows,
        "phase": PHASES[state.phase],
        "ruins": letters_in(state.ruins),
        "cities_left": cities_left(state),
        "must_survive": scenario.must_survive,
        "markers_left": scenario.markers - state.placed,
        "waves": scenario.waves,
        "gaps": letters_in(state.gaps),
        "hit": scenario.hit,
        "parts": {
            grid.name(column): parts
            for column in range(grid.columns)
            if (parts := state.parts_on(column))
        },
        "landings": {sky.names[space]: sky.named_landings[space].copy() for space in waiting},
        "threats": {
            sky.names[space]: _rounded(chance) for space, chance in threats(state, waiting).items()
        },
        "die": _die(state),
    }


def cities_left(state: Attack) -> int:
    return state.scenario.cities - state.standing() if state.phase == BUILDING else 0


def yet_to_move(state: Attack) -> list[int]:
    """The spaces whose warheads have still to move in this turn."""
    if state.phase not in (AIMING, MOVING):
        return []
    first = state.space if state.phase == MOVING else 0
    return [space for space in range(first, state.grid.spaces) if state.warheads[space]]


def landings(grid: Grid, space: int) -> dict[int, float]:
    """Where a warhead may land, with each chance."""
    faces = Counter(grid.landing(space, face) for face in range(1, FACES + 1))
    return {landing: count / FACES for landing, count in faces.items()}


class _Sky:
    """What all boards of one size have in common. A table draws a board for every die."""

    def __init__(self, grid: Grid) -> None:
        self.names = [grid.name(space) for space in range(grid.spaces)]
        self.landings = {space: landings(grid, space) for space in range(grid.spaces)}
        self.named_landings = {
            space: {grid.name(landing): _rounded(chance) for landing, chance in chances.items()}
            for space, chances in self.landings.items()
        }


@cache
def _sky(columns: int, rows: int) -> _Sky:
    return _Sky(Grid(columns, rows))


@lru_cache(maxsize=4_096)
def _rounded(chance: float) -> float:
    return round(chance, 4)


def threats(state: Attack, waiting: list[int]) -> dict[int, float]:
    """The chance that each space holds a warhead once those on `waiting` have moved."""
    if not waiting:
        return {}
    empty = {space: 0.0 for space in range(waiting[0]) if state.warheads[space]}
    sky = _sky(state.grid.columns, state.grid.rows)
    for space in waiting:
        for landing, chance in sky.landings[space].items():
            empty[landing] = empty.get(landing, 1.0) * (1 - chance) ** state.warheads[space]
    return {space: 1 - chance for space, chance in empty.items()}


def _die(state: Attack) -> dict[str, Any] | None:
    grid, faces = state.grid, range(1, FACES + 1)
    if state.phase == MOVING:
        brings = [grid.name(grid.landing(state.space, face)) for face in faces]
    elif state.phase == CHECKING_MIRVS:
        brings = ["mirv" if face == MIRV_FACE else "single" for face in faces]
    elif state.phase == INTERCEPTING:
        brings = ["hit" if face >= state.scenario.hit else "miss" for face in faces]
    else:
        return None
    return {"for": PHASES[state.phase], "space": grid.name(state.space), "faces": brings}


def prompt(state: Attack, seat: int) -> str:
    """What an unfinished game is waiting for."""
    if state.phase == BUILDING:
        left = cities_left(state)
        if not seat:
            return f"The defender has {counted(left, 'city')} to place."
        return f"Choose a column for a city: {left} to place."
    if state.phase == AIMING:
        return _prompt_to_aim(state) if seat else "The defender is aiming."
    if state.phase == PICKING_GAPS:
        return f"Chance picks a column to stay empty in wave {state.wave + 1}."
    space = state.grid.name(state.space)
    if state.phase == MOVING:
        return f"Roll to move the warhead on {space}."
    if state.phase == CHECKING_MIRVS:
        return f"Roll for the warhead over city {LETTERS[state.space]}: a {MIRV_FACE} splits it."
    hit = state.scenario.hit
    return f"Roll to intercept on {space}: {hit}{' or more' if hit < FACES else ''} hits."


def _prompt_to_aim(state: Attack) -> str:
    left = state.scenario.markers - state.placed
    if left:
        return f"Aim where the warheads will land, then fire: {counted(left, 'marker')} left."
    return "Every marker is placed: fire." if state.placed else "You have no markers: fire."
