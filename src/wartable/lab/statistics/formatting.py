"""Estimates and the names of measures, as they stand in a sentence."""

import re

from wartable.lab.statistics.intervals import Estimate
from wartable.lab.statistics.measures import Measure

_COMMON_WORD = re.compile(
    r"(Win|Draws|Shared|First|Every|Games|Turns|Moves|Lead|Comebacks|Choices)\b"
)


def figures(
    measure: Measure, estimate: Estimate, signed: bool = False, like: Estimate | None = None
) -> tuple[str, str]:
    """A value and its interval, with as many decimals as its interval, or `like`'s, can bear."""
    scale, rounded = 100 if measure.is_rate else 1, like or estimate
    shown, width = estimate.scaled(scale), scale * (rounded.high - rounded.low)
    digits = 1 if width >= 0.4 else 2 if width >= 0.04 else 3
    signed = signed or measure.least < 0
    value, low, high = (
        f"{round(end, digits) + 0.0:{'+' if signed else ''},.{digits}f}".replace("-", "−")
        for end in (shown.value, shown.low, shown.high)
    )
    if estimate.is_constant:
        return value.rstrip("0").rstrip(".").replace("+0", "0", not shown.value), "in every game"
    if signed:
        return value + (" points" if measure.is_rate else ""), f"{low} to {high}"
    unit = "%" if measure.is_rate else ""
    return value + unit, f"{low}–{high}{unit}"


def spell(measure: Measure, estimate: Estimate | None, signed: bool = False) -> str:
    """Such as "55.6% (55.3–55.9%)"."""
    return "{} ({})".format(*figures(measure, estimate, signed)) if estimate else "none"


def percent(rate: float) -> str:
    return f"{100 * rate:.3g}%"


def lower(label: str) -> str:
    """A measure's label inside a sentence. One that opens with a name keeps its capital."""
    return label[0].lower() + label[1:] if _COMMON_WORD.match(label) else label
