"""Orders, and what they give, made once for all the tests."""

from functools import cache

from wartable.engine import Variant
from wartable.printing.making import make_kit
from wartable.printing.order import Order, find_paper

GAMES = ("icbm", "airships", "nanobots")
LARGEST = {
    "icbm": {"columns": 12, "rows": 16, "cities": 12, "markers": 12, "waves": 12, "warheads": 12},
    "airships": {"size": 6, "levels": 6, "hull": 99, "max_items": 20},
    "nanobots": {"radius": 12, "ships": 48, "shields": 6, "megashields": 3, "boosters": 3},
}
SMALLEST = {
    "icbm": {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "markers": 0, "warheads": 1},
    "airships": {"players": 2, "size": 2, "levels": 1, "hull": 2, "max_items": 1},
    "nanobots": {"radius": 5, "ships": 1, "shields": 0, "megashields": 0},
}
HOUSE_RULES = {
    "map": [
        " . . . . . . . . .",
        ". . . . .   . . . .",
        " . R . . * . . B .",
        ". . . . .   . . . .",
        " . . . . . . . . .",
    ],
    "speed.fighter": 9,
    "reach.fighter": 11,
    "shots.fighter": 3,
    "turn_limit": 40,
}


def ordered(game, options=None, paper="a4", **wishes):
    return Order(Variant.of(game, None, options), find_paper(paper), **wishes)


kit_of = cache(make_kit)


@cache
def models_of(order):
    return order.variant.entry.hooks.kit.in_plastic(order)


def solids_of(order):
    return {part.name: part.solid for part in models_of(order).parts}
