"""Pig, installed as a package of its own, appears everywhere with no change to Wartable."""

import json
import shutil

import pytest

from tests.install.sandbox import Sandbox
from tests.reader import blocks
from tests.serving import Table, body_of
from tools.dev.environments import ROOT

PIG = ROOT / "examples" / "pig"
slow = pytest.mark.slow


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    sandbox = Sandbox(tmp_path_factory.mktemp("pig"))
    shutil.copytree(PIG, sandbox.folder / "examples" / "pig")
    sandbox.run("pip install ./examples/pig")
    shutil.rmtree(sandbox.folder / "examples")
    return sandbox


def simulate(sandbox, flags):
    sandbox.run(f"wartable simulate pig {flags} --json > totals.json")
    return json.loads((sandbox.folder / "totals.json").read_text(encoding="utf-8"))


def test_the_guide_lists_the_example_as_it_is():
    listed = {title: text for _, title, _, text in blocks(ROOT / "docs/adding-a-game.md") if title}
    files = ["pyproject.toml", "wartable_pig/__init__.py", "wartable_pig/rules.py"]
    for name in files:
        assert listed[f"pig/{name}"] == (PIG / name).read_text(encoding="utf-8")
    assert sum(listed[f"pig/{name}"].count("\n") for name in files) <= 100


@slow
def test_it_is_listed_and_keeps_every_promise(sandbox):
    assert "Roll as long as you dare" in sandbox.run("wartable games")
    assert "Bots: random, easy, medium, expert, optimal" in sandbox.run("wartable games pig")
    assert "all hold" in sandbox.run("wartable check pig --games 1")


@slow
def test_it_plays_in_the_terminal(sandbox):
    printed = sandbox.run("wartable play pig --set goal=2 --seed 1", typed="roll\n" * 20)
    assert "wins: the goal is reached" in printed


@slow
def test_it_plays_at_the_table(sandbox, tmp_path):
    with Table(tmp_path, env={"PYTHONPATH": sandbox.import_path}) as table:
        assert "Roll as long as you dare" in table.http.get("/api/games").text
        assert body_of(table.http.get("/api/games/pig"))["title"] == "Pig"
        (player,) = table.match("pig", ["human", "medium"], options={"goal": 8})
        while not player.wait()["over"]:
            player.play("roll")
        assert 'game = "pig"' in player.get("/record").text


@slow
@pytest.mark.parametrize("bot", ["easy", "medium", "expert"])
def test_each_level_of_bot_plays_it(sandbox, bot):
    sandbox.write("close.toml", 'game = "pig"\npreset = "short"\nmoves = "' + LAST_CHANCE + '"')
    assert sandbox.run(f"wartable hint close.toml --bot {bot}") == "roll\n"


# The rival has 18 of 20, so holding a pot of 17 would very likely lose.
LAST_CHANCE = "roll; d6 6; roll; d6 6; roll; d6 6; hold; roll; d6 6; roll; d6 6; roll; d6 5"


@slow
def test_the_lab_finds_search_stronger_than_chance(sandbox):
    totals = simulate(sandbox, "--preset short --bots easy,random --games 150 --jobs 2")
    assert totals["wins_by_bot"][0] > 90


@slow
def test_the_lab_agrees_with_neller_and_presser(sandbox):
    """Value iteration gives their figure, and 6,000 games come within three standard errors."""
    sandbox.write("exact.py", "from wartable_pig.tactics import *\nprint(chances(100)[0, 0, 0])")
    assert round(float(sandbox.run("python exact.py")), 4) == 0.5306
    totals = simulate(sandbox, "--bots optimal --games 6000 --jobs 1")
    assert totals["wins_by_seat"][0] / 6000 == pytest.approx(0.5306, abs=0.0194)


LEARN = """
import gymnasium, pyspiel, wartable.rl.spiel
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

api_test(wartable.rl.env("pig", preset="short"))
seed_test(lambda: wartable.rl.env("pig"))
check_env(gymnasium.make("wartable/pig-v1", opponent="random").unwrapped)
pyspiel.random_sim_test(pyspiel.load_game("wartable_pig(preset=short)"), 3, True, False)
"""


@slow
def test_it_passes_the_learning_libraries_own_tests(sandbox):
    sandbox.write("learn.py", LEARN)
    assert "Passed API test" in sandbox.run("python learn.py")
