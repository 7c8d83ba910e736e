"""What a designer wants of a game, such as "draws under 5%" or "win chance 50%"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any

from wartable.engine import WartableError
from wartable.engine.errors import quote
from wartable.engine.options import canonical
from wartable.lab.statistics.formatting import lower
from wartable.lab.statistics.intervals import Estimate
from wartable.lab.statistics.measures import EVERY_SEAT, Measure, find_measure
from wartable.lab.statistics.results import Results

_RATE_TOLERANCE, _MEAN_TOLERANCE = 0.05, 0.1
_AMOUNT = r"(-?(?:\d{1,9}(?:[.,]\d{1,9})?|\.\d{1,9}) ?%?)"
_BELOW = r"<=?|≤| (?:under|below|less than|fewer than|at most) "
_ABOVE = r">=?|≥| (?:over|above|more than|at least) "
_EQUAL = r"==?|~|≈| (?:near|about|between|from) | "
_TARGET = re.compile(
    rf"(.+?) ?(?:(?:{_BELOW}) ?{_AMOUNT}|(?:{_ABOVE}) ?{_AMOUNT}|(?:{_EQUAL}) ?{_AMOUNT}"
    rf"(?: ?(?:\.\.|-|to|and) ?{_AMOUNT}| ?(?:±|\+/?-) ?{_AMOUNT})?)"
)


@dataclass(frozen=True)
class Target:
    """A measure must lie from `low` to `high`."""

    name: str
    label: str
    is_rate: bool
    low: float
    high: float

    def __str__(self) -> str:
        """As `--target` takes it."""
        return f"{self.name} {self.wanted}"

    @property
    def wanted(self) -> str:
        low, high = (f"{end * (100 if self.is_rate else 1):.10g}" for end in (self.low, self.high))
        unit = "%" * self.is_rate
        if self.low == -inf:
            return f"under {high}{unit}"
        return f"at least {low}{unit}" if self.high == inf else f"from {low} to {high}{unit}"

    @property
    def sentence(self) -> str:
        return f"{lower(self.label)} {self.wanted}"

    def check(self, results: Results) -> "Check":
        """For every seat, the check of the seat that is furthest out."""
        names = results.named("share") if self.name == EVERY_SEAT else [self.name]
        checks = [
            Check(self, results.measures[name], results[name])
            for name in names
            if name in results.estimates
        ]
        return max(checks, key=Check.strain, default=Check(self))


@dataclass(frozen=True)
class Check:
    """A target beside what was measured, if any game counted towards it."""

    target: Target
    measure: Measure | None = None
    estimate: Estimate | None = None

    def strain(self) -> tuple[float, float]:
        assert self.estimate
        reach = max(self.target.low - self.estimate.low, self.estimate.high - self.target.high)
        return abs(self.miss), reach

    @property
    def miss(self) -> float:
        """How far it lies above the target, or below if negative; for a mean, in proportion."""
        if not self.estimate:
            return 1.0
        value = self.estimate.value
        nearest = min(max(value, self.target.low), self.target.high)
        return round(value - nearest, 9) / (1 if self.target.is_rate else max(value, nearest, 1))

    @property
    def clear(self) -> bool:
        """Whether the whole interval lies on one side of each bound."""
        if not (estimate := self.estimate):
            return True
        return not any(estimate.low < end < estimate.high for end in self.bounds)

    @property
    def bounds(self) -> tuple[float, float]:
        return self.target.low, self.target.high

    @property
    def verdict(self) -> str:
        return "missed" if self.miss else "met" if self.clear else "borderline"

    def to_json(self) -> dict[str, Any]:
        return {
            "target": str(self.target),
            "measure": self.measure and self.measure.name,
            "estimate": self.estimate and self.estimate.to_json(),
            "verdict": self.verdict,
        }


def read_target(text: str, measures: Mapping[str, Measure]) -> Target:
    """Raises WartableError. A single value allows 5 points either way, or a tenth of a mean."""
    plain = canonical(text).strip("\"'").replace("–", "-").replace("−", "-")
    if len(plain) > 200 or not (found := _TARGET.fullmatch(plain)):
        examples = '"draws under 5%", "win chance 50%" or "turns 20 to 40"'
        raise WartableError(f"{quote(text)} is not a target: write it like {examples}")
    name, below, above, start, end, tolerance = found.groups()
    measure = find_measure(name, measures, every_seat=True)

    def read(amount: str) -> float:
        if "%" in plain and not measure.is_rate:
            raise WartableError(f"{measure.name} is a mean, so {quote(text)} needs no % sign")
        value = float(amount.rstrip("% ").replace(",", ".")) / (100 if "%" in plain else 1)
        if value < measure.least or (measure.is_rate and value > 1):
            advice = "write a percentage with its sign, as in 5%" if value > 1 else "it is too low"
            raise WartableError(f"{measure.name} can never be {amount.strip()}: {advice}")
        return value

    if below or above:
        low, high = read(above) if above else -inf, read(below) if below else inf
    elif end:
        low, high = sorted((read(start), read(end)))
    else:
        middle = read(start)
        usual = _RATE_TOLERANCE if measure.is_rate else _MEAN_TOLERANCE * middle
        reach = abs(read(tolerance)) if tolerance else usual
        low = max(measure.least, middle - reach)
        high = min(1.0 if measure.is_rate else inf, middle + reach)
    return Target(measure.name, measure.label, measure.is_rate, round(low, 9), round(high, 9))
