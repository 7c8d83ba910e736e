"""All that a game may supply besides its rules, each with its signature and its default.

A class here stands for a module of a game's package: `StoryHooks.narrate` declares the function
`narrate` of its `story.py`. Callers write `entry.hooks.story.narrate`, which loads that module
when it is first wanted, and gives the game's function or else the default written here. A hook
marked `@optional` is None unless the game supplies it, and its docstring says what happens then.

`S` is the game's own subclass of `State`. A `seat` of 0 is a spectator.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Concatenate, Generic, ParamSpec, TypeVar

from wartable.engine.layout import Layout, draw_plainly, write_plainly
from wartable.engine.state import State

if TYPE_CHECKING:
    from wartable.engine.bot import BotMaker
    from wartable.engine.events import Event
    from wartable.engine.game import Game
    from wartable.engine.options import Options
    from wartable.engine.solving import Answer, Progress
    from wartable.engine.stream import Stream
    from wartable.engine.view import Sampler, View
    from wartable.printing.contract import Models, Papers
    from wartable.printing.drawings import Drawing
    from wartable.printing.order import Order

S = TypeVar("S", bound=State)
P = ParamSpec("P")
R = TypeVar("R")

Finder = Callable[[str, str, Any], Any]
"""Gives a name from a module of a game's package, or the default that it is handed."""


class optional(Generic[P, R]):  # noqa: N801 (a decorator, like `property`)
    """Declares a hook that is None unless the game supplies it."""

    def __init__(self, declaration: Callable[Concatenate[Any, P], R]) -> None:
        self.__wrapped__ = declaration

    def __get__(self, hooks: object, owner: type) -> Callable[P, R] | None:
        return None


class HookModule:
    """The hooks of one module: the game's own where it has them, and else the defaults."""

    _module: ClassVar[str]

    def __init_subclass__(cls, module: str) -> None:
        super().__init_subclass__()
        cls._module = module
        DECLARED[module] = {name: hook for name, hook in vars(cls).items() if name[0] != "_"}

    def __init__(self, find: Finder) -> None:
        for name in DECLARED[self._module]:
            setattr(self, name, find(self._module, name, getattr(self, name)))


DECLARED: dict[str, dict[str, Any]] = {}
"""Each declaration below, by module and name."""


class ViewHooks(HookModule, Generic[S], module="view"):
    ONE_BOARD: bool = False
    """Whether all viewers get the same board, so that the table need make it only once."""

    def board(self, state: S, seat: int, /) -> dict[str, Any]:
        """What this viewer sees, as JSON values."""
        return state.snapshot()

    def prompt(self, state: S, seat: int, /) -> str:
        """What is awaited, as a sentence. With no words, the view says who is to move."""
        return ""

    def to_move(self, state: S, seat: int, /) -> int:
        """Who seems to be to move, where the truth would give a secret away."""
        return state.to_move

    def seats_in(self, state: S, /) -> list[int]:
        """The seats that the rules have not put out of the game."""
        return list(range(1, state.seats + 1))

    @optional
    def sampler(self, view: View, /) -> Sampler:
        """Draws full states that agree with the view. Without it, the game has no secrets."""
        raise NotImplementedError

    @optional
    def retrace(self, view: View, stream: Stream, /) -> list[int]:
        """The moves of a game that agrees with the view. Without it, a search looks for some."""
        raise NotImplementedError


class StoryHooks(HookModule, Generic[S], module="story"):
    REVEALS: Sequence[str] = ()
    """The kinds of event that an undo may not cross."""

    @optional
    def narrate(self, before: S, move: int, after: S, /) -> list[Event]:
        """What a move tells, and to whom. Without it, each move is named to everyone."""
        raise NotImplementedError


class RefusalHooks(HookModule, Generic[S], module="refusals"):
    @optional
    def explain(self, state: S, text: str, /) -> str | None:
        """The rule that forbids a move. Without one, a refusal lists the legal moves."""
        raise NotImplementedError


class RuleTextHooks(HookModule, module="rule_text"):
    def variables(self, options: Options, /) -> Mapping[str, Any]:
        """Further variables for the templates `rules.md` and `aid.md`."""
        return {}


class TerminalHooks(HookModule, module="terminal"):
    HELP: str = ""
    """A guide to the notation."""

    def draw(self, view: View, /) -> str:
        """The board in rich's markup."""
        return write_plainly(view)


class ArtHooks(HookModule, module="art"):
    def draw(self, view: View, /) -> str:
        """The position as one self-contained SVG element."""
        return draw_plainly(view)

    def layout(self, options: Options, /) -> Layout | None:
        """Where the spaces lie, for the page, diagrams and heat maps."""
        return None


class TacticsHooks(HookModule, Generic[S], module="tactics"):
    BOTS: Mapping[str, BotMaker] = MappingProxyType({})
    """The game's own bots. Those named easy, medium and expert replace the game-blind ones."""
    LEVELS: Sequence[str] = ("easy", "medium", "expert")
    """The names of the bots that players are offered as levels, weakest first."""

    @optional
    def win_chances(self, state: S, /) -> list[float]:
        """Each seat's expected score. Without it, random playouts estimate that."""
        raise NotImplementedError

    def chance_margin(self, state: S, /) -> float:
        """How far `win_chances` may be off in a game that starts so. Less is never a mistake."""
        return 0.04

    @optional
    def forced_win(self, state: S, /) -> Sequence[int] | None:
        """Moves with which the seat to move wins at once, with no die, if it finds some.

        `win_chances` must then give that seat exactly 1. Without it, a review names no such wins.
        """
        raise NotImplementedError


class CoachHooks(HookModule, module="coach"):
    @optional
    def advise(self, view: View, /) -> dict[str, Any]:
        """`text`, and perhaps `chance` and `marks`. Without it, the coach gives a rough chance."""
        raise NotImplementedError

    @optional
    def explain_moves(self, view: View, moves: Sequence[int], /) -> list[dict[str, Any]]:
        """A hint's moves as a few steps. Without it, a hint lists the moves.

        A step has `text`, `marks`, and `until`: how many of the moves are made once it is done.
        """
        raise NotImplementedError


class DailyHooks(HookModule, Generic[S], module="daily"):
    PRESETS: Sequence[str] = ()
    """The presets of a solo game's daily game, taken in turn from a Monday; else it has none."""

    @optional
    def name_die(self, state: S, /) -> str:
        """What the awaited die is for. On one date, dice of the same name fall alike.

        No two dice of a game may share a name. Without it, the dice are numbered.
        """
        raise NotImplementedError


class SolverHooks(HookModule, module="solver"):
    @optional
    def solve(self, game: Game, progress: Progress, /) -> Answer:
        """What `wartable solve` prints. Without it, the game has no solver."""
        raise NotImplementedError


class StatisticsHooks(HookModule, Generic[S], module="statistics"):
    COUNTS: Mapping[str, str] = MappingProxyType({})
    """What the game counts for the lab, with a description of each."""
    PLACES: Mapping[str, str] = MappingProxyType({})
    """The kinds of event to draw heat maps of, with a heading each; else the commonest kinds."""
    AUDIT_BOTS: Mapping[str, float] = MappingProxyType({})
    """Two or more bots for the audit, weakest first, with about the milliseconds of a turn."""

    def count(self, before: S, move: int, after: S, /) -> Iterable[tuple[int, str]]:
        """A seat and a name from COUNTS, for each thing that a move brings."""
        return ()

    @optional
    def turns(self, state: S, /) -> int:
        """How many turns have begun. Without it, a turn is a change of seat."""
        raise NotImplementedError


class EncodingHooks(HookModule, module="encoding"):
    VERSION: int = 1
    """Grows whenever the features change."""

    @optional
    def features(self, view: View, /) -> Mapping[str, Sequence[float]]:
        """Named blocks of numbers from 0 to 1. Without it, the board is flattened."""
        raise NotImplementedError


class KitHooks(HookModule, module="kit"):
    @optional
    def on_paper(self, order: Order, /) -> Papers:
        """The boards and pieces to print. Without it, the kit has no paper half."""
        raise NotImplementedError

    @optional
    def in_plastic(self, order: Order, /) -> Models:
        """The parts for a 3D printer. Without it, the kit has no 3D half."""
        raise NotImplementedError


class TrophyHooks(HookModule, module="trophy"):
    def draw(self, order: Order, name: str, /) -> list[Drawing]:
        """The pages of a prize for the winner of this name."""
        return []


class Hooks(Generic[S]):
    """The hooks of one game, by module. Each module is loaded when it is first wanted."""

    def __init__(self, find: Finder) -> None:
        self._find = find

    @cached_property
    def view(self) -> ViewHooks[S]:
        return ViewHooks(self._find)

    @cached_property
    def story(self) -> StoryHooks[S]:
        return StoryHooks(self._find)

    @cached_property
    def refusals(self) -> RefusalHooks[S]:
        return RefusalHooks(self._find)

    @cached_property
    def rule_text(self) -> RuleTextHooks:
        return RuleTextHooks(self._find)

    @cached_property
    def terminal(self) -> TerminalHooks:
        return TerminalHooks(self._find)

    @cached_property
    def art(self) -> ArtHooks:
        return ArtHooks(self._find)

    @cached_property
    def tactics(self) -> TacticsHooks[S]:
        return TacticsHooks(self._find)

    @cached_property
    def coach(self) -> CoachHooks:
        return CoachHooks(self._find)

    @cached_property
    def daily(self) -> DailyHooks[S]:
        return DailyHooks(self._find)

    @cached_property
    def solver(self) -> SolverHooks:
        return SolverHooks(self._find)

    @cached_property
    def statistics(self) -> StatisticsHooks[S]:
        return StatisticsHooks(self._find)

    @cached_property
    def encoding(self) -> EncodingHooks:
        return EncodingHooks(self._find)

    @cached_property
    def kit(self) -> KitHooks:
        return KitHooks(self._find)

    @cached_property
    def trophy(self) -> TrophyHooks:
        return TrophyHooks(self._find)
