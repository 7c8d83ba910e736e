# wartable: compiled
"""What each action of the selected ship does. Each is known to be legal."""

from mypy_extensions import i64

from .pieces import (
    BOOSTED,
    DROID,
    OUTER,
    SHIP,
    cover_raised_by,
    covers_over,
    has,
    is_covered,
    raising,
    resized,
    size_of,
    space_of,
    under,
)
from .position import BOOSTERS, OUT_OF_PLAY, Position


def eject(position: Position, space: i64, amount: i64, boost: bool) -> None:
    ship, target = position.at(position.selected), position.at(space)
    if boost:
        ship ^= BOOSTED
        target |= BOOSTED
    position.put(resized(target, size_of(target) + amount))
    left = size_of(ship) - amount
    if has(ship, BOOSTED) and left < DROID:
        position.add_stock(BOOSTERS, position.on_turn, 1)
        left = 0
    _reduce(position, ship, left)


def shoot(position: Position, space: i64) -> None:
    position.drop_covers(cover_raised_by(position.at(space)))
    target = position.at(space) & ~BOOSTED
    left = size_of(target) - size_of(position.at(position.selected))
    _reduce(position, target, left if left > 0 else 0)


def detonate(position: Position, space: i64) -> None:
    position.drop_covers(cover_raised_by(position.at(space)))
    _reduce(position, position.at(space), 0)
    _reduce(position, position.at(position.selected), 0)


def shield(position: Position, space: i64) -> None:
    cover = _raise(position, position.spare_shields(position.on_turn))
    position.put(under(position.at(space), cover))


def megashield(position: Position) -> None:
    cover = _raise(position, position.spare_megashields(position.on_turn))
    position.put(under(position.at(position.selected), cover))
    for direction in range(6):
        other = position.at(position.board.step(position.selected, direction))
        if has(other, SHIP):
            position.put(under(other, cover))


def emp(position: Position) -> None:
    dropped: i64 = 0
    for direction in range(6):
        other = position.at(position.board.step(position.selected, direction))
        dropped |= covers_over(other)
        if has(other, SHIP | OUTER) and (position.setup.emp_pierces or not is_covered(other)):
            dropped |= cover_raised_by(other)
            _reduce(position, other, 0)
    _reduce(position, position.at(position.selected), 0)
    position.drop_covers(dropped)


def _raise(position: Position, spare: i64) -> i64:
    """Have the selected ship raise the first of the spare covers, and say which that is."""
    cover = spare & -spare
    position.covers |= cover
    position.put(raising(position.at(position.selected), cover))
    return cover


def _reduce(position: Position, piece: i64, size: i64) -> None:
    """Leave a piece with `size` nanobots. An emptied ship goes to the player on turn."""
    if size == 0 and has(piece, SHIP):
        position.remove_ship(space_of(piece))
        position.add_stock(OUT_OF_PLAY, position.on_turn, 1)
    else:
        position.put(resized(piece, size))
