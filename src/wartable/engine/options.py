"""Options are declared once. Flags, variant files, forms, the lab and rule pages read these."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any, cast
from unicodedata import normalize

from wartable.engine.errors import OptionError, quote, unknown

Value = int | bool | str | tuple[int, ...]

_LONGEST_NAME = 100
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def canonical(text: str) -> str:
    """The one spelling of a move or a name: lower case, with single spaces."""
    plain = text if text.isascii() or len(text) > _LONGEST_NAME else normalize("NFKC", text)
    return " ".join(plain.lower().split())


def spell_value(value: object) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, tuple):
        return ",".join(map(str, value))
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


@dataclass(frozen=True)
class Numbers:
    """A whole number from `low` to `high` for each of `entries`, such as a speed for each ship.

    One entry is set by a dotted name, such as `speed.fighter`.
    """

    name: str
    default: tuple[int, ...]
    low: int
    high: int
    entries: tuple[str, ...]
    help: str

    def parts(self) -> list[Number]:
        """Each entry as an option of its own."""
        return [
            Number(f"{self.name}.{entry}", default, self.low, self.high, self.help)
            for entry, default in zip(self.entries, self.default, strict=True)
        ]

    def read(self, given: object) -> tuple[int, ...]:
        if isinstance(given, str):
            given = re.findall(r"[^\s,;\[\]()]+", given)
        listed = list(given) if isinstance(given, Iterable) else [given]
        if len(listed) != len(self.entries):
            message = (
                f"{self.name} takes {len(self.entries)} numbers ({', '.join(self.entries)}), not "
                f"{len(listed)}: to change one, write {self.name}.{self.entries[0]}=N"
            )
            raise OptionError(message, self.name)
        return tuple(part.read(value) for part, value in zip(self.parts(), listed, strict=True))


@dataclass(frozen=True)
class Text:
    """Text in a notation of the game's own, such as a drawn board.

    `tidy` gives the one spelling of the text, and `check` judges it beside the other options.
    Both raise OptionError. If its message begins "NAME, line 3", a file's fault is put on that line
    of the text. While there is text, the options that it `replaces` have no effect.
    """

    name: str
    default: str
    help: str
    tidy: Callable[[str], str] = canonical
    check: Callable[["Options"], object] | None = None
    multiline: bool = False
    replaces: tuple[str, ...] = ()

    def read(self, given: object) -> str:
        if isinstance(given, list | tuple) and all(isinstance(part, str) for part in given):
            given = ("\n" if self.multiline else " ").join(given)
        if not isinstance(given, str):
            raise OptionError(f"{self.name} must be text in quotes, not {quote(given)}", self.name)
        return self.tidy(given)


Scalar = Number | Switch | Choice
"""An option whose values can be listed."""
Option = Scalar | Numbers | Text


def scalars(declared: Iterable[Option]) -> list[Scalar]:
    """The options that a study can vary, with each entry of a `Numbers` under its dotted name."""
    found: list[Scalar] = []
    for option in declared:
        if isinstance(option, Numbers):
            found += option.parts()
        elif not isinstance(option, Text):
            found.append(option)
    return found


def ignored(declared: Iterable[Option], values: Mapping[str, Value]) -> set[str]:
    """The options that have no effect, because a `Text` is given in their place."""
    given = (option for option in declared if isinstance(option, Text) and values[option.name])
    return {name for option in given for name in option.replaces}


def spell_range(option: Option, code: str = "") -> str:
    """Such as "1 to cities" or "false, true", with `code` on each side of an option's name."""
    if isinstance(option, Number):
        return f"{option.low} to {code + option.at_most + code if option.at_most else option.high}"
    if isinstance(option, Numbers):
        return f"{len(option.entries)} numbers, each {option.low} to {option.high}"
    if isinstance(option, Text):
        return "lines of text" if option.multiline else "text"
    return ", ".join(map(spell_value, option.values))


def describe_option(option: Option) -> dict[str, Any]:
    """A declaration as JSON, with `kind` one of number, switch, choice, numbers and text."""
    fields = {key: value for key, value in vars(option).items() if key not in ("tidy", "check")}
    return {"kind": type(option).__name__.lower(), **fields}


class Options(Mapping[str, Value]):
    """A checked value for every option of a game. It is frozen, so it can key a cache.

    An entry of a `Numbers` can be looked up by its dotted name, but is not among the keys.
    """

    def __init__(self, declared: tuple[Option, ...], *layers: Mapping[str, object]) -> None:
        """Lay each of `layers` over the defaults in turn, then check the whole."""
        by_name = {option.name: option for option in declared}
        given: dict[str, object] = {option.name: option.default for option in declared}
        for layer in layers:
            for key, value in layer.items():
                _lay(given, by_name, canonical(key), value)
        self._values = {name: by_name[name].read(value) for name, value in given.items()}
        self._entries = {
            f"{option.name}.{entry}": value
            for option in declared
            if isinstance(option, Numbers)
            for entry, value in zip(option.entries, self.numbers(option.name), strict=True)
        }
        for option in declared:
            if isinstance(option, Number) and option.at_most:
                self._check_cap(option.name, option.at_most)
            elif isinstance(option, Text) and option.check:
                option.check(self)

    def _check_cap(self, name: str, cap: str) -> None:
        if self.number(name) > self.number(cap):
            message = (
                f"{name} is {self[name]}, which is more than {cap} ({self[cap]}): "
                f"lower {name} too, or raise {cap}"
            )
            raise OptionError(message, cap)

    def number(self, name: str) -> int:
        return cast(int, self[name])

    def numbers(self, name: str) -> tuple[int, ...]:
        return cast(tuple[int, ...], self._values[name])

    def text(self, name: str) -> str:
        return cast(str, self._values[name])

    def switch(self, name: str) -> bool:
        return cast(bool, self._values[name])

    def choice(self, name: str) -> str:
        return cast(str, self._values[name])

    def __getitem__(self, name: str) -> Value:
        return self._values[name] if name in self._values else self._entries[name]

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


def _lay(given: dict[str, object], declared: dict[str, Option], name: str, value: object) -> None:
    """Set an option, or some entries of one: by a dotted name, or by a table of entries."""
    whole, _, entry = name.partition(".")
    option = declared.get(whole)
    if isinstance(option, Numbers) and entry:
        if entry not in option.entries:
            raise OptionError(unknown(f"entry of {whole}", entry, option.entries), whole)
        values: list[object] = list(option.read(given[whole]))
        values[option.entries.index(entry)] = value
        given[whole] = option.read(values)
    elif isinstance(option, Numbers) and isinstance(value, Mapping):
        for key, part in value.items():
            _lay(given, declared, f"{name}.{canonical(str(key))}", part)
    elif name in declared:
        given[name] = value
    else:
        raise OptionError(unknown("option", name, declared), name)
