# wartable: compiled
"""An exhaustive search of the rest of a turn, which finds a win or proves that there is none.

It tries every legal move, and skips a position only if it has met it before, if `bounds` rules out
every goal, or if an easier game cannot be won from it. In that game our ships vanish once they are
finished. A finished ship can only be in the way, so no win is lost; and where a ship went no
longer matters, so the easier game has far fewer positions.
"""

from typing import final

from mypy_extensions import i64

from wartable.engine.state import Moves, legal_moves

from ..planning.draft import fingerprint
from ..rules.game import Battle
from ..rules.legal import list_actions
from ..rules.notation import END, MEGASHIELD, MOVE, SHIELD, SHOOT
from ..rules.pieces import (
    FINISHED,
    cover_raised_by,
    has,
    is_covered,
    is_ship_of,
    moved,
    space_of,
)
from ..rules.position import COMMANDING, DOCKING, FIRST_SHIP, OVER, SELECTED
from .bounds import open_goals


class _OutOfWorkError(Exception):
    pass


@final
class Prover:
    """Searches one position. Asked again, it carries on with what it has learnt."""

    def __init__(self, start: Battle) -> None:
        self.start = start
        self.settled = False
        self._work: i64 = 0
        self._lost: set[int] = set()
        self._easier: dict[int, bool] = {}

    def search(self, work: i64) -> list[int] | None:
        """A win. With None, `settled` says whether there is none or the work ran out."""
        self._work = work
        line: list[int] = []
        try:
            won = self._wins(self.start.copy(), line)
        except _OutOfWorkError:
            return None
        self.settled = True
        return line[::-1] if won else None

    def _spend(self, work: i64) -> None:
        self._work -= work
        if self._work < 0:
            raise _OutOfWorkError

    def _is_hopeless(self, state: Battle) -> bool:
        if state.phase not in (DOCKING, COMMANDING):
            return False
        self._spend(state.ships_end - FIRST_SHIP + (40 if state.phase == DOCKING else 4))
        return not open_goals(state)

    def _wins(self, state: Battle, line: list[int]) -> bool:
        """If so, add the winning moves to `line`, the last first."""
        if state.phase == OVER:
            return True
        self._spend(2)
        key = fingerprint(state)
        if key in self._lost:
            return False
        if state.phase == COMMANDING:
            hopeful = self._wins_easier(state.copy())
        else:
            hopeful = not self._is_hopeless(state)
        for move in _in_order(state) if hopeful else []:
            if self._wins(_after(state, move), line):
                line.append(move)
                return True
        self._lost.add(key)
        return False

    def _wins_easier(self, state: Battle) -> bool:
        if state.phase == OVER:
            return True
        self._spend(2)
        _clear_finished(state)
        key = fingerprint(state)
        if key not in self._easier:
            self._easier[key] = not self._is_hopeless(state) and self._some_move_wins_easier(state)
        return self._easier[key]

    def _some_move_wins_easier(self, state: Battle) -> bool:
        moves = _in_order(state)
        walks = [move for move in moves if state.notation.verb(move) == MOVE]
        for move in moves[: len(moves) - len(walks)]:
            if not _is_idle(state, move) and self._wins_easier(_after(state, move)):
                return True
        return state.phase == SELECTED and self._some_walk_wins_easier(state, walks, set(moves))

    def _some_walk_wins_easier(self, state: Battle, walks: list[int], tried: set[int]) -> bool:
        """Each action is tried from one space only, unless the ship will stay on the board."""
        notation, ship = state.notation, state.at(state.selected)
        lifted, actions = state.copy(), Moves()
        lifted.remove_ship(state.selected)
        self._spend(len(walks) // 4)
        for walk in walks:
            actions.count = 0
            list_actions(lifted, moved(ship, notation.space(walk)), actions)
            for action in actions.to_list():
                verb = notation.verb(action)
                stays = verb in (SHIELD, MEGASHIELD) or (verb == SHOOT and state.shots(ship) > 1)
                if (stays or action not in tried) and not _is_idle(state, action):
                    tried.add(action)
                    if self._wins_easier(_after(_after(state, walk), action)):
                        return True
        return False


def _after(state: Battle, move: i64) -> Battle:
    after = state.copy()
    after.play(move)
    return after


def _in_order(state: Battle) -> list[int]:
    """The legal moves but `end`, which wins nothing: the last listed first, and any walks last."""
    moves = legal_moves(state)
    moves.reverse()
    return [move for move in moves if move != END]


def _is_idle(state: Battle, move: i64) -> bool:
    """A cover does nothing for an attack, unless it can see a ship through our own EMP."""
    return state.setup.emp_pierces and state.notation.verb(move) in (SHIELD, MEGASHIELD)


def _clear_finished(state: Battle) -> None:
    """Those that share in a cover stay, since an EMP beside them would drop it."""
    for slot in range(state.ships_end - 1, FIRST_SHIP - 1, -1):
        ship = state.pieces[slot]
        spent = is_ship_of(ship, state.on_turn) and has(ship, FINISHED)
        if spent and not is_covered(ship) and cover_raised_by(ship) == 0:
            state.remove_ship(space_of(ship))
