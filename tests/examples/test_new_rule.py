"""The guide's edit for a longer Fighter range, made in a copy of the sources."""

import json
import os
import re

import pytest

from tests.helpers import run_wartable
from tests.reader import blocks
from tools.dev.environments import ROOT
from tools.trials.install_trial import copy_sources

# Red's Fighter on g10 is selected, and a blue Bit stands seven spaces away on n10.
LONG_SHOT = (
    "d12 9; d12 2; steady; dock e10 5; launch; select e10; move g10; done; end; "
    "steady; dock o10 1; launch; select o10; move n10; done; end; steady; launch; select g10"
)


def edit_as_the_guide_says(sources):
    (diff,) = (block[3] for block in blocks(ROOT / "docs/adding-a-game.md") if block[0] == "diff")
    for name, hunks in re.findall(r"(?ms)^--- (\S+)\n(.*?)(?=^---|\Z)", diff):
        path = sources / "wartable" / "games" / "nanobots" / name
        text = path.read_text(encoding="utf-8")
        for hunk in hunks.split("@@\n"):
            lines = hunk.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        path.write_text(text, encoding="utf-8")


@pytest.mark.slow
def test_a_fighter_shoots_farther_and_the_lab_compares_the_rules(tmp_path):
    sources = copy_sources(tmp_path) / "src"
    edit_as_the_guide_says(sources)

    def answer(*arguments):
        done = run_wartable(*arguments, "--json", env=os.environ | {"PYTHONPATH": str(sources)})
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    record = tmp_path / "shot.toml"
    for options, in_range in (("", False), ("fighter_range = 7", True)):
        text = f'game = "nanobots"\nmoves = "{LONG_SHOT}"\n[options]\n{options}'
        record.write_text(text, encoding="utf-8")
        assert ("shoot n10" in answer("replay", record)["legal"]) == in_range

    short = ["--set", "turn_limit=6", "--games", "2"]
    assert answer("check", "nanobots", "--set", "fighter_range=7", *short)["failures"] == []
    compared = answer("compare", "nanobots", "fighter_range=7", "--bots=random", "--jobs=1", *short)
    assert "fighter_range=7" in json.dumps(compared)
