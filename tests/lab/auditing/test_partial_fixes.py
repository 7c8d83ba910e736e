"""An option may mend a flaw for the first player, and leave some of it for the stronger."""

import pytest

from wartable import lab
from wartable.engine import CHANCE, Bot, Entry, State, Switch, Variant

pytestmark = pytest.mark.slow
WAIT, HIDE = 0, 1


class Standoff(State):
    """To wait draws, unless there is a clock. To hide draws on some faces of a ten-sided die."""

    def __init__(self, options, hidden_faces):
        super().__init__(2, 1)
        self.faces = {WAIT: 0 if options.switch("clock") else 10}
        self.faces[HIDE] = 0 if options.get("lamps") and not self.faces[WAIT] else hidden_faces
        self.drawn_faces = -1

    def list_moves(self, moves):
        moves.add_range(*((2, 10) if self.to_move == CHANCE else (0, 2)))

    def play(self, move):
        if move < 2:
            self.drawn_faces, self.to_move = self.faces[move], CHANCE
        elif move - 2 < self.drawn_faces:
            self.end("truce")
        else:
            self.win(1 + move % 2, "duel")

    def snapshot(self):
        return {"drawn_faces": self.drawn_faces}


class Waits(Bot):
    def choose(self, view):
        return WAIT


class Hides(Bot):
    def choose(self, view):
        return HIDE


def draws(hidden_faces, *switches):
    game = Entry(
        "standoff",
        "Standoff",
        "",
        __name__,
        lambda options: Standoff(options, hidden_faces),
        lambda options: ["wait", "hide", *(f"d10 {face}" for face in range(1, 11))],
        {"truce": "a truce", "duel": "a duel"},
        tuple(Switch(name, False, "") for name in switches),
    )
    worst = lab.audit(Variant.of(game), quick=True, bots=[Waits, Hides], jobs=1).flaws[0]
    assert worst.kind == "draws"
    return worst


def test_a_fix_that_leaves_some_draws_to_the_stronger_player_is_offered_and_says_so():
    finding = draws(4, "clock")
    assert finding.fix == {"clock": True}
    assert "the flaw stays for the Hides bot" in finding.text
    assert "Partial fix" in finding.headline


def test_a_fix_for_both_players_is_preferred():
    finding = draws(4, "clock", "lamps")
    assert finding.fix == {"clock": True, "lamps": True}
    assert "stays" not in finding.text


def test_a_change_that_leaves_the_stronger_player_as_badly_off_is_no_fix():
    finding = draws(10, "clock")
    assert finding.fix is None
    assert "No option helps" in finding.text
