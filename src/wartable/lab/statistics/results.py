"""The games of one variant, with every measure of them at hand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from wartable.engine import Variant, WartableError
from wartable.engine.errors import unknown
from wartable.engine.survey import is_one_side
from wartable.lab.running.batch import UNFINISHED, Batch
from wartable.lab.running.tally import Tally
from wartable.lab.statistics.intervals import Estimate
from wartable.lab.statistics.measures import Measure, measures_of


@dataclass(frozen=True, repr=False)
class Results:
    variant: Variant
    tally: Tally
    details: bool
    batch: Batch | None = None
    """None for games from records."""
    sources: Sequence[str] = ()
    """For games from records, where each came from, by its number."""

    @classmethod
    def of(cls, batch: Batch, tally: Tally, details: bool = False) -> Self:
        return cls(batch.variant, tally, details, batch)

    @property
    def games(self) -> int:
        return self.tally.games

    @cached_property
    def measures(self) -> dict[str, Measure]:
        seatings = self.batch.seatings if self.batch else ()
        return measures_of(self.variant, seatings, self.details, self.endings)

    @cached_property
    def endings(self) -> dict[str, str]:
        """Each way to end, in words. A record may bring its own, such as a resignation."""
        own = {**self.variant.entry.endings, UNFINISHED: "cut off, unfinished"}
        return own | {
            each.ending: each.ending for each in self.tally.outcomes if each.ending not in own
        }

    @property
    def starters(self) -> set[int]:
        """The seats that ever made the first decision."""
        return {outcome.first for outcome in self.tally.outcomes}

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """Every measure that has a value, by name."""
        found = {name: measure.estimate(self.tally) for name, measure in self.measures.items()}
        return {name: estimate for name, estimate in found.items() if estimate}

    def __getitem__(self, name: str) -> Estimate:
        if name not in self.measures:
            raise WartableError(unknown("measure", name, self.measures))
        if name not in self.estimates:
            raise WartableError(f"{name} has no value, since no game counts towards it")
        return self.estimates[name]

    def __repr__(self) -> str:
        return f"<Results {self.variant.entry.name} ({self.variant.label}), {self.games} games>"

    def named(self, prefix: str) -> list[str]:
        """The measures with a value whose name is this and a number, or starts with it and ":"."""
        return [
            name
            for name in self.estimates
            if name.rstrip("0123456789") == prefix or name.startswith(f"{prefix}:")
        ]

    def happened(self, prefix: str) -> list[str]:
        """As `named`, but only those above zero, and the largest first."""
        names = [name for name in self.named(prefix) if self[name].value > 0]
        return sorted(names, key=lambda name: -self[name].value)

    @property
    def main_rates(self) -> list[str]:
        """Who wins: the rates that a wanted precision applies to."""
        return [name for kind in ("win", "seat", "draws", "bot") for name in self.named(kind)]

    @property
    def margin(self) -> float:
        return max(self[name].margin for name in self.main_rates)

    def turns_at(self, fraction: float) -> int:
        """The length that this fraction of the games do not exceed."""
        passed, games = 0, self.games
        for turns, times in sorted(self.tally.lengths.items()):
            passed += times
            if passed >= fraction * games:
                return turns
        return 0

    def to_json(self) -> dict[str, Any]:
        seats = range(1, self.variant.seats + 1)
        is_team = len(seats) > 1 and is_one_side(self.variant)
        by_seat = [0.0 for _ in seats]
        by_bot = [0.0 for _ in (self.batch.bots if self.batch else ())]
        endings: Counter[str] = Counter()
        winners: Counter[int] = Counter()
        for outcome, times in sorted(self.tally.outcomes.items()):
            endings[outcome.ending] += times
            winners[min(2, outcome.winners.bit_count())] += times
            for seat in outcome.winning_seats:
                won = times * (1.0 if is_team else outcome.share(seat))
                by_seat[seat - 1] += won
                if self.batch:
                    by_bot[self.batch.bot_at(seat, outcome.rotation)] += won
        facts: dict[str, Any] = {
            "game": self.variant.entry.name,
            "preset": self.variant.preset,
            "options": dict(self.variant.options),
            "bots": list(self.batch.names) if self.batch else [],
            "games": self.games,
            "draws": 0 if is_team else winners[0],
            "shared": 0 if is_team else winners[2],
            "wins_by_seat": list(map(_tidy, by_seat)),
            "wins_by_bot": list(map(_tidy, by_bot)),
            "endings": dict(sorted(endings.items())),
            "lengths": {str(turns): times for turns, times in sorted(self.tally.lengths.items())},
            "measures": {name: each.to_json() for name, each in self.estimates.items()},
        }
        return facts | ({"places": self.places} if self.details else {})

    @cached_property
    def places(self) -> dict[str, dict[str, int]]:
        """For each kind of event, how often it happened on each space."""
        places: dict[str, dict[str, int]] = {}
        for (kind, space), times in sorted(self.tally.places.items()):
            places.setdefault(kind, {})[space] = times
        return places


def _tidy(wins: float) -> float:
    return round(wins) if abs(wins - round(wins)) < 1e-9 else wins
