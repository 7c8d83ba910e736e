"""What the tests of the adapters share."""

import numpy as np
import pytest

from wartable.engine import catalogue

every_game = pytest.mark.parametrize("game", [entry.name for entry in catalogue()])
every_preset = pytest.mark.parametrize(
    ("game", "preset"), [(entry.name, preset) for entry in catalogue() for preset in entry.presets]
)


def any_legal(mask, luck):
    return luck.choice(np.flatnonzero(mask))


def play_episode(env, choose):
    """Play a PettingZoo episode to its end. Gives all that each agent saw, and its rewards."""
    seen, totals = [], dict.fromkeys(env.possible_agents, 0.0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        arrays = [array.tobytes() for array in observation.values()]
        seen.append((agent, hash(tuple(arrays)), reward, terminated, truncated, info))
        totals[agent] += reward
        env.step(None if terminated or truncated else choose(observation["action_mask"]))
    return seen, totals


def at_random(seed):
    luck = np.random.default_rng(seed)
    return lambda mask: any_legal(mask, luck)
