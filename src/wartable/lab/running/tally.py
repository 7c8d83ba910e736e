"""What is kept of many games. All of it is whole numbers, so the order of adding cannot matter,
and its size does not grow with the number of games.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self


class Outcome(NamedTuple):
    rotation: int
    first: int
    """The seat that made the first decision; 0 if the dice alone decided."""
    winners: int
    """Bit N is set if seat N won."""
    ending: str

    def share(self, seat: int) -> float:
        """A seat's part of the win: 0 unless it won, and split if the win was shared."""
        return 1 / self.winners.bit_count() if self.winners >> seat & 1 else 0.0

    @property
    def winning_seats(self) -> list[int]:
        return [seat for seat in range(self.winners.bit_length()) if self.winners >> seat & 1]


class GameResult(NamedTuple):
    """One game: its outcome, and numbers such as its turns. A number left out is 0."""

    outcome: Outcome
    numbers: dict[str, int]


class Sample(NamedTuple):
    """A game worth showing. Of two that are offered for one reason, the lesser is kept."""

    rank: int
    number: int
    moves: tuple[int, ...]


@dataclass
class Tally:
    """The games of one batch. Sums are kept by rotation, since intervals need them so."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    sums: Counter[tuple[str, int]] = field(default_factory=Counter)
    squares: Counter[tuple[str, int]] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    places: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each kind of event happened on each space."""
    samples: dict[str, Sample] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def add(self, result: GameResult, times: int = 1) -> None:
        self.outcomes[result.outcome] += times
        self.lengths[result.numbers["turns"]] += times
        for name, number in result.numbers.items():
            key = name, result.outcome.rotation
            self.sums[key] += number * times
            self.squares[key] += number * number * times

    def offer(self, reason: str, sample: Sample) -> None:
        self.samples[reason] = min(sample, self.samples.get(reason, sample))

    def __add__(self, other: "Tally") -> "Tally":
        both = Tally(
            _added(self.outcomes, other.outcomes),
            _added(self.sums, other.sums),
            _added(self.squares, other.squares),
            _added(self.lengths, other.lengths),
            _added(self.places, other.places),
            dict(self.samples),
        )
        for reason, sample in other.samples.items():
            both.offer(reason, sample)
        return both

    def to_json(self) -> dict[str, Any]:
        return {
            "outcomes": _rows(self.outcomes),
            "sums": _rows(self.sums),
            "squares": _rows(self.squares),
            "lengths": sorted(self.lengths.items()),
            "places": _rows(self.places),
            "samples": self.samples,
        }

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> Self:
        return cls(
            Counter({Outcome(*key): int(times) for *key, times in kept["outcomes"]}),
            _counter(kept["sums"]),
            _counter(kept["squares"]),
            Counter({int(turns): int(times) for turns, times in kept["lengths"]}),
            _counter(kept["places"]),
            {why: Sample(a, b, tuple(moves)) for why, (a, b, moves) in kept["samples"].items()},
        )


@dataclass
class Pairs:
    """The games of two batches side by side, each beside the other's game of the same number."""

    outcomes: Counter[tuple[Outcome, Outcome]] = field(default_factory=Counter)
    gaps: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The sum of the differences in each number, by rotation."""
    squares: Counter[tuple[str, int]] = field(default_factory=Counter)

    def add(self, base: GameResult, other: GameResult) -> None:
        self.outcomes[base.outcome, other.outcome] += 1
        for name in base.numbers.keys() | other.numbers.keys():
            if gap := other.numbers.get(name, 0) - base.numbers.get(name, 0):
                key = name, base.outcome.rotation
                self.gaps[key] += gap
                self.squares[key] += gap * gap

    def __add__(self, other: "Pairs") -> "Pairs":
        return Pairs(
            _added(self.outcomes, other.outcomes),
            _added(self.gaps, other.gaps),
            _added(self.squares, other.squares),
        )

    def to_json(self) -> dict[str, Any]:
        return {name: _rows(counter) for name, counter in vars(self).items()}

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> Self:
        outcomes = {(Outcome(*a), Outcome(*b)): int(times) for a, b, times in kept["outcomes"]}
        return cls(Counter(outcomes), _counter(kept["gaps"]), _counter(kept["squares"]))


@dataclass(frozen=True)
class Totals:
    """A tally for each batch of a job, and its games paired with those of the first batch."""

    tallies: tuple[Tally, ...]
    pairs: tuple[Pairs, ...]

    @classmethod
    def empty(cls, batches: int) -> Self:
        return cls(tuple(Tally() for _ in range(batches)), tuple(Pairs() for _ in range(batches)))

    @property
    def games(self) -> int:
        """How many games each batch has played."""
        return self.tallies[0].games

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            tuple(a + b for a, b in zip(self.tallies, other.tallies, strict=True)),
            tuple(a + b for a, b in zip(self.pairs, other.pairs, strict=True)),
        )

    def to_json(self) -> dict[str, Any]:
        return {name: [part.to_json() for part in parts] for name, parts in vars(self).items()}

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> Self:
        tallies, pairs = map(Tally.from_json, kept["tallies"]), map(Pairs.from_json, kept["pairs"])
        return cls(tuple(tallies), tuple(pairs))


def _added(one: Counter[Any], other: Counter[Any]) -> Counter[Any]:
    """Unlike `+`, this keeps sums that are below zero."""
    both = one.copy()
    both.update(other)
    return both


def _rows(counter: Counter[Any]) -> list[list[Any]]:
    return [[*key, value] for key, value in sorted(counter.items()) if value]


def _counter(rows: Iterable[list[Any]]) -> Counter[Any]:
    return Counter({tuple(key): int(value) for *key, value in rows})
