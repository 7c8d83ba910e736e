"""The ways to place the cities, each a set of columns with one bit a column."""

from itertools import combinations

from ..rules.game import Attack
from ..rules.geometry import columns_in
from ..rules.notation import FIRST_CITY


def mirrored(cities: int, columns: int) -> int:
    return sum(1 << (columns - 1 - column) for column in columns_in(cities))


def completions(state: Attack) -> list[int]:
    """The layouts that include the cities placed so far, but never both of two mirror images."""
    columns = state.grid.columns
    free = [1 << column for column in range(columns) if not state.has_city(column)]
    left = state.scenario.cities - state.standing()
    layouts = {state.cities + sum(chosen) for chosen in combinations(free, left)}
    return sorted(
        layout
        for layout in layouts
        if layout <= mirrored(layout, columns) or mirrored(layout, columns) not in layouts
    )


def built(state: Attack, layout: int) -> Attack:
    """The position once the rest of a layout is placed."""
    done = state.copy()
    for column in columns_in(layout & ~state.cities):
        done.play(FIRST_CITY + column)
    return done
