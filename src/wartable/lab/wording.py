"""Numbers and commands as a reader should see them."""

import shlex
from collections.abc import Iterable, Sequence

from wartable.engine import Variant
from wartable.engine.catalogue import STANDARD
from wartable.engine.options import spell_value
from wartable.lab.intervals import Estimate
from wartable.lab.measures import Measure


def figures(measure: Measure, estimate: Estimate, signed: bool = False) -> tuple[str, str]:
    """A value and its interval, with as many decimals as the interval can bear."""
    shown = estimate.scaled(100 if measure.is_rate else 1)
    width = shown.high - shown.low
    digits = 0 if width >= 20 else 1 if width >= 0.4 else 2 if width >= 0.04 else 3
    signed = signed or measure.least < 0
    value, low, high = (
        f"{round(end, digits) + 0.0:{'+' if signed else ''},.{digits}f}".replace("-", "−")
        for end in (shown.value, shown.low, shown.high)
    )
    if signed:
        return value + (" points" if measure.is_rate else ""), f"{low} to {high}"
    unit = "%" if measure.is_rate else ""
    return value + unit, f"{low}–{high}{unit}"


def spell(measure: Measure, estimate: Estimate | None, signed: bool = False) -> str:
    """Such as "55.6% (55.3–55.9%)"."""
    return "{} ({})".format(*figures(measure, estimate, signed)) if estimate else "none"


def percent(rate: float) -> str:
    return f"{100 * rate:.3g}%"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def lower(label: str) -> str:
    """A measure's label inside a sentence. One that opens with a name keeps its capital."""
    opening = label.partition(" ")[0].rstrip(":,")
    common = ("Wins", "Draws", "Shared", "First", "Ending", "Turns", "Moves", "Lead", "Comebacks")
    return label[0].lower() + label[1:] if opening in common else label


def settings(options: Iterable[tuple[str, object]]) -> list[str]:
    return [f"{name}={spell_value(value)}" for name, value in options]


def command_line(verb: str, variant: Variant, *words: str | Sequence[str]) -> str:
    """The command that studies a variant, with further words."""
    line = ["wartable", verb, variant.entry.name]
    line += [] if variant.preset == STANDARD else ["--preset", variant.preset]
    line += [word for each in settings(variant.overrides.items()) for word in ("--set", each)]
    for each in words:
        line += [each] if isinstance(each, str) else each
    # Double quotes mean the same in every shell, cmd.exe among them.
    return " ".join(
        word if shlex.quote(word) == word else
        shlex.quote(word) if set(word) & set('"$`\\!') else f'"{word}"'
        for word in line
    )  # fmt: skip
