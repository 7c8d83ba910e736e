from hashlib import sha256

import numpy as np
import pytest

import wartable
from tests.helpers import played
from tests.rl.agents import every_game
from wartable.engine import Game, Stream
from wartable.engine.features import Encoding, encoding_version
from wartable.rl import observe

# A trained agent depends on these. If one changes, raise the game's `encoding.VERSION` too.
SIGNATURES = {
    "airships": (1, "7ad6fe974f6a"),
    "connect_four": (1, "91aa94995b03"),
    "icbm": (1, "78f88ce93ad3"),
    "nanobots": (1, "d3580f639d1f"),
}


def block(view, name):
    return observe(view)["observation"][Encoding.of(view.variant).layout[name]].tolist()


def wander(game, moves):
    """The game at each of some random moves, which do not depend on the order of the legal ones."""
    stream = Stream(0)
    while len(game.played) < moves and not game.over:
        legal = sorted(game.legal_moves())
        game.play(legal[stream.below(len(legal))])
        yield game


@every_game
def test_a_version_keeps_its_actions_and_observations(game):
    game = wartable.new_game(game)
    digest = sha256(";".join(game.variant.vocabulary).encode())
    for position in wander(game, 150):
        digest.update(observe(position.view(1))["observation"].astype("<f4").tobytes())
    entry = game.variant.entry
    assert (encoding_version(entry), digest.hexdigest()[:12]) == SIGNATURES[entry.name]


def test_airships_shows_a_seat_its_own_cargo_and_no_other():
    games = [played("airships", f"item; {luck}") for luck in ("d6 1", "d6 5", "d6 3; crew dfn")]
    for seat, kinds in ((1, 3), (2, 1), (3, 1), (4, 1)):
        assert len({observe(game.view(seat))["observation"].tobytes() for game in games}) == kinds
    assert block(games[0].view(1), "cargo") == pytest.approx([2 / 11, 1 / 11])


def test_airships_does_not_show_that_a_rival_is_inside_an_item_turn():
    games = [played("airships", moves) for moves in ("", "item", "item; d6 3")]
    assert len({observe(game.view(2))["observation"].tobytes() for game in games}) == 1


@pytest.mark.slow
def test_airships_looks_the_same_in_every_position_that_a_seat_cannot_rule_out():
    stream, others = Stream(1), 0
    for game in wander(wartable.new_game("airships", size=2), 200):
        view = game.view(1 + stream.below(4))
        imagined = Game.imagined(view, stream)
        others += imagined.state.snapshot() != game.state.snapshot()
        for name, array in observe(imagined.view(view.seat)).items():
            assert np.array_equal(array, observe(view)[name])
    assert others > 100


def test_nanobots_puts_the_viewers_ships_first():
    game = played("nanobots", "d12 9; d12 2; steady")
    game.play(dock := next(move for move in game.legal_moves() if move.endswith(" 5")))
    selects = [move for move in game.variant.vocabulary if move.startswith("select ")]
    space = selects.index(f"select {dock.split()[1]}")
    for seat, plane in ((1, 4), (2, 7 + 4)):
        planes = np.reshape(block(game.view(seat), "ships"), (14, len(selects)))
        assert np.argwhere(planes).tolist() == [[plane, space]]
    assert block(game.view(2), "in_play") == pytest.approx([24 / 48, 23 / 48])


def test_a_game_with_no_encoding_has_its_board_flattened():
    boards = [played("connect_four", f"drop {column}").view(2) for column in range(1, 8)]
    assert len({tuple(block(view, "board")) for view in boards}) == 7
    assert block(boards[0], "seat") == [0, 1]
