"""Undo: freely within a turn, by consent beyond it, and never past a die or a reveal."""

import pytest

from tests.serving import body_of, code_of


def airships(table, players=2, **terms):
    options = {"players": players, "range": 4}
    return table.match("airships", ["human"] * players, options=options, **terms)


def answer(seat, agree=True):
    return body_of(seat.post("/votes", proposal=seat.state()["proposal"]["id"], agree=agree))


def test_within_a_turn_undo_is_free_and_no_version_repeats(table):
    (player,) = table.match("icbm", ["human"])
    states = [player.state(), player.play("city a"), body_of(player.undo()), player.play("city b")]
    assert [state["undo"] for state in states] == [None, "free", None, "free"]
    assert [state["version"] for state in states] == [0, 1, 2, 3]
    assert [state["view"]["board"]["cities"] for state in states] == [[], ["a"], [], ["b"]]
    assert [event["frame"] for event in states[-1]["view"]["history"]] == [1]
    assert states[1]["view"]["history"] != states[-1]["view"]["history"]
    assert code_of(player.post("/undo", version=1)) == (409, "stale")


def test_undo_stops_at_the_last_die(table):
    (player,) = table.match("icbm", ["human"], options={"cities": 1, "must_survive": 1})
    rolled = player.play("city a", "fire")
    player.play(rolled["legal"][0])
    assert body_of(player.undo())["view"]["board"] == rolled["view"]["board"]
    assert code_of(player.undo()) == (409, "not_now")


def test_undo_stops_at_a_reveal(table):
    first, _ = airships(table)
    assert first.play("attack 2")["undo"] is None
    assert code_of(first.undo()) == (409, "not_now")


def test_undo_stops_where_the_match_was_set_up(table):
    (player,) = table.match("icbm", ["human"], moves=["city a"])
    assert code_of(player.undo()) == (409, "not_now")


def test_beyond_a_turn_undo_needs_everyones_consent(table):
    first, second, third = airships(table, 3)
    start = first.state()["view"]["board"]
    first.play("pass")
    assert second.play("pass")["undo"] == "ask"
    assert body_of(first.undo())["proposal"]["waiting"] == [2, 3]
    assert code_of(second.undo()) == (409, "not_now")
    assert answer(first)["to_move"] == answer(second)["to_move"] == 3
    assert answer(third)["proposal"] is None
    assert first.state()["view"]["board"] == start


def test_one_refusal_ends_a_proposal(pair):
    red, yellow = pair
    played = red.play("drop 1")
    number = body_of(red.undo())["proposal"]["id"]
    answer(yellow, agree=False)
    assert code_of(yellow.post("/votes", proposal=number, agree=True)) == (409, "not_now")
    assert red.state()["view"] == played["view"]


@pytest.mark.parametrize("route", ["/moves", "/resign"])
def test_a_proposal_lapses_when_the_game_moves_on(pair, route):
    red, yellow = pair
    red.play("drop 1")
    red.undo()
    body = {"version": 1, "move": "drop 2"} if route == "/moves" else {}
    assert body_of(yellow.post(route, **body))["proposal"] is None


def test_consent_cannot_take_back_a_secret_die(table):
    first, second = airships(table, rolls=["d6 3"])
    first.play("pass")
    first.undo()
    second.play("item")
    assert first.state()["proposal"] is not None
    assert answer(second)["legal"] == ["crew atk", "crew dfn"]


def test_whoever_is_for_an_undo_cannot_spoil_it_with_a_secret_die(table):
    """If they could, an agreed undo that did nothing would tell the others of the roll."""
    first, second = airships(table, rolls=["d6 3"])
    first.play("pass")
    second.play("pass")
    first.undo()
    assert code_of(first.send("item")) == (409, "not_now")
    assert first.play("fly a1/2")["proposal"] is None


@pytest.mark.slow
def test_bots_always_agree(table):
    (red,) = table.match("connect_four", ["human", "random"])
    red.play("drop 1")
    assert red.wait()["undo"] == "free"
    assert body_of(red.undo())["view"]["frames"] == 0
