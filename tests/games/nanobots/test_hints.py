"""A turn's moves, told in a few sentences."""

import tomllib

import pytest

import wartable
from tests.helpers import played
from wartable.bots import find_bot, play_turn
from wartable.bots.hints import explain, hint
from wartable.engine import Stream, find_entry
from wartable.engine.files.records import split_moves

pytestmark = pytest.mark.slow

OPENING = "d12 12; d12 7; steady; dock e8 6; dock e6 6; dock c10 6; dock d9 5; dock e7 5; dock c6 1"
ADVANCE = """launch; select e6; move f5; shield f5; select c10; move c11; shield c11; select d9
move f9; done; select e7; move g7; done; select c6; move g8; done; select e8; move f8; megashield
end; steady; dock k9 6; dock m6 1; dock l7 3; dock k8 3; dock k10 5; dock o6 3; launch"""
STRIKE = """select k8; join l7; join m6; shift nw; shift w; shift w; shift w; halt; select j5
eject i6 1; select i6; eject h7 4; select h7; emp; select k10; move j9; done; end"""


def test_a_cluster_that_merges_and_strikes_is_one_sentence():
    told = explain(played("nanobots", f"{OPENING}; {ADVANCE}", "skirmish"), split_moves(STRIKE))
    strike, move = told["steps"]
    assert strike["text"] == (
        "Bring up the ships on k8, l7 and m6 in a cluster, merge them into a Destroyer on h7, "
        "and set off its EMP beside the enemy Fighter on g7 and the enemy Bit on g8."
    )
    marks = {mark["space"]: mark["kind"] for mark in strike["marks"]}
    assert marks == dict.fromkeys(["k8", "l7", "m6", "h7"], "plan") | {
        "g7": "target",
        "g8": "target",
    }
    assert (move["text"], strike["until"]) == ("Move the Fighter on k10 to j9.", 14)


def test_each_puzzles_solution_is_told_as_a_win():
    puzzles = tomllib.loads(find_entry("nanobots").file("puzzles.toml").read_text("utf-8"))
    for puzzle in puzzles["puzzle"]:
        game = played("nanobots", puzzle["moves"], puzzle["preset"], **puzzle.get("options", {}))
        steps = explain(game, split_moves(puzzle["solution"]))["steps"]
        assert len(steps) <= 8
        assert sum(step["text"].endswith(" to win.") for step in steps) == 1


@pytest.mark.parametrize("preset", ["decisive", "boosted"])
def test_the_rest_of_a_turn_can_be_told_from_any_point_in_it(preset):
    game, dice = wartable.new_game("nanobots", preset), Stream(1)
    spaces = {game.state.board.name(space) for space in range(game.state.board.spaces)}
    while game.roll(dice) is not None and not game.over and len(game.played) < 150:
        moves = play_turn(game.copy(), find_bot(game.variant.entry, "casual")(dice))
        for made, move in enumerate(moves):
            told = explain(game, moves[made:])
            assert 1 <= len(told["steps"]) <= 9
            assert {mark["space"] for mark in told["marks"]} <= spaces
            game.play(move)


def test_a_hint_gives_a_forced_win_and_says_so():
    game = played("nanobots", "d12 9; d12 4; steady; dock a8 1; launch; end", "skirmish")
    found = hint(game, Stream(0))
    assert (found["wins"], "to win." in found["text"]) == (True, True)
    for move in found["moves"]:
        game.play(move)
    assert game.winners == [2]
