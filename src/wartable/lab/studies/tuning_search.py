"""Which variant `tune` tries next. It knows no games: only by how much each try missed.

One change is smaller than another if it touches fewer options, or else moves them less in
proportion to their values. While the tries that are left cover every smaller change than the best
so far, they are taken smallest first, which proves the pick the smallest. In a larger space the
search goes along one option at a time, by bisection, from the most promising points.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice, pairwise
from math import inf

from wartable.lab.studies.ranges import Range, ScalarValue

Point = tuple[ScalarValue, ...]
"""A value for each range."""
Change = tuple[float, float]
_MOST_LOOKED_AT = 20_000


class Search:
    def __init__(
        self, ranges: Sequence[Range], base: Point, allowed: Callable[[Point], bool], tries: int
    ) -> None:
        self.ranges = ranges
        self.base = base
        self.allowed = allowed
        self.tries = tries
        self.misses: dict[Point, tuple[float, ...]] = {}
        """For each try, how far above each target it came out; 0 where it met the target."""

    def change(self, point: Point) -> Change:
        steps = [self._step(axis, value) for axis, value in enumerate(point)]
        return sum(step > 0 for step in steps), round(sum(steps), 9)

    def _step(self, axis: int, value: ScalarValue) -> float:
        base = self.base[axis]
        if self.ranges[axis].ordered:
            return abs(int(value) - int(base)) / max(1, abs(int(base)))
        return float(value != base)

    def ranked(self) -> list[Point]:
        """The tries: those that meet every target by their size, then the others by their miss."""
        return sorted(self.misses, key=lambda at: (sum(map(abs, self.misses[at])), self.change(at)))

    @property
    def _limit(self) -> Change:
        hits = (point for point, misses in self.misses.items() if not any(misses))
        return min(map(self.change, hits), default=(inf, inf))

    @property
    def exhausted(self) -> bool:
        """Whether every smaller change than the best was tried."""
        return next(self.untried(), None) is None

    def untried(self) -> Iterator[Point]:
        """The allowed points that would be a smaller change than the best, smallest first."""
        limit = self._limit
        orders = [
            sorted(each.values, key=lambda value: self._step(axis, value))
            for axis, each in enumerate(self.ranges)
        ]
        start = (0,) * len(orders)
        heap, seen = [((0.0, 0.0), start)], {start}
        while heap and len(seen) < _MOST_LOOKED_AT:
            _, places = heappop(heap)
            point = tuple(order[at] for order, at in zip(orders, places, strict=True))
            if self.change(point) >= limit:
                return
            if point not in self.misses and self.allowed(point):
                yield point
            for axis, at in enumerate(places):
                further = (*places[:axis], at + 1, *places[axis + 1 :])
                if at + 1 < len(orders[axis]) and further not in seen:
                    seen.add(further)
                    heappush(heap, (self.change(_with(point, axis, orders[axis][at + 1])), further))

    def propose(self) -> Point | None:
        """The next try, or None if there is none to make."""
        left = self.tries - len(self.misses)
        smallest = list(islice(self.untried(), max(0, left) + 1))
        if left <= 0 or not smallest:
            return None
        if len(smallest) <= left or not self.misses:
            return smallest[0]
        limit = self._limit
        for anchor in [next(iter(self.misses)), *self.ranked()]:
            for axis in range(len(self.ranges)):
                if point := self._probe(anchor, axis, limit):
                    return point
        return smallest[0]

    def _probe(self, anchor: Point, axis: int, limit: Change) -> Point | None:
        """An untried point worth a try, among those that differ from `anchor` in one option."""
        line = [_with(anchor, axis, value) for value in self.ranges[axis].values]
        line = [at for at in line if at in self.misses or self.change(at) < limit]
        line = [at for at in line if self.allowed(at)]
        marks = [min(line, key=self.change), line[0], line[-1]]
        for point in marks if self.ranges[axis].ordered else line:
            if point not in self.misses:
                return point
        tried = [at for at, point in enumerate(line) if point in self.misses]
        between = [
            line[(low + high) // 2]
            for low, high in pairwise(tried)
            if high - low > 1
            and (high - low > len(line) / 2 or self._may_cross(line[low], line[high]))
        ]
        return min(between, key=self.change, default=None)

    def _may_cross(self, one: Point, other: Point) -> bool:
        """Whether no target is missed on the same side at both points."""
        return all(a * b <= 0 for a, b in zip(self.misses[one], self.misses[other], strict=True))


def _with(point: Point, axis: int, value: ScalarValue) -> Point:
    return (*point[:axis], value, *point[axis + 1 :])
