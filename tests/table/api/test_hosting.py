"""What a host can do: the list of matches, the passphrase, expiry and the health check."""

import shutil
from urllib.parse import quote

import psutil
import pytest

from tests.serving import Table, Viewer, body_of, code_of, next_message, until
from tests.table.storage.test_migration import restore
from wartable.engine import WartableError
from wartable.table.expiry import read_duration

NEW = {"game": "icbm", "seats": ["human"]}
PHRASE = "Zoë's 100% table"


def as_host(table, method, path, **query):
    proof = {"Authorization": f"Bearer {table.host_token}"}
    return table.http.request(method, path, params=query, headers=proof)


def listed(table, **query):
    return body_of(as_host(table, "GET", "/api/matches", **query))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """The matches of the sample database, behind a passphrase, as if behind a proxy."""
    folder = tmp_path_factory.mktemp("club")
    restore(folder / "data")
    flags = ("--passphrase", PHRASE, "--public-url", "https://games.example.org")
    with Table(folder, *flags) as table:
        yield table


def test_only_the_host_lists_ends_and_deletes(table, pair):
    red, _ = pair
    for method, path in (
        ("GET", "/api/matches"),
        ("POST", f"{red.path}/stop"),
        ("DELETE", red.path),
    ):
        assert code_of(table.http.request(method, path)) == (401, "no_token")
        assert code_of(table.http.request(method, path, headers=red.headers)) == (403, "forbidden")
    assert not red.state()["over"]


def test_the_host_ends_a_match_and_deletes_it_for_good(table, pair):
    red, yellow = pair
    red.play("drop 1")
    with yellow.socket() as socket:
        body_of(as_host(table, "POST", f"{red.path}/stop"))
        state = next_message(socket, lambda message: message["state"]["over"])["state"]
        assert (state["winners"], state["outcome"]["ending"]) == ([], "stopped")
        before = listed(table, over=True, count=1)
        assert [match["id"] for match in before["matches"]] == [red.match]
        body_of(as_host(table, "DELETE", red.path))
        assert next_message(socket, lambda said: said["type"] == "refusal")["code"] == "not_found"
    assert code_of(red.get()) == code_of(as_host(table, "DELETE", red.path)) == (404, "not_found")
    after = listed(table, count=1)
    assert [before[total] - after[total] for total in ("total", "total_finished")] == [1, 1]


@pytest.mark.slow
def test_the_list_comes_in_pages_and_shows_what_a_spectator_sees(club):
    pages = [listed(club, count=2, before=7)]
    while pages[-1]["next"]:
        pages.append(listed(club, count=2, before=pages[-1]["next"]))
    ids = [[match["id"] for match in page["matches"]] for page in pages]
    assert ids == [["opened", "rematch"], ["resigned", "airships"], ["icbm"]]
    assert [match["id"] for match in listed(club, over=True)["matches"]][-2:] == [
        "opened",
        "resigned",
    ]
    asked = club.http.post("/api/summaries", json={"matches": [{"id": "airships"}]})
    (public,), shown = body_of(asked)["matches"], pages[1]["matches"][1]
    assert shown | {"clock": None} == public | {"finished": None, "clock": None}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/matches", {"json": NEW}),
        ("/api/matches", {"json": NEW | {"practice": True}}),
        ("/api/records", {"content": 'game = "icbm"'}),
    ],
)
def test_the_passphrase_gates_new_matches_and_records(club, path, body):
    def start(given=None, **headers):
        proof = {"Wartable-Passphrase": given} if given else {}
        return club.http.post(path, headers=headers | proof, **body)

    assert code_of(start()) == code_of(start("guess")) == (401, "passphrase")
    for right in (
        quote(PHRASE),
        PHRASE.encode(),
        quote(" zoe\u0308’s  100% TABLE"),
        club.host_token,
    ):
        body_of(start(right))
    body_of(start(Authorization=f"Bearer {club.host_token}"))


@pytest.mark.slow
def test_a_guest_needs_no_passphrase_and_a_guesser_is_slowed(club):
    assert club.claim("rematch", "invite-1").seat == 2
    assert body_of(club.http.get("/api/table"))["passphrase"] is True

    def guess(given):
        headers = {"Wartable-Passphrase": quote(given), "X-Forwarded-For": "198.51.100.7"}
        return club.http.post("/api/matches", json=NEW, headers=headers).status_code

    assert [guess(PHRASE) for _ in range(12)] == [200] * 12
    until(lambda: guess("guess") == 429)


@pytest.mark.slow
def test_finished_matches_expire_and_others_do_not(tmp_path):
    with Table(tmp_path, "--expire-after", "1s") as table:
        (playing,), (finished,) = (table.match("icbm", ["human"]) for _ in range(2))
        body_of(finished.post("/resign"))
        until(lambda: finished.get().status_code == 404)
        table.restart()
        assert [match["id"] for match in listed(table)["matches"]] == [playing.match]


@pytest.mark.slow
def test_by_default_nothing_expires(club):
    assert body_of(club.http.get("/api/table"))["expire_after"] is None
    assert Viewer(club, "resigned").state()["over"]


def test_a_time_to_expire_after_needs_a_clear_unit():
    times = ["90d", " 90 Days", "2w", "1 hour", "30min"]
    assert [*map(read_duration, times)] == [7_776_000, 7_776_000, 1_209_600, 3_600, 1_800]
    for unclear in ("90", "6m", "6 months", "0d", "-1d", "", "1.5d"):
        with pytest.raises(WartableError, match="such as 90d"):
            read_duration(unclear)


@pytest.mark.slow
def test_the_table_is_healthy_only_while_it_can_store_a_move(tmp_path):
    with Table(tmp_path) as table:
        (player,) = table.match("icbm", ["human"])
        assert table.http.get("/healthz").status_code == 200
        server = psutil.Process(table.process.pid)
        room = server.rlimit(psutil.RLIMIT_FSIZE)
        server.rlimit(psutil.RLIMIT_FSIZE, (1_000, room[1]))
        assert code_of(table.http.get("/healthz")) == (503, "storage")
        server.rlimit(psutil.RLIMIT_FSIZE, room)
        assert table.http.head("/healthz").status_code == 200
        shutil.rmtree(table.data)
        assert code_of(table.http.get("/healthz")) == (503, "storage")
        assert code_of(player.send("city a")) == (507, "storage")
