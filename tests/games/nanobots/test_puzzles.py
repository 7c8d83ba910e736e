import tomllib
from collections import Counter

import pytest

from tests.helpers import played
from tools.games import nanobots_puzzles
from wartable.engine.files.records import split_moves
from wartable.games.nanobots.solver import find_win
from wartable.games.nanobots.solver.bounds import open_goals

pytestmark = pytest.mark.slow


def read(file):
    tables = tomllib.loads(file.read_text(encoding="utf-8"))
    assert tables["format"] == 1
    return tables["puzzle"]


def check(puzzle):
    game = played("nanobots", puzzle["moves"], puzzle["preset"], **puzzle.get("options", {}))
    seat = game.to_move
    assert find_win(game.state).win, puzzle["id"]
    for move in split_moves(puzzle["solution"]):
        assert open_goals(game.state), f"the bounds deny {puzzle['id']} before {move}"
        game.play(move)
    assert game.winners == [seat], puzzle["id"]


def test_there_are_enough_of_every_grade_and_many_themes():
    puzzles = read(nanobots_puzzles.FILE)
    grades = Counter(puzzle["grade"] for puzzle in puzzles)
    assert len({puzzle["id"] for puzzle in puzzles}) == len(puzzles) >= 30
    assert all(grades[grade] >= 5 for grade in range(1, 6))
    assert len({puzzle["theme"] for puzzle in puzzles}) >= 8


def test_each_is_won_by_its_solution_and_by_the_solver():
    for puzzle in read(nanobots_puzzles.FILE):
        check(puzzle)


def test_the_command_draws_new_ones(tmp_path):
    nanobots_puzzles.main(["--games", "7", "--seed", "2", "--file", str(tmp_path / "new.toml")])
    first, *_ = read(tmp_path / "new.toml")
    check(first)
