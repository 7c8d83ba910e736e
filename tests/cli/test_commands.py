"""`replay`, `hint`, `solve` and the start-up, run as a user would."""

import json
import os
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.helpers import played, run_wartable
from wartable.cli.app import COMMANDS, app, with_command
from wartable.engine.building import BUILD

pytestmark = pytest.mark.slow

RECORD = Path(__file__).parent.parent / "samples" / "record-1.toml"


def saved(folder, *arguments, **options):
    played(*arguments, **options).record().save(folder / "game.toml")
    return folder / "game.toml"


def test_the_version_says_which_build_runs():
    assert re.fullmatch(rf"wartable [\d.]+ \({BUILD}\)\n", run_wartable("--version").stdout)


@pytest.mark.parametrize("arguments", [["--version"], ["replay", RECORD, "--json"]])
def test_quick_commands_import_nothing_heavy(arguments):
    done = run_wartable(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    heavy = {"fastapi", "uvicorn", "numpy", "scipy", "matplotlib", "typst"}
    assert not imported & (heavy | {"manifold3d", "lib3mf", "wartable.table.api.app"})


def test_with_no_command_the_flags_are_those_of_serve():
    assert with_command([]) == ["serve"]
    assert with_command(["--port=80", "--lan"]) == ["serve", "--port=80", "--lan"]
    assert with_command(["--help"]) == ["--help"]
    assert with_command(["games"]) == ["games"]


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_asks_no_value_of_a_switch_and_shows_no_huge_number(command):
    shown = CliRunner().invoke(app, [*command.split(), "--help"]).output
    assert "Usage" in shown
    assert not re.search(r"<bool>|\d{12}", shown)


@pytest.mark.parametrize("command", [("play", "icbm"), ("hint", RECORD), ("check", "icbm")])
def test_a_seed_that_is_too_large_is_refused(command):
    done = run_wartable(*command, "--seed", str(-(2**63)))
    assert done.returncode == 2
    assert "--seed" in done.stderr


def test_replay_prints_the_last_position_or_each_one():
    last = json.loads(run_wartable("replay", RECORD, "--json").stdout)
    trace = [*map(json.loads, run_wartable("replay", RECORD, "--trace").stdout.splitlines())]
    assert (last["over"], last["winners"], last["to_move"]) == (False, [], "chance")
    assert (len(trace), trace[-1], trace[0]["state"]["cities"]) == (16, last, [])
    assert "ICBM Attack (hard, waves=2" in run_wartable("replay", RECORD).stdout


def test_an_illegal_move_exits_2_with_its_number_text_and_rule(tmp_path):
    path = tmp_path / "game.toml"
    moves = "d12 9; d12 4; steady; dock e10 5; launch; select e10; move h10"
    path.write_text(f'game = "nanobots"\nmoves = "{moves}"')
    done = run_wartable("replay", path, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    message = 'line 2: move 7 ("move h10"): a Fighter moves at most 2 spaces'
    assert done.stderr == f"wartable: {path}, {message}\n"


def test_a_hint_runs_until_the_move_passes_and_a_seed_repeats(tmp_path):
    path = saved(tmp_path, "nanobots", "d12 9; d12 4; steady")
    first, again = (
        run_wartable("hint", path, "--bot", "easy", "--seed", 3, "--json") for _ in "12"
    )
    assert first.stdout == again.stdout
    moves = json.loads(first.stdout)["moves"]
    assert played("nanobots", ";".join(["d12 9; d12 4; steady", *moves])).to_move == 2


def test_there_is_no_hint_while_a_die_is_awaited():
    assert json.loads(run_wartable("hint", RECORD, "--json").stdout)["moves"] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["replay", "nowhere.toml"], "cannot read nowhere.toml"),
        (["hint", RECORD, "--bot", "genius"], 'unknown bot "genius"'),
        (["solve", "airships"], "Airships has no solver"),
        (["solve", "nanobots", RECORD], "of icbm, not nanobots"),
        (["play", "icbm", "--save", "x" * 300], "File name too long"),
        (["play", "icbm", "--set", "waves"], "--set takes KEY=VALUE"),
        (["play", "icbm", "--set", "cities=3"], "lower must_survive too"),
        (["play", "airships", "--seats", "human,easy"], "needs 4 names"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(arguments, message):
    done = run_wartable(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
