"""PettingZoo: every seat is an agent."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from wartable.engine import SPECTATOR, Game, Variant
from wartable.engine.features import encoding_version
from wartable.engine.files.records import MAX_MOVES
from wartable.rl.episode import METADATA, Episodes, Picture


def env(
    name: str,
    preset: str | None = None,
    *,
    render_mode: str | None = None,
    max_moves: int = MAX_MOVES,
    **options: object,
) -> Any:
    """A PettingZoo AEC environment, cut off once the seats have made `max_moves` moves."""
    variant = Variant.of(name, preset, options)
    return OrderEnforcingWrapper(SeatsEnv(Episodes(variant, max_moves, render_mode)))


class SeatsEnv(AECEnv):  # type: ignore[misc]
    """The agents are `seat_1` and so on. All stay until the game ends, even those put out."""

    def __init__(self, episodes: Episodes) -> None:
        super().__init__()
        entry = episodes.variant.entry
        name = f"wartable_{entry.name}_v{encoding_version(entry)}"
        self.metadata = {**METADATA, "name": name, "is_parallelizable": False}
        self.render_mode = episodes.render_mode
        self.layout = episodes.encoding.layout
        self.vocabulary = episodes.variant.vocabulary
        self._episodes = episodes
        self._seats = {f"seat_{seat}": seat for seat in range(1, episodes.variant.seats + 1)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: episodes.action_space() for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=episodes.observation_space(),
                action_mask=spaces.Box(0, 1, (len(self.vocabulary),), np.int8),
            )
            for agent in self._seats
        }

    @property
    def game(self) -> Game:
        """The referee's game, for records and for the views that our bots take."""
        return self._episodes.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episodes.begin(seed)
        self.agents = list(self._seats)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0]
        self._take_stock()

    def step(self, action: Any) -> None:
        if self._episodes.done:
            self._was_dead_step(action)
            return
        self._episodes.act(action)
        self._take_stock()
        if self.render_mode == "human":
            self.render()

    def _take_stock(self) -> None:
        episodes = self._episodes
        self.rewards = {agent: episodes.reward(seat) for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, episodes.terminated)
        self.truncations = dict.fromkeys(self.agents, episodes.truncated)
        self.infos = {agent: episodes.info() for agent in self.agents}
        self._accumulate_rewards()
        if not episodes.done:
            self.agent_selection = self.agents[self.game.state.to_move - 1]

    def observe(self, agent: str) -> dict[str, Any]:
        seat, episodes = self._seats[agent], self._episodes
        return {"observation": episodes.observation(seat), "action_mask": episodes.mask(seat)}

    def render(self) -> Picture:
        return self._episodes.render(SPECTATOR)

    def close(self) -> None:
        """There is nothing to release."""
