"""The bots. The ladder itself is too long for a test: see docs/nanobots.md."""

from collections import Counter
from itertools import pairwise

import pytest

from tests.games.nanobots.test_house_rules import SMALL
from tests.games.nanobots.test_rules import battle, opening
from tests.games.nanobots.test_solver import POSITIONS
from wartable import load_game, new_game
from wartable.bots import find_bot, play_turn, win_chances
from wartable.bots.playing import play_move, play_out
from wartable.engine import Game, Stream
from wartable.engine.files.records import split_moves
from wartable.engine.variant import telling_variants
from wartable.games.nanobots import ENTRY, tactics
from wartable.games.nanobots.rules.position import IN_PLAY
from wartable.games.nanobots.solver import find_win
from wartable.games.nanobots.solver.threats import chance_of_value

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
@pytest.mark.parametrize("name", ["easy", "casual"])
def test_a_bot_takes_free_ships_and_a_seed_repeats_its_turn(name):
    games = [battle("f10:5 f9:3 e10:4 g12:6", "j10:3 j8:5") for _ in range(2)]
    assert play_turn(games[0], bot(name)) == play_turn(games[1], bot(name))
    assert {ship["seat"] for ship in games[0].state.snapshot()["ships"].values()} == {1}


@slow
def test_easy_beats_random_from_either_seat():
    for seed in range(5):
        assert match("easy", "random", seed).winners == [1]
        assert match("random", "easy", seed).winners == [2]


@slow
def test_easy_games_are_decided_and_use_the_whole_game():
    games = [match("easy", "easy", seed, "boosted") for seed in range(10)]
    words = Counter(word for game in games for move in game.moves for word in move.split())
    wanted = {"roll", "fill", "boost", "shift", "eject", "shield", "megashield", "emp"}
    assert wanted <= {word for word, count in words.items() if count >= 3}
    assert sum(not game.winners for game in games) <= 1


@slow
def test_a_level_beats_the_one_two_below():
    for weak, strong in zip(tactics.LEVELS[:2], tactics.LEVELS[2:4], strict=True):
        games = [match(strong, weak, seed, "decisive", turn_limit=40) for seed in range(10)]
        assert sum(game.winners == [1] for game in games) >= 7, strong


@slow
def test_a_careful_bot_is_not_waited_out():
    """However long the game has gone on, it leaves no win to a fleet that stays at home."""
    game = battle("e10:6 d11:6 e9:6", "o10:6 o11:5 p9:7 k10:5", turn_limit=2000)
    for turn in (1, 199, 1501):
        game.state.turn = turn
        after = game.copy()
        finish_turn(after, bot("medium"))
        assert not find_win(after.state, 100_000).win


@slow
def test_it_finishes_off_a_beaten_fleet():
    game = opening(turn_limit=40)
    game.state.add_stock(IN_PLAY, 1, 18)
    game.state.add_stock(IN_PLAY, 2, -18)
    play_out(game, [bot("medium"), bot("medium", 1)], Stream(1))
    assert game.winners == [1]


@slow
@pytest.mark.parametrize("name", tactics.LEVELS)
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
        lambda: load_game(POSITIONS / "left-5.toml"),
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
    assert find_win(idle.state, 100_000).win
    finish_turn(game, bot("expert"))
    assert not find_win(game.state, 200_000).win


@slow
@pytest.mark.parametrize("name", ["missed-3", "missed-6"])
def test_expert_takes_a_deep_win(name):
    game = load_game(POSITIONS / f"{name}.toml")
    seat = game.to_move
    finish_turn(game, bot("expert"))
    assert game.winners == [seat]


@slow
def test_expert_rolls_for_a_win_that_needs_a_seven():
    assert play_turn(opening(layout="flank"), bot("expert")) == ["roll"]
    assert play_turn(opening("roll; d12 6", layout="flank"), bot("expert")) == ["reroll"]


def test_the_odds_of_a_value_count_the_reroll():
    for least in range(1, 13):
        rolls = [(first, second) for first in range(1, 13) for second in range(1, 13)]
        enough = sum(max(first, (first + second) // 2) >= least for first, second in rolls)
        assert chance_of_value(least, 0) == pytest.approx(enough / 144)


ODD_VARIANTS = [*telling_variants(ENTRY), new_game("nanobots", "decisive", map=SMALL).variant]


@slow
@pytest.mark.parametrize("variant", ODD_VARIANTS, ids=lambda variant: variant.label)
def test_a_new_bot_takes_over_from_any_point_with_any_options(variant):
    game, luck = Game(variant.changed({"boosters": 2})), Stream(len(variant.label))
    game.roll(luck)
    while not game.over and game.state.turn <= 6:
        name = "random" if luck.below(3) else "medium" if luck.below(12) == 0 else "easy"
        play_move(game, bot(name, luck.word()))
        assert luck.below(25) or sum(win_chances(ENTRY, game.state)) == pytest.approx(1)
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


@slow
def test_win_chances_favour_the_side_that_is_about_to_win():
    assert win_chances(ENTRY, new_game("nanobots").state) == [0.5, 0.5]
    assert win_chances(ENTRY, battle("j10:7 p5:7").state) == [1, 0]
    assert win_chances(ENTRY, battle("", "j10:7 d15:7", "end").state) == [0, 1]
    ahead = opening()
    ahead.state.add_stock(IN_PLAY, 1, 16)
    ahead.state.add_stock(IN_PLAY, 2, -16)
    assert 0.7 < win_chances(ENTRY, ahead.state)[0] < 1


@slow
def test_win_chances_see_a_win_that_is_half_played():
    game = battle("g10:4 f10:3 p5:7", "", "select p5; shoot p10; select g10")
    assert win_chances(ENTRY, game.state) == [1, 0]


@slow
def test_win_chances_stay_put_while_nothing_happens():
    moves = match("easy", "casual", 4, "decisive", turn_limit=6).moves
    game = new_game("nanobots", "decisive", turn_limit=6)
    chances = [0.5]
    for move in moves:
        game.play(move)
        chances.append(win_chances(ENTRY, game.state)[0])
    steps = zip(moves, pairwise(chances), strict=True)
    quiet = [pair for move, pair in steps if move.split()[0] in ("select", "join", "roll")]
    assert len(quiet) > 20
    assert all(before == after for before, after in quiet)


@slow
def test_a_known_win_is_certain_all_through_its_turn():
    game = load_game(POSITIONS / "missed-3.toml")
    for move in split_moves((POSITIONS / "missed-3.solution.txt").read_text()):
        assert win_chances(ENTRY, game.state) == [1, 0], move
        game.play(move)
