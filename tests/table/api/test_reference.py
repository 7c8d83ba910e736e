"""The OpenAPI description, its page, the example bot, and the command's flags."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.serving import PATIENCE, Table, body_of, until
from wartable.engine import WartableError
from wartable.table.api.origins import Site, read_public_url
from wartable.table.api.routes import responses
from wartable.table.limits import Limits

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def api(table):
    return body_of(table.http.get("/openapi.json"))


@pytest.mark.slow
def test_the_page_and_the_manual_name_every_route(table, api):
    page, manual = table.http.get("/docs").text, (ROOT / "docs/http-api.md").read_text("utf-8")
    for path in api["paths"]:
        assert f"<code>{path}</code>" in page
        if "/lab/" not in path and not path.endswith("}"):
            assert re.search(rf"/{path.rpartition('/')[2]}[`?]", manual), path
    assert "<script" not in page
    assert set(re.findall(r'href="#([\w-]+)"', page)) <= set(re.findall(r'id="([\w-]+)"', page))
    assert all(table.http.get(link).is_success for link in re.findall(r'href="([^#"]+)"', page))


@pytest.mark.slow
def test_answers_have_the_shapes_that_are_described(table, api):
    first, second = table.match("connect_four", ["human"] * 2, clock={"seconds": 600})
    wanted = [{"id": first.match}, {"id": "gone"}]
    seen = [
        table.http.post("/api/matches", json={"game": "icbm", "seats": ["human"]}),
        table.http.post("/api/records", content='game = "icbm"'),
        table.http.post("/api/summaries", json={"matches": wanted}),
        first.send("drop 1"),
        first.undo(),
        *(second.post(route) for route in ("/hint", "/coach", "/resign", "/rematch", "/invites")),
        *(first.get(route) for route in ("", "/frames", "/history", "/review/frames")),
        until(lambda: (review := first.get("/review")).json()["done"] and review),
    ]
    for answer in seen:
        request = answer.request
        route = api["paths"][request.url.path.replace(first.match, "{match_id}")]
        content = route[request.method.lower()]["responses"]["200"]["content"]
        shape = getattr(responses, content["application/json"]["schema"]["$ref"].rpartition("/")[2])
        shape.model_validate_json(answer.content, strict=True, extra="forbid")


def run_example(link):
    command = [sys.executable, ROOT / "examples" / "http_bot.py", link]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE)


@pytest.mark.slow
def test_the_example_bot_plays_a_whole_game(table):
    assert re.match(r".* wins: |A draw: ", run_example(table.url).stdout)


@pytest.mark.slow
def test_the_example_bot_takes_the_seat_of_an_invite_link(table):
    made = table.create("connect_four", ["random", "human"])
    link = f"{table.url}/#/match/{made['id']}?invite={made['invites'][1]}"
    assert re.match(r"(Red|Yellow) wins: |A draw: ", run_example(link).stdout)
    assert "invite has been used" in run_example(link).stderr


@pytest.mark.slow
def test_a_game_from_outside_is_played_and_a_broken_one_is_left_out(tmp_path):
    modules = shutil.copytree(ROOT / "examples" / "pig", tmp_path / "modules")
    (modules / "broken.py").write_text(
        "from dataclasses import replace\nfrom wartable_pig import ENTRY as PIG\n"
        "ENTRY = replace(PIG, name='broken', start=lambda options: 1 / 0)\n"
    )
    (installed := modules / "outside-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: outside\nVersion: 1\n")
    points = "[wartable.games]\npig = wartable_pig:ENTRY\nbroken = broken:ENTRY\n"
    (installed / "entry_points.txt").write_text(points)
    with Table.importing(modules, tmp_path) as table:
        names = {game["name"] for game in body_of(table.http.get("/api/games"))["games"]}
        assert names & {"pig", "broken"} == {"pig"}
        (player,) = table.match("pig", ["random", "human"])
        assert player.play(player.wait()["legal"][0])["view"]["history"]
        assert "broken is left out: ZeroDivisionError" in table.log.read_text("utf-8")


def test_the_table_is_private_unless_asked(table):
    assert "Only this machine can reach it; --lan" in table.log.read_text("utf-8")
    assert body_of(table.http.get("/api/table"))["address"] is None


def test_on_the_local_network_the_address_is_that_of_the_home_network(monkeypatch):
    import ifaddr

    found = [ifaddr.IP(address, 24, "") for address in ("127.0.0.1", "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", found)])
    assert Site("0.0.0.0", 8420).address == "http://192.168.1.20:8420"


def test_a_public_url_is_read_as_people_type_it():
    assert read_public_url(" HTTPS://Games.example.org:443/ ") == "https://games.example.org"
    for given in ("games.example.org", "https://example.org/?games", "https://"):
        with pytest.raises(WartableError, match="--public-url takes"):
            read_public_url(given)


@pytest.mark.parametrize(
    ("setting", "said"),
    [("sockets", "NAME=VALUE"), ("socket=5", 'did you mean "sockets"'), ("sockets=0", "sockets")],
)
def test_a_bad_limit_is_refused(setting, said):
    with pytest.raises(WartableError, match=said):
        Limits.changed([setting])
