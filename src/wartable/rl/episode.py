"""What the adapters share: observations, rewards, illegal actions and the cut-off."""

import secrets
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from wartable.engine import CHANCE, Game, Stream, Variant, View, WartableError
from wartable.engine.errors import unknown
from wartable.engine.features import Encoding
from wartable.engine.stream import MAX_SEED
from wartable.rl.frames import rgb_frame
from wartable.rl.rewards import rewards

RENDER_MODES = ["ansi", "human", "rgb_array"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}
Picture = str | NDArray[np.uint8] | None


def observe(view: View) -> dict[str, NDArray[Any]]:
    """A seat's view as an agent gets it, so that a trained agent can be a `wartable.Bot`."""
    numbers = np.frombuffer(Encoding.of(view.variant).encode(view), np.float32)
    return {"observation": numbers, "action_mask": _mask(view.variant, view.legal)}


def _mask(variant: Variant, legal: list[int]) -> NDArray[np.int8]:
    mask = np.zeros(len(variant.vocabulary), np.int8)
    mask[legal] = 1
    return mask


class Episodes:
    """One game after another of a variant, with the dice rolled between the seats' moves."""

    def __init__(self, variant: Variant, max_moves: Any, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise WartableError(unknown("render mode", str(render_mode), RENDER_MODES))
        if not isinstance(max_moves, Integral) or max_moves < 1:
            raise WartableError(f"max_moves must be a whole number from 1 up, not {max_moves!r}")
        self.variant = variant
        self.max_moves = int(max_moves)
        self.render_mode = render_mode
        self.encoding = Encoding.of(variant)
        self.game = Game(variant)
        self.foul: tuple[int, str] | None = None
        """The seat whose illegal action ended the episode, and the rule that it broke."""
        self._seed, self._number = secrets.randbits(62), 0
        self._dice = self.stream(CHANCE)
        self._chosen = 0

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(self.encoding.low, self.encoding.high, (self.encoding.size,), np.float32)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(len(self.variant.vocabulary))

    def stream(self, lane: int) -> Stream:
        return Stream(self._seed, self._number, lane)

    def begin(self, seed: int | None) -> None:
        """Start the first game of a seed or, with None, the next game of the last seed."""
        self._seed = self._seed if seed is None else int(seed) & MAX_SEED
        self._number = self._number + 1 if seed is None else 0
        self.game, self.foul, self._chosen = Game(self.variant), None, 0
        self._dice = self.stream(CHANCE)
        self.game.roll(self._dice)

    def act(self, action: Any) -> None:
        """Make a move, by number or spelling. Anything else is a foul, which ends the episode."""
        if isinstance(action, np.ndarray | np.generic) and action.size == 1:
            action = action.item()
        try:
            self.game.play(action)
        except WartableError as error:
            self.foul = (self.game.state.to_move, str(error))
        else:
            self.carry_on()

    def carry_on(self) -> None:
        """Count the move that a seat has made, and roll the dice that it calls for."""
        self._chosen += 1
        self.game.roll(self._dice)

    @property
    def terminated(self) -> bool:
        return self.game.over or self.foul is not None

    @property
    def truncated(self) -> bool:
        return self._chosen >= self.max_moves and not self.terminated

    @property
    def done(self) -> bool:
        return self.terminated or self.truncated

    def reward(self, seat: int) -> float:
        if self.foul:
            return -1.0 if seat == self.foul[0] else 0.0
        return rewards(self.game)[seat - 1]

    def observation(self, seat: int) -> NDArray[np.float32]:
        return observe(self.game.view(seat))["observation"]

    def mask(self, seat: int) -> NDArray[np.int8]:
        return _mask(self.variant, [] if self.done else self.game.view(seat).legal)

    def info(self) -> dict[str, Any]:
        if self.foul:
            return {"illegal": self.foul[1]}
        return {"ending": self.game.state.ending} if self.game.over else {}

    def render(self, viewer: int) -> Picture:
        view = self.game.view(viewer)
        if self.render_mode == "rgb_array":
            return rgb_frame(view.svg())
        if self.render_mode == "human":
            print(view)
        return str(view) if self.render_mode == "ansi" else None
