import pytest

from tests.games.nanobots.test_rules import battle, opening
from wartable import new_game
from wartable.bots.playing import play_move
from wartable.bots.roster import RandomBot
from wartable.engine import Stream
from wartable.games.nanobots.coach import advise

pytestmark = pytest.mark.slow


def marked(advice, kind):
    return {mark["space"] for mark in advice["marks"] if mark["kind"] == kind}


def test_an_open_core_brings_a_warning_and_marks_the_win():
    advice = advise(battle("", "j10:7 d15:7").view(1))
    assert "Blue can shoot your core and win, with no need to roll" in advice["warning"]
    assert advice["warns_before"] == ["end"]
    assert marked(advice, "threat") == {"j10", "d15"}
    assert marked(advice, "target") == {"c10", "d10"}
    assert marked(advice, "path") == {"e10", "f10", "g10", "h10", "i10"}


def test_the_warning_goes_once_the_line_is_guarded():
    game = battle("e9:6", "j10:7 d15:7", ships=2)
    assert "warning" in advise(game.view(1))
    for move in ("select e9", "move e10", "shield e10"):
        game.play(move)
    assert "warning" not in advise(game.view(1))


def test_a_win_that_needs_a_roll_says_which():
    advice = advise(opening("steady; launch", layout="flank", grace=1).view(1))
    assert "with a roll of 7 or more (a 60% chance)" in advice["warning"]


def test_with_no_win_in_sight_it_marks_the_ships_under_fire():
    advice = advise(battle("j10:3 a12:3").view(1))
    assert "warning" not in advice
    assert marked(advice, "target") == {"j10"}


def test_it_says_that_there_is_a_win_and_leaves_the_finding_to_the_player():
    advice = advise(battle("j10:7 p5:7").view(1))
    assert advice["text"].startswith("You can win in this turn")
    assert advice["chance"] == 1


def test_it_warns_a_player_who_has_no_active_ships():
    game = battle("j10:4 j11:7", "k10:7", "select j11; emp", ships=2)
    assert "no active ships" in advise(game.view(1))["warning"]


def test_it_speaks_to_every_viewer_at_every_point_of_a_game():
    game, luck = new_game("nanobots", "skirmish", ships=3, turn_limit=5), Stream(3)
    while True:
        for seat in (0, 1, 2):
            advice = advise(game.view(seat))
            assert advice["text"] and 0 <= advice["chance"] <= 1
        if game.over:
            assert advise(game.view(1))["chance"] == (game.winners == [1] if game.winners else 0.5)
            break
        if game.to_move == "chance":
            game.play(game.legal_moves()[luck.below(12)])
        else:
            play_move(game, RandomBot(luck))


def test_it_warns_before_the_release_that_would_give_up_the_last_guard():
    game = battle("e9:6 f9:1", "j10:7 d15:7", "select e9; join f9; halt", ships=2)
    assert advise(game.view(1))["warns_before"] == ["end", "release"]
    for move in ("select e9", "move e10", "shield e10"):
        game.play(move)
    assert "warning" not in advise(game.view(1))


def test_it_lets_a_cluster_go_if_another_ship_can_still_guard():
    game = battle("e9:6 a12:7 a11:7", "j10:7 d15:7", "select a12; join a11; halt", ships=3)
    assert advise(game.view(1))["warns_before"] == ["end"]


def test_it_warns_before_a_launch_that_leaves_too_few_ships_for_the_centre():
    game = battle("j10:1 j9:1 i10:1 i11:1", "", "end; steady", centre=3)
    advice = advise(game.view(2))
    assert "End this turn with 2 ships in the centre" in advice["warning"]
    assert advice["warns_before"] == ["end", "launch"]
    assert len(marked(advice, "path")) == 7
