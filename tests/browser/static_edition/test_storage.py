"""Games at the static edition outlast tabs and versions, and can be carried to another browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# Starts a move at the same moment in every tab.
RACE = """([id, move, version]) => {
  const channel = new BroadcastChannel("race");
  const load = (name) => import(new URL(name, document.querySelector("script[src]").src));
  window.raced = new Promise((go) => Object.assign(channel, { onmessage: go })).then(async () => {
    const [token] = (await load("shell/saved-matches.js")).savedMatch(id).tokens;
    const { request } = await load("shell/api.js");
    const sent = request(`/api/matches/${id}/moves`, { body: { move, version }, token });
    return sent.then(() => move, () => null);
  });
}"""


def test_two_tabs_share_their_games_and_a_killed_tab_loses_none(visitors):
    first = visitors().go().ready()
    match = first.start("icbm", ["human"])
    second = first.new_tab().go(f"#/match/{match}").ready()
    first.tap("a8")
    second.logs("column a")
    second.tap("b8")
    first.logs("column b")

    version = first.ask(match)["version"]
    for tab, move in (first, "city c"), (second, "city d"):
        tab.page.evaluate(RACE, [match, move, version])
    first.page.evaluate("new BroadcastChannel('race').postMessage('go')")
    [taken] = filter(None, [tab.page.evaluate("raced") for tab in (first, second)])
    cities = ["a", "b", taken[-1]]
    assert first.cities(match) == second.cities(match) == cities

    other = second.start("icbm", ["human"])
    first.page.close()
    second.tap("e8")
    second.logs("column e")
    second.page.close()  # No handler runs, so only what was stored before it was shown is left.
    third = first.new_tab().go().ready()
    assert (third.cities(match), third.cities(other)) == (cities, ["e"])


def test_a_new_version_takes_over_only_when_whole_and_keeps_the_games(visitors, host, tmp_path):
    visitor = visitors().go().ready()
    visitor.sees("ready to play with no network", ".credits")
    match = visitor.start("icbm", ["human"], moves="city c")

    newer = shutil.copytree(host.folder, tmp_path / "newer")
    [old] = newer.glob("v/*")
    new = old.rename(old.with_name("new"))
    release = re.search(r'RELEASE = "(\w+)"', (newer / "service-worker.js").read_text("utf-8"))[1]
    page, worker = newer / "index.html", newer / "service-worker.js"
    for file in page, worker:
        text = file.read_text("utf-8").replace(old.name, new.name).replace(release, "next-release")
        file.write_text(re.sub(r"<meta http-equiv.*", "", text), "utf-8")
    script = new / "static" / "main.js"
    whole = script.read_bytes()
    script.write_bytes(whole[:100])
    host.folder = newer
    update = """async () => {
      const worker = (await (await navigator.serviceWorker.ready).update()).installing;
      while (worker && !["redundant", "activated"].includes(worker.state))
        await new Promise((changed) => worker.addEventListener("statechange", changed));
      return worker?.state;
    }"""
    assert visitor.page.evaluate(update) == "redundant"
    expect(visitor.find(".engine-notice")).to_have_count(0)

    script.write_bytes(whole)
    assert visitor.page.evaluate(update) == "activated"
    visitor.sees("A new version is ready", ".engine-notice")
    visitor.go("#/rules/icbm").find(".rulebook h2").first.wait_for()  # Of the old version still.
    with visitor.page.expect_navigation():
        visitor.click("Reload")
    assert visitor.ready().cities(match) == ["c"]
    loaded = visitor.page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
    assert {name.split("/v/")[1].split("/")[0] for name in loaded if "/v/" in name} == {"new"}


def test_a_browser_that_refuses_storage_says_so_and_its_games_can_be_carried_off(visitors, host):
    refusing = visitors(service_workers="block")

    def without_storage(route):
        answer = route.fetch()
        refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };\n"
        route.fulfill(response=answer, body=refusal + answer.text())

    refusing.context.route("**/table-worker.js", without_storage)
    refusing.go().ready().sees("does not let the page save", ".engine-notice")
    refusing.click("Dismiss")
    match = refusing.start("icbm", ["human"])
    refusing.tap("b8")
    refusing.logs("column b")
    secret = refusing.start("airships", ["human", "easy"], options={"players": 2})
    refusing.click("More")
    expect(refusing.find("dialog")).not_to_contain_text(re.compile("Share|record|Invite|device"))
    refusing.go().click("Export all")
    refusing.sees("secrets in 1 unfinished game", "dialog")
    export = refusing.saves("Export").path()

    other = visitors(service_workers="block").go().ready()
    picker = other.find("input[type=file][accept*=zip]")
    picker.set_input_files(host.folder / "index.html")
    other.sees("not a file of exported games", ".toasts")
    picker.set_input_files(export)
    other.sees("Imported 2 new games", ".toasts")
    assert other.ask(secret)["seat"] == 1
    other.go(f"#/match/{match}").tap("c8")
    other.logs("column c")
    assert other.cities(match) == ["b", "c"]
