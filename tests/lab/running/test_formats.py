"""What the lab has stored stays readable. The samples are never written again."""

import json
from pathlib import Path

import pytest

from tests.lab.toys import ALONE, wager
from wartable import WartableError, lab
from wartable.lab.running.checkpoint import read_checkpoint
from wartable.lab.statistics.results import Results

SAMPLES = Path(__file__).parents[2] / "samples"
STUDIES = {
    "simulate": lambda: lab.simulate(wager(seats=2), games=4, **ALONE),
    "compare": lambda: lab.compare(wager(), "even", games=4, **ALONE),
    "sweep": lambda: lab.sweep(wager(), "odds=10,90", games=4, **ALONE),
    "tune": lambda: lab.tune(wager(), "odds=0,100", "win over 50%", games=4, **ALONE),
    "playtests": lambda: lab.playtests("connect_four", SAMPLES / "lab-playtest-1.toml"),
}


def assert_holds(now, stored, place=""):
    """Every stored key is still there with its value. Only sentences may be reworded."""
    if isinstance(stored, dict):
        for key in stored.keys() - {"findings", "command"}:
            assert_holds(now[key], stored[key], f"{place}.{key}")
    elif isinstance(stored, list):
        for at, (new, old) in enumerate(zip(now, stored, strict=True)):
            assert_holds(new, old, f"{place}[{at}]")
    else:
        assert now == pytest.approx(stored), place


@pytest.mark.parametrize("kind", STUDIES)
def test_results_of_version_1_keep_their_keys_and_meaning(kind):
    stored = json.loads((SAMPLES / "lab-results-1.json").read_text("utf-8"))[kind]
    assert (stored["format"], stored["study"]) == (1, kind)
    assert_holds(STUDIES[kind]().to_json(), stored)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_checkpoint_of_version_1_gives_its_games(encoding, tmp_path):
    copy = tmp_path / "kept.json"
    copy.write_text((SAMPLES / "lab-checkpoint-1.json").read_text("utf-8"), encoding)
    (totals,) = read_checkpoint(copy).runs
    again = lab.compare(wager(), "even", games=totals.games, details=True, **ALONE)
    assert totals.games > 0
    assert totals.pairs == again.totals.pairs
    for tally, results in zip(totals.tallies, again.readings, strict=True):
        assert Results(results.variant, tally, details=True).estimates == results.estimates
        assert tally.samples == results.tally.samples


def test_a_checkpoint_from_a_later_release_asks_for_an_upgrade(tmp_path):
    (tmp_path / "kept.json").write_text('{"format": 2}')
    with pytest.raises(WartableError, match="upgrade Wartable"):
        read_checkpoint(tmp_path / "kept.json")
