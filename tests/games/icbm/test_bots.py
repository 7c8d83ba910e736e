"""The bots, the estimate that a review draws on, and the coach."""

from statistics import fmean

import pytest

import wartable
from tests.games.icbm.expectimax import Expectimax
from tests.helpers import played
from tools.games.icbm_expert import measure
from wartable.bots import find_bot, play_turn, win_chances
from wartable.bots.mcts import Tree
from wartable.bots.playing import play_move, play_out
from wartable.engine import CHANCE, Stream, find_entry
from wartable.engine.solving import no_progress
from wartable.engine.state import legal_moves
from wartable.games.icbm.coach import advise
from wartable.games.icbm.solver import solve

slow = pytest.mark.slow
ICBM = find_entry("icbm")
SMALL = {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "markers": 2, "warheads": 2}
LAST_TURN = "city a; gap c; fire; d6 3; d6 3; fire; d6 3; d6 5"
"""Leaves one warhead above the city on a, and one on c that cannot reach it."""


def bot(name, seed=0):
    return find_bot(ICBM, name)(Stream(seed, 0, 1))


def whole_game(name, seed, preset=None, **options):
    game = wartable.new_game("icbm", preset, **options)
    play_out(game, [bot(name, seed)], Stream(seed))
    return game


def chance(state):
    return win_chances(ICBM, state)[0]


def test_game_blind_search_finds_the_exact_best_move_on_a_small_board():
    # The likelier warhead is not the one to shoot at: only the one on b can reach the city.
    moves = "city a; gap a; fire; d6 3; d6 3; fire; d6 3; d6 3"
    game = played("icbm", moves, **SMALL | {"markers": 1, "waves": 1, "hit": 2})
    values = Expectimax().values(game.state)
    tree = Tree(Stream(0))
    tree.search(game.state, 4000, 10**9)
    assert tree.best_move() == max(values, key=values.get) == game.variant.numbers["aim a4"]


@slow
@pytest.mark.parametrize("changes", [{"waves": 2, "mirv": True}, {"cities": 2, "waves": 2}])
def test_the_expert_gives_up_almost_nothing_and_its_estimate_is_close(changes):
    truth = Expectimax()
    for seed in range(10):
        game, given_up = wartable.new_game("icbm", **SMALL | changes), 0.0
        expert, dice = bot("expert"), Stream(seed)
        while not game.over:
            before = truth.value(game.state)
            assert chance(game.state) == pytest.approx(before, abs=0.01)
            if game.to_move == "chance":
                game.play(game.legal_moves()[dice.below(len(game.legal_moves()))])
            else:
                play_move(game, expert)
                given_up += before - truth.value(game.state)
        assert given_up < 0.01


@slow
def test_dice_change_the_estimate_by_nothing_on_average_and_aiming_never_raises_it():
    game = whole_game("medium", 1, "hard")
    state = game.variant.start()
    for move in game.played[:4]:
        state.play(move)
    for move in game.played[4:]:
        before, afters = chance(state), []
        for each in legal_moves(state) if state.to_move == CHANCE else [move]:
            after = state.copy()
            after.play(each)
            afters.append(chance(after))
        if state.to_move == CHANCE:
            assert fmean(afters) == pytest.approx(before, abs=0.01)
        else:
            assert afters[0] <= before + 1e-9
        state.play(move)


@slow
@pytest.mark.parametrize("preset", ["standard", "easy", "hard", "win50"])
def test_the_expert_plays_within_a_point_of_the_upper_bound(preset):
    upper = solve(wartable.new_game("icbm", preset), no_progress).facts["upper"]
    wins, margin = measure(preset, games=60, seed=2)
    assert upper - 0.01 < wins - margin < upper


@slow
def test_each_level_wins_more_than_the_one_below():
    levels = ("random", "easy", "medium")
    wins = [sum(bool(whole_game(level, seed).winners) for seed in range(300)) for level in levels]
    assert wins[0] < wins[1] < wins[2] < 300 * measure("standard", games=20, seed=0)[0]


@slow
@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
@pytest.mark.parametrize(
    "options",
    [
        {"columns": 12, "rows": 16, "warheads": 12, "markers": 12, "waves": 3, "mirv": True},
        {"columns": 12, "cities": 12, "must_survive": 1, "warheads": 1, "markers": 12},
        {"columns": 12, "cities": 6, "warheads": 1, "markers": 1, "waves": 2},
        SMALL | {"markers": 0, "waves": 12},
        SMALL | {"markers": 12, "waves": 12, "hit": 2, "rows": 6},
        SMALL | {"rows": 16, "waves": 12, "hit": 6},
    ],
)
def test_a_bot_finishes_a_game_with_any_options_and_its_seed_repeats(level, options):
    game = whole_game(level, 5, **options)
    assert game.over
    assert game.played == whole_game(level, 5, **options).played
    assert 0 <= chance(game.after(len(game.played) // 2).state) <= 1


def test_the_expert_takes_over_in_the_middle_of_the_aiming():
    game = played("icbm", f"{LAST_TURN}; aim c4", **SMALL | {"waves": 1})
    assert play_turn(game, bot("expert")) == ["aim a4", "fire"]


def coached(moves):
    return advise(played("icbm", moves, **SMALL | {"waves": 1}).view(1))


def test_the_coach_gives_the_chance_as_each_marker_is_placed():
    # The warhead finds the city two times in three, and each marker there halves the danger.
    steps = [coached(f"{LAST_TURN}; {aims}") for aims in ("", "aim a4", "aim a4; aim a4")]
    assert [step["chance_if_fired"] for step in steps] == [0.3333, 0.6667, 0.8333]
    assert [step["chance"] for step in steps] == [0.8333] * 3
    assert steps[2]["text"] == "Fire now and your chance to win is 83%."


def test_the_coach_says_what_a_poor_marker_costs():
    advice = coached(f"{LAST_TURN}; aim c4")
    assert advice["chance"] == 0.6667
    assert "gives up 16.7 points" in advice["text"]


def test_the_coach_warns_before_firing_with_useful_markers_in_hand():
    assert coached(f"{LAST_TURN}; aim a4")["warns_before"] == ["fire"]
    assert "warning" not in coached(f"{LAST_TURN}; aim a4; aim c4")


@pytest.mark.parametrize(
    "moves", ["", "city a", f"{LAST_TURN}; fire", f"{LAST_TURN}; fire; d6 5; d6 5"]
)
def test_the_coach_has_a_word_for_every_part_of_a_game(moves):
    game = played("icbm", moves, **SMALL | {"waves": 1})
    advice = advise(game.view(1))
    assert advice["chance"] == pytest.approx(Expectimax().value(game.state), abs=1e-4)
    assert advice["text"].endswith(".")


def test_the_expert_builds_for_the_whole_attack_not_for_one_easy_wave():
    game = wartable.new_game("icbm", warheads=4)
    expert = bot("expert")
    for _ in range(4):
        play_move(game, expert)
    assert game.moves == ["city a", "city b", "city c", "city d"]
