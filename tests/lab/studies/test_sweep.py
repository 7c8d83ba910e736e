from dataclasses import replace

import pytest

from tests.lab.toys import ALONE, WAGER, wager
from wartable import WartableError, lab
from wartable.engine import Number, Variant
from wartable.lab.studies.ranges import read_ranges


def test_each_value_gives_the_games_that_simulate_would():
    study = lab.sweep(wager(), {"odds": range(10, 91, 40)}, games=100, seed=3, **ALONE)
    alone = lab.simulate(wager(odds=50), games=100, seed=3, **ALONE)
    assert study[50].tally == alone.results.tally
    assert study.findings[0].endswith("It rises with odds.")
    assert study.findings[1] == "Turns a game: 1 (in every game)."


def test_two_options_make_a_grid_without_what_the_rules_forbid():
    study = lab.sweep(wager(), ["odds=0,40", "bonus=0,5"], games=60, **ALONE)
    assert list(study.cells) == [(0, 0), (40, 0), (40, 5)]
    assert study[40, 5]["win"].low < 0.9 < study[40, 5]["win"].high
    assert "Left out: 1 variant that the rules do not allow (bonus is 5" in study.findings[-1]
    assert study.tables()[0].rows[0][2] == ""


def test_an_option_that_changes_nothing_is_noise():
    study = lab.sweep(wager(seats=2), "idle", measures=["first mover"], games=60, **ALONE)
    assert study.findings == [
        "These variants differ by no more than noise in first mover's share of the wins."
    ]


def test_a_limit_of_games_that_comes_before_the_precision_is_told():
    study = lab.sweep(wager(), "odds=20,50", games=40, precision="1%", **ALONE)
    assert study.findings[-1].endswith("short of the wanted precision.")


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("odds=3,1, 2,", (1, 2, 3)),
        ("ODDS = 2..5", (2, 3, 4, 5)),
        ("odds=5-3", (3, 4, 5)),
        ("odds=3–4", (3, 4)),
        ("odds=1 to 2, 9", (1, 2, 9)),
        ("odds=0..30:10", (0, 10, 20, 30)),
        ("seats", (1, 2, 3)),
        ("idle=on,off", (True, False)),
    ],
)
def test_ranges_as_people_type_them(typed, values):
    (found,) = read_ranges(wager().variant, typed)
    assert found.values == values
    assert read_ranges(wager().variant, str(found)) == (found,)


def test_a_range_may_go_below_zero():
    entry = replace(WAGER, options=(Number("handicap", 0, -5, 5, "Added to a roll."),))
    (whole,) = read_ranges(Variant.of(entry), "handicap")
    assert read_ranges(Variant.of(entry), str(whole)) == (whole,)
    assert read_ranges(Variant.of(entry), "handicap=-3..-2,-1")[0].values == (-3, -2, -1)


@pytest.mark.slow
def test_one_entry_of_a_list_can_be_swept_compared_and_tuned():
    small = {"radius": 5, "ships": 1, "turn_limit": 2, "games": 1, **ALONE}
    sweep = lab.sweep("nanobots", "reach.fighter=4,6", **small)
    assert sweep[6].variant.options["reach"] == (1, 2, 3, 4, 6, 6, 7)
    compare = lab.compare("nanobots", "reach.fighter=7", "speed=6,5,4,3,2,1,1,grace=1", **small)
    assert compare.names[1] == "grace=1, speed.destroyer=1, reach.fighter=5"
    assert "reach.fighter=7" in compare.command
    tune = lab.tune("nanobots", "reach.fighter=6,7", "turns under 9", **small)
    assert tune.to_json()["pick"] == {"reach.fighter": 6}
    with pytest.raises(WartableError, match=r"such as reach\.bit"):
        lab.sweep("nanobots", "reach", **small)
