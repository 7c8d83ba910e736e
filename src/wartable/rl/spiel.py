"""OpenSpiel: importing this registers each game as `wartable_NAME`. Player N is seat N + 1."""

import json
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from typing import Any
from urllib.parse import quote, unquote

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
from wartable.engine.state import RIVALS, TEAM, legal_moves
from wartable.engine.survey import has_chance, sides_of
from wartable.engine.variant import telling_variants
from wartable.rl.registering import register_each
from wartable.rl.retracing import retrace
from wartable.rl.rewards import rewards

if find_spec("pyspiel") is None:
    raise ModuleNotFoundError(
        f"OpenSpiel is missing. {missing_extra('rl', __name__)} "
        "(which leaves OpenSpiel out on systems where it has no wheel)"
    )

import pyspiel

__all__ = ["bot"]

_Type = pyspiel.GameType


def _game_type(entry: Entry) -> Any:
    seats = {variant.seats for variant in telling_variants(entry)}
    information, chance = _Type.Information, _Type.ChanceMode
    return _Type(
        short_name=f"wartable_{entry.name}",
        long_name=entry.title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if has_chance(entry) else chance.DETERMINISTIC,
        information=information.IMPERFECT_INFORMATION
        if entry.has_secrets
        else information.PERFECT_INFORMATION,
        utility=_utility(entry, seats),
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


def _utility(entry: Entry, seats: set[int]) -> Any:
    if sides_of(entry) == TEAM:
        return _Type.Utility.IDENTICAL
    rivals = sides_of(entry) == RIVALS and 1 not in seats
    return _Type.Utility.ZERO_SUM if rivals else _Type.Utility.GENERAL_SUM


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


def _as_parameters(options: Mapping[str, Value]) -> dict[str, Value]:
    """Values that survive a game string, which cannot hold a list, a line end or empty text."""
    parameters: dict[str, Value] = {}
    for name, value in options.items():
        if isinstance(value, tuple):
            parameters[name] = " ".join(map(str, value))
        elif value != "":
            parameters[name] = quote(value, safe=" ") if isinstance(value, str) else value
    return parameters


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    entry: Entry
    kind: Any

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        unset = _unset(self.entry)
        options = {key: value for key, value in (params or {}).items() if value != unset.get(key)}
        options = {key: unquote(it) if isinstance(it, str) else it for key, it in options.items()}
        self.max_moves = int(options.pop("max_moves", MAX_MOVES))
        self.variant = Variant.of(self.entry, options.pop("preset", None), options)
        actions = len(self.variant.vocabulary)
        info = pyspiel.GameInfo(
            num_distinct_actions=actions,
            max_chance_outcomes=actions if has_chance(self.entry) else 0,
            num_players=self.variant.seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if self.kind.utility == _Type.Utility.ZERO_SUM else None,
            max_game_length=self.max_moves,
        )
        settled = {"preset": STANDARD, "max_moves": self.max_moves}
        super().__init__(self.kind, info, settled | _as_parameters(self.variant.options))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, Game(self.variant), self.max_moves)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        if not isinstance(kind, pyspiel.IIGObservationType):
            kind = pyspiel.IIGObservationType(perfect_recall=False)
        return _Observer(self.variant, kind)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, kind: SpielGame, game: Game, max_moves: int) -> None:
        super().__init__(kind)
        self.game = game
        """The referee's game, for records and pictures."""
        self._max_moves = max_moves

    def current_player(self) -> int:
        mover = self.game.state.to_move
        if mover == NOBODY or len(self.game.played) >= self._max_moves:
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
        return rewards(self.game)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that this player cannot tell from this one, with a history that leads to it."""
        if not self.game.variant.entry.has_secrets:
            return self.clone()  # type: ignore[no-any-return]
        view, stream = self.game.view(player + 1), Stream(int(sampler() * 2**53))
        left = self._max_moves - len(self.game.played)
        moves = retrace(view, stream)
        if moves is None:
            return SpielState(self.get_game(), Game.imagined(view, stream), left)
        state = SpielState(self.get_game(), Game(view.variant), len(moves) + left)
        for move in moves:
            state.apply_action(move)
        return state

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
