# wartable: compiled
"""What the value network is told of a position at the start of a turn.

Besides counts of each side's ships, it is told how three exchanges would go on paper: a raid by the
mover, the other side's raid in answer, and that side's raid if the mover did nothing. It is also
told how far each side is from an assault that wins. These follow the rules in force, so they keep
their meaning under house rules.
"""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from wartable.engine.stream import Stream

from ..planning.draft import begin
from ..planning.raids import Raid
from ..planning.strikes import Striker
from ..rules.game import Battle
from ..rules.geometry import BLUE, NOWHERE, RED, rival
from ..rules.pieces import (
    BOOSTED,
    DEFENDER,
    DROID,
    EMPTY,
    FIGHTER,
    FULL,
    has,
    is_covered,
    is_ship_of,
    size_of,
    space_of,
)
from ..rules.position import BOOSTERS, FIRST_SHIP, IN_PLAY, OUT_OF_PLAY
from ..solver.assault import Assault

_SIDE: Final = (
    *("small", "middling", "fighters", "big", "in_play", "out_of_play", "next_docks", "on_docks"),
    *("boosters", "core", "advance", "besiegers", "outskirts", "paired", "big_at_home"),
    *("guards", "covered_guards", "covered"),
)
_RAID: Final = ("easy", "captures", "spent", "uncovers", "evicted")
_CENTRE: Final = ("behind", "needs", "scoring", "scoring_covered", "near", "in_range", "able")
_ASSAULT: Final = ("nearest", "second", "adds_up")
NAMES: Final = (
    *[f"{side}.{name}" for side in ("mover", "other") for name in _SIDE],
    *[f"{raid}.{name}" for raid in ("raid", "answer", "idle") for name in _RAID],
    *[f"{side}.{name}" for side in ("mover", "other") for name in _ASSAULT],
    *("lead", "span", "fleet", "attrition", "grace", "shields", "centre"),
    *[f"{side}.{name}" for side in ("mover", "other") for name in _CENTRE],
)
_USUAL_DOCKS: Final = 7
_GLANCE: Final = 12


def lead(state: Battle, seat: i64) -> float:
    """From -1 to 1: by what share of all the ships a seat is ahead."""
    return float(state.active(seat) + state.stock(OUT_OF_PLAY, seat)) / float(state.setup.ships) - 1


def features(state: Battle, assault: Assault) -> vec[float]:
    """In the order of NAMES. `assault` is the mover's, and has made its first trials."""
    stream = Stream(0)
    mover, other, setup = state.on_turn, rival(state.on_turn), state.setup
    row = vec[float]([0.0] * len(NAMES))
    scale = 4.0 / math.sqrt(24.0 * float(setup.ships))
    _count_side(state, mover, row, 0, scale)
    _count_side(state, other, row, len(_SIDE), scale)

    first: i64 = 2 * len(_SIDE)
    raider = assault.striker
    room = raider.forces.most_room
    raider.forces.most_room = min(room, i64(_USUAL_DOCKS))
    if _note_raid(raider, row, first, scale) > 0:
        _note_raid(Striker(begin(_after_raid(raider)), stream), row, first + 5, scale)
    raider.forces.most_room = room
    idle = state.copy()
    idle.start_turn(other)
    waiting = Assault(begin(idle), stream)
    waiting.search(_GLANCE, _GLANCE)
    _note_raid(waiting.striker, row, first + 10, scale)
    _note_assault(assault, row, first + 15)
    _note_assault(waiting, row, first + 18)

    first += 21
    span = state.board.distance(state.board.core(RED), state.board.core(BLUE))
    row[first] = 2.0 * lead(state, mover)
    row[first + 1] = float(min(span, i64(16)) - 12) / 4.0
    row[first + 2] = float(min(setup.ships, i64(32))) / 24.0 - 0.75
    row[first + 3] = float(setup.attrition)
    row[first + 4] = float(state.in_grace())
    row[first + 5] = float(min(setup.shields, i64(4)) + min(setup.megashields, i64(1))) / 4.0 - 1.0
    if setup.centre > 0:
        row[first + 6] = 1.0
        _count_centre(state, mover, row, first + 7, scale)
        _count_centre(state, other, row, first + 7 + len(_CENTRE), scale)
    return row


def _count_centre(state: Battle, seat: i64, row: vec[float], first: i64, scale: float) -> None:
    board, limit = state.board, state.setup.centre
    behind = state.points_behind(seat)
    row[first] = float(max(behind, i64(0))) / float(limit)
    row[first + 1] = 0.25 * float(max(behind - limit + 2, i64(0)))
    able = min(state.stock(IN_PLAY, seat), i64(_USUAL_DOCKS))
    for slot in range(FIRST_SHIP, state.ships_end):
        ship = state.pieces[slot]
        if is_ship_of(ship, seat):
            away = board.distance(space_of(ship), board.centre)
            able += i64(away - 1 <= state.speed(ship) or board.is_dock(space_of(ship), seat))
            if away < 2:
                row[first + 2 + i64(is_covered(ship))] += 0.25
            elif away < 6:
                row[first + 3 + away // 2] += scale
    row[first + 6] = 0.125 * float(min(able, i64(12)))


def _count_side(state: Battle, seat: i64, row: vec[float], first: i64, scale: float) -> None:
    board, reach = state.board, state.setup.top_reach
    home, goal = board.core(seat), board.core(rival(seat))
    span = float(board.distance(home, goal))
    for slot in range(FIRST_SHIP, state.ships_end):
        ship = state.pieces[slot]
        if is_ship_of(ship, seat):
            size, space = size_of(ship), space_of(ship)
            away = board.distance(space, goal)
            row[first + i64(size >= DROID) + i64(size >= FIGHTER) + i64(size >= DEFENDER)] += scale
            row[first + 7] += scale if board.is_dock(space, seat) else 0.0
            row[first + 8] += scale if has(ship, BOOSTED) else 0.0
            row[first + 10] += scale * (1.0 - float(away) / span)
            row[first + 11] += scale if away <= reach else 0.0
            row[first + 12] += scale if reach < away <= reach + DROID else 0.0
            row[first + 13] += scale if size < FIGHTER and _has_company(state, ship, seat) else 0.0
            row[first + 14] += scale if size >= DEFENDER and board.distance(space, home) < 4 else 0
            row[first + 17] += scale if is_covered(ship) else 0.0
    in_play = state.stock(IN_PLAY, seat)
    row[first + 4] = 0.5 * scale * float(in_play)
    row[first + 5] = 0.5 * scale * float(state.stock(OUT_OF_PLAY, seat))
    row[first + 6] = scale * float(min(in_play, i64(_USUAL_DOCKS)))
    row[first + 8] += scale * float(state.stock(BOOSTERS, seat))
    row[first + 9] = float(state.core_size(seat) - FULL) / 7.0
    for direction in range(6):
        guard = state.sighted(board.outer(seat, direction), direction, DROID)
        if is_ship_of(guard, seat):
            row[first + 15 + i64(is_covered(guard))] += 0.3


def _has_company(state: Battle, ship: i64, seat: i64) -> bool:
    """Whether it touches a friend that is light enough to travel with."""
    for direction in range(6):
        other = state.at(state.board.step(space_of(ship), direction))
        if is_ship_of(other, seat) and size_of(other) < FIGHTER:
            return True
    return False


def _note_raid(striker: Striker, row: vec[float], first: i64, scale: float) -> i64:
    raid = Raid(striker, 0.0, 99)
    row[first] = 2.0 * scale * float(raid.easy)
    row[first + 1] = 2.0 * scale * float(raid.captures)
    row[first + 2] = scale * float(raid.spent)
    row[first + 3] = float(raid.uncovers)
    row[first + 4] = 0.25 * float(raid.evicted)
    return raid.captures


def _after_raid(raider: Striker) -> Battle:
    """The other side's turn, with the ships that took no part back where they stood."""
    board, forces = raider.board, raider.forces
    for unit in range(forces.count):
        ship = forces.ships.at(unit)
        if forces.free >> unit & 1 == 1 and ship != EMPTY and board.is_empty(space_of(ship)):
            board.add_ship(ship)
    board.start_turn(rival(raider.seat))
    board.selected = NOWHERE
    return board


def _note_assault(assault: Assault, row: vec[float], first: i64) -> None:
    for goal in range(len(assault.shortfalls)):
        nearness = 6.0 / (6.0 + float(assault.shortfalls[goal]))
        row[first + 1] = max(row[first + 1], min(row[first], nearness))
        row[first] = max(row[first], nearness)
    row[first + 2] = float(assault.plans > 0)
