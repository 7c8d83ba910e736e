import csv
from math import inf

import pytest

from tests.lab.toys import ALONE, SMALL_ICBM, WAGER, answer_of, wager
from wartable import lab
from wartable.engine import Variant, read_record
from wartable.lab.statistics.measures import measures_of
from wartable.lab.statistics.targets import read_target
from wartable.lab.studies.ranges import read_ranges
from wartable.lab.studies.tuning_search import Search


def test_the_smallest_change_is_picked_and_confirmed_on_a_fresh_seed(tmp_path):
    vary = ["odds=0..100:20", "idle"]
    study = lab.tune(wager(), vary, "win over 50%", games=150, csv=tmp_path / "a.csv", **ALONE)
    facts = study.to_json()
    assert (facts["pick"], facts["confirmed"], facts["exhaustive"]) == ({"odds": 60}, True, True)
    assert study.findings[0].startswith("Set odds=60. That is the smallest change in these ranges")
    with (tmp_path / "a.csv").open(newline="") as file:
        seeds = [row["seed"] for row in csv.DictReader(file)]
    assert seeds[-300:] == ["1"] * 300
    assert set(seeds[:-300]) == {"0"}
    fresh = lab.simulate(wager(odds=60), games=150, seed=1, **ALONE)
    assert facts["targets"][0]["estimate"] == fresh["win"].to_json()


def test_a_game_that_meets_its_targets_is_left_alone():
    study = lab.tune(wager(), "odds", "win under 40%", games=100, **ALONE)
    assert study.findings[0].startswith("Change nothing")
    assert len(study.trials) == 1


def test_a_target_out_of_reach_gives_the_nearest_miss_and_wastes_few_games():
    study = lab.tune(wager(), "odds=0..40:20", "win chance 90%", games=200, **ALONE)
    assert not study.confirmed
    assert study.to_json()["pick"] == {"odds": 40}
    assert study.findings[0].startswith("No variant in these ranges is confirmed")
    assert {trial.results.games for trial in study.trials} == {40}


def test_a_lucky_try_fails_on_the_fresh_seed_and_the_search_goes_on():
    def wins(seed):
        return lab.simulate(wager(odds=45), games=20, seed=seed, **ALONE)["win"].value

    lucky = next(seed for seed in range(99) if wins(seed) >= 0.5 > wins(seed + 1))
    study = lab.tune(wager(), "odds=45,95", "win at least 50%", games=20, seed=lucky, **ALONE)
    assert study.confirmed
    assert study.pick.options["odds"] == 95
    assert study.to_json()["confirmation"]["seed"] == lucky + 2
    assert "“odds=45” looked good in the search, but failed on a fresh seed." in study.findings


def test_every_target_must_be_met_by_every_seat():
    targets = ["draws under 10%", "seats 35-65%"]
    vary = ["draws=0,40", "odds=20,50"]
    study = lab.tune(wager(seats=2, draws=40), vary, targets, games=150, **ALONE)
    assert study.to_json()["pick"] == {"draws": 0, "odds": 50}
    assert study.confirmed


def searched(vary, miss, tries):
    ranges = read_ranges(wager().variant, vary)
    base = tuple(Variant.of(WAGER).options[each.name] for each in ranges)
    search = Search(ranges, base, lambda point: True, tries)
    while point := search.propose():
        assert point not in search.misses
        search.misses[point] = miss(*point)
    assert len(search.misses) <= tries
    return search


def outside(value, low, high):
    return value - min(max(value, low), high)


@pytest.mark.slow
def test_a_large_space_is_searched_by_bisection():
    def miss(draws, odds, bonus):
        return (outside(odds, 71, 73),)

    search = searched(["draws", "odds", "bonus"], miss, tries=30)
    assert search.ranked()[0] == (0, 71, 0)
    assert not search.exhausted


@pytest.mark.slow
def test_two_options_change_when_one_is_not_enough():
    def miss(idle, draws, odds):
        return outside(odds, 60, 100), outside(draws, 33, 35)

    assert searched(["idle", "draws", "odds"], miss, tries=60).ranked()[0] == (False, 33, 60)


def test_one_large_step_is_a_smaller_change_than_two_options():
    def miss(odds, bonus):
        return (outside(odds + 60 * bonus * (odds != 20), 80, 999),)

    search = searched(["odds=20,21,90", "bonus=0,1"], miss, tries=60)
    assert search.ranked()[0] == (90, 0)
    assert search.exhausted


@pytest.mark.parametrize(
    ("typed", "name", "low", "high"),
    [
        ("draws under 5%", "draws", -inf, 0.05),
        ("Draws<5 %", "draws", -inf, 0.05),
        ("draws <= 0.05", "draws", -inf, 0.05),
        ("ties at most 2,5%", "ties", -inf, 0.025),
        ("last_ship at least 80%", "ending:last_ship", 0.8, inf),
        ("ending:last_ship>=80%", "ending:last_ship", 0.8, inf),
        ("every seat 20–30%", "seats", 0.2, 0.3),
        ("seat1=25%", "seat1", 0.2, 0.3),
        ("seat 2 25% ± 2%", "seat2", 0.23, 0.27),
        ("first mover about 98%", "first", 0.93, 1),
        ("edge between -2% and 2%", "edge", -0.02, 0.02),
        ("length 50", "turns", 45, 55),
        ("turns from 40 to 20", "turns", 20, 40),
        ("lead changes over 2", "lead_changes", 2, inf),
    ],
)
def test_targets_as_people_type_them(typed, name, low, high):
    measures = measures_of(Variant.of("airships"), details=True)
    target = read_target(typed, measures)
    assert (target.name, target.low, target.high) == (name, low, high)
    assert read_target(str(target), measures) == target


@pytest.mark.slow
def test_the_command_saves_its_pick_as_a_variant_file(tmp_path):
    small = [word for name, value in SMALL_ICBM.items() for word in ("--set", f"{name}={value}")]
    search = ["--vary", "waves=1..6", "--target", "win chance under 20%", "--bots", "random"]
    facts = answer_of("tune", "icbm", *small, *search, "--jobs", 1, "--save", tmp_path / "p.toml")
    assert facts["confirmed"]
    assert facts["pick"]["waves"] > 1
    assert read_record(tmp_path / "p.toml").variant == Variant.of(
        "icbm", None, SMALL_ICBM | facts["pick"]
    )
