"""The public game: `wartable.new_game` and what it gives."""

import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import wartable
from tests.helpers import played
from wartable import IllegalMoveError, NotationError, WartableError
from wartable.engine import Stream, catalogue

pytestmark = pytest.mark.rules

RED_WINS = "drop 1; drop 2; drop 1; drop 2; drop 1; drop 2; drop 1"


def test_a_game_is_played_in_the_notation_to_an_outcome():
    game = played("connect_four", RED_WINS)
    assert (game.over, game.to_move, game.winners, game.legal_moves()) == (True, None, [1], [])
    assert game.outcome.text == "Red wins: four in a line."
    with pytest.raises(IllegalMoveError, match="the game is over"):
        game.play("drop 3")


@pytest.mark.parametrize("move", ["drop 4", "  DROP \t4 ", 3, np.int64(3)])
def test_a_move_is_its_spelling_or_its_number(move):
    game = wartable.new_game("connect_four")
    game.play(move)
    assert game.moves == ["drop 4"]


@pytest.mark.parametrize("move", ["drop 8", "", 7, -1, 2**70, 3.0, None, ["drop 1"]])
def test_what_is_no_move_is_refused_and_changes_nothing(move):
    game = played("connect_four", "drop 1")
    before = game.position()
    with pytest.raises(NotationError):
        game.play(move)
    assert (game.position(), game.moves) == (before, ["drop 1"])


def test_options_lie_over_the_preset():
    options = wartable.new_game("icbm", preset="hard", waves=2).variant.options
    assert (options["hit"], options["waves"], options["columns"]) == (5, 2, 6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cities": 3}, "lower must_survive too"),
        ({"markers": -1}, "from 0 to 12, not -1"),
        ({"markers": True}, "a whole number"),
        ({"mirv": 2}, "true or false"),
        ({"marker": 2}, 'did you mean "markers"'),
        ({"preset": "harder"}, 'did you mean "hard"'),
    ],
)
def test_nothing_is_clamped_or_guessed(options, message):
    with pytest.raises(WartableError, match=message):
        wartable.new_game("icbm", **options)


def test_the_engine_plays_no_move_by_itself():
    game = played("icbm", "city a", cities=1, must_survive=1, markers=0)
    assert game.legal_moves() == ["fire"]
    game.play("fire")
    assert (game.to_move, len(game.legal_moves())) == ("chance", 6)
    assert len(game.roll(Stream(1))) == 6
    assert game.to_move == 1


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_goes_its_own_way(twin_of):
    game = played("airships", "item; d6 1", players=2)
    twin = twin_of(game)
    twin.play("pass")
    assert (game.moves, twin.moves) == (["item", "d6 1"], ["item", "d6 1", "pass"])
    assert len(twin.view(1).history) > len(game.view(1).history)


def test_a_view_is_not_changed_by_later_moves():
    game = played("connect_four", "drop 1")
    view = game.view(2)
    game.play("drop 2")
    assert (view.to_move, len(view.history), view.board["grid"][-1]) == (2, 1, "R . . . . . .")


@pytest.mark.parametrize("entry", catalogue(), ids=lambda entry: entry.name)
def test_a_game_draws_itself_in_a_notebook_and_as_text(entry):
    game = wartable.new_game(entry.name)
    assert ElementTree.fromstring(game._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"
    assert str(game).endswith(game.view().prompt)
