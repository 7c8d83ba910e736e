"""Environments, games, views and bots can be copied or pickled at any point, and play on alike."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

import wartable.rl
from tests.rl.agents import any_legal, every_game
from wartable.bots import levels, roster
from wartable.bots.playing import play_move
from wartable.engine import Game, Stream, Variant, find_entry
from wartable.engine.features import encoding_version

SMALL = {
    "nanobots": {"radius": 5, "ships": 4},
    "icbm": {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "warheads": 2, "markers": 2},
    "airships": {"players": 2, "size": 2},
}

pytestmark = pytest.mark.slow
every_way = pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))], ids=["copy", "pickle"]
)


def gym_env(game, **keywords):
    name = f"wartable/{game}-v{encoding_version(find_entry(game))}"
    return gymnasium.make(name, **SMALL.get(game, {}), **keywords)


def step(env, luck):
    """One step at random, or the start of the next episode. Gives all that came of it."""
    if env.unwrapped.game.over:
        return env.reset()[0].tobytes()
    observation, *rest, _ = env.step(any_legal(env.unwrapped.action_masks(), luck))
    return observation.tobytes(), rest


@every_game
@every_way
def test_a_gymnasium_environment(game, duplicate):
    env, luck = gym_env(game), np.random.default_rng(0)
    env.reset(seed=1)
    for _ in range(4):
        twin, twin_luck = duplicate((env, luck))
        assert [step(twin, twin_luck) for _ in range(6)] == [step(env, luck) for _ in range(6)]


@every_game
@every_way
def test_a_pettingzoo_environment(game, duplicate):
    env, luck = wartable.rl.env(game, **SMALL.get(game, {})), np.random.default_rng(0)
    env.reset(seed=1)
    for _ in range(6):
        twin, action = duplicate(env), any_legal(env.last()[0]["action_mask"], luck)
        env.step(action)
        twin.step(action)
        assert twin.unwrapped.game.moves == env.unwrapped.game.moves


@every_game
@every_way
def test_every_level_of_bot_in_the_middle_of_its_plan(game, duplicate):
    variant = Variant.of(game, None, SMALL.get(game))
    for name in levels(variant.entry):
        playing = Game(variant), roster(variant.entry)[name](Stream(1)), Stream(2)
        for _ in range(3):
            twin = duplicate(playing)
            for each, bot, dice in (playing, twin):
                each.roll(dice)
                play_move(each, bot)
            assert twin[0].moves == playing[0].moves


@every_way
def test_an_imagined_game_and_a_view_of_it(duplicate):
    true = Game(Variant.of("airships", None, {"players": 2}), ["item", "d6 1"])
    game = Game.imagined(true.view(2), Stream(3))
    game.play("item")
    view = game.view(2)
    game.play("d6 2")
    twin, twin_view = duplicate((game, view))
    assert (twin.position(), twin.view(2).history) == (game.position(), game.view(2).history)
    assert (twin_view.board, twin_view.history) == (view.board, view.history)


@pytest.mark.rules
@pytest.mark.parametrize("whole", [np.int64, np.int32, np.uint8])
def test_every_whole_number_may_be_one_of_numpys(whole):
    def outcome(n):
        env = gym_env("airships", seat=n(2), max_moves=n(50), hull=n(3))
        observation, _ = env.reset(seed=n(7))
        env.step(n(0))
        game = env.unwrapped.game
        zoo = wartable.rl.env("airships", max_moves=n(9), players=n(3))
        zoo.reset(seed=n(7))
        stream = Stream(n(1), n(2), n(3))
        return (
            observation.tobytes(),
            game.after(n(1)).moves,
            game.view(n(1)).board,
            game.view(n(2)).svg(),
            game.variant.entry.seat_name(n(1)),
            stream.below(n(200)),
        )

    assert outcome(whole) == outcome(int)


def test_a_step_after_the_end_pays_nothing_more():
    env = gym_env("connect_four").unwrapped
    env.reset(seed=0)
    assert [env.step("drop 9")[1:3] for _ in range(2)] == [(-1.0, True), (0.0, True)]
