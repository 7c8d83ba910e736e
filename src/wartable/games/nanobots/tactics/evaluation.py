# wartable: compiled
"""The chance to win at the start of a turn: a logistic model, fitted to self-play."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from wartable.engine.state import score

from ..rules.geometry import rival
from ..rules.pieces import (
    BOOSTED,
    DEFENDER,
    DROID,
    FIGHTER,
    FULL,
    has,
    is_covered,
    is_ship_of,
    size_of,
    space_of,
)
from ..rules.position import BOOSTERS, FIRST_SHIP, IN_PLAY, OUT_OF_PLAY, OVER, Position

TRAITS: Final = (
    *("small", "middling", "fighters", "defenders", "destroyers", "in_play", "out_of_play"),
    *("next_docks", "boosters", "core", "guards", "covered_guards", "advance", "besiegers"),
    *("siege", "shooters", "exposed", "exposed_big", "outskirts", "crossfire", "embattled"),
)
"""What is counted of each side, as a share of a fleet. A weight goes with each, for each side."""
_SMALL: Final = 0
_IN_PLAY: Final = 5
_OUT_OF_PLAY: Final = 6
_NEXT_DOCKS: Final = 7
_BOOSTERS: Final = 8
_CORE: Final = 9
_GUARDS: Final = 10  # lines to the core that one of our ships blocks
_COVERED_GUARDS: Final = 11
_ADVANCE: Final = 12
_BESIEGERS: Final = 13  # ships within striking range of the enemy core
_SIEGE: Final = 14  # the first few of those
_SHOOTERS: Final = 15  # ships with an uncovered enemy in range
_EXPOSED: Final = 16  # uncovered ships in range of an enemy ship or dock
_EXPOSED_BIG: Final = 17
_OUTSKIRTS: Final = 18  # uncovered ships that only a cluster could reach
_CROSSFIRE: Final = 19  # the exposed, but no more of them than there are enemies to shoot
_EMBATTLED: Final = 20  # covered ships that an EMP could reach
_COUNT: Final = 21
_FLEET: Final = 24.0


def features(position: Position) -> vec[float]:
    """The traits of the seat on turn, then those of the other, then 1."""
    counts = vec[float]([0.0] * (2 * _COUNT + 1))
    _count(position, position.on_turn, counts, 0)
    _count(position, rival(position.on_turn), counts, _COUNT)
    for side in range(2):
        first, other = side * _COUNT, (1 - side) * _COUNT
        shots = counts[other + _SHOOTERS] + 0.5 * counts[other + _NEXT_DOCKS]
        counts[first + _CROSSFIRE] = min(counts[first + _EXPOSED], shots)
    fleet = math.sqrt(_FLEET * float(position.setup.ships))
    for index in range(2 * _COUNT):
        counts[index] /= fleet
    counts[2 * _COUNT] = 1.0
    return counts


def chance_to_win(position: Position, seat: i64, weights: vec[float]) -> float:
    if position.phase == OVER:
        return score(position, seat)
    counts = features(position)
    odds = 0.0
    for index in range(len(counts)):
        odds += weights[index] * counts[index]
    return 1.0 / (1.0 + math.exp(-odds if seat == position.on_turn else odds))


def _count(position: Position, seat: i64, counts: vec[float], first: i64) -> None:
    board = position.board
    home, goal = board.core(seat), board.core(rival(seat))
    span = float(board.distance(home, goal))
    for slot in range(FIRST_SHIP, position.ships_end):
        ship = position.pieces[slot]
        if is_ship_of(ship, seat):
            size, away = size_of(ship), board.distance(space_of(ship), goal)
            counts[first + _SMALL + (size - DROID if size >= FIGHTER else i64(size >= DROID))] += 1
            counts[first + _BOOSTERS] += float(has(ship, BOOSTED))
            counts[first + _ADVANCE] += 1.0 - float(away) / span
            counts[first + _BESIEGERS] += float(away <= FULL and size >= DROID)
            _count_contact(position, ship, seat, counts, first)
    in_play = position.stock(IN_PLAY, seat)
    counts[first + _IN_PLAY] = float(in_play)
    counts[first + _OUT_OF_PLAY] = float(position.stock(OUT_OF_PLAY, seat))
    counts[first + _NEXT_DOCKS] = float(min(in_play, i64(FULL)))
    counts[first + _BOOSTERS] += float(position.stock(BOOSTERS, seat))
    counts[first + _CORE] = float(position.core_size(seat) - FULL)
    counts[first + _SIEGE] = min(counts[first + _BESIEGERS], 3.0)
    for direction in range(6):
        guard = position.sighted(board.outer(seat, direction), direction, DROID)
        if is_ship_of(guard, seat):
            counts[first + (_COVERED_GUARDS if is_covered(guard) else _GUARDS)] += 1.0


def _count_contact(
    position: Position, ship: i64, seat: i64, counts: vec[float], first: i64
) -> None:
    board, enemy, space = position.board, rival(seat), space_of(ship)
    margin: i64 = 99  # by which the ship is out of the enemy's range
    if position.stock(IN_PLAY, enemy) > 0:
        margin = board.distance(space, board.core(enemy)) - FULL - 2
    shoots = False
    for slot in range(FIRST_SHIP, position.ships_end):
        other = position.pieces[slot]
        if is_ship_of(other, enemy):
            away = board.distance(space, space_of(other))
            if size_of(other) >= DROID:
                margin = min(margin, away - position.speed(other) - position.sight(other))
            shoots = shoots or (away <= FULL and not is_covered(other))
    counts[first + _SHOOTERS] += float(shoots and size_of(ship) >= DROID)
    if is_covered(ship):
        counts[first + _EMBATTLED] += float(margin < -1)
    elif margin <= 0:
        counts[first + _EXPOSED] += 1.0
        counts[first + _EXPOSED_BIG] += float(size_of(ship) >= DEFENDER)
    elif margin <= DROID:
        counts[first + _OUTSKIRTS] += 1.0
