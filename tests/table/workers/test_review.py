"""Forced wins in a review, and its verdict on a player's decisions."""

from pathlib import Path

import pytest

import wartable
from tests.helpers import played
from tests.serving import Viewer, body_of, until
from wartable.bots import find_bot
from wartable.bots.hints import winning_moves
from wartable.bots.playing import play_out
from wartable.engine import CHANCE, Stream
from wartable.table.workers.review_sums import Loss, spread_wins_back, verdict

slow = pytest.mark.slow

LOST_TO_WAITING = Path(__file__).with_name("lost-to-waiting.toml")
SQUANDERED = "d12 9; d12 4; steady; dock a8 1; launch; end; steady; launch; end"
"""In `skirmish`, Red leaves its core open to Blue's docks, and Blue does nothing."""
LAST_TURN = "city a; fire; d6 3; d6 3; d6 6; fire; d6 3; d6 6; d6 6"
"""One warhead is left that can hit the city, as it does two times in three."""
TINY = {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "waves": 1, "warheads": 3}


def reviewed(viewer):
    return until(lambda: (review := body_of(viewer.get("/review")))["done"] and review)


def review_of(table, game):
    opened = body_of(table.http.post("/api/records", content=str(game.record())))
    return reviewed(Viewer(table, opened["id"]))


def check_better_moves(game, mistake):
    other = game.after(mistake["at"])
    for move in mistake["better"]:
        other.play(move)
    if mistake["kind"] == "missed_win":
        assert other.winners == [mistake["seat"]]
    else:
        assert (other.to_move, winning_moves(other)) == (3 - mistake["seat"], [])


def test_a_position_before_a_sure_win_is_one_too_but_not_across_a_die():
    chances = [[0.4, 0.6], [0.4, 0.6], [0.7, 0.3], [0.8, 0.2], [1.0, 0.0], [0.2, 0.8]]
    spread = spread_wins_back(chances, [1, CHANCE, 1, 1, 1])
    assert [row[0] for row in spread] == [0.4, 0.4, 1, 1, 1, 0.2]


def test_accuracy_is_the_share_of_the_chance_that_was_kept():
    found = verdict(1, [Loss(0, 1, 0.1, 0.5), Loss(9, 2, 0.4, 0.8)])
    assert (found["given_away"], found["accuracy"], found["costliest"]["turn"]) == (0.5, 0.4, 2)
    assert verdict(1, [Loss(0, 1, 0.001, 0.001)])["accuracy"] == 0.98


@slow
def test_missed_and_allowed_wins_come_first_and_the_viewers_own_before_the_others(table):
    red, blue = table.match("nanobots", ["human"] * 2, preset="skirmish", moves=SQUANDERED)
    red.post("/resign")
    kinds = [(each["seat"], each["kind"], each["turn"]) for each in reviewed(red)["mistakes"]]
    assert kinds == [(1, "allowed_win", 1), (2, "missed_win", 2)]
    review = reviewed(blue)
    assert review["mistakes"][0]["text"].startswith("Blue had a forced win in this turn")
    for mistake in review["mistakes"]:
        check_better_moves(played("nanobots", SQUANDERED, "skirmish"), mistake)
    assert review["chances"][6] == [0, 1]


@slow
def test_forced_wins_head_the_review_of_a_long_game(table):
    game = wartable.load_game(LOST_TO_WAITING)
    review, movers = review_of(table, game), game.movers
    last_turn = max(at for at, mover in enumerate(movers) if mover != movers[-1]) + 1
    assert {row[movers[-1] - 1] for row in review["chances"][last_turn:]} == {1}
    first, second = review["mistakes"][:2]
    found = {(each["seat"], each["kind"]) for each in review["mistakes"]}
    assert {(2, "allowed_win"), (1, "missed_win")} <= found
    assert "worse" not in (first["kind"], second["kind"])
    check_better_moves(game, first)
    check_better_moves(game, second)
    steps = zip(game.moves, review["chances"], review["chances"][1:], strict=False)
    assert all(a == b for move, a, b in steps if move.startswith(("select", "join")))


@slow
def test_best_play_gives_nothing_away_whatever_the_dice_do(table):
    results = set()
    for seed in range(4):
        game = wartable.new_game("icbm", "win50")
        play_out(game, [find_bot(game.variant.entry, "expert")(Stream(0))], Stream(seed))
        results.add(bool(game.winners))
        perfect = {"seat": 1, "given_away": 0, "accuracy": 1, "costliest": None}
        assert review_of(table, game)["verdicts"] == [perfect]
    assert results == {True, False}


@slow
@pytest.mark.parametrize("die", ["d6 3", "d6 6"])
def test_a_poor_turn_costs_the_same_whether_or_not_the_dice_punish_it(table, die):
    (player,) = table.match(
        "icbm", ["human"], options=TINY | {"markers": 1}, moves=LAST_TURN, rolls=[die] * 3
    )
    assert player.play("fire")["winners"] == ([] if die == "d6 3" else [1])
    (found,) = reviewed(player)["verdicts"]
    assert (found["given_away"], found["accuracy"]) == pytest.approx((1 / 3, 1 / 2), abs=0.001)
    assert found["costliest"]["turn"] == 3


@slow
def test_to_resign_a_solo_game_gives_away_all_its_chance(table):
    (player,) = table.match("icbm", ["human"], preset="win50")
    player.play("city a")
    player.post("/resign")
    (found,) = reviewed(player)["verdicts"]
    assert (found["accuracy"], found["costliest"]["resigned"]) == (0, True)
    assert found["given_away"] == pytest.approx(0.478, abs=0.005)


@slow
def test_noise_is_no_mistake_in_a_game_too_large_to_solve(table):
    game = played("icbm", "city a; city b; city c; city d", columns=12, warheads=12, markers=12)
    review = review_of(table, game)
    assert (review["margin"] > 0.05, review["mistakes"], review["verdicts"]) == (True, [], [])
