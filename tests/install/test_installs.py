"""Real installs, none of which compiles. `./run install_trial` adds compilers and other Pythons."""

import sys

import pytest

from tools.trials.install_trial import trial


@pytest.mark.slow
@pytest.mark.parametrize("name", ["wheel:pure", "sdist:no-compiler", "git:pure"])
def test_a_clean_install_serves_simulates_and_prints(name, tmp_path):
    found = trial(name, sys.executable, tmp_path)
    assert found.version.endswith("(interpreted)")
    assert found.simulated["games"] == 8
