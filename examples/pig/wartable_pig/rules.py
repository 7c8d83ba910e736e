# wartable: compiled
"""The rules of Pig. A move is its place in VOCABULARY."""

from typing import Any, Final

from mypy_extensions import i64

from wartable.engine.state import CHANCE, Moves, State

VOCABULARY: Final = ["roll", "d6 1", "d6 2", "d6 3", "d6 4", "d6 5", "d6 6", "hold"]
ROLL: Final = 0
HOLD: Final = 7  # and the moves 1 to 6 are the faces of the die


class Pig(State):
    def __init__(self, goal: i64) -> None:
        super().__init__(seats=2, to_move=1)
        self.goal = goal
        self.roller: i64 = 1  # the seat whose turn it is
        self.banked: i64 = 0  # the roller's score
        self.rival: i64 = 0  # the other seat's score
        self.pot: i64 = 0

    def list_moves(self, moves: Moves) -> None:
        if self.to_move == CHANCE:
            moves.add_range(1, 6)
        else:
            moves.add(ROLL)
            if self.pot > 0:
                moves.add(HOLD)

    def play(self, move: i64) -> None:
        if move == ROLL:
            self.to_move = CHANCE
        elif move == HOLD:
            self.end_turn(self.pot)
        elif move == 1:
            self.end_turn(0)
        else:
            self.pot += move
            self.to_move = self.roller
            if self.banked + self.pot >= self.goal:
                self.win(self.roller, "goal")

    def end_turn(self, gain: i64) -> None:
        self.banked, self.rival = self.rival, self.banked + gain
        self.pot = 0
        self.roller = self.to_move = 3 - self.roller

    def snapshot(self) -> dict[str, Any]:
        scores = [self.banked, self.rival] if self.roller == 1 else [self.rival, self.banked]
        return {"scores": scores, "roller": self.roller, "pot": self.pot}

    def copy(self) -> "Pig":
        twin = Pig(self.goal)
        twin.follow(self)
        twin.roller, twin.pot = self.roller, self.pot
        twin.banked, twin.rival = self.banked, self.rival
        return twin
