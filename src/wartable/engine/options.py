"""Options are declared once. Flags, variant files, forms, the lab and rule pages read these."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any, cast
from unicodedata import normalize

from wartable.engine.errors import OptionError, quote, unknown

Value = int | bool | str

_LONGEST_NAME = 100
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def canonical(text: str) -> str:
    """The one spelling of a move or a name: lower case, with single spaces."""
    plain = text if text.isascii() or len(text) > _LONGEST_NAME else normalize("NFKC", text)
    return " ".join(plain.lower().split())


def spell_value(value: object) -> str:
    """A value as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Number:
    """A whole number from `low` to `high`, and no more than the option named by `at_most`."""

    name: str
    default: int
    low: int
    high: int
    help: str
    at_most: str | None = None

    def read(self, given: object) -> int:
        if isinstance(given, str) and re.fullmatch(r"[+-]?[0-9]{1,18}", canonical(given)):
            given = int(canonical(given))
        if isinstance(given, bool) or not isinstance(given, Integral):
            message = f"{self.name} must be a whole number, not {quote(spell_value(given))}"
            raise OptionError(message, self.name)
        number = int(given)
        if not self.low <= number <= self.high:
            shown = number if number.bit_length() < 64 else "so large a number"
            message = f"{self.name} must be from {self.low} to {self.high}, not {shown}"
            raise OptionError(message, self.name)
        return number

    @property
    def values(self) -> tuple[Value, ...]:
        return tuple(range(self.low, self.high + 1))


@dataclass(frozen=True)
class Switch:
    """A rule that is on or off."""

    name: str
    default: bool
    help: str

    def read(self, given: object) -> bool:
        if isinstance(given, bool):
            return given
        if isinstance(given, str) and canonical(given) in _SWITCH_WORDS:
            return _SWITCH_WORDS[canonical(given)]
        raise OptionError(f"{self.name} must be true or false, not {quote(given)}", self.name)

    @property
    def values(self) -> tuple[Value, ...]:
        return (False, True)


@dataclass(frozen=True)
class Choice:
    """One of a few named rules."""

    name: str
    default: str
    values: tuple[str, ...]
    help: str

    def read(self, given: object) -> str:
        word = canonical(spell_value(given))
        if word not in self.values:
            raise OptionError(unknown(self.name, word, self.values), self.name)
        return word


Option = Number | Switch | Choice


def spell_range(option: Option, code: str = "") -> str:
    """Such as "1 to cities" or "false, true", with `code` on each side of an option's name."""
    if isinstance(option, Number):
        return f"{option.low} to {code + option.at_most + code if option.at_most else option.high}"
    return ", ".join(map(spell_value, option.values))


def describe_option(option: Option) -> dict[str, Any]:
    """A declaration as JSON, with `kind` one of number, switch and choice."""
    return {"kind": type(option).__name__.lower(), **vars(option)}


class Options(Mapping[str, Value]):
    """A checked value for every option of a game. It is frozen, so it can key a cache."""

    def __init__(self, declared: tuple[Option, ...], *layers: Mapping[str, object]) -> None:
        """Lay each of `layers` over the defaults in turn, then check the whole."""
        by_name = {option.name: option for option in declared}
        given: dict[str, object] = {option.name: option.default for option in declared}
        for layer in layers:
            for key, value in layer.items():
                name = canonical(key)
                if name not in by_name:
                    raise OptionError(unknown("option", name, by_name), name)
                given[name] = value
        self._values = {name: by_name[name].read(value) for name, value in given.items()}
        for option in declared:
            if isinstance(option, Number) and option.at_most:
                self._check_cap(option.name, option.at_most)

    def _check_cap(self, name: str, cap: str) -> None:
        if self.number(name) > self.number(cap):
            message = (
                f"{name} is {self[name]}, which is more than {cap} ({self[cap]}): "
                f"lower {name} too, or raise {cap}"
            )
            raise OptionError(message, cap)

    def number(self, name: str) -> int:
        return cast(int, self._values[name])

    def switch(self, name: str) -> bool:
        return cast(bool, self._values[name])

    def choice(self, name: str) -> str:
        return cast(str, self._values[name])

    def __getitem__(self, name: str) -> Value:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == (other._values if isinstance(other, Options) else other)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return f"Options({self._values})"
