# wartable: compiled
"""Which moves the rules allow while docking, and with ships and clusters."""

from librt.vecs import vec
from mypy_extensions import i64, u8

from wartable.engine.state import Moves

from .geometry import DOCKS, rival
from .notation import (
    DETONATE,
    DONE,
    EMP,
    END,
    FIRST_SHIFT,
    HALT,
    JOIN,
    LAUNCH,
    MEGASHIELD,
    MOVE,
    RELEASE,
    SELECT,
    SHIELD,
    SHOOT,
)
from .pieces import (
    BOOSTED,
    CORE,
    DEFENDER,
    DESTROYER,
    DROID,
    EMPTY,
    FULL,
    LOADED,
    MEMBER,
    NUKE,
    SHIP,
    has,
    is_covered,
    is_exposed,
    is_ready,
    is_ship_of,
    seat_of,
    size_of,
    space_of,
)
from .position import BOOSTERS, FIRST_SHIP, JOINING, SELECTED, Position


def list_docking(position: Position, moves: Moves) -> None:
    seat, notation = position.on_turn, position.notation
    may_dock = position.docks_left() > 0
    may_boost = position.boosts_left > 0 and position.stock(BOOSTERS, seat) > 0
    for index in range(DOCKS):
        space = position.board.dock(seat, index)
        ship = position.at(space)
        if ship == EMPTY and may_dock:
            moves.add_range(notation.dock(space, 1), FULL)
            if may_boost:
                moves.add_range(notation.dock(space, DROID, True), FULL - DROID + 1)
        elif is_ready(ship, seat) and not has(ship, LOADED):
            least: i64 = DROID if has(ship, BOOSTED) else 1
            for size in range(least, FULL + 1):
                if size != size_of(ship):
                    moves.add(notation.fill(space, size))
    moves.add(LAUNCH)


def may_select(position: Position, ship: i64) -> bool:
    return is_ready(ship, position.on_turn) and (has(ship, MEMBER) or not position.cluster_open)


def list_commands(position: Position, moves: Moves) -> None:
    for slot in range(FIRST_SHIP, position.ships_end):
        ship = position.pieces[slot]
        if may_select(position, ship):
            moves.add(position.notation.at(SELECT, space_of(ship)))
    moves.add(RELEASE if position.cluster_open else END)


def list_orders(position: Position, moves: Moves) -> None:
    """All that the selected ship may do, before or after its move."""
    if position.phase == SELECTED:
        first = position.notation.at(MOVE, 0)
        list_reach(position, position.selected, position.allowance, first, moves)
        if not position.cluster_open:
            _list_joins(position, moves)
    list_actions(position, position.at(position.selected), moves)
    moves.add(DONE)


def list_reach(position: Position, origin: i64, allowance: i64, first: i64, moves: Moves) -> None:
    """Add `first` + space for all that `allowance` steps by empty spaces reach, near first."""
    if allowance == 0:
        return
    board, slots = position.board, position.slots
    if len(moves.marks) < len(slots):
        moves.marks = vec[u8]([0] * len(slots))
    seen = moves.marks
    start = moves.count
    index, ring_end, space = start, start, origin
    while True:
        for direction in range(6):
            step = board.step(space, direction)
            if slots[step] | seen[step] == 0:
                seen[step] = 1
                moves.add(first + step)
        if index == ring_end:
            allowance -= 1
            ring_end = moves.count
        if allowance == 0 or index == moves.count:
            break
        space = moves.at(index) - first
        index += 1
    for index in range(start, moves.count):
        seen[moves.at(index) - first] = 0


def list_actions(position: Position, ship: i64, moves: Moves) -> None:
    """The actions of a ship where it stands."""
    seat, space, size = seat_of(ship), space_of(ship), size_of(ship)
    beside_friend = beside_enemy = False
    for direction in range(6):
        other = position.at(position.board.step(space, direction))
        if is_ship_of(other, seat):
            beside_friend = True
            if not is_covered(other):
                _list_ejections(position, ship, other, moves)
        elif seat_of(other) == rival(seat) and size_of(other) > 0:
            beside_enemy = True
            if size == NUKE and not is_covered(other):
                moves.add(position.notation.at(DETONATE, space_of(other)))
    if position.shots(ship) > 0:
        list_shots(position, ship, moves)
    if size >= DEFENDER and position.spare_shields(seat) != 0:
        _list_shields(position, ship, moves)
    if size >= DEFENDER and beside_friend and position.spare_megashields(seat) != 0:
        moves.add(MEGASHIELD)
    if size == DESTROYER and beside_enemy:
        moves.add(EMP)


def _list_ejections(position: Position, ship: i64, target: i64, moves: Moves) -> None:
    notation, space, room = position.notation, space_of(target), FULL - size_of(target)
    boosted = has(ship, BOOSTED)
    ordinary = size_of(ship) - 1 if boosted else size_of(ship)
    for amount in range(1, min(ordinary, room) + 1):
        moves.add(notation.eject(space, amount))
    if boosted and not has(target, BOOSTED):
        for amount in range(1, min(size_of(ship), room) + 1):
            if size_of(target) + amount >= DROID:
                moves.add(notation.eject(space, amount, True))


def list_shots(position: Position, ship: i64, moves: Moves) -> None:
    enemy = rival(seat_of(ship))
    for direction in range(6):
        target = position.sighted(space_of(ship), direction, position.sight(ship))
        if is_exposed(target, enemy) and not (has(target, CORE) and position.in_grace()):
            moves.add(position.notation.at(SHOOT, space_of(target)))


def _list_shields(position: Position, ship: i64, moves: Moves) -> None:
    moves.add(position.notation.at(SHIELD, space_of(ship)))
    for direction in range(6):
        target = position.sighted(space_of(ship), direction, position.sight(ship))
        if has(target, SHIP) and is_exposed(target, seat_of(ship)):
            moves.add(position.notation.at(SHIELD, space_of(target)))


def list_group_moves(position: Position, moves: Moves) -> None:
    if position.phase == JOINING:
        _list_joins(position, moves)
    if position.allowance > 0:
        for direction in range(6):
            if can_shift(position, direction):
                moves.add(FIRST_SHIFT + direction)
    moves.add(HALT)


def _list_joins(position: Position, moves: Moves) -> None:
    for slot in range(FIRST_SHIP, position.ships_end):
        ship = position.pieces[slot]
        free = is_ready(ship, position.on_turn) and not in_group(position, ship)
        if free and touches_group(position, space_of(ship)):
            moves.add(position.notation.at(JOIN, space_of(ship)))


def in_group(position: Position, piece: i64) -> bool:
    """Before the first `join`, the group is the selected ship."""
    return has(piece, MEMBER) or (has(piece, SHIP) and space_of(piece) == position.selected)


def touches_group(position: Position, space: i64) -> bool:
    if position.phase == SELECTED:
        return position.board.distance(space, position.selected) == 1
    for direction in range(6):
        if in_group(position, position.at(position.board.step(space, direction))):
            return True
    return False


def can_shift(position: Position, direction: i64) -> bool:
    """Whether every member would land on a space that is empty or that another member leaves."""
    for slot in range(FIRST_SHIP, position.ships_end):
        ship = position.pieces[slot]
        if has(ship, MEMBER):
            there = position.at(position.board.step(space_of(ship), direction))
            if there != EMPTY and not has(there, MEMBER):
                return False
    return True
