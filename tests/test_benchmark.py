"""A small version of the benchmark runs. Its figures are not judged: tests are never timed."""

import subprocess
import sys
from itertools import count

import pytest

from tools.benchmarks import benchmark, release_race
from tools.benchmarks.benchmark import races
from tools.dev.environments import ROOT
from wartable.bots.mcts import Tree
from wartable.bots.playouts import play_randomly
from wartable.engine.building import BUILD


@pytest.mark.slow
def test_the_benchmark_gives_a_ratio_for_each_race():
    command = [
        sys.executable,
        "-m",
        "tools.benchmarks.benchmark",
        "--rounds",
        "1",
        "--scale",
        "0.002",
    ]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = done.stdout.splitlines()[1:]
    assert len(rows) == len(races(1)) == 5
    for row, race in zip(rows, races(1), strict=True):
        ours, theirs, ratio = (float(cell.replace(",", "")) for cell in row.split()[-3:])
        assert row.strip().startswith(race.title)
        assert ours > 0 and ratio == pytest.approx(ours / theirs, rel=0.05, abs=0.06)


@pytest.mark.slow
def test_each_workload_does_the_work_that_it_is_credited_with(monkeypatch):
    """With a clock that moves one second between readings, a rate is the count of work done."""
    monkeypatch.setattr("time.process_time", count(1).__next__)
    assert benchmark.our_command(games=30) == 30
    assert benchmark.openspiel(simulations=20, playouts=3, searches=2) == 120

    trees, played = [], []
    monkeypatch.setattr(benchmark, "Tree", lambda luck: trees.append(Tree(luck)) or trees[-1])
    assert benchmark.our_search(20, 3) == sum(tree.visits[0] - 1 for tree in trees) == 60

    def counted(*arguments):
        played.append(play_randomly(*arguments))
        return played[-1]

    monkeypatch.setattr(benchmark, "play_randomly", counted)
    assert benchmark.random_moves("connect_four", 100, BUILD) == sum(played) == 100


@pytest.mark.slow
def test_the_race_against_a_release_fails_below_its_ratio(monkeypatch, capsys):
    monkeypatch.setattr(release_race, "LEAST_RATIO", float("inf"))
    assert release_race.main(["HEAD", "--python", sys.executable, "--moves=200", "--rounds=1"])
    rows = capsys.readouterr().out.splitlines()
    assert len(rows) == 4 and all(row.endswith(" times") for row in rows)
