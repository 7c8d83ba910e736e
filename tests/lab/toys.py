"""A game whose true odds are known, and helpers for the lab's tests."""

import json

from tests.helpers import run_wartable
from wartable.engine import CHANCE, Entry, Game, Number, Preset, State, Switch, Variant
from wartable.lab.running.runner import Runner
from wartable.lab.running.workers import Workers

FACES = 100
ALONE = {"bots": "random", "jobs": 1}
SMALL_ICBM = {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "warheads": 2, "waves": 1}


class Wager(State):
    """Each seat makes a move that does not matter, and then one roll decides.

    Seat 1 wins on `odds` + 10 * `bonus` faces in a hundred, and `draws` more are a draw.
    """

    def __init__(self, options):
        super().__init__(options["seats"], 1)
        self.options = options

    def copy(self):
        twin = Wager(self.options)
        twin.follow(self)
        return twin

    def list_moves(self, moves):
        moves.add_range(*((0, FACES) if self.to_move == CHANCE else (FACES, 2)))

    def play(self, move):
        winning = self.options["odds"] + 10 * self.options["bonus"]
        if self.to_move != CHANCE:
            self.to_move = (self.to_move + 1) % (self.seats + 1)
        elif move < winning:
            self.win(1, "won")
        elif self.seats == 1 or move < winning + self.options["draws"]:
            self.end("lost")
        else:
            self.win(self.seats, "won")

    def snapshot(self):
        return {"to_move": self.to_move}


WAGER = Entry(
    name="wager",
    title="Wager",
    summary="One roll decides.",
    package=__name__,
    start=Wager,
    vocabulary=lambda options: [*(f"d100 {face + 1}" for face in range(FACES)), "heads", "tails"],
    endings={"won": "the roll is won", "lost": "nobody wins the roll"},
    options=(
        Number("seats", 1, 1, 3, "How many play."),
        Number("odds", 20, 0, 100, "The faces that win for seat 1."),
        Number("bonus", 0, 0, 9, "Ten more faces each.", at_most="odds"),
        Number("draws", 0, 0, 100, "The faces that draw."),
        Switch("idle", False, "Changes nothing."),
    ),
    presets={"even": Preset("A fair bet.", {"odds": 50})},
)


def wager(**options):
    return Game(Variant.of(WAGER, None, options))


def stages(question):
    """Each state of a study as it fills in."""
    return list(question.answer(Runner(Workers())))


def answer_of(*arguments, **keywords):
    """What a command prints with --json."""
    done = run_wartable(*arguments, "--json", **keywords)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
