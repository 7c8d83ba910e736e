"""The fixed interface, seats, and the ways in which a match ends."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.serving import Viewer, body_of, code_of


def win_for(first, second):
    for _ in range(3):
        first.play("drop 1")
        second.play("drop 2")
    return first.play("drop 1")


def test_a_match_is_played_to_its_end(pair):
    red, yellow = pair
    assert red.state()["legal"] == [f"drop {column}" for column in range(1, 8)]
    assert yellow.state()["legal"] == red.spectator.state()["legal"] == []
    end = win_for(red, yellow)
    assert (end["over"], end["winners"], end["to_move"], end["legal"]) == (True, [1], None, [])
    assert end["outcome"] == {"ending": "four", "text": "Red wins: four in a line."}
    assert code_of(yellow.send("drop 3")) == (409, "not_now")


def test_a_move_comes_back_with_the_dice_that_it_called_for(table):
    (player,) = table.match("icbm", ["human"], options={"cities": 1, "must_survive": 1})
    state = player.play("city a", "fire")
    assert state["to_move"] == 1
    assert sum(event["kind"] == "die" for event in state["view"]["history"]) == 6


def test_live_dice_differ_from_match_to_match_and_no_seed_is_told(table):
    games = [table.match("icbm", ["human"], preset="easy")[0] for _ in range(2)]
    for player in games:
        player.play("city a", "city b", "city c", "fire", "fire", "fire", "fire")
    first, second = (player.get("/record").text for player in games)
    assert first.split('"""')[1] != second.split('"""')[1]
    assert "seed" not in first + games[0].get().text


def test_an_invite_works_once_and_only_for_its_own_match(table):
    made, other = (table.create("connect_four", ["human", "human"]) for _ in range(2))
    door = Viewer(table, made["id"])
    assert code_of(door.post("/seats", invite=other["invites"][1])) == (403, "bad_invite")
    assert table.claim(made["id"], made["invites"][1]).seat == 2
    assert code_of(door.post("/seats", invite=made["invites"][1])) == (403, "bad_invite")
    assert [seat["claimed"] for seat in door.state()["seats"]] == [False, True]


def test_only_the_seat_to_move_may_move(table, pair):
    red, yellow = pair
    assert code_of(yellow.send("drop 1")) == (409, "not_your_move")
    assert code_of(red.spectator.send("drop 1")) == (401, "no_token")
    assert code_of(Viewer(table, red.match, table.host_token).send("drop 1")) == (401, "no_token")
    assert code_of(Viewer(table, red.match, "guess").get()) == (401, "bad_token")
    assert code_of(Viewer(table, "nowhere").get()) == (404, "not_found")
    assert red.state()["version"] == 0


def test_an_illegal_move_is_refused_with_its_rule(table):
    (player,) = table.match("icbm", ["human"])
    before = player.play("city a")
    refused = player.send("city a")
    assert code_of(refused) == (400, "illegal_move")
    assert "city" in refused.json()["detail"]
    assert code_of(player.send("citty b")) == (400, "bad_notation")
    assert player.state() == before


def test_a_stale_move_is_refused_and_a_resent_one_counts_once(table):
    (player,) = table.match("icbm", ["human"])
    body_of(player.post("/moves", version=0, move="city a"))
    assert code_of(player.post("/moves", version=0, move=" City  A")) == (409, "already_played")
    assert code_of(player.post("/moves", version=0, move="city b")) == (409, "stale")
    assert player.state()["view"]["board"]["cities"] == ["a"]


def test_of_moves_sent_at_once_one_is_made_and_the_rest_are_told_why_not(table):
    (player,) = table.match("icbm", ["human"])
    with ThreadPoolExecutor(6) as pool:
        sent = pool.map(lambda at: player.post("/moves", version=0, move=f"city {at}"), "abcdef")
    made, *refused = sorted(sent, key=lambda response: response.status_code)
    assert {code_of(response) for response in refused} == {(409, "stale")}
    assert player.state()["view"] == body_of(made)["view"]


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({"game": "icmb"}, 'did you mean "icbm"'),
        ({"preset": "hardest"}, 'did you mean "hard"'),
        ({"options": {"waves": 13}}, "waves"),
        ({"seats": ["human", "human"]}, "seats must list 1"),
        ({"seats": ["expret"]}, 'did you mean "expert"'),
        ({"seats": ["easy"], "dice": "real"}, "need a person"),
        ({"optoins": {}}, 'no key "optoins"'),
        ({"moves": "city a; city a"}, "move 2"),
        ({"rolls": ["d7 1"]}, "no roll"),
        ({"clock": {"seconds": 0}}, "clock.seconds"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(table, terms, said):
    refused = table.http.post("/api/matches", json={"game": "icbm", "seats": ["human"], **terms})
    assert refused.status_code == 400
    assert said in refused.json()["detail"]


def test_a_name_stays_text_on_one_line(pair):
    red, yellow = pair
    body_of(red.post("/name", name=" <b>Zoë</b>\n'); DROP\x1b\u202e 🐉"))
    assert yellow.state()["seats"][0]["name"] == "<b>Zoë</b> '); DROP 🐉"


def test_a_seat_moves_to_another_device(table, pair):
    red, _ = pair
    body_of(red.post("/name", name="Red's phone"))
    invite = body_of(red.post("/invites"))["invite"]
    red.play("drop 1")
    laptop = table.claim(red.match, invite)
    assert code_of(red.get()) == (401, "bad_token")
    assert (laptop.seat, laptop.state()["seats"][0]["name"]) == (1, "Red's phone")


def test_resigning_gives_the_win_to_the_last_seat_left(pair):
    red, yellow = pair
    before = red.state()["version"]
    body_of(yellow.post("/resign"))
    end = red.state()
    assert (end["over"], end["winners"], end["legal"]) == (True, [1], [])
    assert end["outcome"] == {"ending": "resigned", "text": "Red wins: Yellow resigned."}
    assert end["version"] > before
    assert code_of(red.post("/resign")) == (409, "not_now")


def test_a_ship_that_is_out_neither_resigns_nor_keeps_the_game_going(table):
    first, second, third = table.match(
        "airships",
        ["human"] * 3,
        options={"players": 3, "hull": 2},
        moves="item; d6 1; pass; pass; attack 2",
    )
    assert code_of(second.post("/resign")) == (409, "not_now")
    assert body_of(third.post("/resign"))["winners"] == [first.seat]


def test_a_rematch_turns_the_seats_and_keeps_the_tokens(table, pair):
    red, yellow = pair
    body_of(yellow.post("/name", name="Second"))
    assert code_of(red.post("/rematch")) == (409, "not_now")
    win_for(red, yellow)
    following = body_of(red.post("/rematch"))["id"]
    assert yellow.state()["rematch"] == body_of(yellow.post("/rematch"))["id"] == following
    state = Viewer(table, following, yellow.token).play("drop 4")
    assert (state["seat"], state["seats"][0]["name"]) == (1, "Second")


def test_summaries_list_a_players_games_and_say_which_are_gone(table, pair):
    red, yellow = pair
    red.play("drop 1")
    wanted = [{"id": red.match, "token": seat.token} for seat in (red, yellow, red.spectator)]
    found = body_of(table.http.post("/api/summaries", json={"matches": [*wanted, {"id": "x"}]}))
    *known, gone = found["matches"]
    assert [(match["seat"], match["your_move"]) for match in known] == [
        (1, False),
        (2, True),
        (None, False),
    ]
    assert (gone["id"], gone["code"]) == ("x", "not_found")


def test_with_real_dice_any_player_types_in_the_roll(table):
    red, blue = table.match("nanobots", ["human", "human"], dice="real")
    state = blue.state()
    assert (state["to_move"], len(state["legal"])) == ("chance", 12)
    assert red.spectator.state()["legal"] == []
    assert red.send("d12 13").status_code == 400
    blue.play("d12 3")
    assert code_of(red.post("/moves", version=0, move="d12 3")) == (409, "already_played")
    assert red.play("d12 9")["to_move"] == 2


def test_nobody_chooses_the_tables_dice(table):
    red, _ = table.match("airships", ["human"] * 2, options={"players": 2})
    assert code_of(red.send("d6 1")) == (400, "illegal_move")
