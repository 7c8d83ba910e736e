"""Small games for testing the audit: each planted flaw, and its mended twin.

They are written as docs/adding-a-game.md teaches, with no bots and no statistics of their own.
"""

from typing import Any, NamedTuple, Self

from wartable.engine import CHANCE, Entry, Moves, Number, State, Switch, Variant
from wartable.engine.options import Options


class Scored(State):
    """Seats score points in turn. After the last round the most points win, if they lead enough."""

    def __init__(self, seats: int = 2) -> None:
        super().__init__(seats, CHANCE)
        self.points = [0] * seats
        self.turn = 0
        self.seat = 1

    def next_turn(self) -> None:
        self.turn += 1
        self.seat = self.turn % self.seats + 1

    def finish(self, margin: int = 1, target: int = 0) -> None:
        *_, second, most = sorted([target, *self.points])
        if most - second >= margin and most in self.points:
            self.win(self.points.index(most) + 1, "points")
        else:
            self.end("level")

    def snapshot(self) -> dict[str, Any]:
        return {"points": list(self.points), "turn": self.turn}

    def copy(self) -> Self:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        twin.follow(self)
        twin.points = self.points[:]
        return twin


WORK = ["farm", "fish", "hunt", "pray"]
SKIES = ["sky sun", "sky rain", "sky fog", "sky stars"]
FACES = [f"d6 {face}" for face in range(1, 7)]


class Harvest(Scored):
    """Each sky suits one kind of work, which then scores 6 and not 2. A die adds its luck."""

    def __init__(self, options: Options) -> None:
        super().__init__(options.number("seats"))
        self.rules = {name: options.number(name) for name in options}
        self.points[0] = self.rules["head_start"]
        self.sky = -1
        self.worked = False

    def list_moves(self, moves: Moves) -> None:
        moves.add_range(*((8, 6) if self.worked else (4, 4) if self.sky < 0 else (0, 4)))

    def play(self, move: int) -> None:
        rules = self.rules
        if move < 4:
            extra = (0, 0, rules["bow"], -rules["tithe"])[move]
            self.points[self.seat - 1] += (6 if move == self.sky else 2) + extra
            self.worked, self.to_move = True, CHANCE
        elif move < 8:
            self.sky, self.to_move = move - 4, self.seat
        else:
            self.points[self.seat - 1] += rules["luck"] * (move - 7)
            self.sky, self.worked = -1, False
            self.next_turn()
            if self.turn == self.seats * rules["rounds"]:
                par = rules["rounds"] * (9 + 7 * rules["luck"]) // 2
                self.finish(rules["margin"], par if self.seats == 1 else 0)


CARDS = ["imp", "elf", "orc", "troll", "dragon"]


class Draft(Scored):
    """Three cards are turned up, and the player takes one. A pair scores 2 more."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self.worth = (options.number("imp"), 4, 5, 6, options.number("dragon"))
        self.row: tuple[int, ...] = ()
        self.last = (-1, -1)

    def list_moves(self, moves: Moves) -> None:
        for card in range(5):
            if self.to_move == CHANCE and card not in self.row:
                moves.add(card)
            elif self.to_move != CHANCE and card in self.row:
                moves.add(5 + card)

    def play(self, move: int) -> None:
        if move < 5:
            self.row += (move,)
            self.to_move = self.seat if len(self.row) == 3 else CHANCE
            return
        card = move - 5
        self.points[self.seat - 1] += self.worth[card] + 2 * (card == self.last[0])
        self.last, self.row, self.to_move = (self.last[1], card), (), CHANCE
        self.next_turn()
        if self.turn == 10:
            self.finish()


class Hands(Scored):
    """Each is dealt three cards and plays them all. A card scores 3 more in its own round."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self.worth = (2, 3, 4, 5, options.number("dragon"))
        self.hands: tuple[tuple[int, ...], ...] = ((), ())
        self.dealt = 0

    def list_moves(self, moves: Moves) -> None:
        if self.to_move == CHANCE:
            moves.add_range(0, 5)
        else:
            for card in sorted(set(self.hands[self.seat - 1])):
                moves.add(5 + card)

    def play(self, move: int) -> None:
        at = self.dealt % 2 if move < 5 else self.seat - 1
        hand = list(self.hands[at])
        if move < 5:
            hand.append(move)
            self.dealt += 1
        else:
            hand.remove(card := move - 5)
            self.points[self.seat - 1] += self.worth[card] + 3 * (card % 3 == self.turn // 2)
            self.next_turn()
        self.hands = tuple(tuple(hand) if n == at else old for n, old in enumerate(self.hands))
        self.to_move = CHANCE if self.dealt < 6 else self.seat
        if self.turn == 6:
            self.finish()


class Noughts(State):
    """Noughts and crosses, which good players draw. With `sudden`, a die settles a full board."""

    LINES = (0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)

    def __init__(self, options: Options) -> None:
        super().__init__(2, 1)
        self.sudden = options.switch("sudden")
        self.own = self.other = 0

    def list_moves(self, moves: Moves) -> None:
        for move in range(9, 11) if self.to_move == CHANCE else range(9):
            if not (self.own | self.other) >> move & 1:
                moves.add(move)

    def play(self, move: int) -> None:
        marks = self.own | 1 << move
        if move > 8:
            self.win(move - 8, "coin")
        elif any(marks & line == line for line in self.LINES):
            self.win(self.to_move, "line")
        elif marks | self.other != 0o777:
            self.own, self.other, self.to_move = self.other, marks, 3 - self.to_move
        elif self.sudden:
            self.to_move = CHANCE
        else:
            self.end("full")

    def snapshot(self) -> dict[str, Any]:
        return {"own": self.own, "other": self.other}

    def copy(self) -> "Noughts":
        twin = Noughts.__new__(Noughts)
        twin.follow(self)
        twin.sudden, twin.own, twin.other = self.sudden, self.own, self.other
        return twin


def _entry(name: str, start: Any, moves: list[str], *options: Number | Switch) -> Entry:
    endings = {"points": "the most points", "level": "nobody leads by enough"}
    endings |= {"line": "three in a line", "full": "the board is full", "coin": "the toss"}
    return Entry(name, name.title(), "", __name__, start, lambda _: moves, endings, options)


_CARD_MOVES = [f"{verb} {card}" for verb in ("deal", "play") for card in CARDS]
HARVEST = _entry(
    "harvest",
    Harvest,
    WORK + SKIES + FACES,
    Number("seats", 2, 1, 4, "How many play."),
    Number("rounds", 4, 1, 120, "How many turns each player has."),
    Number("luck", 1, 0, 40, "The points for each pip of the die."),
    Number("margin", 1, 1, 30, "The lead that a winner needs."),
    Number("head_start", 0, 0, 30, "The points that seat 1 starts with."),
    Number("bow", 0, 0, 20, "The extra points for hunting."),
    Number("tithe", 0, 0, 20, "The points that praying costs."),
)
DRAFT = _entry(
    "draft",
    Draft,
    _CARD_MOVES,
    Number("imp", 3, -20, 20, "What an imp scores."),
    Number("dragon", 7, 0, 40, "What a dragon scores."),
)
HANDS = _entry("hands", Hands, _CARD_MOVES, Number("dragon", 6, 0, 40, "What a dragon scores."))
NOUGHTS = _entry(
    "noughts",
    Noughts,
    [*(f"mark {column}{row}" for row in "123" for column in "abc"), "coin heads", "coin tails"],
    Switch("sudden", False, "A coin settles a full board."),
)


class Planted(NamedTuple):
    kind: str
    variant: Variant
    option: str
    """The option that holds the flaw."""


def _planted(kind: str, entry: Entry, **options: int) -> Planted:
    return Planted(kind, Variant.of(entry, None, options), next(iter(options), ""))


PLANTED = {
    "wide margin": _planted("draws", HARVEST, margin=9),
    "noughts": Planted("draws", Variant.of(NOUGHTS), "sudden"),
    "head start": _planted("seat", HARVEST, head_start=6),
    "head start of three": _planted("seat", HARVEST, head_start=6, seats=3),
    "strong move": _planted("dominant", HARVEST, bow=6),
    "strong card to draft": _planted("dominant", DRAFT, dragon=20),
    "strong card in hand": _planted("dominant", HANDS, dragon=20),
    "weak move": _planted("unused", HARVEST, tithe=6),
    "weak card to draft": _planted("unused", DRAFT, imp=-6),
    "wild die": _planted("luck", HARVEST, luck=20),
    "wild die alone": _planted("luck", HARVEST, luck=30, seats=1),
    "many rounds": _planted("length", HARVEST, rounds=80),
}
SOUND = {
    "harvest": Variant.of(HARVEST),
    "harvest alone": Variant.of(HARVEST, None, {"seats": 1}),
    "harvest of three": Variant.of(HARVEST, None, {"seats": 3}),
    "harvest near every limit": Variant.of(
        HARVEST, None, {"luck": 3, "head_start": 3, "margin": 3}
    ),
    "draft": Variant.of(DRAFT),
    "hands": Variant.of(HANDS),
}
"""The mended twins."""
