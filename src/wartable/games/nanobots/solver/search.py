# wartable: compiled
"""The hunt and the proof, taking turns; and cutting a win down to the moves that it needs."""

from typing import Final, final

from mypy_extensions import i64

from wartable.engine.state import Moves
from wartable.engine.stream import Stream

from ..planning.draft import begin, is_legal
from ..rules.game import Battle
from ..rules.notation import DOCK, FILL, RELEASE, SELECT
from ..rules.position import ON_BOARD, OVER
from .assault import Assault
from .bounds import open_goals
from .hunt import Hunter
from .midturn import win_from_midturn
from .proof import Prover

_SMALL_FLEET: Final = 8


@final
class Search:
    """For a win by the seat to move that needs no further dice."""

    def __init__(self, state: Battle, stream: Stream) -> None:
        self.state = state
        self.start = begin(state)
        self.hunter = Hunter(self.start, stream)
        self.prover = Prover(self.start.yard or self.start.now)
        self.win: list[int] | None = None
        self.settled = not open_goals(self.prover.start)
        """A win is found, or there is proved to be none."""

    def plan(self, trials: i64) -> None:
        """Plan about so many assaults."""
        if self.settled:
            return
        if self.start.is_at_rest():
            found = Assault(self.start, Stream(1)).search(trials, trials // 5)
        else:
            found = win_from_midturn(self.start, Stream(1), trials)
        if found is not None:
            self.win, self.settled = shorten(self.state, found.moves()), True

    def advance(self, hunting: i64, proving: i64) -> None:
        """Search on for about this much work."""
        if self.settled:
            return
        found = self.hunter.hunt(self.start, hunting)
        if found is not None:
            self.win = shorten(self.state, found.moves())
        elif (line := self.prover.search(proving)) is not None:
            self.win = shorten(self.state, self.start.loading + line)
        self.settled = self.win is not None or self.prover.settled

    def polish(self, work: i64) -> None:
        """Hunt on, in case there is a shorter win."""
        limit = self.hunter.work + work
        while self.win is not None and self.hunter.work < limit:
            self.hunter.work += 100
            found = self.hunter.hunt(self.start, limit - self.hunter.work)
            if found is not None:
                other = shorten(self.state, found.moves())
                self.win = other if len(other) < len(self.win) else self.win


def brisk_proving(state: Battle, work: i64) -> i64:
    """The part of this work that a bot can afford: its cost grows with the square of the fleet."""
    ships = max(state.stock(ON_BOARD, state.on_turn), i64(_SMALL_FLEET))
    return work * _SMALL_FLEET * _SMALL_FLEET // (ships * ships)


def shorten(state: Battle, moves: list[int]) -> list[int]:
    """Leave out each ship's or cluster's go, and each docking, that the win can do without."""
    for first in range(len(moves) - 1, -1, -1):
        verb = state.notation.verb(moves[first])
        if verb in (SELECT, DOCK, FILL):
            for last in range(first + 1, len(moves)):
                if verb != SELECT or state.notation.verb(moves[last]) in (SELECT, RELEASE):
                    shorter = _winning_part(state, moves[:first] + moves[last:])
                    if shorter is not None:
                        return shorten(state, shorter)
                    if verb != SELECT:
                        break
    return moves


def _winning_part(start: Battle, moves: list[int]) -> list[int] | None:
    state, buffer = start.copy(), Moves()
    played: list[int] = []
    for move in moves:
        if not is_legal(state, move, buffer):
            return None
        state.play(move)
        played.append(move)
        if state.phase == OVER:
            return played
    return None
