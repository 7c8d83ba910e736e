"""The guide's edit for a gentler Storm, made in a copy of the sources."""

import json
import os
import re

import pytest

from tests.helpers import run_wartable
from tests.reader import blocks
from tools.dev.environments import ROOT
from tools.trials.install_trial import copy_sources

# Red finds a Cannon, and then meets a Storm.
STORM = "item; d6 1; pass; item; d6 6"


def edit_as_the_guide_says(sources):
    (diff,) = (block[3] for block in blocks(ROOT / "docs/adding-a-game.md") if block[0] == "diff")
    for name, hunks in re.findall(r"(?ms)^--- (\S+)\n(.*?)(?=^---|\Z)", diff):
        path = sources / "wartable" / "games" / "airships" / name
        text = path.read_text(encoding="utf-8")
        for hunk in hunks.split("@@\n"):
            lines = hunk.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        path.write_text(text, encoding="utf-8")


@pytest.mark.slow
def test_a_storm_takes_no_item_and_the_lab_compares_the_rules(tmp_path):
    sources = copy_sources(tmp_path) / "src"
    edit_as_the_guide_says(sources)

    def answer(*arguments):
        done = run_wartable(*arguments, "--json", env=os.environ | {"PYTHONPATH": str(sources)})
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    record = tmp_path / "storm.toml"
    for options, to_move in (("", 1), ("storm_loss = false", 2)):
        text = f'game = "airships"\nmoves = "{STORM}"\n[options]\nplayers = 2\n{options}'
        record.write_text(text, encoding="utf-8")
        assert answer("replay", record)["to_move"] == to_move

    short = ["--set", "players=2", "--set", "hull=3"]
    checked = answer("check", "airships", "--set", "storm_loss=false", "--games=1", *short)
    assert checked["failures"] == []

    run = ["--bots=hunter-dfn", "--jobs=1", "--games=30", "--seed=1", "--measure=turns"]
    compared = answer("compare", "airships", "storm_loss=false", *run, *short)
    assert [each["options"]["storm_loss"] for each in compared["variants"]] == [True, False]
    # Holds that lose nothing are full sooner, and captains who hide then lock the game.
    assert compared["differences"][0]["turns"]["high"] < 0
