"""The daily game: the same dice for everyone on one date."""

import pytest

from tests.serving import Viewer, body_of, code_of
from wartable.engine.files.records import parse_record

pytestmark = pytest.mark.slow

SUNDAY, THURSDAY = "2030-01-06", "2030-01-10"


def played_out(table, date, aims=()):
    """A daily game with the same aims in each turn, and its events."""
    (player,) = table.match("icbm", ["human"], daily=date)
    state = player.play("city a", "city b", "city c", "city d")
    while not state["over"]:
        state = player.play(*aims, "fire")
    frames = body_of(player.get("/frames", count=200))["frames"]
    return player, [event for frame in frames for event in frame["events"]]


def gaps(events):
    return [event["column"] for event in events if event["kind"] == "gap"]


def test_one_date_gives_everyone_the_same_game_and_another_date_another(table):
    games = [played_out(table, date)[1] for date in (SUNDAY, SUNDAY, "2030-01-13")]
    assert games[0] == games[1] != games[2]


def test_the_attack_does_not_depend_on_how_many_dice_a_player_has_used(table):
    _, idle = played_out(table, THURSDAY)
    _, busy = played_out(table, THURSDAY, ["aim b2", "aim d2", "aim e2"])
    assert any(event["kind"] == "intercept" for event in busy)
    assert gaps(idle) == gaps(busy) != []


def test_a_daily_game_has_no_help_and_its_rematch_is_an_ordinary_game(table):
    player, _ = played_out(table, SUNDAY)
    state = player.state()
    assert (state["daily"], state["preset"], state["hints"]) == (SUNDAY, "standard", False)
    assert parse_record(player.get("/record").text).notes["daily"] == SUNDAY
    again = Viewer(table, body_of(player.post("/rematch"))["id"]).state()
    assert (again["daily"], again["hints"]) == (None, True)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"daily": "2030-02-30"}, "a date such as"),
        ({"daily": ""}, "a date such as"),
        ({"preset": "easy"}, "its own rules and dice"),
        ({"dice": "real"}, "its own rules and dice"),
        ({"game": "airships"}, "has no daily game"),
    ],
)
def test_a_daily_game_that_cannot_be_is_refused(table, changes, said):
    body = {"game": "icbm", "seats": ["human"], "daily": SUNDAY} | changes
    refused = table.http.post("/api/matches", json=body)
    assert (code_of(refused)[0], said in refused.json()["detail"]) == (400, True)
