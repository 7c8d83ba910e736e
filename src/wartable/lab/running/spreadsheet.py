"""A CSV row for each game."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from wartable.engine import Variant
from wartable.engine.words import printable
from wartable.lab.running.batch import Batch
from wartable.lab.running.replay_measures import BY_CHANCES, HUNDREDTHS, own_counts
from wartable.lab.running.tally import GameResult

Row = list[str | float]


@dataclass(frozen=True)
class Columns:
    seats: int
    numbers: tuple[str, ...]

    @classmethod
    def fitting(cls, variants: Iterable[Variant], details: bool) -> "Columns":
        seats, numbers = 1, dict.fromkeys(["turns", "moves"])
        for variant in variants:
            seats = max(seats, variant.seats)
            if details:
                counts = [f"count:{name}" for name in own_counts(variant.entry)]
                numbers |= dict.fromkeys([*BY_CHANCES, "branching", *counts])
        return cls(seats, tuple(numbers))

    @property
    def header(self) -> str:
        seats = [f"seat_{seat}" for seat in range(1, self.seats + 1)]
        opening = ["game", "variant", "seed", "number", *seats, "first", "winners", "ending"]
        return self.write([[*opening, *self.numbers]])

    def row_of(self, batch: Batch, number: int, result: GameResult) -> Row:
        players = batch.seatings[result.outcome.rotation]
        return self.row(batch.variant, batch.seed, number, players, result)

    def row(
        self,
        variant: Variant,
        seed: int | str,
        number: int | str,
        players: Sequence[str],
        result: GameResult,
    ) -> Row:
        outcome, numbers = result
        seats = [*players, *[""] * (self.seats - len(players))]
        winners = " ".join(map(str, outcome.winning_seats))
        # What was not gathered stays empty, where a count of nothing is 0.
        values: Row = [
            numbers.get(name, 0 if "branching" in numbers and name not in BY_CHANCES else "")
            for name in self.numbers
        ]
        if "branching" in numbers and "branching" in self.numbers:
            values[self.numbers.index("branching")] = numbers["branching"] / HUNDREDTHS
        named: Row = [variant.entry.name, _label(variant), seed, number, *seats]
        return [*named, outcome.first, winners, outcome.ending, *values]

    @staticmethod
    def write(rows: Iterable[Row]) -> str:
        text = io.StringIO()
        csv.writer(text).writerows(map(_inert, row) for row in rows)
        return text.getvalue()


@lru_cache(maxsize=1024)
def _label(variant: Variant) -> str:
    return variant.label


def _inert(cell: str | float) -> str | float:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if not isinstance(cell, str):
        return cell
    text = cell if cell.isprintable() else printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
