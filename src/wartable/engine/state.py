# wartable: compiled
"""The game contract: what a set of rules gives the engine."""

from copy import deepcopy
from typing import Any, Final, Self, final

from librt.vecs import extend, vec
from mypy_extensions import i64, mypyc_attr, u8

CHANCE: Final = 0
"""`to_move` while a die is awaited. Seats are numbered from 1."""
NOBODY: Final = -1
"""`to_move` once the game is over."""

# Whether the seats play against each other, which settles the `score` of an ending that all share.
RIVALS: Final = 0
TEAM: Final = 1
UNDECIDED: Final = 2


@final
class Moves:
    """A buffer of move numbers that is filled again and again, so listing allocates nothing."""

    def __init__(self) -> None:
        self.slots: vec[i64] = vec[i64]([0] * 32)
        self.count: i64 = 0
        self.marks: vec[u8] = vec[u8]()  # room for a game to work in while it lists; left all 0

    def add(self, move: i64) -> None:
        count = self.count
        if count == len(self.slots):
            self._grow(1)
        self.slots[count] = move
        self.count = count + 1

    def add_range(self, first: i64, count: i64) -> None:
        """Add `count` moves in a row, such as the faces of a die."""
        start = self.count
        if start + count > len(self.slots):
            self._grow(count)
        slots = self.slots
        for offset in range(count):
            slots[start + offset] = first + offset
        self.count = start + max(count, i64(0))

    def _grow(self, more: i64) -> None:
        self.slots = extend(self.slots, vec[i64]([0] * (len(self.slots) + more)))

    def at(self, index: i64) -> i64:
        return self.slots[index]

    def refill(self, state: "State") -> i64:
        """Hold the legal moves of `state`, and say how many there are."""
        self.count = 0
        if state.to_move != NOBODY:
            state.list_moves(self)
        return self.count

    def to_list(self) -> list[int]:
        return [self.slots[index] for index in range(self.count)]


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """A position, with nothing hidden. A game subclasses it.

    A move is its index in the game's vocabulary. Rules describe dice and never roll them: they
    set `to_move` to CHANCE and list the outcomes, which are all equally likely.
    """

    def __init__(self, seats: i64, to_move: i64) -> None:
        self.seats: i64 = seats
        self.to_move: i64 = to_move
        self.winners: i64 = 0  # bit n is set if seat n has won
        self.ending = ""  # a key of the entry's `endings` once the game is over

    def list_moves(self, moves: Moves) -> None:
        """Add each legal move once, in a repeatable order. Never called once the game is over."""
        raise NotImplementedError(f"{type(self).__name__} must define list_moves")

    def play(self, move: i64) -> None:
        """Change this position by a move that is known to be legal."""
        raise NotImplementedError(f"{type(self).__name__} must define play")

    def snapshot(self) -> dict[str, Any]:
        """The referee's account of the position, as JSON values."""
        raise NotImplementedError(f"{type(self).__name__} must define snapshot")

    def copy(self) -> Self:
        """A position that later moves here leave alone. Compiled rules define their own."""
        twin = type(self).__new__(type(self))
        vars(twin).update(deepcopy(vars(self)))
        twin.follow(self)
        return twin

    def follow(self, other: "State") -> None:
        """Take over the fields of this base class, as the first step of a `copy`."""
        self.seats = other.seats
        self.to_move = other.to_move
        self.winners = other.winners
        self.ending = other.ending

    def end(self, ending: str) -> None:
        """End the game with no winner: a draw, or a lost solo game."""
        self.to_move = NOBODY
        self.ending = ending

    def win(self, seat: i64, ending: str) -> None:
        """End the game in favour of `seat`. Call it for each seat that shares a win."""
        self.winners |= 1 << seat
        self.end(ending)


def legal_moves(state: State) -> list[int]:
    """The legal moves as a new list, for code that is not in a hurry."""
    moves = Moves()
    moves.refill(state)
    return moves.to_list()


def is_legal(state: State, move: i64) -> bool:
    moves = Moves()
    count = moves.refill(state)
    return move in moves.slots[:count]


def winning_seats(state: State) -> list[int]:
    return [seat for seat in range(1, state.seats + 1) if state.winners >> seat & 1]


def score(state: State, seat: i64, sides: i64 = RIVALS) -> float:
    """What a finished game is worth to a seat, from 0 to 1.

    RIVALS split 1 among the winners, and among all in a draw. A TEAM gets 1 each for a win and 0
    for a loss. Where that is UNDECIDED, a win for all is a team's, and no winner is a draw.
    """
    winners = state.winners
    if winners == 0:
        return 0.0 if state.seats == 1 or sides == TEAM else 1.0 / float(state.seats)
    if sides == TEAM or (sides == UNDECIDED and winners == (2 << state.seats) - 2):
        return float(winners >> seat & 1)
    if winners & (winners - 1) == 0:
        return float(winners >> seat & 1)
    count: i64 = 0
    while winners:
        count += winners & 1
        winners >>= 1
    return float(state.winners >> seat & 1) / float(count)
