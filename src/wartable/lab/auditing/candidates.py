"""Which change of options the search for a fix tries next. It knows only which tries passed.

One change is smaller than another if it touches fewer options, or else scales them by less. A
switch counts as much as doubling a number.

The game's presets come first. If the recommended one passes, it is only pared down to the options
that matter: its values have had more testing than an audit can give a neighbour's. Then each option
is moved alone, a long way at first, and back by bisection if that passed. Once a try has passed,
only smaller ones follow.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from math import inf, log

from wartable.engine import Number, Variant, WartableError
from wartable.engine.options import Value, ignored, scalars
from wartable.lab.studies.wording import changes

Size = tuple[float, float]
_SWITCH = log(2)
_LONG_WAY = log(4)
_FINE_ENOUGH = 0.08
"""Bisection stops when the next smaller try would be within about this proportion."""


class Candidates:
    def __init__(self, base: Variant) -> None:
        self.base = base
        self.misses: dict[Variant, float] = {}
        """How far each try was from mending the flaw; 0 if it passed."""
        self.refused: set[Variant] = set()
        """Tries that mend it and do other harm. Going further that way would do more."""
        self.start = base
        """Where single options are moved from."""
        self.size = cache(self._size)
        self._lines_from: dict[Variant, list[list[Variant]]] = {}

    def _size(self, variant: Variant) -> Size:
        steps = [
            _step(self.base.options[name], to) for name, to in changes(self.base, variant).items()
        ]
        return len(steps), round(sum(steps), 9)

    @property
    def best(self) -> Variant | None:
        passed = [
            each for each, miss in self.misses.items() if not miss and each not in self.refused
        ]
        return min(passed, key=self.size, default=None)

    def propose(self) -> Variant | None:
        bound = self.size(self.best) if self.best else (inf, inf)
        ideas = (each for each in self._ideas(bound) if each and each not in self.misses)
        return next((each for each in ideas if self.size(each) < bound), None)

    def _ideas(self, bound: Size) -> Iterator[Variant | None]:
        parts = changes(self.base, best) if (best := self.best) else {}
        if best and len(parts) > 1:
            # Each option of a preset alone, and then the preset without each.
            yield from (self._changed(self.base, {name: parts[name]}) for name in parts)
            yield from (self._changed(best, {name: self.base.options[name]}) for name in parts)
        if parts and any(parts.items() <= each.items() for each in self._recommended()):
            return
        if self.start not in self._lines_from:
            self._lines_from[self.start] = list(self._lines())
        lines = self._lines_from[self.start]
        yield from (self._bisect(line) for line in lines)
        yield from self._presets()
        open_lines = [line for line in lines if not self.refused.intersection(line)]
        reach = self.size(self.start)[1] + _LONG_WAY
        smaller = [[each for each in line if self.size(each) < bound] for line in open_lines]
        smaller = sorted(filter(None, smaller), key=len)
        for line in smaller:
            yield [line[0], *(each for each in line if self.size(each)[1] <= reach)][-1]
        yield from (line[-1] for line in smaller)
        # An option whose effect turns back, as with odd and even, may work only near by.
        for at in () if best else (0, 1, 2):
            yield from (line[at] for line in smaller if at < len(line))

    def _recommended(self) -> list[dict[str, Value]]:
        entry = self.base.entry
        names = [name for name, preset in entry.presets.items() if preset.recommended]
        return [changes(Variant.of(entry), Variant.of(entry, name)) for name in names]

    def _presets(self) -> list[Variant | None]:
        """What each preset changes in the standard game, the recommended one first."""
        entry = self.base.entry
        standard = Variant.of(entry)
        names = sorted(entry.presets, key=lambda name: not entry.presets[name].recommended)
        return [self._changed(self.base, changes(standard, Variant.of(entry, n))) for n in names]

    def _lines(self) -> Iterator[list[Variant]]:
        """For each way that one option can move, the variants along it, the nearest first."""
        entry, options = self.base.entry, self.start.options
        idle = ignored(entry.options, options) | changes(self.base, self.start).keys()
        for option in (each for each in scalars(entry.options) if each.name not in idle):
            ways: list[list[Value]]
            if isinstance(option, Number):
                now = options.number(option.name)
                ways = [list(_away(now, end)) for end in (option.low, option.high)]
            else:
                ways = [[value] for value in option.values]
            for way in ways:
                line = [self._changed(self.start, {option.name: value}) for value in way]
                yield [each for each in line if each and each != self.start]

    def _bisect(self, line: list[Variant]) -> Variant | None:
        """Between the nearest try that passed and the last before it that did not."""
        passed = next((at for at, each in enumerate(line) if self.misses.get(each) == 0), 0)
        failed = max((at for at in range(passed) if line[at] in self.misses), default=-1)
        return line[(failed + passed) // 2] if passed - failed > 1 else None

    def _changed(self, variant: Variant, options: Mapping[str, Value]) -> Variant | None:
        """None unless it is another game that the rules allow, for as many players."""
        try:
            other = variant.changed(options)
            return other if other != self.base and other.seats == self.base.seats else None
        except WartableError:
            return None


def _step(old: Value, new: Value) -> float:
    if type(old) is not int or type(new) is not int:
        return _SWITCH
    return abs(_scale(new) - _scale(old))


def _scale(number: int) -> float:
    return log(1 + number) if number >= 0 else -log(1 - number)


def _away(start: int, end: int) -> Iterator[int]:
    """Values from beside `start` to `end`: every one at first, and then in growing steps."""
    value, side = start, 1 if end > start else -1
    while value != end:
        step = max(1, int(_FINE_ENOUGH * min(abs(value), 4 * abs(value - start))))
        value = end if step >= abs(end - value) else value + side * step
        yield value
