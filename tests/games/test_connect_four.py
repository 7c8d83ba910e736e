"""Connect Four is the same game as OpenSpiel's, or the benchmark would compare nothing."""

import random

import pyspiel
import pytest

import wartable

pytestmark = pytest.mark.rules


def test_random_games_agree_with_openspiel():
    luck = random.Random(1)
    for _ in range(200):
        ours = wartable.new_game("connect_four")
        theirs = pyspiel.load_game("connect_four").new_initial_state()
        while not theirs.is_terminal():
            assert ours.view(theirs.current_player() + 1).legal == theirs.legal_actions()
            move = luck.choice(theirs.legal_actions())
            ours.play(move)
            theirs.apply_action(move)
        assert ours.over
        assert ours.winners == [seat for seat in (1, 2) if theirs.returns()[seat - 1] > 0]


def test_a_full_grid_is_a_draw():
    game = wartable.new_game("connect_four")
    for column in "547125662261271266215743771576315353334444":
        game.play(f"drop {column}")
    assert (game.winners, game.outcome.ending) == ([], "full")
