"""A view as numbers for learning. docs/learning.md describes the blocks.

A plane has a number for each space. Whatever comes in pairs is the viewer's, then the rival's.
"""

from array import array
from collections.abc import Sequence
from typing import Final, cast

from wartable.engine import Stream, View
from wartable.engine.features import one_hot

from .rules.geometry import NOWHERE, rival
from .rules.notation import FACES
from .rules.pieces import (
    BOOSTED,
    FINISHED,
    FULL,
    LOADED,
    MEMBER,
    cover_raised_by,
    has,
    is_covered,
    seat_of,
    size_of,
    space_of,
)
from .rules.position import BOOSTERS, IN_PLAY, OUT_OF_PLAY, OVER, Position

VERSION: Final = 1

_MOST_POINTS_A_TURN: Final = 7
_MARKS: Final = {"boosted": BOOSTED, "finished": FINISHED, "member": MEMBER, "loaded": LOADED}


def features(view: View) -> dict[str, Sequence[float]]:
    # With no secrets a sample is the position, which is far quicker to read than a page's board.
    position = cast(Position, view.sample(Stream(0)))
    sides, number = (view.seat, rival(view.seat)), view.options.number

    def shares(counts: list[int], most: int) -> list[float]:
        return [count / max(most, 1) for count in counts]

    def stocks(which: int) -> list[int]:
        return [position.stock(which, side) for side in sides]

    shields = [int(position.spare_shields(side)).bit_count() for side in sides]
    megashields = [int(position.spare_megashields(side)).bit_count() for side in sides]
    farthest = 2 * max(FULL, *view.options.numbers("speed"))
    blocks: dict[str, Sequence[float]] = {
        **_planes(position, sides),
        "seat": one_hot(view.seat - 1, 2),
        "on_turn": [float(position.on_turn == view.seat)],
        "phase": one_hot(position.phase, OVER + 1),
        "turn": [min(position.turn / number("turn_limit"), 1.0)],
        "grace": [float(position.in_grace())],
        "in_play": shares(stocks(IN_PLAY), 2 * number("ships")),
        "out_of_play": shares(stocks(OUT_OF_PLAY), 2 * number("ships")),
        "boosters": shares(stocks(BOOSTERS), number("boosters")),
        "shields": shares(shields, number("shields")),
        "megashields": shares(megashields, number("megashields")),
        "on_boarding": shares([position.value, position.docked, position.boosts_left], FACES),
        "rolled": [float(position.rolled)],
        "steps": shares([position.allowance, position.shifts], farthest),
        "cluster": [float(position.cluster_open), float(position.cluster_boosted)],
    }
    # With two shots at most, the phase already says how many have been fired.
    if (most_shots := max(view.options.numbers("shots"))) > 2:
        blocks["fired"] = shares([position.fired], most_shots)
    if limit := number("centre"):
        most = limit + _MOST_POINTS_A_TURN
        blocks["lead"] = shares([most - position.points_behind(view.seat)], 2 * most)
    return blocks


def _planes(position: Position, sides: tuple[int, int]) -> "dict[str, array[float]]":
    board, spaces = position.board, position.board.spaces
    depths = {"ships": 2 * FULL, "motherships": 2, "covered": 1, "raiser": 1, "selected": 1}
    depths |= dict.fromkeys(_MARKS, 1)
    planes = {name: array("f", [0.0]) * (depth * spaces) for name, depth in depths.items()}
    for ship in position.ships():
        space = space_of(ship)
        plane = sides.index(seat_of(ship)) * FULL + size_of(ship) - 1
        planes["ships"][plane * spaces + space] = 1.0
        planes["covered"][space] = float(is_covered(ship))
        planes["raiser"][space] = float(cover_raised_by(ship) != 0)
        for name, mark in _MARKS.items():
            planes[name][space] = float(has(ship, mark))
    for plane, side in enumerate(sides):
        for space in (board.core(side), *board.outers(side)):
            planes["motherships"][plane * spaces + space] = size_of(position.at(space)) / FULL
    if position.selected != NOWHERE:
        planes["selected"][position.selected] = 1.0
    return planes
