"""Real installs, none of which compiles. `./run install_trial` adds compilers and other Pythons."""

import sys

import pytest

from tools.dev.environments import ROOT
from tools.trials.install_trial import trial
from tools.trials.wheels_trial import PLATFORMS, fault

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("name", "outside"), [("wheel:pure", ""), ("git:pure", "examples/pig")])
def test_a_clean_install_serves_simulates_and_prints(name, outside, tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_WITH", outside and str(ROOT / outside))
    found = trial(name, sys.executable, tmp_path)
    assert found.version.endswith("(interpreted)")
    assert found.simulated["games"] == 8
    assert found.megabytes < 260


@pytest.mark.parametrize("system", PLATFORMS)
def test_the_dependencies_have_wheels(system):
    assert fault(PLATFORMS[system], "3.11", locked=True) is None
