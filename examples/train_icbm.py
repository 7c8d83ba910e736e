"""Teaches an agent a small ICBM Attack with sb3-contrib's MaskablePPO, on one CPU core.

pip install sb3-contrib
python examples/train_icbm.py
"""

from functools import cache
from pathlib import Path

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import wartable.rl
from wartable import Bot, View, load_game

SMALL = load_game(Path(__file__).with_name("small-icbm.toml")).variant.options
SAVED = "icbm-agent.zip"
torch.set_num_threads(1)


def train() -> None:
    envs = make_vec_env(lambda: gymnasium.make("wartable/icbm-v1", **SMALL), n_envs=16, seed=1)
    agent = MaskablePPO(
        "MlpPolicy", envs, n_steps=128, batch_size=256, learning_rate=1e-3, gamma=1, seed=1
    )
    agent.learn(200_000).save(SAVED)


@cache
def trained() -> MaskablePPO:
    return MaskablePPO.load(SAVED)


class Trained(Bot):
    """The agent as a bot, to be named as examples/train_icbm.py:Trained."""

    def choose(self, view: View) -> int:
        seen = wartable.rl.observe(view)
        action, _ = trained().predict(
            seen["observation"], action_masks=seen["action_mask"], deterministic=True
        )
        return int(action)


if __name__ == "__main__":
    train()
    print(f"Saved {SAVED}. docs/learning.md shows how to let the lab judge it.")
