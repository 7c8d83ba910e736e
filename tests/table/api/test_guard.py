"""Host, Origin, the content security policy, tokens, and requests that are not what they seem."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import InvalidStatus

from tests.serving import Table, Viewer, body_of, code_of
from wartable.table.api.origins import Site

NEW = {"game": "icbm", "seats": ["human"]}


@pytest.mark.parametrize("host", ["rebound.example", "127.0.0.1.example", "a@localhost", "[", ""])
def test_a_strangers_host_name_is_refused(table, host):
    assert code_of(table.http.get("/api/games", headers={"Host": host})) == (400, "bad_host")


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1"])
def test_a_page_of_another_site_is_refused(table, pair, origin):
    refused = table.http.post("/api/matches", json=NEW, headers={"Origin": origin})
    assert code_of(refused) == (403, "bad_origin")
    assert "access-control-allow-origin" not in refused.headers
    with pytest.raises(InvalidStatus, match="403"), pair[0].socket(origin=origin):
        pass


def test_the_tables_own_page_and_a_plain_script_are_admitted(table):
    own = f"localhost:{table.port}"
    for headers in ({}, {"Origin": table.url}, {"Origin": f"http://{own}", "Host": own}):
        body_of(table.http.post("/api/matches", content=json.dumps(NEW), headers=headers))


def test_on_the_local_network_numbers_are_admitted_and_strangers_names_are_not():
    site = Site("0.0.0.0", 8420)
    assert site.answers_to("192.168.1.20:8420")
    assert not site.answers_to("rebound.example:8420")
    assert not Site("127.0.0.1", 8420).answers_to("192.168.1.20:8420")


def test_behind_a_proxy_the_public_address_is_the_tables_own():
    site = Site("127.0.0.1", 8420, "https://games.example.org")
    assert site.answers_to("games.example.org")
    assert site.is_own_origin("https://games.example.org", "games.example.org")
    assert site.is_own_origin("https://games.example.org", "127.0.0.1:8420")
    assert not site.is_own_origin("http://games.example.org", "games.example.org")


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/games/icbm/art.svg", "/api/nothing"])
def test_every_answer_carries_a_strict_policy(table, path):
    headers = table.http.get(path).headers
    policy = dict(part.split(" ", 1) for part in headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    import_map = r" 'sha256-\S+'" if path == "/" else ""
    assert re.fullmatch(f"'self'{import_map}", policy["script-src"])
    assert policy["style-src"] == policy["connect-src"] == "'self'"
    assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize(
    "path",
    [
        "/games/icbm/rules.py",
        "/games/icbm/page/..%2f..%2f..%2ftable%2fstatic%2fmain.js",
        "/games/icbm/page/..%5cpage.js",
        "/static/..%2fstore.py",
        "/static/%00",
    ],
)
def test_only_the_pages_files_are_served(table, path):
    assert code_of(table.http.get(path)) == (404, "not_found")


def test_the_host_is_known_by_a_token_and_not_by_being_local(table):
    assert not body_of(table.http.get("/api/table"))["host"]
    proof = {"Authorization": f"Bearer {table.host_token}"}
    assert body_of(table.http.get("/api/table", headers=proof))["host"]


@pytest.mark.slow
def test_tokens_are_long_and_reach_neither_the_disk_nor_the_log(table):
    made = table.create("connect_four", ["human", "human"])
    red = table.claim(made["id"], made["invites"][0])
    secrets = [red.token, table.host_token, *made["invites"]]
    assert all(re.fullmatch("[0-9a-f]{48}", secret) for secret in secrets)
    with red.socket() as socket:
        socket.recv()
    answers = [
        red.post("/moves", version=red.token, move="drop 1"),
        Viewer(table, red.match, red.token + "0").get(),
        red.send("drop 1"),
        red.get("/record"),
    ]
    files = [table.log, *table.data.iterdir()]
    kept = b"".join([*(file.read_bytes() for file in files), *(sent.content for sent in answers)])
    assert red.match.encode() in (table.data / "table.sqlite3-wal").read_bytes()
    assert [secret for secret in secrets if secret.encode() in kept] == []


@pytest.mark.slow
def test_no_request_makes_the_table_load_code(tmp_path):
    module, sign = tmp_path / "modules" / "planted.py", tmp_path / "it ran"
    module.parent.mkdir()
    module.write_text(f"open({str(sign)!r}, 'w').close()\nclass Bot: pass\n")
    with Table.importing(module.parent, tmp_path) as table:
        (player,) = table.match("icbm", ["human"])
        host = {"Authorization": f"Bearer {table.host_token}"}
        for name in ("planted", "planted:Bot", "planted.Bot", str(module), f"{module}:Bot"):
            study = {"study": "simulate", "game": "icbm", "bots": [name]}
            answers = [
                table.http.post("/api/matches", json={**NEW, "seats": [name]}),
                table.http.post("/api/matches", json={**NEW, "game": name}),
                table.http.post("/api/matches", json={**NEW, "preset": name}),
                table.http.post("/api/records", content=f"game = '{name}'"),
                table.http.post("/api/lab/studies", json=study, headers=host),
                table.http.get(f"/api/games/{name}/rules"),
                table.http.get(f"/games/{name}/page.js"),
                player.post("/replace", seat=1, bot=name),
            ]
            assert {answer.status_code for answer in answers} <= {400, 404}
    assert not sign.exists()


def posting_routes(table):
    """Each route that takes a body, with the keys of that body."""
    api = body_of(table.http.get("/openapi.json"))
    for path, methods in api["paths"].items():
        if "post" in methods and "/lab/" not in path:
            shape = re.search(r"schemas/(\w+)", json.dumps(methods["post"].get("requestBody")))
            yield path, [*api["components"]["schemas"][shape[1]]["properties"]] if shape else []


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"null", b'"text"', b"\xff\xfe\0", b"[" * 20_000, b"9" * 20_000, b"NaN"],
    ids=lambda body: repr(body[:8]),
)
def test_a_body_that_is_no_json_object_is_never_the_tables_fault(table, body):
    for path, keys in posting_routes(table):
        red, _ = table.match("connect_four", ["human", "human"])
        path = path.format(match_id=red.match, game="connect_four")
        answer = table.http.post(path, content=body, headers=red.headers)
        assert answer.status_code < 500, path
        if keys:
            assert code_of(answer)[0] in (400, 404), path


ODD = st.sampled_from(
    [
        *(None, True, -1, 0, 2**31, 10**30, 1.5, float("inf"), float("nan")),
        *(
            "",
            "\ud800",
            "\0",
            "²",
            "human",
            "icbm",
            "x" * 300,
            'game = "icbm"\nplayers = ["\ud800"]',
        ),
    ]
)
ODD_KEYS = st.sampled_from(["waves", "match", "moves", "seconds", "id", "token", "\ud800", ""])
ODD_VALUES = st.recursive(
    ODD, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(ODD_KEYS, inner, max_size=2)
)
SOUND = {
    **NEW,
    "version": 0,
    "move": "drop 1",
    "invite": "x",
    "name": "x",
    "seat": 2,
    "bot": "easy",
    "proposal": 1,
    "agree": True,
    "matches": [],
    "text": "x",
}


@pytest.mark.slow
def test_an_odd_value_under_any_key_is_never_the_tables_fault(table, pair):
    red, _ = pair
    routes = [(path, keys) for path, keys in posting_routes(table) if keys]

    @settings(max_examples=40)
    @given(ODD_VALUES)
    def send(value):
        for path, keys in routes:
            for key in keys:
                body = {name: SOUND[name] for name in keys if name in SOUND} | {key: value}
                if key in ("source", "record"):
                    del body["game"]
                address = path.format(match_id=red.match, game="connect_four")
                answer = table.http.post(address, content=json.dumps(body), headers=red.headers)
                assert answer.status_code == 200 or code_of(answer)[0] < 500, (path, body)

    send()


@pytest.mark.parametrize(
    "query",
    [
        "/api/games/icbm/variant?options=" + "[" * 3_000,
        "/api/games/icbm/variant?options=%7B%22%5Cud800%22:1%7D",
        "/api/games/icbm/variant?options=%7B%22waves%22:1e999%7D",
        "/api/games/icbm/layout?preset=%00",
        "/api/games/%ff",
        "/api/matches/%ed%a0%80",
        "/api/matches/x/frames?count=201",
        "/api/matches/x/history?before=-1",
    ],
    ids=lambda query: query[:50],
)
def test_an_odd_address_is_refused_in_words(table, query):
    assert code_of(table.http.get(query))[0] in (400, 404)


def test_an_option_nested_near_the_limit_of_the_stack_is_refused(table):
    for depth in range(900, 1000, 2):
        options = f'{{"waves": {"[" * depth}{"]" * depth}}}'
        body = f'{{"game": "icbm", "seats": ["human"], "options": {options}}}'
        assert code_of(table.http.post("/api/matches", content=body))[0] == 400
        asked = table.http.get("/api/games/icbm/variant", params={"options": options})
        assert code_of(asked)[0] == 400
