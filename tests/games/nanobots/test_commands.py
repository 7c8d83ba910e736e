"""Small versions of the commands that train and measure the bots."""

import re
import sys

import pytest

from tools.games import (
    nanobots_calibration,
    nanobots_match,
    nanobots_positions,
    nanobots_training,
)
from wartable import load_game
from wartable.games.nanobots.tactics.knowledge import Knowledge, shipped

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("script", ["waiter", "trader", "rusher"])
def test_medium_outscores_each_sparring_script(script, capsys):
    nanobots_match.main(["medium", script, "--preset=decisive", "--games=4", "--set=turn_limit=40"])
    won, lost = re.search(r"(\d) won, \d drawn, (\d) lost", capsys.readouterr().out).groups()
    assert won > lost


def test_a_match_against_another_python_keeps_its_records(tmp_path):
    arguments = ["medium", "random@HEAD", "--preset=skirmish", "--games=2"]
    nanobots_match.main([*arguments, "--python", sys.executable, "--keep", str(tmp_path)])
    assert [load_game(path).winners for path in sorted(tmp_path.iterdir())] == [[1], [2]]


def test_a_match_refuses_a_commit_that_is_not_there(capsys):
    with pytest.raises(SystemExit):
        nanobots_match.main(["easy", "easy@0000000"])
    assert "has no commit 0000000" in capsys.readouterr().err


def test_mined_positions_tell_a_bot_that_sees_wins_from_one_that_does_not(capsys):
    nanobots_positions.main(["--bot=random", "--positions=1"])
    assert "wins taken: 0 of 1" in capsys.readouterr().out
    nanobots_positions.main(["--bot=strong", "--positions=1"])
    assert "wins taken: 1 of 1" in capsys.readouterr().out


def test_training_learns_to_foretell_its_games():
    knowledge, stream = shipped(), nanobots_training.Stream(1)
    lines = [line for _ in range(4) for line in nanobots_training.play(knowledge, stream, [])]
    learner = nanobots_training.Learner(knowledge, 1)
    learner.direct += 0.3
    first = learner.fit(lines, sweeps=1)
    assert learner.fit(lines, sweeps=300) < first / 2


def test_calibration_writes_a_curve_and_reports_games_that_were_kept_out(tmp_path, capsys):
    out = tmp_path / "learnt.json"
    nanobots_calibration.main(["--level=casual", "--games=4", "--out", str(out)])
    assert "Fitted to 4 games. On the other 4:" in capsys.readouterr().out
    assert Knowledge.read(out).calibration != shipped().calibration
