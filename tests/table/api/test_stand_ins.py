"""Bots at the table: as rivals, in an absent player's seat, and when a clock runs out."""

import pytest

from tests.serving import Table, Viewer, body_of, code_of, next_message, until

pytestmark = pytest.mark.slow

THREE = {"options": {"players": 3, "hull": 3}}


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("hasty"), "--limit", "absent_seconds=1") as table:
        yield table


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [("icbm", 1, {}), ("airships", 4, {"hull": 3}), ("nanobots", 2, {"turn_limit": 10})],
)
def test_bots_alone_play_to_the_end(table, game, seats, options):
    made = table.create(game, ["random"] * seats, options=options)
    assert made["invites"] == [None] * seats
    assert Viewer(table, made["id"]).wait()["outcome"]["text"]


def test_a_bot_plays_with_the_dice_that_a_person_types_in(table):
    (red,) = table.match("nanobots", ["human", "random"], dice="real")
    red.play("d12 1", "d12 12")
    state = red.wait()
    assert state["view"]["frames"] > 2
    assert state["to_move"] in (1, "chance")


def test_a_thinking_bot_delays_nobody_and_carries_on_if_its_process_dies(tmp_path):
    with Table(tmp_path) as table:
        (first,) = table.match("connect_four", ["human", "easy"])
        first.play("drop 1")
        first.wait()
        with table.workers_held() as workers:
            assert first.play("drop 1")["to_move"] == 2
            red, yellow = table.match("connect_four", ["human", "human"])
            red.play("drop 1")
            assert yellow.play("drop 2")["to_move"] == 1
            assert first.state()["to_move"] == 2
            max(workers, key=lambda worker: worker.memory_info().rss).kill()
        assert first.wait()["to_move"] == 1
        assert until(lambda: first.state()["trouble"] is None)


def test_a_player_hands_their_seat_to_a_bot_and_takes_it_back(pair):
    red, yellow = pair
    seat = body_of(red.post("/replace", seat=1, bot="random"))["seats"][0]
    assert (seat["bot"], seat["stand_in"]) == ("random", True)
    yellow.wait()
    assert body_of(red.post("/reclaim"))["seats"][0]["bot"] is None
    yellow.play("drop 1")
    assert red.play("drop 1")["to_move"] == 2


def test_a_player_who_is_there_cannot_be_replaced(pair):
    red, _ = pair
    assert code_of(red.post("/replace", seat=2)) == (409, "not_now")
    assert code_of(red.post("/replace", seat=3)) == (409, "not_now")


def test_an_absent_players_seat_goes_to_a_bot_by_consent_of_the_rest(hasty):
    gone, second, third = hasty.match("airships", ["human"] * 3, **THREE)
    with second.socket() as socket, third.socket() as other:
        next_message(other)
        next_message(socket, lambda message: message["state"]["seats"][0]["absent"])
        proposal = body_of(second.post("/replace", seat=1, bot="random"))["proposal"]
        assert (proposal["kind"], proposal["waiting"]) == ("replace", [3])
        assert second.state()["seats"][0]["bot"] is None
        body_of(third.post("/votes", proposal=proposal["id"], agree=True))
        assert second.wait()["seats"][0]["stand_in"]
    assert code_of(gone.send("pass")) == (409, "not_now")
    assert body_of(gone.post("/reclaim"))["seats"][0]["bot"] is None


def test_a_player_who_returns_before_the_vote_keeps_the_seat(hasty):
    gone, second, third = hasty.match("airships", ["human"] * 3, **THREE)
    with second.socket(), third.socket() as socket:
        next_message(socket, lambda message: message["state"]["seats"][0]["absent"])
        number = body_of(second.post("/replace", seat=1))["proposal"]["id"]
        with gone.socket() as back:
            next_message(back)
            state = body_of(third.post("/votes", proposal=number, agree=True))
    assert (state["proposal"], state["seats"][0]["bot"]) == (None, None)


def test_a_bot_plays_on_for_one_of_three_who_resigns(table):
    first, second, third = table.match("airships", ["human"] * 3, **THREE)
    assert not body_of(first.post("/resign"))["over"]
    assert second.wait()["seats"][0]["resigned"]
    assert code_of(first.post("/reclaim")) == (409, "not_now")
    assert body_of(second.post("/resign"))["winners"] == [third.seat]


def test_a_clock_starts_once_all_are_seated_and_one_has_moved(table):
    made = table.create("connect_four", ["human", "human"], clock={"seconds": 600})
    red = table.claim(made["id"], made["invites"][0])
    assert red.play("drop 1")["clock"] == {"seconds": 600, "timeout": "autoplay", "left": None}
    assert 0 < table.claim(made["id"], made["invites"][1]).state()["clock"]["left"] <= 600
    assert body_of(red.post("/resign"))["clock"]["left"] is None


def test_moves_and_undos_within_a_turn_win_no_time(table):
    first, second = table.match(
        "airships", ["human"] * 2, options={"players": 2}, clock={"seconds": 600}
    )
    first.play("pass")
    left = second.wait(lambda state: state["clock"]["left"] < 599.7)["clock"]["left"]
    assert second.play("fly c3/2")["clock"]["left"] <= left
    assert body_of(second.undo())["clock"]["left"] <= left


def test_when_time_runs_out_a_bot_finishes_the_turn_or_the_seat_forfeits(table):
    lenient, strict = (
        table.match("connect_four", ["human"] * 2, clock={"seconds": 5, "timeout": timeout})[0]
        for timeout in ("autoplay", "forfeit")
    )
    lenient.play("drop 1")
    strict.play("drop 1")
    state = lenient.wait(lambda state: state["view"]["frames"] > 1)
    assert (state["over"], state["seats"][1]["bot"]) == (False, None)
    end = strict.wait()
    assert (end["winners"], end["outcome"]["ending"]) == ([1], "timeout")
    lenient.post("/resign")
