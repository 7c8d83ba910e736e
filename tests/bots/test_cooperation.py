"""A joint win and a joint loss are told apart, so bots can play a co-operative game."""

from dataclasses import replace

import pytest

from tests.helpers import played
from wartable import lab
from wartable.bots import find_bot, play_out, win_chances
from wartable.engine import Entry, Game, Number, State, Stream, Variant, catalogue
from wartable.engine.state import RIVALS, TEAM, UNDECIDED
from wartable.engine.survey import sides_of
from wartable.rl.rewards import rewards


class Vault(State):
    """Two seats take turns to turn a dial right. One turn to the left, and both lose."""

    def __init__(self, options):
        super().__init__(2, 1)
        self.left = options["turns"]

    def list_moves(self, moves):
        moves.add_range(0, 2)

    def play(self, move):
        self.left, self.to_move = self.left - 1, 3 - self.to_move
        if move == 0:
            self.end("alarm")
        elif self.left == 0:
            self.win(1, "open")
            self.win(2, "open")

    def snapshot(self):
        return {"left": self.left}


def vault(turns, **more):
    endings = {"open": "the vault is open", "alarm": "the alarm rings"}
    options = (Number("turns", turns, 1, 99, ""),)
    entry = Entry(
        "vault", "Vault", "", __name__, Vault, lambda _: ["left", "right"], endings, options
    )
    return Variant.of(replace(entry, **more))


@pytest.mark.slow
def test_random_play_shows_who_plays_against_whom():
    assert {sides_of(entry) for entry in catalogue()} == {RIVALS}
    assert [sides_of(vault(turns).entry) for turns in (4, 60)] == [TEAM, UNDECIDED]
    assert sides_of(vault(60, cooperative=True).entry) == TEAM


def test_a_joint_win_and_a_joint_loss_have_their_own_scores_rewards_and_words():
    variant = vault(2, cooperative=True)
    told = [
        (win_chances(variant.entry, game.state), rewards(game), game.outcome.text)
        for game in (Game(variant, ["right", "right"]), Game(variant, ["left"]))
    ]
    assert told == [
        ([1, 1], [1, 1], "You all win: the vault is open."),
        ([0, 0], [-1, -1], "You all lose: the alarm rings."),
    ]


@pytest.mark.slow
def test_a_win_too_rare_for_random_play_still_counts_for_more_than_a_loss():
    variant = vault(60)
    assert rewards(Game(variant, ["right"] * 60)) > rewards(Game(variant, ["left"]))


def test_rivals_who_all_share_a_win_still_split_it():
    game = played("airships", "pass; " * 4, players=2, stalemate="hull", quiet_turns=4)
    assert (game.winners, rewards(game)) == ([1, 2], [0, 0])


@pytest.mark.slow
def test_bots_win_a_cooperative_game_that_was_never_declared_one():
    variant = vault(5)
    for seed in range(5):
        game = Game(variant)
        play_out(game, [find_bot(variant.entry, "easy")(Stream(seed))] * 2, Stream(0))
        assert game.winners == [1, 2]


@pytest.mark.slow
def test_the_lab_gives_the_teams_chance_to_win_and_speaks_of_no_draws():
    study = lab.simulate(Game(vault(2, cooperative=True)), "random", 400, jobs=1, details=True)
    assert study["win"].low < 0.25 < study["win"].high
    assert "draw" not in " ".join(study.findings) and study.html()
