"""The option `centre`, which the preset `decisive` turns on. The centre is j10."""

import pytest

from tests.games.nanobots.test_house_rules import SMALL
from tests.games.nanobots.test_rules import PASS, battle, play, state
from wartable import new_game

pytestmark = pytest.mark.rules


def test_each_ship_on_the_centre_or_next_to_it_scores_as_its_owners_turn_ends():
    game = battle("j10:1 k10:7 l10:1", "j9:1", "end", centre=3)
    assert state(game, "points") == [2, 0]
    assert state(play(game, PASS), "points") == [2, 1]


def test_a_player_loses_only_by_ending_a_turn_so_far_behind():
    game = battle("j10:1 k10:1 i10:1", "", "end", centre=3)
    assert not game.over
    assert (play(game, PASS).winners, game.outcome.ending) == ([1], "centre")


def test_the_points_of_the_same_turn_count():
    assert not battle("j10:1 k10:1 i10:1", "j9:1", f"end; {PASS}", centre=3).over


def test_the_second_player_has_the_head_start():
    assert state(battle(centre=8, head_start=2), "points") == [0, 2]
    game = play(new_game("nanobots", centre=8, head_start=2), "d12 1; d12 5")
    assert state(game, "points") == [2, 0]


def test_points_decide_the_last_turn_too():
    assert battle("j10:1", "", f"end; {PASS}", centre=1, turn_limit=2).winners == [1]
    assert battle("j10:1", "", f"end; {PASS}", centre=2, turn_limit=2).winners == []


def test_the_rule_is_off_in_every_other_preset():
    presets = new_game("nanobots").variant.entry.presets
    assert [
        name for name in presets if "points" in new_game("nanobots", name).state.snapshot()
    ] == ["decisive"]


def test_a_drawn_map_has_its_centre_in_the_middle_and_never_in_a_mothership():
    board = new_game("nanobots", "decisive", map=SMALL).state.board
    assert board.name(board.centre) == "f3"
    lopsided = SMALL.replace(
        " . R . . * . . B .", " . R . . . . B . . . . . . . . . . . . . . . . ."
    )
    board = new_game("nanobots", "decisive", map=lopsided).state.board
    assert board.distance(board.centre, board.core(2)) > 1
