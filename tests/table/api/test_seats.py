"""The routes for repeated claims, new links, draws, and matches that start from another."""

from tests.serving import Viewer, body_of, code_of

KEY = "0123456789abcdef" * 2


def test_a_claim_is_repeated_by_its_key(table):
    made = table.create("connect_four", ["human", "human"])
    door, invite = Viewer(table, made["id"]), made["invites"][0]
    assert code_of(door.post("/seats", invite=invite, claim=KEY[1:])) == (400, "bad_input")
    table.claim(made["id"], invite, claim=KEY)
    assert table.claim(made["id"], invite, claim=KEY).state()["seat"] == 1
    assert code_of(door.post("/seats", invite=invite, claim=KEY[::-1])) == (403, "bad_invite")


def test_links_are_for_the_organiser_and_the_host_and_wait_for_a_seat_that_has_moved(table):
    made = table.create("connect_four", ["human", "human"])
    organiser, host = (Viewer(table, made["id"], t) for t in (made["organiser"], table.host_token))
    red, yellow = (table.claim(made["id"], invite) for invite in made["invites"])
    red.play("drop 1")
    assert code_of(red.post("/links", seat=2)) == (403, "forbidden")
    assert code_of(red.spectator.post("/links", seat=2)) == (401, "no_token")
    assert code_of(organiser.post("/links", seat=3)) == (400, "bad_input")
    assert code_of(organiser.get()) == (401, "bad_token")

    assert body_of(organiser.post("/links", seat=2))["wait"] is None
    assert code_of(yellow.get()) == (401, "bad_token")
    given = body_of(host.post("/links", seat=1))
    assert given["wait"] > 100
    assert code_of(red.spectator.post("/seats", invite=given["invite"])) == (409, "not_now")
    assert body_of(red.post("/links/answer", agree=True))["seat"] is None
    assert table.claim(made["id"], given["invite"]).seat == 1


def test_an_agreed_draw_is_in_the_review_also_of_its_record(table, pair):
    red, yellow = pair
    red.play("drop 1")
    assert body_of(red.post("/draw"))["proposal"]["waiting"] == [2]
    outcome = body_of(yellow.post("/draw"))["outcome"]
    assert outcome["ending"] == "agreed"
    opened = body_of(table.http.post("/api/records", content=red.get("/record").content))
    for viewer in (red, Viewer(table, opened["id"])):
        assert viewer.state()["outcome"] == outcome
        assert body_of(viewer.get("/review/frames"))["frames"][-1]["prompt"] == outcome["text"]


def test_playing_on_keeps_real_dice_unless_told_otherwise(table):
    (player,) = table.match("icbm", ["human"], dice="real")
    for asked, dice in ({}, "real"), ({"dice": "server"}, "server"):
        (again,) = table.match(None, ["human"], source={"match": player.match}, **asked)
        assert again.state()["dice"] == dice


def test_a_glance_at_a_list_of_games_does_not_start_a_rematchs_clock(table):
    red, yellow = table.match("connect_four", ["human", "human"], clock={"seconds": 600})
    red.post("/resign")
    rematch = body_of(red.post("/rematch"))["id"]
    red, yellow = (Viewer(table, rematch, seat.token) for seat in (red, yellow))
    body_of(
        table.http.post(
            "/api/summaries", json={"matches": [{"id": rematch, "token": yellow.token}]}
        )
    )
    assert yellow.get("/picture.svg").is_success
    assert red.state()["clock"]["left"] is None
    assert yellow.state()["clock"]["left"] > 0
