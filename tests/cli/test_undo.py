"""Undo in the terminal, which goes as far as it does at the table."""

import pytest

from tests.helpers import run_wartable

pytestmark = pytest.mark.slow


def play(arguments, *lines):
    return run_wartable("play", *arguments.split(), input="\n".join([*lines, ""])).stdout


def test_an_attack_that_has_shown_a_rivals_defence_stays(tmp_path):
    record = tmp_path / "game.toml"
    shown = play(f"airships --set range=4 --bot random --save {record}", "attack 2; undo")
    assert "Undo stops at the last die or reveal." in shown
    assert "attack 2" in record.read_text("utf-8")


def test_a_typed_die_is_taken_back(tmp_path):
    record = tmp_path / "game.toml"
    play(f"icbm --real-dice --save {record}", "city a; city b; city c; city d; fire", "6; undo; 3")
    assert "fire; d6 3\n" in record.read_text("utf-8")
