"""The games that are installed, found through the `wartable.games` entry points."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast
from warnings import warn

from wartable.engine.errors import OptionError, WartableError, unknown
from wartable.engine.hooks import Hooks
from wartable.engine.options import Option, Options, Value, canonical
from wartable.engine.state import State

STANDARD = "standard"
T = TypeVar("T")


@dataclass(frozen=True)
class Preset:
    """Named option values. A set-up form starts on the preset that is `recommended`."""

    help: str
    options: Mapping[str, Value] = field(default_factory=dict)
    recommended: bool = False


@dataclass(frozen=True, eq=False)
class Entry:
    """A game in the catalogue.

    All else that is special to a game lies in its `package` under an agreed name, such as
    `art.py` or `rules.md`, is loaded when first wanted, and has a plain default.
    """

    name: str
    title: str
    summary: str
    package: str
    start: Callable[[Options], State]
    vocabulary: Callable[[Options], Sequence[str]]
    """Every move that these options allow anywhere, spelt once. A move's number is its index."""
    endings: Mapping[str, str]
    """Each way to end, with the reason in words: "the last ship is flying"."""
    options: tuple[Option, ...] = ()
    presets: Mapping[str, Preset] = field(default_factory=dict)
    seat_names: tuple[str, ...] = ()
    credit: str = ""
    on_home_page: bool = True
    adapted: bool = False
    """Whether it is somebody else's game, adapted for Wartable. Printed sheets say so."""
    ball_name: str = ""
    """What the balls of its 3D kit stand for, if it has any. The Print dialog asks their size."""
    cooperative: bool | None = None
    """Whether the seats win or lose together. If it is not said, random play is asked."""
    quick_game: Mapping[str, Value] = field(default_factory=dict)
    """What Play starts in one tap: options, and perhaps a "preset"; else the recommended preset."""
    minutes: Callable[[Options], float] | None = None
    """Roughly how long people take over a game with these options, for cards and invites."""

    def __post_init__(self) -> None:
        presets = {STANDARD: Preset("The usual rules."), **self.presets}
        object.__setattr__(self, "presets", presets)

    def __reduce__(self) -> tuple[Any, ...]:
        return find_entry, (self.name,)

    def __repr__(self) -> str:
        return f"<Entry {self.name}>"

    def seat_name(self, seat: int) -> str:
        return self.seat_names[seat - 1] if seat <= len(self.seat_names) else f"Seat {seat}"

    def offers(self, module: str) -> bool:
        """Whether the game's package has this module. Asking does not load it."""
        return _exists(self.package, module)

    @cached_property
    def hooks(self) -> Hooks[State]:
        """All that the game supplies, with the defaults for what it does not."""
        return Hooks(self.hook)

    def hook(self, module: str, name: str, default: T) -> T:
        """`name` from a module of the game's package, or `default`. `hooks` is the typed way."""
        return cast(T, getattr(_load(self.package, module), name, default))

    def file(self, name: str) -> Path | None:
        """A file in the game's package, if it is there."""
        folders = getattr(import_module(self.package), "__path__", [])
        return next((path for folder in folders if (path := Path(folder, name)).is_file()), None)

    @property
    def has_secrets(self) -> bool:
        """Whether seats know different things, which a game shows by bringing a sampler."""
        return self.hooks.view.sampler is not None


@cache
def _exists(package: str, module: str) -> bool:
    is_folder = hasattr(import_module(package), "__path__")
    return is_folder and find_spec(f"{package}.{module}") is not None


@cache
def _load(package: str, module: str) -> ModuleType | None:
    return import_module(f"{package}.{module}") if _exists(package, module) else None


@cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    return {point.name: point for point in metadata.entry_points(group="wartable.games")}


def find_entry(name: str) -> Entry:
    """The game of this name or title. Raises OptionError, with a suggestion, if there is none."""
    name = canonical(name)
    if name in _entry_points():
        return _load_entry(name)
    typed = _letters(name)
    meant = [
        entry for entry in catalogue() if typed in (_letters(entry.name), _letters(entry.title))
    ]
    if len(meant) != 1:
        raise OptionError(unknown("game", name, sorted(_entry_points())), "game")
    return meant[0]


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", canonical(name))


@cache
def _load_entry(name: str) -> Entry:
    point = _entry_points()[name]
    try:
        entry = point.load()
    except Exception as error:
        raise WartableError(f"the game {name} could not be loaded: {error!r}") from error
    if not isinstance(entry, Entry) or entry.name != name:
        raise WartableError(f'{point.value} must be an Entry whose name is "{name}"')
    return entry


def catalogue() -> list[Entry]:
    """Every installed game, by name. One that is broken is left out with a warning."""
    entries = []
    for name in sorted(_entry_points()):
        try:
            entries.append(_load_entry(name))
        except WartableError as error:
            warn(str(error), stacklevel=2)
    return entries
