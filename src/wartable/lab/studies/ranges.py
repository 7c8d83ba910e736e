"""The values that `sweep` and `tune` give an option."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from wartable.engine import Number, Variant, WartableError
from wartable.engine.errors import OptionError, quote, unknown
from wartable.engine.options import Scalar, canonical, ignored, scalars, spell_value

ScalarValue = int | bool | str
Vary = str | Iterable[str] | Mapping[str, object]
"""Such as `"hit=3..5"`, a list of those, or `{"hit": range(3, 6)}`."""
_SPAN = re.compile(r"(-?\d{1,9}) ?(?:\.\.\.?|[-–…]| to ) ?(-?\d{1,9})(?: ?: ?(\d{1,9}))?")


@dataclass(frozen=True)
class Range:
    option: Scalar
    values: tuple[ScalarValue, ...]

    @property
    def name(self) -> str:
        return self.option.name

    @property
    def ordered(self) -> bool:
        """Whether a value can lie between two others."""
        return isinstance(self.option, Number)

    def __str__(self) -> str:
        """As `--vary` takes it."""
        first, last = self.values[0], self.values[-1]
        if self.ordered and len(self.values) > 3:
            step = int(self.values[1]) - int(first)
            if self.values == tuple(range(int(first), int(last) + 1, step)):
                return f"{self.name}={first}..{last}{f':{step}' * (step > 1)}"
        return f"{self.name}={','.join(map(spell_value, self.values))}"


def read_ranges(base: Variant, vary: Vary) -> tuple[Range, ...]:
    """Raises WartableError. An option with no values named takes all that it can have."""
    entry = base.entry
    if isinstance(vary, Mapping):
        asked = list(vary.items())
    else:
        pairs = (text.partition("=") for text in ([vary] if isinstance(vary, str) else vary))
        asked = [(name, values if equals else None) for name, equals, values in pairs]
    options = {option.name: option for option in scalars(entry.options)}
    if not options:
        raise WartableError(f"{entry.title} has no options to vary")
    if not asked:
        raise WartableError(f"name an option to vary: {', '.join(options)}")
    ranges: dict[str, Range] = {}
    for key, values in asked:
        if (name := canonical(key)) not in options:
            if parts := [part for part in options if part.startswith(f"{name}.")]:
                raise OptionError(f"vary one entry of {name}, such as {parts[0]}", name)
            if any(option.name == name for option in entry.options):
                raise OptionError(f"{name} is text, so it has no range: use compare", name)
            raise OptionError(unknown("option", name, options), name)
        if name in ignored(entry.options, base.options):
            raise OptionError(f"{name} has no effect here, as another option replaces it", name)
        if name in ranges:
            raise OptionError(f"{name} is varied twice: give all its values at once", name)
        ranges[name] = Range(options[name], _read_values(options[name], values))
    return tuple(ranges.values())


def _read_values(option: Scalar, given: object) -> tuple[ScalarValue, ...]:
    if given is None:
        return cast(tuple[ScalarValue, ...], option.values)
    if isinstance(given, str):
        given = [word for word in map(canonical, given.strip("\"' ").split(",")) if word]
    values: dict[ScalarValue, None] = {}
    for each in given if isinstance(given, Iterable) else [given]:
        values |= dict.fromkeys(_spread(option, each))
    if not values:
        raise OptionError(f"name the values of {option.name}, or leave out the =", option.name)
    return tuple(sorted(values) if isinstance(option, Number) else values)


def _spread(option: Scalar, given: object) -> Sequence[ScalarValue]:
    if isinstance(option, Number) and isinstance(given, str) and (span := _SPAN.fullmatch(given)):
        low, high = sorted(map(option.read, span.group(1, 2)))
        if not (step := int(span[3] or 1)):
            raise OptionError(f"the step in {quote(given)} must be at least 1", option.name)
        return range(low, high + 1, step)
    return [option.read(given)]


def vary_flags(ranges: Iterable[Range]) -> list[str]:
    return [word for each in ranges for word in ("--vary", str(each))]


def values_in(variant: Variant, ranges: Sequence[Range]) -> tuple[ScalarValue, ...]:
    """The value that a variant has for each range."""
    return tuple(cast(ScalarValue, variant.options[each.name]) for each in ranges)


def varied(base: Variant, ranges: Sequence[Range], values: Sequence[ScalarValue]) -> Variant:
    """Raises OptionError if the rules do not allow these values together."""
    return base.changed({each.name: value for each, value in zip(ranges, values, strict=True)})
