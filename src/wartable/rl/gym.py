"""Gymnasium: the agent has one seat, and bots play any others."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from wartable.bots.outside import load_bot
from wartable.bots.playing import play_move
from wartable.engine import Bot, BotMaker, Entry, Game, Variant, WartableError
from wartable.engine.features import encoding_version
from wartable.engine.files.records import MAX_MOVES
from wartable.rl.episode import METADATA, Episodes

Observation = NDArray[np.float32]


def register(entry: Entry) -> None:
    name = f"wartable/{entry.name}-v{encoding_version(entry)}"
    gymnasium.register(name, f"{__name__}:SeatEnv", kwargs={"game": entry.name})


class SeatEnv(gymnasium.Env[Observation, np.int64]):
    metadata = METADATA

    def __init__(
        self,
        game: str,
        preset: str | None = None,
        *,
        seat: int = 1,
        opponent: str | BotMaker = "easy",
        render_mode: str | None = None,
        max_moves: int = MAX_MOVES,
        **options: object,
    ) -> None:
        variant = Variant.of(game, preset, options)
        if seat not in range(1, variant.seats + 1):
            raise WartableError(f"seat must be from 1 to {variant.seats}, not {seat!r}")
        self._episodes = Episodes(variant, max_moves, render_mode)
        self._seat = int(seat)
        self._opponent = load_bot(variant.entry, opponent)
        self._bots: list[Bot] = []
        self._paid = False
        """Whether the final reward has been given."""
        self.render_mode = render_mode
        self.layout = self._episodes.encoding.layout
        self.vocabulary = variant.vocabulary
        self.observation_space = self._episodes.observation_space()
        self.action_space = self._episodes.action_space()

    @property
    def game(self) -> Game:
        """The referee's game, for records."""
        return self._episodes.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed if seed is None else int(seed))
        episodes = self._episodes
        episodes.begin(seed)
        self._paid = False
        seats = range(1, episodes.variant.seats + 1)
        self._bots = [self._opponent(episodes.stream(seat)) for seat in seats]
        self._let_bots_move()
        if self.render_mode == "human":
            self.render()
        return episodes.observation(self._seat), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        if not episodes.done:
            episodes.act(action)
            self._let_bots_move()
        reward = 0.0 if self._paid else episodes.reward(self._seat)
        self._paid = episodes.done
        if self.render_mode == "human":
            self.render()
        observation = episodes.observation(self._seat)
        return observation, reward, episodes.terminated, episodes.truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, where sb3-contrib looks for them."""
        return self._episodes.mask(self._seat).astype(np.bool_)

    def render(self) -> Any:
        return self._episodes.render(self._seat)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._episodes.mask(self._seat), **self._episodes.info()}

    def _let_bots_move(self) -> None:
        episodes = self._episodes
        while not episodes.done and (mover := self.game.state.to_move) != self._seat:
            play_move(self.game, self._bots[mover - 1])
            episodes.carry_on()
