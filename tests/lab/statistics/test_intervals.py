"""Each interval holds the true value 95 times in 100, in the design that it is for."""

import random
from collections import Counter

import pytest

from wartable.engine import Variant
from wartable.lab.running.tally import GameResult, Outcome, Pairs, Tally
from wartable.lab.statistics.intervals import clearly_apart
from wartable.lab.statistics.measures import measures_of

SEATINGS = [list("abbb"), list("babb"), list("bbab"), list("bbba")]
MEASURES = measures_of(Variant.of("airships"), SEATINGS)
TRIALS = 1500
LEAST, MOST = 0.933, 0.985
"""Three standard errors under 95% of the trials; and above, where an interval would be too wide."""


def seats(*winners):
    return sum(1 << seat for seat in winners)


# Seat 1 is far ahead, so a bot's wins depend much on its seating. Many wins are shared.
ODDS = {seats(1): 0.5, seats(2): 0.05, seats(1, 3): 0.15, seats(2, 3, 4): 0.1, seats(): 0.2}
TRUTH = {
    "seat1": 0.575,
    "seat3": 0.075 + 0.1 / 3,
    "draws": 0.2,
    "shared": 0.25,
    "first": 0.575 / 0.8,
    "edge": 0.575 - 0.225 / 3,
    "bot:a": 0.2,
    "score:a": 0.25,
}


def result(winners, rotation=0, turns=1):
    return GameResult(Outcome(rotation, 1, winners, "quiet"), {"turns": turns})


def tally_of(luck, games, odds=ODDS):
    tally = Tally()
    for rotation in range(4):
        drawn = Counter(luck.choices(list(odds), list(odds.values()), k=games // 4))
        for winners, times in drawn.items():
            tally.add(result(winners, rotation), times)
    return tally


def estimates(name, tallies):
    return [MEASURES[name].estimate(tally) for tally in tallies]


def coverage(found, truth):
    return sum(each.low <= truth <= each.high for each in found) / len(found)


@pytest.mark.slow
@pytest.mark.parametrize("games", [40, 400])
def test_rates_with_rotated_seats_and_shared_wins(games):
    luck = random.Random(games)
    tallies = [tally_of(luck, games) for _ in range(TRIALS)]
    covered = [coverage(estimates(name, tallies), truth) for name, truth in TRUTH.items()]
    # Few games have few outcomes: for 20% of 40, the true coverage of Wilson's interval is 92.8%.
    assert min(covered) >= (LEAST if games > 40 else 0.91)
    assert 0.945 <= sum(covered) / len(covered) <= 0.975


@pytest.mark.slow
@pytest.mark.parametrize("rate", [0.0005, 0.002, 0.01, 0.03, 0.995])
def test_rare_and_nearly_certain_events(rate):
    luck, odds = random.Random(1), {seats(): rate, seats(1): 1 - rate}
    tallies = [tally_of(luck, 100, odds) for _ in range(TRIALS)]
    assert coverage(estimates("draws", tallies), rate) >= LEAST


@pytest.mark.slow
def test_the_mean_of_skewed_lengths():
    luck, tallies = random.Random(2), []
    for _ in range(TRIALS):
        tally = Tally()
        for turns, times in Counter(int(luck.expovariate(0.1)) for _ in range(100)).items():
            tally.add(result(seats(1), turns=turns), times)
        tallies.append(tally)
    assert LEAST <= coverage(estimates("turns", tallies), 9.5083) <= MOST


def paired(luck, games):
    """The second variant turns half of the first's draws into wins of seat 1, and a turn longer."""
    tallies, pairs = (Tally(), Tally()), Pairs()
    for number, winners in enumerate(luck.choices(list(ODDS), list(ODDS.values()), k=games)):
        changed, turns = not winners and luck.random() < 0.5, luck.randrange(50)
        old = result(winners, number % 4, turns)
        new = result(seats(1), number % 4, turns + 1) if changed else old
        tallies[0].add(old)
        tallies[1].add(new)
        pairs.add(old, new)
    return tallies, pairs


@pytest.mark.slow
def test_differences_between_paired_games():
    luck = random.Random(3)
    studies = [paired(luck, 200) for _ in range(600)]
    gaps = {"draws": -0.1, "seat1": 0.1, "first": 0.675 / 0.9 - 0.575 / 0.8, "turns": 0.1}
    for name, truth in gaps.items():
        measure = MEASURES[name]
        covered = coverage([measure.gap_from(measure, *study) for study in studies], truth)
        assert covered >= 0.923, name
        # A share of the wins moves so little here that the two games' worth of doubt outweighs it.
        assert covered <= MOST or name == "first"


def test_pairing_narrows_a_difference():
    tallies, pairs = paired(random.Random(4), 400)
    turns = MEASURES["turns"]
    assert turns.gap_from(turns, tallies, pairs).margin < turns.estimate(tallies[0]).margin / 10


def test_what_the_seating_decides_is_not_counted_as_luck():
    tally = tally_of(random.Random(5), 400, {seats(1): 1.0})
    share = MEASURES["bot:a"].estimate(tally)
    assert share.value == 0.25
    assert share.margin < 0.01


def test_one_game_makes_no_difference_in_length_real():
    old, new = result(seats(1), turns=60), result(seats(1), turns=270)
    tallies, pairs, turns = (Tally(), Tally()), Pairs(), MEASURES["turns"]
    tallies[0].add(old)
    tallies[1].add(new)
    pairs.add(old, new)
    assert not clearly_apart(*map(turns.estimate, tallies))
    assert turns.gap_from(turns, tallies, pairs).low < 0


def test_a_rate_gets_wilsons_interval():
    tally = Tally()
    tally.add(result(seats()), 30)
    tally.add(result(seats(1)), 70)
    draws = MEASURES["draws"].estimate(tally)
    assert (draws.low, draws.high) == pytest.approx((0.2189, 0.3958), abs=1e-4)
