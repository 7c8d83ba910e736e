from dataclasses import replace

import pytest

from tests.lab.toys import ALONE, WAGER, stages, wager
from wartable import lab
from wartable.engine import Record, Variant
from wartable.lab.studies.comparison import Compare
from wartable.lab.studies.sample_size import SampleSize


def test_an_identical_pair_is_noise():
    study = lab.compare(wager(seats=2), "standard", "standard", "idle=true", games=100, **ALONE)
    for differences in study.to_json()["differences"]:
        assert all(each["noise"] and each["value"] == 0 for each in differences.values())
    assert all("made no difference, not even noise" in line for line in study.findings)


def test_a_real_change_is_told_from_one_too_small_to_see():
    study = lab.compare(wager(), "standard", "even", "odds=22", games=200, seed=1, **ALONE)
    large, small = (differences["win"] for differences in study.differences)
    assert large.verdict == "real"
    assert large.gap.low < 0.3 < large.gap.high
    assert small.noise
    assert study.findings[0].startswith("“even” raises win chance from")
    assert (
        "Every difference between “odds=22” and “standard” may well be noise" in study.findings[-1]
    )


def test_paired_seeds_show_what_the_separate_intervals_cannot():
    study = lab.compare(wager(odds=48), {"odds": 52}, games=500, **ALONE)
    difference = study.differences[0]["win"]
    assert difference.before.high > difference.after.low
    assert not difference.noise


@pytest.mark.slow
def test_variants_that_play_alike_on_other_dice_raise_few_false_alarms():

    alarms = 0
    for seed in range(0, 400, 4):
        same = Compare.of([wager(seats=3, draws=30).variant] * 4, "random", seed, SampleSize(60))
        unpaired = [replace(batch, seed=seed + at) for at, batch in enumerate(same.batches)]
        study = stages(replace(same, batches=tuple(unpaired)))[-1]
        alarms += any(not each.noise for found in study.differences for each in found.values())
    assert alarms <= 8


def test_variants_come_as_presets_options_or_files(tmp_path):
    Record(Variant.of("icbm", "hard", {"rows": 5})).save(tmp_path / "mine.toml")
    given = ["Easy", " hit = 3 ", "hard, markers=5", str(tmp_path / "mine.toml")]
    study = lab.compare("icbm", *given, waves=1, games=1, **ALONE)
    assert [results.variant.label for results in study.readings] == [
        "easy, waves=1",
        "standard, waves=1, hit=3",
        "hard, markers=5, waves=1",
        "hard, rows=5, waves=1",
    ]


def test_a_precision_applies_to_the_difference():
    study = lab.compare(wager(), Variant.of(WAGER, None, {"odds": 25}), precision="2%", **ALONE)
    difference = study.differences[0]["win"]
    assert difference.gap.margin <= 0.02 < difference.before.margin


def test_variants_may_differ_in_their_seats():
    study = lab.compare(wager(), "seats=2", "seats=3", "seats=1", games=100, **ALONE)
    assert study.differences[0]["turns"].gap.value == 1
    assert "Side by side" in study.html()


def test_a_variant_file_is_known_whatever_it_is_called(tmp_path):
    file = tmp_path / "short=1.toml.txt"  # as Notepad saves it
    Record(Variant.of("icbm", "easy", {"waves": 1})).save(file)
    _, rival = lab.compare("icbm", str(file), games=1, **ALONE).readings
    assert rival.variant.label == "easy, waves=1"


def test_variants_may_come_in_a_list_and_a_variant_may_be_the_game():
    study = lab.compare(wager().variant, ["standard", "even"], games=4, **ALONE)
    assert study.names == ["standard", "even"]
