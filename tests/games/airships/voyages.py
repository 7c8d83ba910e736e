"""What the tests of Airships share: short ways to write a game, and the ends of each option."""

from tests.helpers import played
from wartable.engine import Stream, find_entry

ENTRY = find_entry("airships")

CANNON, PLATING, SHOP = "item; d6 1", "item; d6 2", "item; d6 5"

EXTREMES = [
    {},
    *({option.name: option.values[end]} for option in ENTRY.options for end in (0, -1)),
    {option.name: option.values[0] for option in ENTRY.options},
    {option.name: option.values[-1] for option in ENTRY.options},
    {"size": 2, "levels": 1, "hull": 2, "max_items": 1},
    {"players": 3, "hull": 3, "max_items": 2, "range": 15, "stalemate": "hull"},
    {"hull": 3, "max_items": 2, "range": 15, "wear": True},
    {"hull": 4, "max_items": 2, "range": 15, "roll_when_full": True},
]


def label(options):
    return ",".join(f"{name}={value}" for name, value in options.items()) or "standard"


def voyage(*turns, **options):
    """A game after these moves."""
    return played("airships", "; ".join(turns), **options)


def duel(*turns, **options):
    """Red against Blue, in range of each other from the start."""
    return voyage(*turns, **{"players": 2, "range": 15, **options})


def alone(*turns, **options):
    """A duel in which Blue passes between Red's turns. Red's last turn may be unfinished."""
    return duel("; pass; ".join(turns), **options)


def ship(game, seat):
    return game.position()["state"]["ships"][seat - 1]


def wander(game, seed, moves):
    """Play at random, each kind of move as often as any other, and yield after each move."""
    stream = Stream(seed)
    while not game.over and moves:
        legal = game.legal_moves()
        verbs = sorted({move.split()[0] for move in legal})
        verb = verbs[stream.below(len(verbs))]
        choices = [move for move in legal if move.startswith(verb)]
        game.play(choices[stream.below(len(choices))])
        moves -= 1
        yield game
