"""What the table, the terminal and the lab are told of a game."""

import tomllib
from collections import Counter

from tests.games.airships.voyages import CANNON, ENTRY, SHOP, duel, voyage, wander
from wartable.engine.files.records import split_moves
from wartable.games.airships import statistics, view


def test_a_board_says_who_is_in_range_from_here_and_after_each_flight():
    board = voyage().view(1).board
    assert board["reach"] == {"a1/1": [2, 4], "b1/1": [2], "a2/1": [4], "a1/2": []}
    assert set(board["covered"]) == {
        *["b1/1", "c1/1", "a2/1", "b2/1", "a3/1"],
        *["a1/2", "b1/2", "a2/2", "a1/3"],
    }
    assert voyage().view(2).board["reach"] == {"c1/1": [1, 3]}


def test_the_owner_is_told_each_step_of_an_item_turn():
    told = duel(SHOP, "pass; item; d6 3; crew atk; crew dfn").view(1).history[-6:]
    assert [event.text for event in told] == [
        "You roll for an item.",
        "The die shows 3: Crew.",
        "Two Crew come aboard.",
        "With the Crew, your ATK is now 2.",
        "With the Crew, your DFN is now 2.",
        "Red has rolled in secret.",
    ]


def test_the_terminal_shows_your_cargo_and_what_attacks_have_shown_of_a_rival():
    shown = str(duel(SHOP, CANNON, "attack 2", SHOP).view(1))
    assert "(1) Red   a1/1  hull 20  ATK 1, DFN 1, hold 0/10, Shop mark" in shown
    assert "(2) Blue  c3/1  hull 20  2 rolls, ATK ?, DFN 1 at roll 1, in range" in shown


def test_a_ship_that_is_out_no_longer_has_a_say_at_the_table():
    assert view.seats_in(duel(CANNON, "pass; pass; attack 2", players=3, hull=2).state) == [1, 3]


def test_the_counts_add_up_to_the_game():
    game, counts = voyage(hull=4, max_items=4, range=6, wear=True), Counter()
    before = game.state.copy()
    for _ in wander(game, 1, 5000):
        counts.update(name for _, name in statistics.count(before, game.played[-1], game.state))
        before = game.state.copy()
    assert set(counts) == set(statistics.COUNTS)
    assert counts["hits"] == sum(4 - ship.hull for ship in game.state.ships)
    turns = counts["passes"] + counts["rolls"] + counts["hits"] + counts["misses"]
    assert turns == statistics.turns(game.state)


def test_the_tutorial_is_a_legal_game_that_the_learner_wins():
    lesson = tomllib.loads(ENTRY.file("tutorial.toml").read_text("utf-8"))
    game = voyage(**lesson["options"])
    for step in lesson["step"]:
        assert "play" not in step or game.to_move == 1
        for move in split_moves(f"{step.get('play', '')}; {step.get('then', '')}"):
            game.play(move)
    assert game.winners == [1]
