"""A small version of the benchmark runs. Its figures are not judged: tests are never timed."""

import subprocess
import sys

import pytest

from tools.benchmarks.benchmark import races
from tools.dev.environments import ROOT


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
    assert all(float(row.split()[-1]) >= 0 for row in rows)
