"""What can be measured of a batch, each by the name that JSON, targets and reports use."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from wartable.engine import Variant, WartableError
from wartable.engine.errors import nearest, unknown
from wartable.engine.survey import is_one_side
from wartable.lab.running.batch import Batch
from wartable.lab.running.replay_measures import BY_CHANCES, HUNDREDTHS, own_counts
from wartable.lab.running.tally import Outcome, Pairs, Tally
from wartable.lab.statistics.intervals import (
    Estimate,
    Moments,
    constant,
    gap_interval,
    mean_interval,
    moments,
    rate_interval,
    spread,
)

EVERY_SEAT = "seats"
_COUNTS = ("count:", "seen:", "winners:")
_ALIASES = {
    "wins": "win",
    "winrate": "win",
    "draw": "draws",
    "drawrate": "draws",
    "length": "turns",
    "firstplayer": "first",
    "firstmover": "first",
}


@dataclass(frozen=True)
class Measure:
    """A rate or a mean. Without `value`, it is the mean of the games' number of this name."""

    name: str
    label: str
    value: Callable[[Outcome], float | None] | None = None
    """A game's value, up to 1; None for a game that does not count."""
    is_rate: bool = True
    least: float = 0.0
    unit: float = 1.0
    fair: float | None = None
    """What it would be if no seat or bot were favoured."""
    among: str = ""
    """For a mean over only some games, the number that is 1 in those."""

    def estimate(self, tally: Tally) -> Estimate | None:
        """None while no game counts."""
        if self.value is None:
            return self._estimate_number(tally)
        rate, games = self._rate(tally.outcomes)
        if not games:
            return None
        cells = sorted(tally.outcomes.items())
        residuals = moments((at.rotation, self._residual(at, rate), times) for at, times in cells)
        span = 1 - self.least
        unit_rate = min(1.0, max(0.0, (rate - self.least) / span))
        return rate_interval(unit_rate, games, spread(residuals) / span**2).scaled(span, self.least)

    def _estimate_number(self, tally: Tally) -> Estimate | None:
        sizes = self._sizes(tally)
        if not (games := sizes.total()):
            return None
        seatings = [
            Moments(size, tally.sums[self.name, rotation], tally.squares[self.name, rotation])
            for rotation, size in sorted(sizes.items())
        ]
        mean = sum(seating.total for seating in seatings) / games
        # What never happened may yet happen, so a count of 0 keeps its interval.
        if mean and not self.is_rate and (fixed := constant(seatings)):
            return fixed.scaled(self.unit)
        interval = rate_interval if self.is_rate else mean_interval
        return interval(mean, games, spread(seatings)).scaled(self.unit)

    def _sizes(self, tally: Tally) -> Counter[int]:
        """How many games count, in each rotation."""
        sizes: Counter[int] = Counter()
        for outcome, times in tally.outcomes.items():
            sizes[outcome.rotation] += times
        return +Counter({at: tally.sums[self.among, at] for at in sizes}) if self.among else sizes

    def _rate(self, outcomes: Counter[Outcome]) -> tuple[float, int]:
        assert self.value
        values = [(self.value(outcome), times) for outcome, times in sorted(outcomes.items())]
        games = sum(times for value, times in values if value is not None)
        return sum(value * times for value, times in values if value) / max(1, games), games

    def _residual(self, outcome: Outcome, rate: float) -> float:
        value = self.value and self.value(outcome)
        return 0.0 if value is None else value - rate

    def gap_from(self, base: "Measure", tallies: Sequence[Tally], pairs: Pairs) -> Estimate | None:
        """This measure of the second tally less `base` of the first, over their paired games."""
        if self.value is None:
            return self._gap_in_number(tallies, pairs)
        cells = sorted(pairs.outcomes.items())
        old, old_games = base._rate(tallies[0].outcomes)
        new, new_games = self._rate(tallies[1].outcomes)
        if not (counted := min(old_games, new_games)):
            return None
        # Where only some games count, each rate is a ratio, and this is its linear approximation.
        residuals = moments(
            (
                (a.rotation, b.rotation),
                counted * (self._residual(b, new) / new_games - base._residual(a, old) / old_games),
                times,
            )
            for (a, b), times in cells
        )
        span = 1 - min(self.least, base.least)
        deviations = spread(residuals) / span**2
        return gap_interval((new - old) / span, counted, deviations, True).scaled(span)

    def _gap_in_number(self, tallies: Sequence[Tally], pairs: Pairs) -> Estimate | None:
        """None unless the same games count on both sides."""
        sizes = self._sizes(tallies[0])
        if not sizes or any(name == self.among for name, _ in pairs.squares):
            return None
        keys = {(self.name, rotation): size for rotation, size in sorted(sizes.items())}
        seatings = [
            Moments(size, pairs.gaps[key], pairs.squares[key]) for key, size in keys.items()
        ]
        ends = [self.estimate(tally) for tally in tallies]
        if all(end and end.is_constant for end in ends) and (fixed := constant(seatings)):
            return fixed.scaled(self.unit)
        gap = sum(seating.total for seating in seatings) / sizes.total()
        return gap_interval(gap, sizes.total(), spread(seatings), self.is_rate).scaled(self.unit)


def measures_of(
    variant: Variant,
    seatings: Sequence[Sequence[str]] = (),
    details: bool = False,
    endings: Mapping[str, str] | None = None,
) -> dict[str, Measure]:
    """Every measure of a variant. `seatings` names who holds each seat, in each rotation."""
    entry = variant.entry
    found = (
        [Measure("win", "Win chance", _won)]
        if is_one_side(variant)
        else _contest(variant, seatings)
    )
    found += [
        Measure(f"ending:{ending}", f"Games ending “{reason}”", partial(_ended, ending))
        for ending, reason in (endings or entry.endings).items()
    ]
    found += [_mean("turns", "Turns a game"), _mean("moves", "Moves a game, dice among them")]
    if details:
        found += [
            _mean("lead_changes", "Lead changes a game", among="followed"),
            Measure("comebacks", "Comebacks", among="followed"),
            _mean("branching", "Choices a decision", 1 / HUNDREDTHS),
        ]
        for name, description in own_counts(entry).items():
            label = description.rstrip(".")
            label = label[:1].upper() + label[1:]
            found += [_mean(f"count:{name}", label), Measure(f"seen:{name}", f"Games with {name}")]
            if not is_one_side(variant):
                found.append(_mean(f"winners:{name}", f"{label}, by the winner", among="decided"))
    return {measure.name: measure for measure in found}


def find_measure(word: str, measures: Mapping[str, Measure], every_seat: bool = False) -> Measure:
    """The measure that a user means. `every_seat` allows one that stands for each seat's share."""
    known = {_plain(name.partition(":")[2]): measures[name] for name in reversed(list(measures))
             if name.startswith(("ending:", "count:"))}  # fmt: skip
    known |= {_plain(measure.label): measure for measure in measures.values()}
    known |= {alias: measures[name] for alias, name in _ALIASES.items() if name in measures}
    known |= {_plain(name): measure for name, measure in measures.items()}
    if every_seat and "share1" in measures:
        seats = Measure(EVERY_SEAT, "Every seat's share of the wins")
        known |= dict.fromkeys(("seats", "everyseat", "eachseat"), seats)
    if _plain(word) not in known:
        names = [name for name in measures if not name.startswith(_COUNTS)]
        guess = nearest(word, measures)
        raise WartableError(unknown("measure", word, [guess] if guess else names))
    return known[_plain(word)]


def choose_measures(words: str | Sequence[str], batch: Batch) -> tuple[str, ...]:
    measures = measures_of(batch.variant, batch.seatings, details=True)
    words = [words] if isinstance(words, str) else words
    return tuple(dict.fromkeys(find_measure(word, measures).name for word in words))


def is_costly(name: str) -> bool:
    """Whether a measure is gathered only with details."""
    return name.startswith((*BY_CHANCES, "branching", *_COUNTS))


def is_share(name: str) -> bool:
    """Whether a measure is one seat's or bot's part of the wins, which more seats make smaller."""
    return name.rstrip("0123456789") in ("first", "seat", "share") or name.startswith(
        ("bot:", "score:")
    )


def _plain(word: str) -> str:
    return "".join(letter for letter in word.lower() if letter.isalnum())


def _contest(variant: Variant, seatings: Sequence[Sequence[str]]) -> list[Measure]:
    seats = variant.seats
    names = {seat: variant.entry.seat_name(seat) for seat in range(1, seats + 1)}
    bots = Counter(seatings[0] if seatings else ())
    return [
        *(
            Measure(f"seat{seat}", f"{name} wins", partial(Outcome.share, seat=seat))
            for seat, name in names.items()
        ),
        Measure("draws", "Draws", lambda outcome: not outcome.winners),
        Measure("shared", "Shared wins", lambda outcome: outcome.winners.bit_count() > 1),
        Measure("ties", "Draws and shared wins", lambda outcome: outcome.winners.bit_count() != 1),
        Measure("first", "First mover's share of the wins", _first_share, fair=1 / seats),
        Measure(
            "edge", "First mover's edge", partial(_edge, seats), least=-1 / (seats - 1), fair=0.0
        ),
        *(
            Measure(f"share{n}", f"{name}'s share of the wins", partial(_share, n), fair=1 / seats)
            for n, name in names.items()
        ),
        *(
            Measure(f"bot:{bot}", f"{bot} wins", partial(_bot_share, seatings, bot))
            for bot in (bots if len(bots) > 1 else ())
        ),
        *(
            Measure(
                f"score:{bot}",
                f"{bot} scores",
                partial(_bot_score, seatings, bot),
                fair=count / seats,
            )
            for bot, count in (bots.items() if len(bots) > 1 else ())
        ),
    ]


def _mean(name: str, label: str, unit: float = 1.0, among: str = "") -> Measure:
    return Measure(name, label, is_rate=False, unit=unit, among=among)


def _won(outcome: Outcome) -> float:
    return float(outcome.winners != 0)


def _ended(ending: str, outcome: Outcome) -> float:
    return outcome.ending == ending


def _share(seat: int, outcome: Outcome) -> float | None:
    return outcome.share(seat) if outcome.winners else None


def _first_share(outcome: Outcome) -> float | None:
    return _share(outcome.first, outcome) if outcome.first else None


def _edge(seats: int, outcome: Outcome) -> float | None:
    """The first mover's share of a game less the mean share of the others."""
    if not outcome.first:
        return None
    own = outcome.share(outcome.first)
    return own - (1 - own) / (seats - 1) if outcome.winners else 0.0


def _bot_share(seatings: Sequence[Sequence[str]], bot: str, outcome: Outcome) -> float:
    seating = seatings[outcome.rotation]
    return sum(outcome.share(seat) for seat, name in enumerate(seating, 1) if name == bot)


def _bot_score(seatings: Sequence[Sequence[str]], bot: str, outcome: Outcome) -> float:
    """As a bot's wins, but with a draw split among all seats."""
    seating = seatings[outcome.rotation]
    won = _bot_share(seatings, bot, outcome)
    return won if outcome.winners else seating.count(bot) / len(seating)
