"""Seeded streams."""

import pickle
from collections import Counter

import pytest

from wartable.engine import Stream

pytestmark = pytest.mark.rules


def test_a_seed_gives_the_same_numbers_in_every_build_and_release():
    streams = [Stream(0), Stream(2**63 - 1, 10**12, 4), Stream(-5, 1, 1)]
    assert [stream.word() for stream in streams] == [1719410169, 3243590271, 3272204238]


def test_seeds_games_and_lanes_name_different_streams():
    names = [(seed, game, lane) for seed in range(8) for game in range(8) for lane in range(5)]
    assert len({Stream(*name).word() for name in names}) == len(names)


def test_the_first_rolls_of_neighbouring_games_are_fair_and_independent():
    pairs = Counter((Stream(1, n).below(6), Stream(1, n + 1).below(6)) for n in range(0, 7200, 2))
    chi_squared = sum((count - 100) ** 2 / 100 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_squared < 66.6  # the 99.9th percentile for 35 degrees of freedom


def test_a_pickled_stream_goes_on_where_it_was():
    stream = Stream(7)
    stream.word()
    assert pickle.loads(pickle.dumps(stream)).word() == stream.word()
