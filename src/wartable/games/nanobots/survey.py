# wartable: compiled
"""What a player reads off the board: reach, paths, lines of sight and covers, as plain lists."""

from dataclasses import dataclass

from wartable.engine.state import Moves

from .rules.legal import list_reach
from .rules.pieces import (
    DEFENDER,
    DESTROYER,
    NUKE,
    blocks_sight,
    cover_raised_by,
    covers_over,
    megashield_set,
    seat_of,
    space_of,
)
from .rules.position import Position


@dataclass(frozen=True)
class Cover:
    """A shield or megashield that is up."""

    kind: str
    seat: int
    raiser: int
    ships: tuple[int, ...]


def covers(position: Position) -> dict[int, Cover]:
    """Each cover that is up, by its bit."""
    ships = position.ships()
    found = {}
    for raiser in ships:
        if bit := cover_raised_by(raiser):
            seat = seat_of(raiser)
            mega = bit & megashield_set(seat, position.setup.megashields)
            covered = tuple(space_of(ship) for ship in ships if covers_over(ship) & bit)
            found[bit] = Cover("megashield" if mega else "shield", seat, space_of(raiser), covered)
    return found


def specials(position: Position, size: int) -> list[str]:
    """What a ship of this size may do besides ejecting and shooting."""
    may = {
        "detonate": size == NUKE,
        "shield": size >= DEFENDER and position.setup.shields > 0,
        "megashield": size >= DEFENDER and position.setup.megashields > 0,
        "EMP": size == DESTROYER,
    }
    return [name for name in may if may[name]]


def reach(position: Position, origin: int, allowance: int) -> list[int]:
    """The spaces that a ship with this allowance could move to, nearest first."""
    moves = Moves()
    list_reach(position, origin, allowance, 0, moves)
    return moves.to_list()


def path(position: Position, origin: int, target: int) -> list[int]:
    """The straightest of the shortest paths by empty spaces, with both ends; none if cut off."""
    board = position.board
    steps, frontier = {target: 0}, [target]
    for space in frontier:
        if origin in steps:
            break
        for step in board.neighbours(space):
            if step not in steps and (position.is_empty(step) or step == origin):
                steps[step] = steps[space] + 1
                frontier.append(step)
    if origin not in steps:
        return []
    (q0, r0), (q1, r1) = board.axial[origin], board.axial[target]

    def off_line(space: int) -> int:
        q, r = board.axial[space]
        return abs((q - q0) * (r1 - r0) - (r - r0) * (q1 - q0))

    spaces = [origin]
    while left := steps[spaces[-1]]:
        nearer = [step for step in board.neighbours(spaces[-1]) if steps.get(step) == left - 1]
        spaces.append(min(nearer, key=off_line))
    return spaces


def line_of_sight(position: Position, origin: int, direction: int, size: int) -> list[int]:
    """The spaces seen that way, ending with the first thing in the way if there is one."""
    board = position.board
    spaces: list[int] = []
    space = board.step(origin, direction)
    while len(spaces) < size and space != board.edge:
        spaces.append(space)
        if blocks_sight(position.at(space)):
            break
        space = board.step(space, direction)
    return spaces
