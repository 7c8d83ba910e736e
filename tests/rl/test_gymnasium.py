import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import wartable.rl
from tests.rl.agents import at_random, every_game
from wartable import Bot, WartableError


def play_episode(env, seed):
    """The rewards of each step."""
    choose, rewards, done = at_random(seed), [], False
    _, info = env.reset(seed=seed)
    while not done:
        assert (env.unwrapped.action_masks() == info["action_mask"]).all()
        _, reward, terminated, truncated, info = env.step(choose(info["action_mask"]))
        rewards.append(reward)
        done = terminated or truncated
    return rewards


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("preset", ["standard", "easy", "hard"])
def test_icbm_passes_check_env_with_no_warning(preset):
    check_env(gymnasium.make("wartable/icbm-v1", preset=preset).unwrapped)


@pytest.mark.slow
@every_game
def test_every_game_passes_check_env(game):
    env = gymnasium.make(f"wartable/{game}-v1", opponent="random")
    check_env(env.unwrapped, skip_render_check=True)


def test_the_reward_comes_at_the_end_and_is_the_outcome():
    env = gymnasium.make("wartable/icbm-v1", preset="easy", waves=1, cities=1)
    outcomes = set()
    for seed in range(8):
        *early, last = play_episode(env, seed)
        assert set(early) == {0}
        assert last == (1 if env.unwrapped.game.winners else -1)
        outcomes.add(last)
    assert outcomes == {1, -1}


class Leftmost(Bot):
    def choose(self, view):
        return view.legal[0]


def test_bots_play_the_other_seats():
    env = gymnasium.make("wartable/connect_four-v1", seat=2, opponent=Leftmost)
    env.reset(seed=0)
    rewards = [env.step(6)[1] for _ in range(3)]
    assert env.unwrapped.game.moves == ["drop 1", "drop 7"] * 3 + ["drop 1"]
    assert rewards == [0, 0, -1]


def test_an_illegal_action_loses_the_episode_and_names_the_rule():
    env = gymnasium.make("wartable/icbm-v1")
    env.reset(seed=0)
    _, reward, terminated, truncated, info = env.step(env.unwrapped.vocabulary.index("fire"))
    assert (reward, terminated, truncated) == (-1, True, False)
    assert "cit" in info["illegal"]
    assert not info["action_mask"].any()


def test_a_bot_sees_what_an_agent_sees():
    env = gymnasium.make("wartable/airships-v1", seat=3, opponent="random")
    observation, info = env.reset(seed=4)
    seen = wartable.rl.observe(env.unwrapped.game.view(3))
    assert np.array_equal(seen["observation"], observation)
    assert np.array_equal(seen["action_mask"], info["action_mask"])


def test_vector_environments_batch_the_masks():
    envs = gymnasium.make_vec("wartable/icbm-v1", 3, waves=1)
    _, info = envs.reset(seed=0)
    choose, rewards = at_random(0), []
    for _ in range(60):
        actions = [choose(mask) if mask.any() else 0 for mask in info["action_mask"]]
        _, reward, _, _, info = envs.step(actions)
        rewards += list(reward)
        assert "illegal" not in info
    assert any(rewards)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"seat": 0}, "from 1 to 4, not 0"), ({"opponent": "esy"}, 'did you mean "easy"')],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(WartableError, match=message):
        gymnasium.make("wartable/airships-v1", **settings)
