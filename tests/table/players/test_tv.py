"""The code from which everyone round a TV takes a seat."""

import pytest

from tests.serving import Viewer, body_of, code_of

pytestmark = pytest.mark.slow


@pytest.fixture
def made(table):
    return table.create("airships", ["human", "easy", "human", "human"])


@pytest.fixture
def organiser(table, made):
    return Viewer(table, made["id"], made["organiser"])


def sit(table, code, **more):
    return table.http.post("/api/tv/seats", json={"code": code, **more})


def test_one_code_gives_each_free_seat_once(table, made, organiser):
    code = body_of(organiser.post("/tv"))["code"]
    table.claim(made["id"], made["invites"][2])
    ada = body_of(sit(table, code, name="Ada", claim="a" * 32))
    bo = body_of(sit(table, code.lower(), name="Bo"))
    assert (ada["seat"], bo["seat"]) == (1, 4)
    assert body_of(sit(table, code, claim="a" * 32)) == ada
    assert "Every seat has been taken" in sit(table, code, claim="c" * 32).json()["detail"]
    state = Viewer(table, ada["id"], ada["token"]).state()
    assert (state["seat"], state["seats"][3]["name"]) == (1, "Bo")
    assert code_of(organiser.spectator.post("/seats", invite=made["invites"][0]))[0] == 403


def test_only_the_organiser_is_given_the_code_and_a_new_one_voids_it(table, made, organiser):
    guest, code = (
        table.claim(made["id"], made["invites"][0]),
        body_of(organiser.post("/tv"))["code"],
    )
    assert code_of(guest.spectator.post("/tv")) == (401, "no_token")
    assert code_of(guest.post("/tv")) == (403, "forbidden")
    assert code not in guest.spectator.get().text + guest.get().text
    organiser.post("/tv")
    for guess in (code, made["id"], ""):
        assert code_of(sit(table, guess)) == (403, "bad_invite")


def test_the_code_never_opens_a_seat_that_someone_has_held(table):
    made = table.create("airships", ["human", "easy"], options={"players": 2})
    organiser = Viewer(table, made["id"], made["organiser"])
    code = body_of(organiser.post("/tv"))["code"]
    body_of(sit(table, code, claim="a" * 32))
    assert body_of(organiser.post("/links", seat=1))["wait"] is None
    for more in ({}, {"claim": "a" * 32}):
        assert code_of(sit(table, code, **more)) == (409, "not_now")


def test_the_code_leads_to_the_latest_rematch(table):
    made = table.create("connect_four", ["human", "easy"])
    code = body_of(Viewer(table, made["id"], made["organiser"]).post("/tv"))["code"]
    player = Viewer(table, made["id"], body_of(sit(table, code))["token"])
    player.post("/resign")
    assert body_of(player.post("/rematch")) == body_of(
        table.http.post("/api/tv", json={"code": code})
    )
