"""OpenSpiel: importing this registers each game as `wartable_NAME`. Player N is seat N + 1."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np

from wartable.bots.outside import load_bot
from wartable.bots.playing import choose_move
from wartable.engine import (
    CHANCE,
    NOBODY,
    SPECTATOR,
    Bot,
    BotMaker,
    Entry,
    Game,
    Number,
    Numbers,
    Stream,
    Switch,
    Variant,
)
from wartable.engine.catalogue import STANDARD
from wartable.engine.errors import missing_extra
from wartable.engine.features import Encoding
from wartable.engine.files.records import MAX_MOVES
from wartable.engine.options import Value
from wartable.engine.state import legal_moves
from wartable.engine.variant import telling_variants
from wartable.rl.registering import register_each
from wartable.rl.rewards import rewards

if find_spec("pyspiel") is None:
    raise ModuleNotFoundError(missing_extra("rl", __name__))

import pyspiel

__all__ = ["bot"]

_Type = pyspiel.GameType


def _game_type(entry: Entry) -> Any:
    seats = {variant.seats for variant in telling_variants(entry)}
    information = _Type.Information
    return _Type(
        short_name=f"wartable_{entry.name}",
        long_name=entry.title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=information.IMPERFECT_INFORMATION
        if entry.has_secrets
        else information.PERFECT_INFORMATION,
        utility=_Type.Utility.GENERAL_SUM if 1 in seats else _Type.Utility.ZERO_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=max(seats),
        min_num_players=min(seats),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            "preset": STANDARD,
            "max_moves": MAX_MOVES,
            **_unset(entry),
        },
    )


def _unset(entry: Entry) -> dict[str, Value]:
    """What OpenSpiel is to fill in for each option that a user leaves out.

    A default would undo the preset, so a number or choice that presets change gets an impossible
    value instead. A switch has none.
    """
    changed = {name for preset in entry.presets.values() for name in preset.options}
    values: dict[str, Value] = {option.name: option.default for option in entry.options}
    for option in entry.options:
        if isinstance(option, Numbers):
            values[option.name] = ""  # OpenSpiel has no lists, so they are given as text
        elif option.name in changed and not isinstance(option, Switch):
            values[option.name] = min(option.low, 0) - 1 if isinstance(option, Number) else ""
    return values


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    entry: Entry
    kind: Any

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        unset = _unset(self.entry)
        options = {key: value for key, value in (params or {}).items() if value != unset.get(key)}
        self.max_moves = options.pop("max_moves", MAX_MOVES)
        self.variant = Variant.of(self.entry, options.pop("preset", None), options)
        actions = len(self.variant.vocabulary)
        info = pyspiel.GameInfo(
            num_distinct_actions=actions,
            max_chance_outcomes=actions,
            num_players=self.variant.seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if self.kind.utility == _Type.Utility.ZERO_SUM else None,
            max_game_length=self.max_moves,
        )
        settled = {"preset": STANDARD, "max_moves": self.max_moves}
        super().__init__(self.kind, info, settled | dict(self.variant.options))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, _Line(Game(self.variant), self.max_moves))

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        if not isinstance(kind, pyspiel.IIGObservationType):
            kind = pyspiel.IIGObservationType(perfect_recall=False)
        return _Observer(self.variant, kind)


@dataclass
class _Line:
    """A game, and for an imagined one the line, seat and seed that it was drawn from."""

    game: Game
    max_moves: int
    source: "tuple[_Line, int, int] | None" = None

    def imagine(self, seat: int, seed: int) -> "_Line":
        game = Game.imagined(self.game.view(seat), Stream(seed))
        return _Line(game, self.max_moves - len(self.game.played), (self.copy(), seat, seed))

    def copy(self, memo: object = None) -> "_Line":
        return _Line(self.game.copy(), self.max_moves, self.source)

    __deepcopy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        if self.source is None:
            return _Line, (self.game, self.max_moves)
        return _imagine_again, (*self.source, self.game.played)


def _imagine_again(source: _Line, seat: int, seed: int, moves: list[int]) -> _Line:
    line = source.imagine(seat, seed)
    for move in moves:
        line.game.play(move)
    return line


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, line: _Line) -> None:
        super().__init__(game)
        self._line = line

    @property
    def game(self) -> Game:
        """The referee's game, for records and pictures."""
        return self._line.game

    def current_player(self) -> int:
        mover = self.game.state.to_move
        if mover == NOBODY or len(self.game.played) >= self._line.max_moves:
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if mover == CHANCE else mover - 1

    def is_terminal(self) -> bool:
        return self.current_player() == int(pyspiel.PlayerId.TERMINAL)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(legal_moves(self.game.state))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        faces = sorted(legal_moves(self.game.state))
        return [(face, 1 / len(faces)) for face in faces]

    def _apply_action(self, action: int) -> None:
        self.game.play(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return self.game.variant.vocabulary[action]

    def returns(self) -> list[float]:
        return rewards(self.game.state)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that this player cannot tell from this one."""
        if not self.game.variant.entry.has_secrets:
            return self.clone()  # type: ignore[no-any-return]
        return SpielState(self.get_game(), self._line.imagine(player + 1, int(sampler() * 2**53)))

    def __str__(self) -> str:
        return json.dumps(self.game.state.snapshot())


class _Observer:
    """What OpenSpiel calls an observation or, with perfect recall, an information state."""

    def __init__(self, variant: Variant, kind: Any) -> None:
        self._recalls = kind.perfect_recall
        self._public = kind.private_info == pyspiel.PrivateInfoType.NONE
        self._encoding = Encoding.of(variant)
        layout = {} if self._recalls or self._public else self._encoding.layout
        self.tensor = np.zeros(self._encoding.size if layout else 0, np.float32)
        self.dict = {name: self.tensor[block] for name, block in layout.items()}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.dict:
            self.tensor[:] = self._encoding.encode(state.game.view(player + 1))

    def string_from(self, state: SpielState, player: int) -> str:
        game = state.game
        view = game.view(SPECTATOR if self._public else player + 1)
        if not self._recalls:
            return json.dumps({"seat": view.seat, **view.board})
        if not game.variant.entry.has_secrets:
            return "; ".join(game.moves)
        return json.dumps([view.seat, view.board, *(event.text for event in view.history)])


class _SpielBot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, maker: BotMaker, seed: int) -> None:
        super().__init__()
        self._maker = maker
        self._stream = Stream(seed)
        self._seated: dict[int, Bot] = {}

    def restart(self) -> None:
        self._seated.clear()

    def restart_at(self, state: SpielState) -> None:
        self.restart()

    def step(self, state: SpielState) -> int:
        seat = state.current_player() + 1
        if seat not in self._seated:
            self._seated[seat] = self._maker(self._stream)
        return choose_move(state.game, self._seated[seat])


def bot(game: SpielGame, name: str | BotMaker, seed: int = 0) -> Any:
    """One of our bots, or a user's, as a `pyspiel.Bot` for a game that was loaded from here."""
    return _SpielBot(load_bot(game.entry, name), seed)


def _register(entry: Entry) -> None:
    """OpenSpiel finds a game's class by name when it reads a pickle, so each gets a global."""
    name = f"SpielGame_{entry.name}"
    kind = _game_type(entry)
    globals()[name] = type(name, (SpielGame,), {"entry": entry, "kind": kind})
    pyspiel.register_game(kind, globals()[name])


register_each(_register)
