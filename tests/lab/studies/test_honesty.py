"""A study claims nothing that its games cannot show."""

import pytest

from tests.lab.toys import ALONE, stages, wager
from wartable import lab
from wartable.lab.studies.sample_size import SampleSize
from wartable.lab.studies.sweep import SweepOver


def test_a_sweep_of_which_the_rules_allow_one_value_compares_nothing():
    study = lab.sweep("icbm", "cities=2,3,4", games=3, waves=1, **ALONE)
    assert study.findings[0] == "Only cities=4 was played, so there is nothing to compare it with."
    assert "noise" not in str(study)


def test_a_sweep_that_is_stopped_says_what_it_has_not_played():
    question = SweepOver.of(wager().variant, "odds=10,50,90", "random", 0, SampleSize(20))
    early = next(study for study in stages(question) if study.readings)
    assert "Not yet played: 2 variants." in early.findings
    assert not any("noise" in finding for finding in early.findings)


def test_a_share_of_the_wins_is_not_compared_across_numbers_of_seats():
    """Seat 1 wins half of the games, which is fair for two seats and too much for three."""
    base, asked = wager(seats=2, odds=50), {"games": 200, "measures": ["share2"], **ALONE}
    for study in lab.sweep(base, "seats=2,3", **asked), lab.compare(base, "seats=3", **asked):
        text = " ".join(study.findings)
        assert not any(claim in text for claim in ("falls", "lowers", "noise"))
        assert "the seats are uneven in “seats=3”" in text
    judged = lab.sweep(base, "seats=2,3", games=20, **ALONE).measures
    assert [measure.name for measure in judged] == ["edge", "turns"]


def test_a_constant_has_no_interval():
    study = lab.simulate(wager(seats=2), games=50, **ALONE)
    assert study["turns"].low == study["turns"].value == study["turns"].high == 2
    assert "Every game lasted 2 turns." in study.findings
    assert ["Turns a game", "2", "in every game"] in study.tables()[0].rows


@pytest.mark.parametrize(
    ("change", "row"),
    [
        ("odds=90", ["Turns a game", "2", "2", "0", "in every game", "same"]),
        ("seats=3", ["Turns a game", "2", "3", "+1", "in every game", "real"]),
    ],
)
def test_the_gap_between_two_constants_has_none_either(change, row):
    study = lab.compare(wager(seats=2), change, games=50, **ALONE)
    assert row in study.tables()[0].rows
    assert "Side by side" in study.html()


def test_games_that_are_all_alike_are_not_passed_off_as_a_sample():
    study = lab.simulate(wager(seats=2, odds=100), games=50, **ALONE)
    assert any("one game played over and over" in finding for finding in study.findings)
