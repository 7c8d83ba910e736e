"""The bots. The ladder itself is too long for a test: see docs/nanobots.md."""

import shutil
import tomllib
from collections import Counter

import pytest

from tests.games.nanobots.test_rules import battle, opening
from tools.games import nanobots_tuning
from wartable import new_game
from wartable.bots import find_bot, play_turn, win_chances
from wartable.bots.playing import play_move, play_out
from wartable.engine import Stream
from wartable.games.nanobots import ENTRY, tactics
from wartable.games.nanobots.rules.position import IN_PLAY
from wartable.games.nanobots.solver.threats import find_threat

slow = pytest.mark.slow
SHIELDED = "select d15; shield d15; select h5; shield h5"


def bot(name, seed=0):
    return find_bot(ENTRY, name)(Stream(seed))


def match(red, blue, seed, preset=None, **options):
    game = new_game("nanobots", preset, **options)
    play_out(game, [bot(red, 2 * seed), bot(blue, 2 * seed + 1)], Stream(seed, 1))
    return game


def finish_turn(game, player):
    turn, dice = game.state.turn, Stream(0)
    while not game.over and game.state.turn == turn:
        play_turn(game, player)
        game.roll(dice)


@pytest.mark.rules
def test_a_seed_gives_the_same_turn_in_both_builds():
    game = battle("f10:5 f9:3 e10:4 g12:6", "j10:3 j8:5 n9:7")
    assert "; ".join(play_turn(game, bot("easy"))) == (
        "select f10; move h10; shoot j10; shoot j8; select f9; join e10; shift e; shift e; halt; "
        "select g10; eject h9 4; select h9; shoot n9; select g12; move g11; megashield; end"
    )


@slow
def test_easy_beats_random_from_either_seat():
    for seed in range(5):
        assert match("easy", "random", seed).winners == [1]
        assert match("random", "easy", seed).winners == [2]


@slow
def test_easy_games_are_decided_and_use_the_whole_game():
    games = [match("easy", "easy", seed, "boosted") for seed in range(10)]
    words = Counter(word for game in games for move in game.moves for word in move.split())
    wanted = {"roll", "fill", "boost", "shift", "eject", "detonate", "shield", "megashield", "emp"}
    assert wanted <= {word for word, count in words.items() if count >= 3}
    assert sum(not game.winners for game in games) <= 1


@slow
def test_medium_beats_easy():
    assert sum(match("medium", "easy", seed, "skirmish").winners == [1] for seed in range(12)) >= 8


@slow
@pytest.mark.parametrize("name", ["easy", "medium", "expert"])
def test_every_level_takes_a_plain_win(name):
    game = battle("j10:7 p5:7", "k5:3")
    play_turn(game, bot(name))
    assert game.winners == [1]


@slow
@pytest.mark.parametrize(
    ("options", "moves"),
    [({"radius": 8}, ""), ({"layout": "flank"}, "roll; d12 7"), ({"boosters": 3}, "roll; d12 9")],
)
def test_expert_takes_the_first_turn_wins(options, moves):
    game = opening(moves, **options)
    play_turn(game, bot("expert"))
    assert game.winners == [1]


@slow
@pytest.mark.parametrize(
    "position",
    [
        lambda: opening(radius=7, grace=1),
        lambda: opening(radius=8, grace=1),
        lambda: battle("f11:2 b13:1", "j10:7 d15:7"),
        lambda: battle("", "j10:7 d15:6 h5:6", f"end; steady; launch; {SHIELDED}; end"),
    ],
)
def test_expert_stops_a_win_that_needs_no_dice(position):
    game, idle = position(), position()
    while idle.state.on_turn == 1:
        idle.play(next(move for move in idle.legal_moves() if move in ("steady", "launch", "end")))
    assert find_threat(idle.state, Stream(0), 100_000).roll == 0
    finish_turn(game, bot("expert"))
    threat = find_threat(game.state, Stream(0), 200_000)
    assert threat is None or threat.roll > 0


@slow
@pytest.mark.parametrize("option", ENTRY.options, ids=lambda option: option.name)
def test_a_new_bot_takes_over_from_any_point_with_any_options(option):
    ends = (
        (option.low, option.high) if hasattr(option, "low") else getattr(option, "values", [False])
    )
    for seed, value in enumerate(ends):
        game = new_game("nanobots", **{"turn_limit": 8, "boosters": 2, option.name: value})
        luck = Stream(seed)
        game.roll(luck)
        while not game.over and game.state.turn <= 8:
            name = "random" if luck.below(3) else "medium" if luck.below(20) == 0 else "easy"
            play_move(game, bot(name, luck.word()))
            assert luck.below(10) or sum(win_chances(ENTRY, game.state)) == pytest.approx(1)
            game.roll(luck)


@slow
def test_a_bot_plans_again_when_the_game_leaves_its_plan():
    game, player = battle("j10:7 p5:7 f5:1"), bot("easy")
    assert player.choose(game.view(1)) != game.check("select f5")
    game.play("select f5")
    play_turn(game, player)
    assert game.winners == [1]


def test_a_bot_does_not_spend_its_last_ship_and_lose():
    game = battle("j10:4", "k10:7", ships=2)
    game.state.add_stock(IN_PLAY, 1, -1)
    play_turn(game, bot("easy"))
    assert not game.over


@slow
def test_the_bots_that_answer_questions_keep_their_word():
    assert "roll" not in match("always-steady", "always-steady", 1, turn_limit=12).moves
    assert "steady" not in match("always-roll", "always-roll", 1, turn_limit=12).moves
    moves = match("no-fighter", "no-fighter", 1, turn_limit=20).moves
    sizes = {move.split()[2] for move in moves if move.startswith(("dock", "fill"))}
    assert "5" not in sizes and len(sizes) > 3


def test_win_chances_favour_the_side_that_is_about_to_win():
    assert win_chances(ENTRY, new_game("nanobots").state) == [0.5, 0.5]
    assert win_chances(ENTRY, battle("j10:7 p5:7").state) == [1, 0]
    assert win_chances(ENTRY, battle("", "j10:7 d15:7").state)[0] < 0.35


@slow
def test_win_chances_see_a_win_that_is_half_played():
    game = battle("g10:4 f10:3 p5:7", "", "select p5; shoot p10; select g10")
    assert win_chances(ENTRY, game.state) == [1, 0]


@slow
@pytest.mark.parametrize(("part", "table"), [("styles", "assault"), ("evaluation", "waiting")])
def test_tuning_rewrites_its_part_of_the_weights(tmp_path, part, table):
    file = shutil.copy(tactics.WEIGHTS_FILE, tmp_path / "weights.toml")
    before = tomllib.loads(file.read_text(encoding="utf-8"))
    nanobots_tuning.main([part, "--games", "3", "--file", str(file)])
    after = tomllib.loads(file.read_text(encoding="utf-8"))
    assert after[table] != before[table]
    assert after[table].keys() == before[table].keys()
