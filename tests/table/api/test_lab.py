"""The Lab's routes, on a real table."""

import json
import shutil
from pathlib import Path

import pytest

from tests.serving import Table, body_of, code_of, until
from wartable import lab
from wartable.lab.running.checkpoint import read_checkpoint
from wartable.table.api.routes.lab import Asked
from wartable.table.workers import lab_studies

pytestmark = pytest.mark.slow
STUDIES = "/api/lab/studies"
SAMPLE = Path(__file__).parents[2] / "samples" / "lab-study-1"
SMALL = {"study": "simulate", "game": "connect_four", "bots": ["random"], "games": 50}
ENDLESS = SMALL | {"bots": ["medium"], "games": 100_000}


class Host:
    def __init__(self, table):
        self.table, self.headers = table, {"Authorization": f"Bearer {table.host_token}"}

    def get(self, route=""):
        return self.table.http.get(STUDIES + route, headers=self.headers)

    def post(self, route="", **body):
        return self.table.http.post(STUDIES + route, json=body, headers=self.headers)

    def wait(self, study, ready=lambda state: state["status"] != "running"):
        return until(lambda: ready(state := body_of(self.get(f"/{study}"))) and state)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("table")) as table:
        yield Host(table)


def test_a_study_gives_what_the_command_would(host):
    study = body_of(host.post(**SMALL))["id"]
    state = host.wait(study)
    assert (state["status"], state["step"]) == ("done", None)
    assert state["variants"] == [{"label": "standard", "preset": "standard", "options": {}}]
    same = lab.simulate("connect_four", "random", 50, jobs=1)
    assert body_of(host.get(f"/{study}/results.json")) == same.to_json()
    assert host.get(f"/{study}/report.html").text == same.html()
    assert code_of(host.get(f"/{study}/state.json")) == (404, "not_found")


def test_a_study_runs_alone_and_can_be_stopped_with_its_games_kept(host):
    study = body_of(host.post(**ENDLESS))["id"]
    host.wait(study, lambda state: state.get("step", {}).get("done"))
    assert code_of(host.post(**SMALL)) == (409, "not_now")
    body_of(host.post(f"/{study}/stop"))
    assert host.wait(study)["status"] == "stopped"
    results = body_of(host.get(f"/{study}/results.json"))
    assert not results["complete"]
    assert 0 < results["games"] < ENDLESS["games"]
    assert body_of(host.get())["studies"][0]["id"] == study


def test_only_the_host_is_let_in(host):
    (seat,) = host.table.match("icbm", ["human"])
    routes = [("GET", ""), ("POST", ""), ("GET", "/a"), ("POST", "/a/stop"), ("GET", "/a/b")]
    for method, route in routes:
        for headers, status in ({}, 401), (seat.headers, 403):
            sent = host.table.http.request(method, STUDIES + route, json=SMALL, headers=headers)
            assert sent.status_code == status


def test_a_request_cannot_name_code_or_a_file(host, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for asked in (
        {"bots": [f"{bot}:Mine"]},
        {"bots": [f"random,{bot}:Mine"]},
        {"study": "compare", "variants": [str(bot)]},
        {"csv": str(tmp_path / "ran")},
    ):
        assert host.post(**SMALL | asked).status_code == 400
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"games": 100_001}, "100000"),
        ({"study": "sweep", "game": "icbm", "vary": ["markers"], "games": 99_999}, "at most"),
        ({"study": "tune", "game": "icbm", "vary": ["hit"], "targets": ["fun"]}, "not a target"),
    ],
)
def test_a_study_is_bounded_and_checked_before_it_starts(host, asked, cause):
    refusal = host.post(**SMALL | asked)
    assert refusal.status_code == 400
    assert cause in refusal.json()["detail"]


def test_a_study_stops_by_itself_when_its_time_is_up(tmp_path):
    assert lab_studies.run_study(Asked(**ENDLESS).question(), tmp_path, seconds=0) == "stopped"
    assert not json.loads((tmp_path / lab_studies.RESULTS).read_text())["complete"]


def test_studies_outlast_a_crash_and_one_that_was_running_goes_on(tmp_path):
    with Table(tmp_path) as table:
        host = Host(table)
        done = body_of(host.post(**SMALL))["id"]
        before = host.wait(done)
        running = body_of(host.post(**ENDLESS | {"bots": ["easy"]}))["id"]
        kept = table.data / "lab" / running / lab_studies.CHECKPOINT
        until(kept.exists)
        table.kill()
        games = read_checkpoint(kept).games
        (kept.parent / lab_studies.STATE).unlink(missing_ok=True)
        shutil.copytree(SAMPLE, table.data / "lab" / "sample")
        table.start()
        assert body_of(host.get(f"/{done}")) == before
        assert [each["id"] for each in body_of(host.get())["studies"]] == [running, done, "sample"]
        assert body_of(host.get("/sample"))["status"] == "done"
        assert host.wait(running, lambda state: "step" in state)["step"]["done"] >= games > 0
