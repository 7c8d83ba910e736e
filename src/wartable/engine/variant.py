"""A game with its options settled, and the notation that follows from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, cast

from wartable.engine.catalogue import STANDARD, Entry, find_entry
from wartable.engine.errors import OptionError, unknown
from wartable.engine.options import Number, Numbers, Options, Text, Value, canonical, spell_value
from wartable.engine.state import State

_MOST_ENTRIES_NAMED = 2
"""With more of them changed, a label is shorter if it gives the whole list."""


@dataclass(frozen=True)
class Variant:
    """The rules of one game, exactly. Variants are frozen, hashable and can be pickled."""

    entry: Entry
    preset: str
    options: Options

    @classmethod
    def of(
        cls,
        game: str | Entry,
        preset: str | None = None,
        overrides: Mapping[str, object] | None = None,
    ) -> "Variant":
        """Merge a preset with overrides. Raises OptionError; nothing is clamped."""
        entry = game if isinstance(game, Entry) else find_entry(game)
        preset = STANDARD if preset is None else canonical(preset)
        if preset not in entry.presets:
            raise OptionError(unknown("preset", preset, entry.presets), "preset")
        options = Options(entry.options, entry.presets[preset].options, overrides or {})
        return cls(entry, preset, options)

    def changed(self, overrides: Mapping[str, object]) -> "Variant":
        return Variant(
            self.entry, self.preset, Options(self.entry.options, self.options, overrides)
        )

    def start(self) -> State:
        return self.entry.start(self.options)

    @cached_property
    def seats(self) -> int:
        return self.start().seats

    @cached_property
    def vocabulary(self) -> Sequence[str]:
        """The spelling of each move number."""
        return _notation(self.entry, self.options)[0]

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        """The number of each move, by its canonical spelling."""
        return _notation(self.entry, self.options)[1]

    @property
    def overrides(self) -> dict[str, Value]:
        """The options that differ from the preset."""
        base = Variant.of(self.entry, self.preset).options
        return {name: value for name, value in self.options.items() if value != base[name]}

    @property
    def changes(self) -> dict[str, Value]:
        """The same, with each changed entry of a `Numbers` under its own dotted name."""
        base = Variant.of(self.entry, self.preset).options
        names: list[str] = []
        for option in self.entry.options:
            parts = option.parts() if isinstance(option, Numbers) else [option]
            names += [part.name for part in parts]
        return {name: self.options[name] for name in names if self.options[name] != base[name]}

    @property
    def label(self) -> str:
        """Such as "hard, waves=2". Text of several lines is only named."""
        changed = self.changes
        entries = Counter(name.partition(".")[0] for name in changed)
        shown: dict[str, Value] = {}
        for name in changed:
            whole = name.partition(".")[0]
            key = whole if entries[whole] > _MOST_ENTRIES_NAMED else name
            shown[key] = self.options[key]
        changes = [
            f"own {name}" if "\n" in str(value) else f"{name}={spell_value(value)}"
            for name, value in shown.items()
        ]
        return ", ".join([self.preset, *changes])

    def __reduce__(self) -> tuple[Any, ...]:
        return Variant, (self.entry, self.preset, self.options)


def telling_variants(entry: Entry) -> list[Variant]:
    """Every preset, and the standard game at each end of each option's range."""
    variants = [Variant.of(entry, preset) for preset in entry.presets]
    for option in entry.options:
        ends: Sequence[Value]
        if isinstance(option, Numbers):
            ends = [(end,) * len(option.entries) for end in (option.low, option.high)]
        elif isinstance(option, Number):
            ends = (option.low, option.high)
        else:
            ends = () if isinstance(option, Text) else option.values
        variants += [_stretched(entry, option.name, value) for value in ends]
    return list({variant.options: variant for variant in reversed(variants)}.values())[::-1]


def _stretched(entry: Entry, name: str, value: Value) -> Variant:
    """The standard game with this value, and with the options that it caps or that cap it."""
    changes = {name: value}
    capped = [other for other in entry.options if isinstance(other, Number) and other.at_most]
    for _ in capped:
        now = {**Variant.of(entry).options, **changes}
        for other in capped:
            cap = str(other.at_most)
            if cast(int, now[other.name]) > cast(int, now[cap]):
                changes[cap if other.name in changes else other.name] = value
    return Variant.of(entry, None, changes)


@lru_cache(maxsize=64)
def _notation(entry: Entry, options: Options) -> tuple[tuple[str, ...], dict[str, int]]:
    vocabulary = tuple(entry.vocabulary(options))
    return vocabulary, {move: number for number, move in enumerate(vocabulary)}
