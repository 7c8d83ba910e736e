"""What `wartable solve icbm` says."""

from math import ceil, floor
from typing import Any, Final, cast

from wartable.engine import Game
from wartable.engine.solving import Answer, Progress
from wartable.engine.words import listed

from ..rules.game import BUILDING, Attack
from ..rules.geometry import letters_in
from .bounds import ROUNDING, Bounds, layout_bounds, position_bounds
from .cache import remembered, shipped
from .layouts import mirrored

_DIGITS: Final = 6
"""That single precision is good for. Double precision gets three more."""


def solve(game: Game, progress: Progress) -> Answer:
    """`lower` and `upper` bound the chance to win with best play from the game's position, and
    are equal if it is `exact`. `cities` is a best layout, or the cities that stand. While cities
    are to be placed, `layouts` has the bounds of each layout, the best first."""
    state = cast(Attack, game.state)
    if game.over:
        result = float(bool(game.winners))
        facts = _facts(letters_in(state.cities), result, result)
        return Answer(facts, f"The game is over. {game.view().prompt}")
    if state.phase != BUILDING:
        facts = _facts(letters_in(state.cities), *_position(game, progress))
        return Answer(facts, f"From this position, best play wins {_chance(facts)}.")
    layouts = _layouts(state, progress)
    best = layouts[0]
    facts = _facts(best["cities"], best["lower"], max(each["upper"] for each in layouts))
    noun = "the city in column" if len(best["cities"]) == 1 else "cities in columns"
    text = f"Best play wins {_chance(facts)}, with {noun} {listed(best['cities'])}."
    if len(layouts) > 1:
        rest = max(each["upper"] for each in layouts[1:])
        text += f"\nMirror images aside, no other layout wins more than {rest:.4%}."
    return Answer({**facts, "layouts": [_facts(**each) for each in layouts]}, text)


def describe(bounds: dict[int, Bounds]) -> list[dict[str, Any]]:
    """The bounds of layouts as JSON values, the best first."""
    ranked = sorted(bounds, key=lambda each: [-round(end, 12) for end in bounds[each]])
    return [{"cities": letters_in(layout), **bounds[layout]._asdict()} for layout in ranked]


def _layouts(state: Attack, progress: Progress) -> list[dict[str, Any]]:
    options = state.scenario.options
    if not state.cities and (layouts := shipped(options)):
        return layouts
    question = {**options, "placed": state.cities}
    return remembered(question, lambda: describe(layout_bounds(state, progress)))


def _position(game: Game, progress: Progress) -> Bounds:
    state = cast(Attack, game.state)
    if len(game.played) == state.scenario.cities:
        for layout in shipped(state.scenario.options) or []:
            twins = (state.cities, mirrored(state.cities, state.grid.columns))
            if layout["lower"] and layout["cities"] in map(letters_in, twins):
                return Bounds(layout["lower"], layout["upper"])
    question = {**state.scenario.options, "moves": game.played}
    return Bounds(*remembered(question, lambda: position_bounds(state, progress)))


def _facts(cities: list[str], lower: float, upper: float) -> dict[str, Any]:
    """Bounds that differ only by rounding become one number, and others are rounded outwards."""
    scale = 10**_DIGITS
    if upper - lower <= ROUNDING:
        lower = upper = round(lower, _DIGITS + 3 * (upper - lower < 1e-8))
    else:
        lower, upper = floor(round(lower * scale, 3)) / scale, ceil(round(upper * scale, 3)) / scale
    return {"lower": lower, "upper": upper, "cities": cities, "exact": lower == upper}


def _chance(facts: dict[str, Any]) -> str:
    if facts["exact"]:
        return f"exactly {facts['lower']:.4%} of games"
    return f"between {facts['lower']:.4%} and {facts['upper']:.4%} of games"
