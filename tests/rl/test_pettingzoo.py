import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import wartable.rl
from tests.rl.agents import at_random, every_game, every_preset, play_episode
from wartable import WartableError

# PettingZoo's advice against masked, dict-shaped observations, which its own board games have.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


def started(game, seed=0, **settings):
    env = wartable.rl.env(game, **settings)
    env.reset(seed=seed)
    return env


@pytest.mark.slow
@every_preset
def test_pettingzoos_own_tests_pass(game, preset):
    api_test(wartable.rl.env(game, preset=preset), num_cycles=300)
    seed_test(lambda: wartable.rl.env(game, preset=preset), num_cycles=100)


def test_api_test_passes_through_airships_eliminations():
    env = wartable.rl.env("airships", hull=2, size=2, levels=1)
    hulls, step = [], env.unwrapped.step

    def watched(action):
        step(action)
        if not env.game.over:
            hulls.append([ship["hull"] for ship in env.game.view().board["ships"]])

    env.unwrapped.step = watched
    for number, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(number)
    api_test(env, num_cycles=1000)
    assert {position.count(1) for position in hulls} == {0, 1, 2}


def test_a_ship_that_is_out_is_paid_once_at_the_end():
    env = started("airships", hull=2, size=2, levels=1)
    seen, totals = play_episode(env, at_random(0))
    assert env.game.outcome.ending == "last_ship"
    assert totals.pop(f"seat_{env.game.winners[0]}") == 1
    assert list(totals.values()) == pytest.approx([-1 / 3] * 3)
    assert [step[5] for step in seen if step[3]] == [{"ending": "last_ship"}] * 4


@pytest.mark.slow
@every_game
def test_a_seed_repeats_whole_games_and_the_games_after_them(game):
    def two_games(seed):
        env = started(game, seed, **({"turn_limit": 20} if game == "nanobots" else {}))
        first = play_episode(env, at_random(1)), env.game.moves
        assert env.game.over
        env.reset()
        return first, (play_episode(env, at_random(1)), env.game.moves)

    first, second = two_games(7)
    assert (first, second) == two_games(7)
    if any(move.startswith(("d6", "d12")) for move in first[1]):
        assert first[1] != second[1]
        assert first[1] != two_games(8)[0][1]


@every_game
def test_the_mask_is_the_legal_moves_of_the_seat_to_move(game):
    env, choose = started(game, max_moves=30), at_random(0)
    while not any(env.last(observe=False)[2:4]):
        for agent in env.agents:
            allowed = {env.vocabulary[n] for n in np.flatnonzero(env.observe(agent)["action_mask"])}
            assert allowed == set(env.game.legal_moves() if agent == env.agent_selection else ())
        env.step(choose(env.last()[0]["action_mask"]))


@pytest.mark.parametrize("action", [12, -1, 10**30, 0.5, None, "jump", np.array([1, 2])])
def test_an_illegal_action_loses_the_episode_and_says_why(action):
    env = started("airships", players=3)
    env.step(action)
    seen, totals = play_episode(env, None)
    assert totals == {"seat_1": -1, "seat_2": 0, "seat_3": 0}
    assert all(step[3] and step[5]["illegal"] for step in seen)
    assert env.game.moves == []


@pytest.mark.parametrize("action", [0, np.int32(0), np.array(0), np.array([0]), "Pass"])
def test_an_action_is_a_number_of_any_kind_or_a_spelling(action):
    env = started("airships")
    env.step(action)
    assert env.game.moves == ["pass"]


def test_a_cut_off_is_a_truncation_with_no_reward():
    env = started("airships", max_moves=5)
    seen, totals = play_episode(env, lambda mask: 0)
    assert [step[3:5] for step in seen] == [(False, False)] * 5 + [(False, True)] * 4
    assert set(totals.values()) == {0}


def test_a_copy_of_an_environment_plays_on_alike():
    env = started("icbm", waves=1)
    env.step("city a")
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = play_episode(env, at_random(0))
    assert [play_episode(twin, at_random(0)) for twin in twins] == [expected] * 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"preset": "hrad"}, 'did you mean "hard"'),
        ({"wavs": 2}, 'did you mean "waves"'),
        ({"render_mode": "rgb"}, "rgb_array"),
        ({"max_moves": 0}, "from 1 up"),
        ({"max_moves": None}, "from 1 up"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(WartableError, match=message):
        wartable.rl.env("icbm", **settings)


@every_game
def test_text_rendering_is_the_spectators_board(game, capsys):
    env = started(game, render_mode="ansi")
    assert env.render() == str(env.game.view())
    env = started(game, render_mode="human")
    env.step(at_random(0)(env.last()[0]["action_mask"]))
    assert str(env.game.view()) in capsys.readouterr().out


@pytest.mark.slow
@every_game
def test_rgb_frames_keep_their_size_and_follow_the_play(game):
    env, choose = started(game, render_mode="rgb_array"), at_random(0)
    before = env.render()
    for _ in range(6):
        env.step(choose(env.last()[0]["action_mask"]))
    after = env.render()
    assert (before.shape, after.shape, after.dtype) == ((640, 640, 3), (640, 640, 3), np.uint8)
    assert (before != after).any()


@pytest.mark.slow
def test_importing_wartable_alone_reaches_the_adapters_and_the_lab():
    code = "import wartable; wartable.rl.env('icbm'); wartable.lab.simulate"
    subprocess.run([sys.executable, "-c", code], check=True)
