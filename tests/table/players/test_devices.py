"""One player with several devices."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.devices import Device
from tests.serving import Table, Viewer, body_of, code_of, next_message, until
from wartable.table.api.routes.players.devices import Player
from wartable.table.players.codes import code_digest, new_code

pytestmark = pytest.mark.slow

VOID = (401, "bad_token")
REFUSED = (403, "bad_invite")


def airships(table):
    return table.match("airships", ["human"] * 2, options={"players": 2})


def test_linked_devices_both_play_the_games_of_both_and_old_tokens_still_work(table, pair):
    (red, yellow), (captain, _) = pair, airships(table)
    phone = Device(table, red)
    laptop = phone.linked(captain)
    Player.model_validate(laptop.player(), strict=True, extra="forbid")
    for seat in (red, *phone.seats(red.match), *laptop.seats(red.match)):
        seat.play("drop 1")
        yellow.play("drop 2")
    captain.play("item")
    (on_phone,) = phone.seats(captain.match)
    assert on_phone.state()["view"] == captain.state()["view"]
    with on_phone.socket() as socket:
        assert next_message(socket)["state"]["seat"] == 1
    asked = {"matches": [{"id": captain.match, "token": on_phone.token}]}
    assert body_of(table.http.post("/api/summaries", json=asked))["matches"][0]["seat"] == 1


def test_a_device_holds_only_what_it_has_proved(table, pair):
    red, yellow = pair
    phone, stranger = Device(table, red), Device(table)
    assert stranger.share(Viewer(table, red.match, "guess"), Viewer(table, "gone", red.token)) == [
        None,
        None,
    ]
    key = phone.player()["seats"][0]["key"]
    for token in (f"{stranger.token}.{key}", phone.token, f"{phone.token}.", f".{key}"):
        assert code_of(Viewer(table, red.match, token).get()) == VOID
    assert code_of(stranger.cut_off(phone)) == (404, "not_found")
    phone.share(yellow)
    assert sorted(seat.state()["seat"] for seat in phone.seats(red.match)) == [1, 2]


def test_a_link_code_works_once_and_a_newer_one_replaces_it(table):
    phone, laptop, stranger = Device(table), Device(table), Device(table)
    replaced, code = phone.code(), phone.code()
    assert code_of(laptop.join(replaced)) == REFUSED
    assert code_of(phone.join(code)) == (409, "not_now")
    body_of(laptop.join(code))
    assert len(body_of(laptop.join(code))["devices"]) == 2, "a lost answer can be asked for again"
    assert "has been used" in stranger.join(code).json()["detail"]


def test_a_code_is_read_however_it_is_typed():
    for typed in (
        "k7qm 2xwp 1r0d",
        " K7QM2XWPlROD\n",
        "K7QM–2XWP–IRoD",
        "\u200e\uff2b7QM-2XWP-1R0D",
    ):
        assert code_digest(typed) == code_digest("K7QM-2XWP-1R0D")
    assert code_digest("K7QM-2XWP-1R0E") != code_digest("K7QM-2XWP-1R0D")


def test_a_recovery_code_restores_later_games_too_until_it_is_replaced(table, pair):
    phone = Device(table)
    code = phone.code("recovery")
    phone.share(pair[0])
    for fresh in (Device(table), Device(table)):
        body_of(fresh.join(code))
        assert fresh.seats(pair[0].match)[0].state()["seat"] == 1
    phone.code("recovery")
    assert code_of(Device(table).join(code)) == REFUSED


def test_a_rematch_is_held_by_every_device_and_a_moved_seat_by_none(table, pair):
    red, yellow = pair
    phone = Device(table, red)
    laptop = phone.linked()
    yellow.post("/resign")
    rematch = body_of(yellow.post("/rematch"))["id"]
    (seat,) = laptop.seats(rematch)
    assert seat.state()["seat"] == 2
    assert Device(table, yellow).seats(rematch)[0].state()["seat"] == 1
    table.claim(rematch, body_of(seat.post("/invites"))["invite"])
    assert code_of(seat.get()) == VOID
    assert [held["id"] for held in phone.player()["seats"]] == [red.match]


def test_a_device_that_is_cut_off_loses_all_that_it_knew_and_the_player_nothing(table, pair):
    made = table.create("connect_four", ["human"] * 2)
    organiser, claim = (
        Viewer(table, made["id"], made["organiser"]),
        {"invite": made["invites"][0], "claim": "k" * 32},
    )
    own = Viewer(table, made["id"], body_of(organiser.post("/seats", **claim))["token"])
    lost = Device(table, own)
    laptop = lost.linked(pair[0])
    (borrowed,) = lost.seats(pair[0].match)
    invite = body_of(borrowed.post("/invites"))["invite"]
    codes = lost.code(), lost.code("recovery")

    with own.socket() as first, borrowed.socket() as second:
        next_message(first), next_message(second)
        body_of(laptop.cut_off(lost))
        for socket in (first, second):
            assert (
                next_message(socket, lambda said: said["type"] == "refusal")["code"] == "bad_token"
            )

    assert {code_of(answer) for answer in (own.get(), borrowed.get(), lost.ask("GET"))} == {VOID}
    assert code_of(own.spectator.post("/seats", **claim)) == REFUSED
    assert code_of(borrowed.spectator.post("/seats", invite=invite)) == REFUSED
    assert code_of(organiser.post("/links", seat=1)) == (403, "forbidden")
    assert {code_of(Device(table).join(code)) for code in codes} == {REFUSED}

    (kept,) = laptop.seats(own.match)
    body_of(kept.post("/links", seat=2))
    kept.play("drop 1")
    pair[0].play("drop 1")
    assert len(laptop.player()["devices"]) == 1
    kept.post("/resign")
    later = Viewer(table, body_of(kept.post("/rematch"))["id"], organiser.token)
    assert code_of(later.post("/links", seat=2)) == (403, "forbidden")


def test_cutting_off_reaches_rematches_and_a_token_that_two_devices_had(table, pair):
    red, yellow = pair
    laptop = Device(table, red)
    lost = laptop.linked(red)
    yellow.post("/resign")
    rematch = body_of(yellow.post("/rematch"))["id"]
    body_of(laptop.cut_off(lost))
    for match in (red.match, rematch):
        assert code_of(Viewer(table, match, red.token).get()) == VOID
        assert len([seat.state() for seat in laptop.seats(match)]) == 1


def test_a_device_that_leaves_keeps_the_recovery_code_that_it_made(table, pair):
    borrowed, fresh = Device(table, pair[0]), Device(table)
    code = borrowed.code("recovery")
    body_of(borrowed.cut_off(borrowed))
    assert code_of(pair[0].get()) == VOID
    body_of(fresh.join(code))
    fresh.seats(pair[0].match)[0].play("drop 1")


def test_devices_outlast_a_kill_as_digests_and_codes_expire_and_cannot_be_guessed_at(tmp_path):
    # Behind a proxy, requests from this machine are counted like anyone's.
    flags = ["--public-url", "https://games.example.org", "--limit", "link_seconds=1"]
    with Table(tmp_path, *flags, "--limit", "codes_a_minute=6") as table:
        red, _ = table.match("connect_four", ["human"] * 2)
        phone, laptop = Device(table, red), Device(table)
        link, recovery, made = phone.code(), phone.code("recovery"), time.time()
        table.restart()
        until(lambda: time.time() > made + 1)
        assert "has expired" in laptop.join(link).json()["detail"]
        body_of(laptop.join(recovery))
        laptop.seats(red.match)[0].play("drop 1")
        assert 429 in {laptop.join(new_code(3)).status_code for _ in range(20)}
    with closing(sqlite3.connect(table.data / "table.sqlite3")) as database:
        stored = "".join(database.iterdump()) + table.log.read_text("utf-8")
    assert code_digest(recovery) in stored
    for secret in (phone.token, laptop.token, red.token, link, recovery):
        assert secret not in stored and secret.replace("-", "") not in stored
